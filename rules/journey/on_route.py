"""Walking a route, or open country, which is a route with no legs and no end."""

from math import inf

from rules.core.ledgers import STEP
from rules.core.turn import AnyTurn
from rules.journey import arrival, land, legs, straying
from rules.journey.progress import SHOWN_ALIKE
from rules.text import strong


class OnRoute:
    def __init__(self, turn: AnyTurn) -> None:
        self._turn, self._reckoning, self._course = turn, turn.public.reckoning, turn.secret.course
        self._bound = bool(self._course.legs) and not self._reckoning.arrived

    def set_off(self) -> bool:
        if legs.at_the_shore(self._turn) and not straying.way_back(self._turn.public):
            self._turn.tell("With no boat, the party stops on the shore.")
            self._turn.public.today.hours_left = 0.0
            return False
        if self._course.in_town:
            self._course.in_town = False
            land.compute(self._turn)
        legs.follow(self._turn)
        return True

    def ahead(self) -> float:
        reckoning, course = self._reckoning, self._course
        reckoning.way_back = straying.way_back(self._turn.public)
        if reckoning.way_back:
            return reckoning.way_back.miles
        if not self._bound:
            return inf
        headway, border = legs.headway(self._turn), inf
        if headway > 0:
            border = (course.legs[course.leg].end - course.position) / headway
        elif headway < 0 and course.leg:
            border = (course.legs[course.leg - 1].end - course.position) / headway
        return max(0.0, min(border, course.legs[-1].end - reckoning.position))

    def move(self, miles: float) -> None:
        reckoning, course = self._reckoning, self._course
        if reckoning.way_back:
            reckoning.way_back.miles -= miles
            return
        course.position += miles * legs.headway(self._turn)
        reckoning.position += miles
        course.worst_gap = max(course.worst_gap, abs(reckoning.position - course.position))

    def reach(self) -> None:
        turn, reckoning, course = self._turn, self._reckoning, self._course
        if back := reckoning.way_back:
            reckoning.position = course.position = back.position
            reckoning.way_back = None
            legs.follow(turn)
            turn.tell("You are back where you left the way.")
        elif max(reckoning.position, course.position) >= course.legs[-1].end - STEP:
            arrival.reach_the_end(turn)
        elif legs.headway(turn) < 0:
            left = turn.public.land
            legs.follow(turn)
            if turn.public.land != left:
                turn.journal.alert("They are back in land that they had left, and realise it.")
                straying.realise(turn)
        elif town := course.legs[course.leg].town:
            self._enter_town(town)
        elif legs.at_the_shore(turn):
            self._meet_the_water()

    def _meet_the_water(self) -> None:
        turn = self._turn
        turn.tell("Open water lies across your way.")
        if abs(self._reckoning.position - self._course.position) > SHOWN_ALIKE:
            straying.realise(turn)
        then = "When you resume, they stop on the shore, unless you give them a boat in /party set."
        turn.stop(
            "place", "The way is barred", ["Open water lies ahead, and they have no boat.", then]
        )

    def _enter_town(self, name: str) -> None:
        turn, course = self._turn, self._course
        course.in_town = True
        if abs(self._reckoning.position - course.position) > SHOWN_ALIKE:
            straying.realise(turn)
        straying.steady(turn)
        self._reckoning.way_back = None
        land.compute(turn)
        turn.tell(strong(f"The party reaches {name}."))
        turn.public.today.halted = True
