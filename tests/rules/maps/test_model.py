import json
import tracemalloc

import pytest

from rules.errors import Refusal
from rules.maps.grid import Hex, Layout
from rules.maps.model import Cell, HexMap, Place
from rules.service.stored_maps import read_stored, write_stored
from rules.terrain import BIOMES


def square(side, **more):
    cells = {Hex(c, r): Cell(BIOMES[c % 5]) for c in range(side) for r in range(side)}
    return HexMap("Square", cells=cells, **more)


def roads(hex_map):
    return {at.label: sorted(cell.roads) for at, cell in hex_map.cells.items() if cell.roads}


def test_a_map_is_stored_whole():
    keep = Place("Keep", "secret", 'Line one\n"two" 🐉')
    cell = Cell("swamp", "Fin", frozenset({1}), frozenset({3}), (keep,), "danger 3", "Bog")
    made = square(3, layout=Layout.POINTY_ODD, miles=2.5, words={"fin": "swamp"})
    made = made.with_cells({Hex(1, 1): cell, Hex(-1, 107): Cell()})
    loaded = read_stored(write_stored(made))
    assert loaded == made
    assert list(loaded.cells) == list(made.cells)
    assert loaded.places == ((Hex(1, 1), keep),)


def test_a_road_is_on_both_sides_of_a_border_or_on_neither():
    bare = square(3)
    paved = bare.with_cells({Hex(1, 0): Cell("plains", roads=frozenset({0, 3}))})
    assert roads(paved) == {"0100": [0, 3], "0101": [0]}
    assert roads(paved.with_cells({Hex(1, 1): Cell("plains")})) == {"0100": [0]}
    assert roads(bare) == {}


def test_a_line_fills_in_between_waypoints_and_may_leave_the_map():
    paved = square(3).with_lines("roads", [[Hex(1, 0), Hex(1, 5)]])
    assert roads(paved) == {"0100": [3], "0101": [0, 3], "0102": [0, 3]}
    assert len(paved.cells) == 9


def test_a_taught_word_changes_only_the_hexes_that_use_it():
    cells = {Hex(1, 1): Cell(None, "Moss bed"), Hex(1, 2): Cell("desert", "forest")}
    taught = HexMap("Moss", cells=cells).with_words({"Moss Bed": "plains"})
    assert [cell.biome for cell in taught.cells.values()] == ["plains", "desert"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: square(201), "40,000 hexes"),
        (lambda: Place("Keep", note="x" * 4001), "“Keep” can have 4,000 characters"),
        (lambda: Place("x" * 81), "80 characters"),
        (lambda: Cell(places=(Place("Keep"),) * 51), "50 places"),
        (lambda: square(1, miles=0), "miles wide"),
        (lambda: square(1, miles=float("nan")), "miles wide"),
        (lambda: square(1).with_cells({Hex(10_000, 1): Cell()}), "up to 9,999"),
    ],
)
def test_a_map_past_a_limit_cannot_be_made(make, cause):
    with pytest.raises(Refusal, match=cause):
        make()


@pytest.mark.parametrize(
    ("labels", "cell", "cause"),
    [
        ("0101", {"roads": [6]}, "damaged"),
        ("0101", {"biome": "lava"}, "damaged"),
        ("north", {}, "damaged"),
        ("0101", {"places": [{"name": "Keep", "note": "x" * 4001}]}, "4,000"),
        pytest.param("0101 " * 40_000 + "0101", {}, "40,000", id="too many"),
    ],
)
def test_stored_data_is_checked(labels, cell, cause):
    stored = json.loads(write_stored(square(1)))
    stored["value"]["cells"] = [[labels, cell]]
    with pytest.raises(Refusal, match=cause):
        read_stored(json.dumps(stored))


def test_the_largest_map_is_small_on_disk_and_in_memory():
    stored = write_stored(square(200))
    tracemalloc.start()
    loaded = read_stored(stored)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert len(loaded.cells) == 40_000
    assert len(stored) < 300_000
    assert held < 5 * 2**20
