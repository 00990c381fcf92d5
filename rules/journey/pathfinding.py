"""The quickest way by what the party knows. Nothing here can see the true map."""

from collections.abc import Iterator
from copy import copy
from heapq import heappop, heappush
from math import dist, inf
from typing import Any

from rules import limits
from rules.core.chart import Chart, Sight
from rules.core.game import AnyGame
from rules.core.state import Public
from rules.journey import land, own_terrain
from rules.maps.grid import Hex
from rules.maps.model import Cell
from rules.terrain import OPEN_WATER, Biome

_HEADING_HEXES = 8
# Further off than this, a good way found quickly serves as well as the best.
_NEAR = 30
_MOST_TRIED = 5_000


class Going:
    """The hours that a mile takes this party on each kind of ground."""

    def __init__(self, game: AnyGame, public: Public[Any]) -> None:
        self._game, self._public = game, public
        self._known: dict[tuple[Biome, bool, str], float] = {}

    def hours(self, biome: Biome | None, road: bool = False, terrain: str = "") -> float:
        if biome is None or (biome in OPEN_WATER and not self._public.options.afloat):
            return inf
        if (biome, road, terrain) not in self._known:
            game, there = self._game, copy(self._public)
            terms = land.hex_terms(game, Cell(biome, terrain), road, None)
            there.land = own_terrain.elsewhere(game, there.land, terms)
            mph = self._game.day.speed(there) if there.members else 1.0
            self._known[biome, road, terrain] = 1 / mph if mph else inf
        return self._known[biome, road, terrain]


def assumed(chart: Chart) -> Sight:
    """Unknown hexes are taken to be like the present one."""
    here = chart.sight(chart.at)
    return Sight(here.biome if here else "plains")


def replan(game: AnyGame, public: Public[Any]) -> None:
    """Plan the hexes to come. The plan is empty if the party is there, or knows no way."""
    reckoning = public.reckoning
    if not (chart := reckoning.chart):
        return
    going, reckoning.length = Going(game, public), None
    chart.detour = chart.detour if public.orders.turns_back else None
    chart.plan = []
    if goal := chart.detour or chart.goal:
        chart.plan = quickest(chart, going, chart.at, goal)
    elif chart.heading is not None:
        chart.plan = list(straight(chart, going, chart.at, chart.heading, _HEADING_HEXES))
    if chart.goal and (chart.plan or chart.goal == chart.at):
        beyond = chart.layout.distance(chart.detour, chart.goal) if chart.detour else 0
        hexes = len(chart.plan) + beyond - (chart.turning_back and bool(chart.plan))
        reckoning.length = (reckoning.position + chart.owed + hexes * chart.miles) or None


def straight(chart: Chart, going: Going, start: Hex, heading: int, most: int) -> Iterator[Hex]:
    """Yield the hexes in one direction, as far as the first that is known to be impassable."""
    unknown = assumed(chart)
    for _ in range(most):
        on_road = heading in (chart.sight(start) or unknown).roads
        start = chart.layout.neighbour(start, heading)
        if going.hours((chart.sight(start) or unknown).biome, on_road) == inf:
            return
        yield start


def quickest(chart: Chart, going: Going, start: Hex, goal: Hex) -> list[Hex]:
    """Search by A*. Through the unknown it only heads for the goal, or skirts what is known."""
    layout, unknown, target = chart.layout, assumed(chart), chart.layout.centre(goal)
    best = min(going.hours(unknown.biome), going.hours("plains", road=True))
    for name in set(chart.terrains.values()):
        best = min(best, going.hours("plains", terrain=name))
    usual = going.hours(unknown.biome) if going.hours(unknown.biome) < inf else best
    cost, queue = {start: 0.0}, [(0.0, 0.0, start)]
    came_from: dict[Hex, Hex] = {}
    for _ in range(_MOST_TRIED):
        if not queue:
            break
        *_, at = heappop(queue)
        if at == goal:
            return _unwind(came_from, goal)
        here, left = chart.sight(at), layout.distance(at, goal)
        around = [(beside, chart.sight(beside)) for beside in layout.neighbours(at)]
        skirting = here or any(sight for _, sight in around)
        for direction, (beside, sight) in enumerate(around):
            to_go = layout.distance(beside, goal)
            on_road = here is not None and direction in here.roads
            terrain = chart.terrains.get(beside, "")
            total = cost[at] + going.hours((sight or unknown).biome, on_road, terrain)
            if (skirting or to_go < left) and total < cost.get(beside, inf) - 1e-9:
                cost[beside], came_from[beside] = total, at
                guess = to_go * (best if sight and to_go <= _NEAR else usual * (1 + to_go / 1_000))
                heappush(
                    queue, (round(total + guess, 6), dist(layout.centre(beside), target), beside)
                )
    return []


def _unwind(came_from: dict[Hex, Hex], at: Hex) -> list[Hex]:
    backwards = []
    while at in came_from:
        backwards.append(at)
        at = came_from[at]
    return backwards[::-1][: limits.PLAN_HEXES]
