"""What a game may say of the party's course. It never writes a ledger itself."""

from typing import Any

from rules.core.ledgers import STEP, Drift, WayBack
from rules.core.state import Public
from rules.core.turn import AnyTurn
from rules.journey import land
from rules.text import figure, strong


def stray(turn: AnyTurn, angle: int = 0, factor: float = 1.0) -> None:
    """Send the rest of today's miles off the party's aim. At any angle, it is lost."""
    course = turn.secret.course
    course.drift = Drift(angle=angle or course.drift.angle, factor=course.drift.factor * factor)
    if angle and not course.lost:
        course.lost = True
        course.strayed_at, course.believed_then = course.position, turn.public.reckoning.position


def steady(turn: AnyTurn) -> None:
    """The party keeps to its aim again, without learning where it is."""
    course = turn.secret.course
    course.lost, course.drift = False, Drift()


def realise(turn: AnyTurn) -> None:
    """The party learns where it really is. It goes on from there, or turns back if so ordered."""
    reckoning, course = turn.public.reckoning, turn.secret.course
    behind = reckoning.position - course.position
    astray = reckoning.position - course.believed_then if course.lost else 0.0
    setback = f", and are {figure(behind)} mi further back than you thought"
    turn.tell(strong(f"You realise that you went astray{setback * (behind > STEP)}."))
    reckoning.position = course.position
    steady(turn)
    land.follow(turn)
    if turn.public.orders.turns_back and astray > STEP:
        reckoning.way_back = WayBack(miles=astray, position=course.strayed_at)
        turn.tell(f"You turn back to retrace {figure(astray)} mi.")


def way_back(public: Public[Any]) -> WayBack | None:
    """Return what is left to retrace, unless a new order has ended it."""
    return public.reckoning.way_back if public.orders.turns_back else None
