"""Where people settle in a new region, and the roads between them."""

import heapq
from collections.abc import Callable
from itertools import combinations, pairwise
from random import Random

from rules.maps.grid import Hex
from rules.maps.region.land import HEXES, LAYOUT, MIDDLE, Land, around, inset, masses
from rules.terrain import OPEN_WATER, Biome

# How hard a hex is to cross or to build on, where plains are 1. No game's rule depends on it.
EFFORT: dict[Biome, float] = {
    "plains": 1,
    "beach": 1.3,
    "desert": 1.8,
    "forest": 1.8,
    "hills": 2,
    "arctic": 2,
    "jungle": 2.8,
    "swamp": 4,
    "mountain": 6,
}
_TOWNS_APART = 6


def mainland(land: Land) -> list[Hex]:
    """Find the largest stretch that can be walked without a boat."""
    return max(masses(at for at in HEXES if land.biomes[at] not in OPEN_WATER), key=len)


def setting(land: Land, at: Hex) -> str:
    """Say what a town here would live by: a port, a lake, a river, or else its land."""
    beside = {land.biomes[near] for near in around(at)}
    if "ocean" in beside:
        return "port"
    if "lake" in beside:
        return "lake"
    return "river" if any(at in river for river in land.rivers) else land.biomes[at]


def settle(random: Random, land: Land, hexes: list[Hex]) -> list[Hex]:
    """Choose the towns. The first, where play starts, has room on every side."""
    appeal = {
        at: 1.5 * (setting(land, at) != land.biomes[at])
        - 0.7 * EFFORT[land.biomes[at]]
        + random.uniform(0, 2)
        for at in hexes
        if inset(at) > 1 and land.biomes[at] != "mountain"
    }
    towns = [max(appeal, key=lambda at: appeal[at] - 0.6 * max(3, LAYOUT.distance(at, MIDDLE)))]
    wanted = random.randint(5, 7)
    for at in sorted(appeal, key=appeal.__getitem__, reverse=True):
        if len(towns) < wanted and all(LAYOUT.distance(at, to) >= _TOWNS_APART for to in towns):
            towns.append(at)
    return towns


def build_roads(random: Random, land: Land, towns: list[Hex]) -> list[list[Hex]]:
    """Join the nearest towns first, and add a road wherever the way round is much too long."""
    effort = {
        at: EFFORT[biome] * random.uniform(0.85, 1.15) + (not inset(at))
        for at, biome in land.biomes.items()
        if biome in EFFORT
    }
    waterways = {frozenset(step) for river in land.rivers for step in pairwise(river)}
    paved: set[frozenset[Hex]] = set()

    def building(here: Hex, there: Hex) -> float | None:
        step = frozenset((here, there))
        if there not in effort:
            return None
        return 0.5 if step in paved else effort[there] + 2 * (step in waterways)

    roads = []
    for start, end in sorted(combinations(towns, 2), key=lambda pair: LAYOUT.distance(*pair)):
        known = _cheapest(start, end, lambda *step: 1 if frozenset(step) in paved else None)
        if not known or len(known) > 2.6 * LAYOUT.distance(start, end):
            roads.append(_cheapest(start, end, building))
            paved.update(map(frozenset, pairwise(roads[-1])))
    return roads


def _cheapest(start: Hex, end: Hex, cost: Callable[[Hex, Hex], float | None]) -> list[Hex]:
    """Find the cheapest way, which is empty if there is none. A step that costs None is barred."""
    ways: list[tuple[float, Hex, list[Hex]]] = [(0, start, [])]
    reached = set()
    while ways:
        spent, at, before = heapq.heappop(ways)
        if at in reached:
            continue
        reached.add(at)
        way = [*before, at]
        if at == end:
            return way
        for near in around(at):
            if near not in reached and (step := cost(at, near)) is not None:
                heapq.heappush(ways, (spent + step, near, way))
    return []
