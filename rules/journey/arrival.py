"""The end of a journey, which a lost party may only believe that it has reached."""

from rules.core.ledgers import STEP
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import land, legs, straying
from rules.journey.progress import SHOWN_ALIKE
from rules.text import figure, strong

ARRIVE = "arrive"


def reach_the_end(turn: AnyTurn) -> None:
    reckoning = turn.public.reckoning
    reckoning.position = max(reckoning.position, turn.secret.course.position)
    turn.stop("arrival", *_journeys_end(turn))
    turn.secret.agenda.insert(0, ARRIVE)


def _journeys_end(turn: AnyTurn) -> tuple[str, list[str]]:
    place, short = turn.public.reckoning.destination, _miles_short(turn)
    if short > STEP:
        return "Overdue", [
            f"They expect to see {place}, but it is still {figure(short)} mi off.",
            "When you resume, they realise it.",
        ]
    lines = [f"They reach {place}.", "When you resume, the journey ends."]
    if not turn.secret.course.legs[-1].town:
        lines.append("If it has food and beds for them, make it a town with /gm land set:town.")
    return "Arrival", lines


def _miles_short(turn: AnyTurn) -> float:
    return (turn.public.reckoning.length or 0.0) - turn.secret.course.position


def put_at(turn: AnyTurn, mile: float) -> None:
    """Set the true position. A party that is where it believes is no longer lost."""
    course, believed = turn.secret.course, turn.public.reckoning.position
    if course.bearings:
        raise Refusal('This party is on a map. Move it with /gm hex at:0703 set:"party here".')
    if mile > believed + SHOWN_ALIKE:
        raise Refusal(f"They have come {figure(believed)} mi at most. Give that mile or less.")
    course.position = mile
    if mile >= believed - SHOWN_ALIKE:
        course.position = believed
        straying.steady(turn)
    legs.follow(turn)
    for scene in turn.secret.scenes:
        if scene.kind == "arrival":
            scene.title, scene.lines = _journeys_end(turn)


def arrive(turn: AnyTurn) -> None:
    """Settle the arrival scene."""
    public, reckoning = turn.public, turn.public.reckoning
    if reckoning.chart or reckoning.length is None or reckoning.position < reckoning.length - STEP:
        return  # the GM set a new route during the scene
    if _miles_short(turn) > STEP:
        turn.tell(f"{reckoning.destination} is not where it should be.")
        straying.realise(turn)
        return
    turn.tell(strong(f"The party arrives at {reckoning.destination}."))
    reckoning.arrived = public.today.arrived = True
    public.today.hours_left = 0.0
    course = turn.secret.course
    course.lost, course.position = False, reckoning.position
    course.in_town = bool(course.legs[-1].town)
    land.compute(turn)
