"""The two ledgers: miles go on both, and only the GM's knows what they were worth."""

from collections.abc import Callable
from math import inf
from typing import Any

from rules.core.state import Public, Reckoning
from rules.core.turn import AnyTurn, P, S, Turn
from rules.errors import Refusal
from rules.journey import route
from rules.journey.route import STEP
from rules.text import figure, in_miles, strong

ARRIVE = "arrive"
# Distances are shown to a tenth of a mile.
SHOWN_ALIKE = 0.05
_BAR = 8


def walk(turn: Turn[P, S], hours: float, speed: Callable[[P], float]) -> None:
    """Spend up to `hours` of the day's walking, leg by leg, at `speed` miles an hour."""
    public, course = turn.public, turn.secret.course
    today, reckoning = public.today, public.reckoning
    hours = min(hours, today.hours_left)
    while hours > STEP:
        mph = speed(public)
        ahead = course.legs[course.leg].end - reckoning.position if course.legs else inf
        spent = min(hours, max(ahead, 0.0) / mph) if mph else hours
        miles = mph * spent
        hours -= spent
        today.walk(spent, miles)
        reckoning.position += miles
        course.position += miles * course.headway
        if miles >= ahead - STEP:
            if course.leg == len(course.legs) - 1:
                _reach_the_end(turn)
                return
            # A day that ends on a leg's last mile is spent on that leg. Dawn brings the next.
            if today.hours_left > STEP:
                route.follow(turn)


def _reach_the_end(turn: AnyTurn) -> None:
    turn.stop("arrival", *_journeys_end(turn))
    turn.secret.agenda.insert(0, ARRIVE)


def _journeys_end(turn: AnyTurn) -> tuple[str, list[str]]:
    place, short = turn.public.reckoning.destination, _miles_short(turn)
    if short > STEP:
        return "Overdue", [
            f"They expect to see {place}, but it is still {figure(short)} mi off.",
            "When you resume, they realise it.",
        ]
    return "Arrival", [f"They reach {place}.", "When you resume, the journey ends."]


def put_at(turn: AnyTurn, mile: float) -> None:
    """Set the true position. A party that is where it believes is no longer lost."""
    course, believed = turn.secret.course, turn.public.reckoning.position
    if mile > believed + SHOWN_ALIKE:
        raise Refusal(f"They have come {figure(believed)} mi at most. Give that mile or less.")
    course.position = mile
    if mile >= believed - SHOWN_ALIKE:
        course.position, course.lost, course.headway = believed, False, 1.0
    for scene in turn.secret.scenes:
        if scene.kind == "arrival":
            scene.title, scene.lines = _journeys_end(turn)


def _miles_short(turn: AnyTurn) -> float:
    return (turn.public.reckoning.length or 0.0) - turn.secret.course.position


def arrive(turn: AnyTurn) -> None:
    """Settle the arrival scene. Every game lists this among its steps, as `ARRIVE`."""
    public, course = turn.public, turn.secret.course
    reckoning = public.reckoning
    if reckoning.length is None or reckoning.position < reckoning.length - STEP:
        return  # the GM set a new route during the scene
    if _miles_short(turn) > STEP:
        turn.tell(f"{reckoning.destination} is not where it should be.")
        realise(turn)
        return
    turn.tell(strong(f"The party arrives at {reckoning.destination}."))
    reckoning.arrived = public.today.arrived = True
    public.today.hours_left = 0.0
    course.legs, course.leg, course.lost = [], 0, False


def realise(turn: AnyTurn) -> None:
    """The party learns where it really is, and goes on from there."""
    reckoning, course = turn.public.reckoning, turn.secret.course
    behind = reckoning.position - course.position
    setback = (
        f", and are {figure(behind)} mi further back than you thought" if behind > STEP else ""
    )
    turn.tell(strong(f"You realise that you went astray{setback}."))
    reckoning.position, course.lost, course.headway = course.position, False, 1.0
    route.follow(turn)


def miles_left(reckoning: Reckoning) -> float | None:
    if reckoning.length is None or reckoning.arrived:
        return None
    return max(0.0, reckoning.length - reckoning.position)


def progress(public: Public[Any], distance: Callable[[float], str] = in_miles) -> str:
    """Say how the journey stands, by the players' ledger."""
    reckoning = public.reckoning
    left = miles_left(reckoning)
    if left is None or reckoning.length is None:
        beyond = reckoning.position - (reckoning.length or 0.0)
        if not reckoning.arrived:
            return f"{distance(beyond)} in all"
        place = reckoning.destination
        return f"{distance(beyond)} on from {place}" if beyond > SHOWN_ALIKE else f"at {place}"
    done = min(_BAR - 1, max(0, round(_BAR * (1 - left / reckoning.length))))
    bar = "▰" * done + "▱" * (_BAR - done)
    return f"about {distance(left)} to {reckoning.destination} by your reckoning {bar}"


def true_progress(turn: AnyTurn) -> str:
    """Say how the journey stands, by the GM's ledger."""
    reckoning, course = turn.public.reckoning, turn.secret.course
    of = f" of {figure(reckoning.length)}" if course.legs and reckoning.length else ""
    line = f"True position: mile {figure(course.position)}{of}"
    if abs(reckoning.position - course.position) > STEP:
        line += f"; they believe mile {figure(reckoning.position)}"
    return f"{line}. {strong('They are lost.')}" if course.lost else f"{line}."
