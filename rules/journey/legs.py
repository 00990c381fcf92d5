"""The geometry of a route: which leg a mile lies on, and what a mile walked is worth."""

from bisect import bisect_right
from math import cos, radians

from rules.core.ledgers import STEP
from rules.core.turn import AnyTurn
from rules.journey import land


def headway(turn: AnyTurn) -> float:
    """Return what a mile walked now adds to the true position."""
    drift = turn.secret.course.drift
    if drift.wasted_until is not None:
        return drift.factor * (turn.public.today.hours_walked >= drift.wasted_until - STEP)
    # Rounded, so that walking at a right angle gains exactly nothing.
    return drift.factor * round(cos(radians(drift.angle)), 9)


def on_a_border(turn: AnyTurn) -> bool:
    """Tell whether the party stands where its leg ends and another begins."""
    course = turn.secret.course
    return (
        course.leg + 1 < len(course.legs)
        and abs(course.legs[course.leg].end - course.position) <= STEP
    )


def at_the_shore(turn: AnyTurn) -> bool:
    """Tell whether the party stands at the end of its land, before water that it cannot cross."""
    public, course = turn.public, turn.secret.course
    if not on_a_border(turn):
        return False
    if public.options.afloat or public.land.is_water or headway(turn) < 0:
        return False
    return land.on_leg(turn, course.legs[course.leg + 1]).is_water


def follow(turn: AnyTurn) -> None:
    """Put in force the leg where the party truly is. On a border, that is the one it faces."""
    course = turn.secret.course
    mile = course.position + (-STEP if headway(turn) < 0 else STEP)
    index = min(bisect_right(course.legs, mile, key=lambda leg: leg.end), len(course.legs) - 1)
    if course.legs and not course.in_town and index != course.leg and not at_the_shore(turn):
        course.leg = index
        land.enter(turn)
