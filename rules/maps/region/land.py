"""The lie of a new region: sea, ranges, rivers, lakes, and what grows between them."""

import heapq
import math
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from random import Random

from rules.maps.grid import Hex, Layout
from rules.terrain import OPEN_WATER, Biome

LAYOUT = Layout.FLAT_EVEN
COLUMNS, ROWS = 30, 20
MIDDLE = Hex(COLUMNS // 2, ROWS // 2)
HEXES = tuple(Hex(column + 1, row + 1) for column in range(COLUMNS) for row in range(ROWS))

Field = dict[Hex, float]


@dataclass(frozen=True)
class Climate:
    """How many rivers there are, and each land's share of the lowlands. The rest is plains."""

    rivers: int
    forest: float
    jungle: float = 0
    desert: float = 0
    arctic: float = 0


_TEMPERATE = Climate(rivers=5, forest=0.45)
_CLIMATES = (
    _TEMPERATE,
    _TEMPERATE,
    Climate(rivers=6, forest=0.6),
    Climate(rivers=5, forest=0.42, arctic=0.27),
    Climate(rivers=4, forest=0.18, desert=0.38),
    Climate(rivers=6, forest=0.16, jungle=0.45),
)


@dataclass(frozen=True)
class Land:
    biomes: dict[Hex, Biome]
    heights: Field
    # Each runs from its source to the sea, or to the river that it joins.
    rivers: list[list[Hex]]


@cache
def around(at: Hex) -> tuple[Hex, ...]:
    """List the neighbours that are in the region."""
    return tuple(near for near in LAYOUT.neighbours(at) if inset(near) >= 0)


def inset(at: Hex) -> int:
    """Count the hexes between this one and the region's edge."""
    return min(at.column - 1, at.row - 1, COLUMNS - at.column, ROWS - at.row)


def steps_from(starts: Iterable[Hex], through: Callable[[Hex], bool] = bool) -> dict[Hex, int]:
    """Count the steps from the nearest start to each hex that can be reached."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for at in queue:
        for near in around(at):
            if near not in steps and through(near):
                steps[near] = steps[at] + 1
                queue.append(near)
    return steps


def masses(hexes: Iterable[Hex]) -> list[list[Hex]]:
    """Split hexes into the groups that touch."""
    left, found = set(hexes), []
    while left:
        found.append(sorted(steps_from([min(left)], left.__contains__)))
        left.difference_update(found[-1])
    return found


def shape_land(random: Random) -> Land:
    climate = random.choice(_CLIMATES)
    sea = _sea(random)
    inland = steps_from(sea)
    dry = [at for at in HEXES if inland[at]]
    to_ridge = steps_from(_ridges(random, inland))
    rough, rolling = _noise(random, 2.2), _noise(random, 4.5)
    relief = {at: 0.62 ** to_ridge[at] + 0.3 * rough[at] + 0.4 * rolling[at] for at in dry}
    # The edge is raised, or rivers would run along it.
    rim = {at: 0.25 * max(0, 2 - inset(at)) for at in dry}
    heights = _drained(sea, {at: relief[at] + 0.07 * inland[at] + rim[at] for at in dry})

    biomes: dict[Hex, Biome] = dict.fromkeys(sea, "ocean")
    mountains = _highest(relief, random.uniform(0.08, 0.12))
    foothills = [near for at in mountains for near in around(at) if random.random() < 0.6]
    _cover(biomes, mountains, "mountain")
    _cover(biomes, [*foothills, *_highest(relief, 0.25)], "hills")
    rivers = _rivers(random, climate.rivers, biomes, heights, inland)
    lakes = random.randint(1, 2)
    for river in sorted(rivers, key=len, reverse=True):
        if lakes and (lake := _lake(random, river, biomes, heights, inland)):
            _cover(biomes, lake, "lake")
            lakes -= 1
    _shores(random, biomes, rivers, inland)
    biomes |= _lowlands(random, climate, [at for at in dry if at not in biomes], rivers, inland)
    return Land(biomes, heights, rivers)


def _cover(biomes: dict[Hex, Biome], hexes: Iterable[Hex], biome: Biome) -> None:
    for at in hexes:
        biomes.setdefault(at, biome)


def _highest(field: Field, share: float) -> list[Hex]:
    return sorted(field, key=field.__getitem__, reverse=True)[: round(len(field) * share)]


@cache
def _centres() -> dict[Hex, tuple[float, float]]:
    return {at: LAYOUT.centre(at) for at in HEXES}


def _noise(random: Random, grain: float) -> Field:
    """Give values from 0 to 1 that rise and fall over about `grain` hexes."""
    knots = range(int(COLUMNS / grain) + 3)
    lattice = [[random.random() for _ in knots] for _ in knots]
    left, top = random.random(), random.random()
    field = {}
    for at, (x, y) in _centres().items():
        (i, across), (j, down) = divmod(x / grain + left, 1), divmod(y / grain + top, 1)
        upper, lower = (
            row[int(i)] * (1 - across) + row[int(i) + 1] * across
            for row in lattice[int(j) : int(j) + 2]
        )
        field[at] = upper * (1 - down) + lower * down
    return field


def _sea(random: Random) -> list[Hex]:
    """Flood one side or two, with bays and headlands."""
    facing = random.uniform(0, math.tau)
    sides = [facing, facing + random.choice((0, 0, 1.3, 2))]
    bays, coves = _noise(random, 6), _noise(random, 2.5)
    middle_x, middle_y = LAYOUT.centre(MIDDLE)
    seaward = {
        at: max((x / middle_x - 1) * math.cos(s) + (y / middle_y - 1) * math.sin(s) for s in sides)
        + 0.95 * bays[at]
        + 0.35 * coves[at]
        for at, (x, y) in _centres().items()
    }
    low = set(_highest(seaward, random.uniform(0.14, 0.22)))
    seas = [mass for mass in masses(low) if len(mass) > 12 and not all(map(inset, mass))]
    return [at for mass in seas for at in mass]


def _ridges(random: Random, inland: dict[Hex, int]) -> list[Hex]:
    """Draw the crests of a long range and two shorter ones, well apart."""
    crests: list[Hex] = []
    for length in (random.randint(13, 18), random.randint(7, 11), random.randint(3, 5)):
        apart = steps_from(crests)
        room = {at for at in HEXES if inland[at] > 2 and apart.get(at, 9) > 5}
        starts = sorted(at for at in room if inset(at) > 1)
        if starts:
            tries = [_crest(random, random.choice(starts), length, room) for _ in range(4)]
            longest = max(tries, key=len)
            crests += longest
    return crests


def _crest(random: Random, start: Hex, length: int, room: set[Hex]) -> list[Hex]:
    crest, heading, bend = [start], random.uniform(0, 6), random.uniform(-0.12, 0.12)
    while len(crest) < length:
        heading += bend
        ahead = LAYOUT.neighbour(crest[-1], round(heading + random.uniform(-0.8, 0.8)) % 6)
        if ahead not in room:
            break
        crest.append(ahead)
    return crest


def _drained(sea: list[Hex], heights: Field) -> Field:
    """Fill every hollow, so that each hex of land has a lower neighbour."""
    filled = dict.fromkeys(sea, 0.0)
    rising = sorted((0.0, at) for at in sea)
    while rising:
        level, at = heapq.heappop(rising)
        for near in around(at):
            if near not in filled:
                filled[near] = max(heights[near], level + 0.001)
                heapq.heappush(rising, (filled[near], near))
    return filled


def _rivers(
    random: Random, count: int, biomes: dict[Hex, Biome], heights: Field, inland: dict[Hex, int]
) -> list[list[Hex]]:
    springs = [at for at, biome in biomes.items() if biome == "hills" and inset(at) > 1]
    springs.sort(key=lambda at: -inland[at] * random.uniform(0.3, 1))
    rivers: list[list[Hex]] = []
    wet: set[Hex] = set()
    for spring in springs:
        if len(rivers) == count:
            break
        if not wet.isdisjoint(LAYOUT.within(spring, 2)):
            continue
        river = [spring]
        while inland[at := river[-1]] and at not in wet:
            lower = [near for near in around(at) if heights[near] < heights[at]]
            river.append(
                min(
                    lower,
                    key=lambda to: (inland[to] > 0, to not in wet, not inset(to), heights[to]),
                )
            )
        if len(river) > 4:
            rivers.append(river)
            wet.update(river)
    return rivers


def _lake(
    random: Random,
    river: list[Hex],
    biomes: dict[Hex, Biome],
    heights: Field,
    inland: dict[Hex, int],
) -> list[Hex]:
    """Widen a river's middle course into the low ground beside it."""

    def floods(at: Hex) -> bool:
        apart = all(biomes.get(near) not in OPEN_WATER for near in around(at))
        return at not in biomes and inland[at] > 2 and inset(at) > 1 and apart

    reaches = [at for at in river[2:] if floods(at)]
    if not reaches:
        return []
    middle = random.choice(reaches)
    banks = sorted(filter(floods, around(middle)), key=heights.__getitem__)
    return [middle, *banks[: random.randint(2, 4)]]


def _shores(
    random: Random, biomes: dict[Hex, Biome], rivers: list[list[Hex]], inland: dict[Hex, int]
) -> None:
    """Lay marsh at river mouths and along one reach inland, then beaches."""
    patchy = _noise(random, 3)
    mouths = [river[-2] for river in rivers if not inland[river[-1]]]
    reaches = [at for river in rivers for at in river if at not in biomes and inland[at] > 4]
    for heart in [*mouths[:2], *random.sample(reaches, min(1, len(reaches)))]:
        spread = steps_from([heart], lambda at: at not in biomes)
        nearest = sorted(spread, key=lambda at: spread[at] + 2 * patchy[at] * (at != heart))
        _cover(biomes, nearest[: random.randint(5, 11)], "swamp")
    _cover(biomes, _highest({at: patchy[at] for at in HEXES if inland[at] == 1}, 0.55), "beach")


def _lowlands(
    random: Random,
    climate: Climate,
    hexes: list[Hex],
    rivers: list[list[Hex]],
    inland: dict[Hex, int],
) -> dict[Hex, Biome]:
    broad, fine = _noise(random, 5.5), _noise(random, 2.5)
    to_river = steps_from(at for river in rivers for at in river)
    damp = {at: broad[at] + 0.5 * fine[at] for at in hexes}
    parched = {
        at: 0.12 * min(to_river.get(at, 3), 3) + 0.015 * inland[at] - damp[at] for at in hexes
    }
    cold = {at: 5 * fine[at] - at.row for at in hexes}
    biomes: dict[Hex, Biome] = {}
    _cover(biomes, _highest(cold, climate.arctic), "arctic")
    _cover(biomes, _highest(parched, climate.desert), "desert")
    _cover(biomes, _highest(damp, climate.jungle), "jungle")
    _cover(biomes, _highest(damp, climate.jungle + climate.forest), "forest")
    _cover(biomes, hexes, "plains")
    for at in hexes:
        beside = Counter(biomes[near] for near in around(at) if near in biomes)
        if beside and biomes[at] not in beside:
            biomes[at] = beside.most_common(1)[0][0]
    return biomes
