"""Walking a map. The party enters a hex at once, and then owes its width in miles."""

from math import inf

from rules import limits
from rules.core.ledgers import STEP, Following
from rules.core.turn import AnyTurn
from rules.journey import fog, land, pathfinding, places, straying
from rules.maps import grid
from rules.maps.grid import Hex
from rules.terrain import OPEN_WATER

TRAIL_HEXES = 40


class OnMap:
    def __init__(self, turn: AnyTurn) -> None:
        self._turn, self._chart, self._bearings = turn, turn.chart, turn.bearings
        # The hex that the party has turned to face, and the one that it believed it was in.
        self._facing: tuple[Hex, Hex] | None = None

    def set_off(self) -> bool:
        turn, chart = self._turn, self._chart
        # A place in the party's own hex is reached without leaving it.
        here = chart.goal == chart.at and not (turn.public.reckoning.arrived or chart.detour)
        if chart.owed > STEP or chart.turning_back or here:
            return True
        if len(self._bearings.crossed) >= limits.HEXES_A_TURN:
            turn.tell(f"One turn covers {limits.HEXES_A_TURN} hexes at most.")
            turn.public.today.hours_left = 0.0
            return False
        if not chart.plan or chart.layout.distance(chart.at, chart.plan[0]) != 1:
            pathfinding.replan(turn.game, turn.public)
        if not chart.plan:
            self._come_to_a_stop()
            return False
        self._facing = (chart.plan[0], chart.at)
        self._take_the_line(chart.layout.towards(chart.at, chart.plan[0]))
        land.compute(turn)
        return True

    def ahead(self) -> float:
        return 0.0 if self._facing else self._chart.owed

    def move(self, miles: float) -> None:
        self._chart.owed = max(0.0, self._chart.owed - miles)
        self._turn.public.reckoning.position += miles
        self._turn.secret.course.position += miles

    def reach(self) -> None:
        chart, facing, self._facing = self._chart, self._facing, None
        if facing is None:
            self._reach_the_middle()
        # The party may have realised where it is since it turned to face that hex.
        elif chart.plan and (chart.plan[0], chart.at) == facing:
            self._cross(chart.layout.towards(chart.at, chart.plan[0]))

    def _take_the_line(self, direction: int) -> None:
        bearings = self._bearings
        here = fog.true_sight(self._turn.true_map, bearings.at)
        bearings.road, bearings.following = line_of(here.roads, here.rivers, direction)

    def _drifted(self, direction: int) -> int:
        drift, bearings = self._turn.secret.course.drift, self._bearings
        if bearings.following == "plain" and not drift.off_the_road:
            return direction
        drift.steps += 1
        # No side of a hex lies at a right angle, so 90° alternates 60° and 120°.
        sixths = (drift.angle + 30 * (1 - drift.steps % 2)) // 60
        return grid.turn(direction, sixths if drift.clockwise else -sixths)

    def _cross(self, aimed: int) -> None:
        turn, chart, bearings = self._turn, self._chart, self._bearings
        direction = self._drifted(aimed)
        self._take_the_line(direction)
        into = chart.layout.neighbour(bearings.at, direction)
        biome = fog.true_sight(turn.true_map, into).biome
        lines = pathfinding.lines(fog.true_sight(turn.true_map, bearings.at), direction)
        if pathfinding.Going(turn.game, turn.public).hours(biome, *lines) == inf:
            self._meet_an_obstacle(into, astray=direction != aimed)
            return
        bearings.lag += 1 - turn.secret.course.drift.factor
        if bearings.lag >= 1:
            bearings.lag, into = bearings.lag - 1, bearings.at
        chart.owed = chart.miles
        self._step(chart.plan.pop(0), into)
        look(turn, around=False)

    def _step(self, believed: Hex, true: Hex) -> None:
        turn, chart, bearings = self._turn, self._chart, self._bearings
        chart.at, bearings.at = believed, true
        chart.trail = [*chart.trail, believed][-TRAIL_HEXES:]
        bearings.trail = [*bearings.trail, true][-TRAIL_HEXES:]
        turn.public.today.crossed.append(believed)
        bearings.crossed.append(true)
        gap = chart.layout.distance(believed, true) * chart.miles
        turn.secret.course.worst_gap = max(turn.secret.course.worst_gap, gap)
        land.enter(turn)

    def _reach_the_middle(self) -> None:
        turn, chart, bearings = self._turn, self._chart, self._bearings
        chart.owed = 0.0
        land.compute(turn)
        if chart.turning_back:
            chart.turning_back = False
            self._step(chart.trail[-2], bearings.trail[-2])
        look(turn)
        if chart.at == chart.detour:
            chart.detour = None
            turn.tell("You are back where you left the way.")
        if chart.at == chart.goal and self._misses_its_goal():
            turn.tell(f"{turn.public.reckoning.destination} is not where it should be.")
            turn.journal.alert("They find nothing where they expected it, and realise why.")
            straying.realise(turn)
        arrived = chart.at == chart.goal and not chart.detour
        pathfinding.replan(turn.game, turn.public, walking=True)
        places.come_upon(turn, destination=arrived)
        if arrived:
            if not turn.secret.scenes:
                turn.tell(f"You reach {turn.public.reckoning.destination}.")
            turn.public.reckoning.arrived = turn.public.today.halted = True

    def _misses_its_goal(self) -> bool:
        turn = self._turn
        there = {place.name for place in fog.places_at(turn.true_map, self._bearings.at)}
        expected = {place.name for place in self._chart.places_at(self._chart.at)}
        return fog.is_astray(turn) and bool(expected - there)

    def _meet_an_obstacle(self, at: Hex, *, astray: bool) -> None:
        turn = self._turn
        if astray or (fog.is_astray(turn) and self._chart.sight(fog.drawn_at(turn, at))):
            turn.journal.alert("Their way is barred where it should not be, and they realise why.")
            straying.realise(turn)
        fog.see(turn, [at])
        pathfinding.replan(turn.game, turn.public)
        if self._chart.plan and not turn.secret.stops_today:
            self._stop_at(at, "When you resume, they look for a way round.")

    def _come_to_a_stop(self) -> None:
        """There is no plan: the party has no order, is where it meant to be, or knows no way on."""
        turn, chart, reckoning = self._turn, self._chart, self._turn.public.reckoning
        turn.public.today.halted = True
        if reckoning.arrived:
            return
        if chart.goal:
            turn.tell(f"You know of no way on to {reckoning.destination}.")
            turn.stop("place", "No way on", [f"They know of no way on to {reckoning.destination}."])
        elif chart.heading is not None:
            at = chart.layout.neighbour(self._bearings.at, chart.heading)
            self._stop_at(at, "When you resume, they choose another way.")
        chart.goal = chart.heading = chart.detour = None
        reckoning.destination = ""

    def _stop_at(self, at: Hex, then: str) -> None:
        turn, drawn = self._turn, fog.drawn_at(self._turn, at)
        biome = sight.biome if (sight := self._chart.sight(drawn)) else "plains"
        what = "Open water" if biome in OPEN_WATER else "Ground that you cannot cross"
        seen, truly = f"into hex {drawn}", f"into hex {at}"
        if biome is None:
            # There is no hex beyond the edge to name.
            what, layout, here = "The edge of the map", self._chart.layout, self._bearings.at
            side = layout.compass[layout.towards(here, at)]
            seen, truly = f"{side} from hex {self._chart.at}", f"{side} from hex {here}"
        turn.tell(f"{what} bars your way {seen}.")
        turn.secret.stops_today += 1
        turn.stop("place", "The way is barred", [f"{what} bars the way {truly}.", then])


def look(turn: AnyTurn, *, around: bool = True) -> None:
    """Take in the view. If it contradicts the party's map, the party realises that it is lost."""
    if not fog.look(turn, around=around):
        turn.journal.alert("What they see does not match their map, and they realise why.")
        straying.realise(turn)


def line_of(
    roads: frozenset[int], rivers: frozenset[int], direction: int
) -> tuple[bool, Following]:
    """Tell whether a step is on a road, and follows anything. Each counts only along its line."""
    lines = [line for line in (roads, rivers) if direction in line]
    if not lines:
        return False, None
    return direction in roads, "plain" if any(len(line) <= 2 for line in lines) else "forks"
