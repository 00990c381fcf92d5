from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from rules.maps.region import generate
from rules.maps.region.land import shape_land
from rules.terrain import OPEN_WATER

SEEDS = range(40)
over_many_seeds = pytest.mark.parametrize("seed", SEEDS)


def sites(biome):
    return [(f"Ruin {n}" if n < 3 else "", f"Find {n} in the {biome}.") for n in range(12)]


@cache
def region(seed):
    return generate(Random(seed), sites)


def steps(hex_map, start, ways):
    """Count the steps to each hex, leaving every cell only in the directions that `ways` gives."""
    reached, queue = {start: 0}, [start]
    for at in queue:
        for near in (hex_map.layout.neighbour(at, way) for way in ways(hex_map.cells[at])):
            if near in hex_map.cells and near not in reached:
                reached[near] = reached[at] + 1
                queue.append(near)
    return reached


def of_kind(hex_map, kind):
    return {at: place for at, place in hex_map.places if place.kind == kind}


@over_many_seeds
def test_every_place_can_be_walked_to_and_rumours_are_near(seed):
    made = region(seed)
    walk = steps(made.map, made.start, lambda cell: () if cell.biome in OPEN_WATER else range(6))
    for at, _ in made.map.places:
        assert at in walk
        assert made.map.cells[at].biome not in OPEN_WATER
    assert len(set(made.rumours) & set(made.map.places)) == 2
    assert all(3 <= walk[at] <= 5 for at, _ in made.rumours)


@over_many_seeds
def test_roads_join_every_town_over_dry_land_and_end_only_at_towns(seed):
    made = region(seed)
    towns = of_kind(made.map, "town")
    paved = steps(made.map, made.start, lambda cell: cell.roads)
    assert 4 <= len(towns) <= 7
    assert made.start in towns
    assert towns.keys() <= paved.keys()
    for at in paved:
        assert made.map.cells[at].biome not in OPEN_WATER
        assert len(made.map.cells[at].roads) > 1 or at in towns


@over_many_seeds
def test_rivers_run_downhill_to_the_sea(seed):
    land, hex_map = shape_land(Random(seed)), region(seed).map
    assert len(land.rivers) >= 2
    for river in land.rivers:
        assert all(land.heights[above] > land.heights[below] for above, below in pairwise(river))
        downstream = steps(hex_map, river[0], lambda cell: cell.rivers)
        assert any(hex_map.cells[at].biome == "ocean" for at in downstream)


@over_many_seeds
def test_land_lies_in_masses(seed):
    hex_map = region(seed).map
    biomes = {at: cell.biome for at, cell in hex_map.cells.items()}
    alone = [
        at for at in biomes if biomes[at] not in map(biomes.get, hex_map.layout.neighbours(at))
    ]
    count = Counter(biomes.values())
    assert len(biomes) == 600
    assert len(alone) < 25
    assert count.keys() >= {"ocean", "beach", "plains", "forest", "hills", "mountain", "swamp"}
    assert max(count.values()) < 300


@over_many_seeds
def test_no_name_or_note_is_missing_or_repeated_and_sites_suit_their_land(seed):
    hex_map = region(seed).map
    for texts in zip(*((place.name, place.note) for _, place in hex_map.places), strict=True):
        assert all(texts)
        assert len(set(texts)) == len(texts)
    assert len(of_kind(hex_map, "landmark")) >= 5
    assert len(of_kind(hex_map, "site")) >= 30
    for at, site in of_kind(hex_map, "site").items():
        assert hex_map.cells[at].biome in site.note


def test_climates_differ_and_most_regions_have_a_lake():
    seen = Counter(b for seed in SEEDS for b in {c.biome for c in region(seed).map.cells.values()})
    assert all(0 < seen[biome] < len(SEEDS) / 2 for biome in ("arctic", "desert", "jungle"))
    assert seen["lake"] > 0.9 * len(SEEDS)


def test_a_seed_always_gives_the_same_region():
    assert generate(Random(0), sites) == region(0) != region(1)


def test_with_no_discoveries_the_rumours_are_of_landmarks():
    made = generate(Random(0), lambda biome: [])
    assert [place.kind for _, place in made.rumours] == ["landmark", "landmark"]
