"""What a game may say of the party's course. It never writes a ledger itself."""

from typing import Any

from rules.core.ledgers import STEP, Drift, WayBack
from rules.core.state import Public
from rules.core.turn import AnyTurn
from rules.journey import fog, legs, pathfinding
from rules.text import figure, strong


def stray(turn: AnyTurn, angle: int = 0, factor: float = 1.0, *, wasted: float = 0.0) -> None:
    """Send the rest of today's miles off the party's aim. At any angle, it is lost.

    A route has no side to veer to, so there `wasted` hours can be lost in place of the angle.
    """
    course, drift = turn.secret.course, turn.secret.course.drift
    drift.factor *= factor
    if not angle:
        return
    drift.angle = angle
    if bearings := course.bearings:
        drift.clockwise = turn.secret_dice.roll(1, 2, "side")[0] == 1
        drift.off_the_road = bearings.following == "plain"
        bearings.strayed_at = bearings.strayed_at if course.lost else bearings.at
    elif wasted:
        drift.wasted_until = turn.public.today.hours_walked + wasted
    if not course.lost:
        course.lost = True
        course.strayed_at, course.believed_then = course.position, turn.public.reckoning.position


def steady(turn: AnyTurn) -> None:
    """The party keeps to its aim again, without learning where it is."""
    course = turn.secret.course
    course.lost, course.drift = False, Drift()


def realise(turn: AnyTurn) -> None:
    """The party learns where it really is. It goes on from there, or turns back if so ordered."""
    turns_back = turn.secret.course.lost and turn.public.orders.turns_back
    steady(turn)
    (_realise_on_a_map if turn.public.reckoning.chart else _realise_on_a_route)(turn, turns_back)


def _realise_on_a_route(turn: AnyTurn, turns_back: bool) -> None:
    reckoning, course = turn.public.reckoning, turn.secret.course
    behind, astray = reckoning.position - course.position, reckoning.position - course.believed_then
    way = "back" if behind > 0 else "on"
    setback = f", and are {figure(abs(behind))} mi further {way} than you thought"
    turn.tell(strong(f"You realise that you went astray{setback * (abs(behind) > STEP)}."))
    reckoning.position = course.position
    legs.follow(turn)
    if turns_back and astray > STEP:
        reckoning.way_back = WayBack(miles=astray, position=course.strayed_at)
        turn.tell(f"You turn back to retrace {figure(astray)} mi.")


def _realise_on_a_map(turn: AnyTurn, turns_back: bool) -> None:
    chart, bearings = turn.chart, turn.bearings
    where = (
        f", and had come to hex {bearings.at}, not {chart.at}" if chart.at != bearings.at else ""
    )
    turn.tell(strong(f"You realise that you went astray{where}."))
    if where and turn.public.reckoning.arrived:
        turn.public.reckoning.arrived = False
    fog.redraw(turn)
    if turns_back and bearings.strayed_at not in (None, chart.at):
        chart.detour = bearings.strayed_at
        turn.tell(f"You turn back to hex {chart.detour}, where you left the way.")
    bearings.strayed_at = None
    pathfinding.replan(turn.game, turn.public)


def way_back(public: Public[Any]) -> WayBack | None:
    """Return what is left to retrace, unless a new order has ended it."""
    return public.reckoning.way_back if public.orders.turns_back else None
