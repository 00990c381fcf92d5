"""The one loop that walks a way. Miles go on both ledgers; only the GM's knows their worth."""

from collections.abc import Callable

from rules.core.ledgers import STEP, WayBack
from rules.core.turn import AnyTurn, P, S, Turn
from rules.journey import arrival, land, straying
from rules.journey.way import Route


def walk(
    turn: Turn[P, S],
    hours: float,
    speed: Callable[[P], float],
    entering: Callable[[Turn[P, S]], None] = lambda turn: None,
) -> None:
    """Spend up to `hours` of the day's walking. The game is told before each stretch of it."""
    public, course = turn.public, turn.secret.course
    today, reckoning = public.today, public.reckoning
    way = Route(() if reckoning.arrived else course.legs)
    hours = min(hours, today.hours_left)
    while hours > STEP:
        entering(turn)
        back = reckoning.way_back = straying.way_back(public)
        ahead = back.miles if back else way.ahead(course.leg, reckoning.position)
        mph = speed(public)
        spent = min(hours, ahead / mph) if mph else hours
        miles = mph * spent
        hours -= spent
        today.walk(spent, miles)
        if back:
            _retrace(turn, back, miles)
            continue
        reckoning.position += miles
        course.position = way.lead(course.position, miles, course.drift)
        if miles >= ahead - STEP:
            if way.ends_with(course.leg):
                arrival.reach_the_end(turn)
                return
            # A day that ends on a leg's last mile is spent on that leg. Dawn brings the next.
            if today.hours_left > STEP:
                land.follow(turn)


def _retrace(turn: AnyTurn, back: WayBack, miles: float) -> None:
    back.miles -= miles
    if back.miles < STEP:
        turn.public.reckoning.position = turn.secret.course.position = back.position
        turn.public.reckoning.way_back = None
        land.follow(turn)
        turn.tell("You are back where you left the way.")
