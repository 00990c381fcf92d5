"""The quickest way by what the party knows. Nothing here can see the true map."""

from collections.abc import Iterator
from copy import copy
from heapq import heappop, heappush
from itertools import pairwise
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
# How many hexes on a long plan is picked up again.
_REJOINED = 10
_MOST_TRIED = 5_000


class Going:
    """The hours that a mile takes this party on each kind of ground."""

    def __init__(self, game: AnyGame, public: Public[Any]) -> None:
        self._game, self._public = game, public
        self._known: dict[tuple[Biome, bool, bool, str], float] = {}

    def hours(
        self, biome: Biome | None, road: bool = False, river: bool = False, terrain: str = ""
    ) -> float:
        if biome is None or (biome in OPEN_WATER and not self._public.options.afloat):
            return inf
        if (key := (biome, road, river, terrain)) not in self._known:
            game, there = self._game, copy(self._public)
            cell = Cell(biome, terrain, rivers=frozenset([0] * river))
            terms = land.hex_terms(game, cell, road, "plain" if river else None)
            there.land = own_terrain.elsewhere(game, there.land, terms)
            mph = game.day.speed(there) if there.members else 1.0
            self._known[key] = 1 / mph if mph else inf
        return self._known[key]


def assumed(chart: Chart, going: Going) -> Sight:
    """Unknown hexes are taken to be like the present one, unless the party could not cross that."""
    here = chart.sight(chart.at)
    likely: list[Biome | None] = [here.biome if here else "plains", "plains", "ocean"]
    return Sight(next((biome for biome in likely if going.hours(biome) < inf), likely[0]))


def replan(game: AnyGame, public: Public[Any], *, walking: bool = False) -> None:
    """Plan the hexes to come. The plan is empty if the party is there, or knows no way.

    A party that is `walking` has learnt only what lies near, so the far part of its plan stands.
    """
    reckoning = public.reckoning
    if not (chart := reckoning.chart):
        return
    going, reckoning.length = Going(game, public), None
    chart.detour = chart.detour if public.orders.turns_back else None
    old, chart.plan = chart.plan, []
    if goal := chart.detour or chart.goal:
        if walking and len(old) > _NEAR and old[-1] == goal:
            near = quickest(chart, going, chart.at, old[_REJOINED])
            chart.plan = near and (near + old[_REJOINED + 1 :])[: limits.PLAN_HEXES]
        chart.plan = chart.plan or quickest(chart, going, chart.at, goal)
    elif chart.heading is not None:
        chart.plan = list(straight(chart, going, chart.at, chart.heading, _HEADING_HEXES))
    if chart.goal and (chart.plan or chart.goal == chart.at):
        beyond = chart.layout.distance(chart.detour, chart.goal) if chart.detour else 0
        hexes = len(chart.plan) + beyond - (chart.turning_back and bool(chart.plan))
        reckoning.length = (reckoning.position + chart.owed + hexes * chart.miles) or None


def hours_to_go(game: AnyGame, public: Public[Any], chart: Chart) -> float:
    """Add up the walking hours of the plan, by what the party knows."""
    going = Going(game, public)
    unknown = assumed(chart, going)
    hours = chart.owed * going.hours(unknown.biome)
    for here, there in pairwise([chart.at, *chart.plan]):
        along = lines(chart.sight(here) or unknown, chart.layout.towards(here, there))
        biome = (chart.sight(there) or unknown).biome
        hours += chart.miles * going.hours(biome, *along, chart.terrains.get(there, ""))
    return hours


def straight(chart: Chart, going: Going, start: Hex, heading: int, most: int) -> Iterator[Hex]:
    """Yield the hexes in one direction, as far as the first that is known to be impassable."""
    unknown = assumed(chart, going)
    for _ in range(most):
        here = chart.sight(start) or unknown
        start = chart.layout.neighbour(start, heading)
        if going.hours((chart.sight(start) or unknown).biome, *lines(here, heading)) == inf:
            return
        yield start


def quickest(chart: Chart, going: Going, start: Hex, goal: Hex) -> list[Hex]:
    """Search by A*. Through the unknown it only heads for the goal, or skirts what is known."""
    layout, unknown, target = chart.layout, assumed(chart, going), chart.layout.centre(goal)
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
            along, terrain = lines(here or unknown, direction), chart.terrains.get(beside, "")
            total = cost[at] + going.hours((sight or unknown).biome, *along, terrain)
            if (skirting or to_go < left) and total < cost.get(beside, inf) - 1e-9:
                cost[beside], came_from[beside] = total, at
                guess = to_go * (best if sight and to_go <= _NEAR else usual * (1 + to_go / 1_000))
                heappush(
                    queue, (round(total + guess, 6), dist(layout.centre(beside), target), beside)
                )
    return []


def lines(here: Sight, direction: int) -> tuple[bool, bool]:
    """Tell whether a step is along a road, and whether it is along a river."""
    return direction in here.roads, direction in here.rivers


def _unwind(came_from: dict[Hex, Hex], at: Hex) -> list[Hex]:
    backwards = []
    while at in came_from:
        backwards.append(at)
        at = came_from[at]
    return backwards[::-1][: limits.PLAN_HEXES]
