"""A new region, for a GM who has no map."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from random import Random

from rules.maps.grid import Hex
from rules.maps.model import Cell, HexMap, Place
from rules.maps.region.land import LAYOUT, inset, shape_land, steps_from
from rules.maps.region.names import Namer
from rules.maps.region.towns import build_roads, mainland, setting, settle
from rules.terrain import Biome

Sites = Callable[[Biome], Iterable[tuple[str, str]]]

_LANDMARKS, _LANDMARKS_APART = 9, 4
_SITES, _SITES_APART = 45, 2
# In steps from the start: out of its sight, yet a few days' walk at most.
_RUMOUR_STEPS = range(3, 6)


@dataclass(frozen=True)
class Region:
    map: HexMap
    start: Hex
    rumours: tuple[tuple[Hex, Place], ...]


def generate(random: Random, sites: Sites) -> Region:
    """Make a region in which every place can be reached on foot.

    `sites` gives a biome's discoveries as (name, note). Each is used once at most, and one whose
    name is empty is given a name. Where there are none, the rumours are of landmarks.
    """
    land, namer = shape_land(random), Namer(random)
    walkable = mainland(land)
    towns = settle(random, land, walkable)
    roads = build_roads(random, land, towns)
    places = {at: namer.town(setting(land, at)) for at in towns}
    discoveries = cache(lambda biome: tuple(sites(biome)))

    def site(at: Hex) -> Place | None:
        return namer.site(land.biomes[at], discoveries(land.biomes[at]))

    def landmark(at: Hex) -> Place | None:
        return namer.landmark(land.biomes[at])

    paved = {at for road in roads for at in road}
    wilds = [at for at in random.sample(walkable, len(walkable)) if at not in paved]
    steps = steps_from(towns[:1], set(walkable).__contains__)
    nearby = [
        at
        for at in wilds
        if steps[at] in _RUMOUR_STEPS and LAYOUT.distance(at, towns[0]) in _RUMOUR_STEPS
    ]
    nearby.sort(key=lambda at: land.biomes[at] == "mountain")
    rumoured = _scatter(places, nearby, lambda at: site(at) or landmark(at), 2, 3)
    _scatter(places, [at for at in wilds if inset(at)], landmark, _LANDMARKS, _LANDMARKS_APART)
    _scatter(places, wilds, site, _SITES, _SITES_APART)

    cells = {
        at: Cell(biome, places=(places[at],) if at in places else ())
        for at, biome in land.biomes.items()
    }
    made = HexMap(namer.region(), LAYOUT, cells=cells)
    return Region(
        made.with_lines("rivers", land.rivers).with_lines("roads", roads),
        towns[0],
        tuple((at, places[at]) for at in rumoured),
    )


def _scatter(
    places: dict[Hex, Place],
    hexes: list[Hex],
    make: Callable[[Hex], Place | None],
    count: int,
    apart: int,
) -> list[Hex]:
    """Add up to `count` places on the first hexes that are `apart` from every other place."""
    crowded = {near for at in places for near in LAYOUT.within(at, apart - 1)}
    added: list[Hex] = []
    for at in hexes:
        if len(added) < count and at not in crowded and (place := make(at)):
            places[at] = place
            added.append(at)
            crowded.update(LAYOUT.within(at, apart - 1))
    return added
