"""The one loop that walks a way. Miles go on both ledgers; only the GM's knows their worth."""

from collections.abc import Callable
from typing import Protocol

from rules.core.ledgers import STEP
from rules.core.turn import P, S, Turn
from rules.journey import house_marks
from rules.journey.on_map import OnMap
from rules.journey.on_route import OnRoute


class Way(Protocol):
    """A route or a map. A leg and a hex are both stretches of one."""

    def set_off(self) -> bool:
        """Put in force the stretch that the party faces, or tell that it cannot go on."""

    def ahead(self) -> float:
        """Return the miles to the next point at which anything can change."""

    def move(self, miles: float) -> None:
        """Move the believed place as aimed, and the true place as drifted."""

    def reach(self) -> None:
        """Deal with the point that `ahead` measured."""


def only_facing(turn: Turn[P, S]) -> bool:
    """Tell whether the stretch is that of turning to face the next hex, which covers no ground."""
    chart = turn.public.reckoning.chart
    return chart is not None and chart.owed <= STEP


def walk(
    turn: Turn[P, S],
    hours: float,
    speed: Callable[[P], float],
    entering: Callable[[Turn[P, S]], None] = lambda turn: None,
) -> None:
    """Spend up to `hours` of the day's walking. The game is told before each stretch of it.

    If a scene or a halt stops the walk, the step that called this is run again afterwards.
    """
    today, course = turn.public.today, turn.secret.course
    way: Way = OnMap(turn) if turn.public.reckoning.chart else OnRoute(turn)
    hours = min(hours, today.hours_left)
    while hours > STEP and not turn.interrupted and way.set_off():
        house_marks.mark_terrain(turn)
        entering(turn)
        ahead, mph = way.ahead(), speed(turn.public)
        if ahead > STEP and not mph:
            today.hours_left = 0.0
            return
        spent = min(hours, ahead / mph) if mph else 0.0
        if (wasting := (course.drift.wasted_until or 0) - today.hours_walked) > STEP:
            spent = min(spent, wasting)
        miles = mph * spent
        way.move(miles)
        today.walk(spent, miles)
        hours -= spent
        if miles >= ahead - STEP:
            way.reach()
    turn.unfinished |= turn.interrupted and hours > STEP
