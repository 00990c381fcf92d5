"""Starting on a route, changing it under way, and turning round."""

from dataclasses import replace
from itertools import accumulate

from rules.core.ledgers import STEP, Course, Leg, Reckoning
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import land, legs, placing
from rules.journey.route_phrase import stated_terms
from rules.text import figure, listing


def set_route(turn: AnyTurn, destination: str, new_legs: list[Leg]) -> None:
    """Start a journey at mile 0. A party that was lost is as far out as it was."""
    public, old, believed = turn.public, turn.secret.course, turn.public.reckoning.position
    placing.keep_the_biome(turn)
    course = Course(legs=new_legs, in_town=public.land.town)
    if not old.bearings:
        course.lost, course.drift, course.worst_gap = old.lost, old.drift, old.worst_gap
        course.position = old.position - believed
        course.strayed_at, course.believed_then = (
            old.strayed_at - believed,
            old.believed_then - believed,
        )
    was = public.reckoning
    public.reckoning = Reckoning(
        destination=destination,
        origin=was.destination if was.at_the_end else "",
        from_town=public.land.town,
        length=new_legs[-1].end,
        first_day=public.day,
    )
    public.today.arrived = False
    turn.secret.course = course
    land.enter(turn)
    legs.follow(turn)


def amend(turn: AnyTurn, destination: str, new_legs: list[Leg]) -> None:
    """Change the legs of the journey under way, leaving the party where it is."""
    reckoning, course = turn.public.reckoning, turn.secret.course
    come = max(reckoning.position, course.position)
    if reckoning.arrived:
        reckoning.position = course.position = come = min(come, course.legs[-1].end)
    same_length = abs(new_legs[-1].end - course.legs[-1].end) < STEP
    if new_legs[-1].end <= come + STEP and not same_length:
        raise Refusal(
            f"The party has come {figure(come)} mi, so the route must be longer than that. "
            "New route starts again from mile 0."
        )
    reckoning.arrived &= same_length
    reckoning.destination, reckoning.length = destination, new_legs[-1].end
    in_force = course.legs[course.leg]
    course.legs = new_legs
    reached = (n for n, leg in enumerate(new_legs) if leg.end >= course.position - STEP)
    course.leg = next(reached, len(new_legs) - 1)
    (land.compute if new_legs[course.leg].terms == in_force.terms else land.enter)(turn)


def apart(way: list[Leg]) -> list[Leg]:
    """Return each leg as if it began at mile 0."""
    starts = _starts(way)
    return [replace(leg, end=leg.end - start) for leg, start in zip(way, starts, strict=False)]


def joined(parts: list[Leg]) -> list[Leg]:
    ends = accumulate(leg.end for leg in parts)
    return [replace(leg, end=end) for leg, end in zip(parts, ends, strict=True)]


def may_change(turn: AnyTurn, index: int) -> bool:
    course = turn.secret.course
    return course.leg <= index < len(course.legs) and not turn.public.reckoning.arrived


def may_drop(turn: AnyTurn, index: int) -> bool:
    course = turn.secret.course
    return may_change(turn, index) and _starts(course.legs)[index] > course.position - STEP


def turn_round(turn: AnyTurn) -> None:
    """Make a journey of the miles that the party believes it has come."""
    reckoning, course = turn.public.reckoning, turn.secret.course
    come = reckoning.position
    if not course.legs or come < STEP:
        raise Refusal("The party has not come any way along a route, so there is no way back.")
    walked = [
        leg
        for leg, start in zip(course.legs, _starts(course.legs), strict=True)
        if start < come - STEP
    ]
    home = reckoning.origin or "where you set out"
    towns = [home * reckoning.from_town, *(leg.town for leg in walked)]
    back = [
        replace(leg, end=come - start, town=town)
        for leg, start, town in zip(walked, _starts(walked), towns, strict=False)
    ][::-1]
    # Those who have gained less than they think are that much nearer home.
    gained = min(come, abs(course.position))
    set_route(turn, home, back)
    turn.public.reckoning.origin = turn.public.reckoning.origin or "where you turned round"
    turn.secret.course.position = turn.secret.course.strayed_at = come - gained
    turn.secret.course.believed_then = 0.0
    legs.follow(turn)
    turn.tell(f"You turn round, for {home}.")


def _starts(way: list[Leg]) -> list[float]:
    return [0.0, *(leg.end for leg in way[:-1])]


def vet(turn: AnyTurn) -> list[str]:
    """Say which terms of the legs ahead will do nothing as things stand, or will stop the party."""
    trial, course = turn.copy(), turn.secret.course
    legs_of: dict[str, list[str]] = {}
    for number, leg in enumerate(course.legs[course.leg :], course.leg + 1):
        trial.public.land = land.on_leg(turn, leg)
        for note in turn.game.phrases.vet(trial.public, stated_terms(turn.game, leg), ()):
            legs_of.setdefault(note, []).append(str(number))
    return [
        f"{'Legs' if len(numbers) > 1 else 'Leg'} {listing(numbers, most=6)}: {note}"
        for note, numbers in legs_of.items()
    ]
