import math
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter, ValidationError

from rules.errors import Refusal
from rules.maps.grid import DIRECTIONS, Hex, Layout, opposite, read_hex, turn

hexes = st.builds(Hex, st.integers(-120, 120), st.integers(-120, 120))
quick = settings(max_examples=40, derandomize=True, deadline=None)
in_every_layout = pytest.mark.parametrize("layout", Layout)
BEARINGS = {"north": 0, "east": 90, "south": 180, "west": 270}


@pytest.mark.parametrize(
    ("layout", "labels"),
    [
        (Layout.FLAT_EVEN, "0403 0504 0505 0405 0305 0304"),
        (Layout.FLAT_ODD, "0403 0503 0504 0405 0304 0303"),
        (Layout.POINTY_EVEN, "0503 0504 0505 0405 0304 0403"),
        (Layout.POINTY_ODD, "0403 0504 0405 0305 0304 0303"),
    ],
)
def test_the_neighbours_of_0404(layout, labels):
    assert [near.label for near in layout.neighbours(Hex(4, 4))] == labels.split()


@in_every_layout
@quick
@given(at=hexes)
def test_each_neighbour_is_one_step_off_where_the_compass_says(layout, at):
    x, y = layout.centre(at)
    for direction in DIRECTIONS:
        near = layout.neighbour(at, direction)
        assert layout.direction(at, near) == direction
        assert layout.neighbour(near, opposite(direction)) == at
        to_x, to_y = layout.centre(near)
        bearing = math.radians(60 * direction + (0 if layout.flat else 30))
        assert (to_x - x, y - to_y) == pytest.approx((math.sin(bearing), math.cos(bearing)))
        for point, degrees in BEARINGS.items():
            leans = math.cos(bearing - math.radians(degrees)) > 0.01
            assert (point in layout.compass[direction]) == leans


@in_every_layout
@quick
@given(at=hexes)
def test_distance_and_reach_agree_with_walking_outward(layout, at):
    reached = {at}
    for steps in range(1, 4):
        ring = {near for inner in reached for near in layout.neighbours(inner)} - reached
        reached |= ring
        assert {layout.distance(at, far) for far in ring} == {steps}
        assert sorted(layout.within(at, steps)) == sorted(reached)
    assert {layout.direction(at, far) for far in [at, *ring]} == {None}


@in_every_layout
@quick
@given(start=hexes, end=hexes)
def test_a_line_is_unbroken_shortest_and_straight(layout, start, end):
    line = layout.line(start, end)
    assert (line[0], line[-1], len(line)) == (start, end, layout.distance(start, end) + 1)
    assert all(layout.distance(*step) == 1 for step in pairwise(line))
    first, last = (complex(*layout.centre(at)) for at in (start, end))
    for step, at in enumerate(line[1:], 1):
        assert (
            abs(first + (last - first) * step / (len(line) - 1) - complex(*layout.centre(at)))
            < 0.58
        )


@in_every_layout
@quick
@given(at=hexes, start=hexes, end=hexes)
def test_a_shift_is_the_same_move_on_the_plane(layout, at, start, end):
    moved = layout.shift(at, start, end)
    a, b, c, d = (complex(*layout.centre(each)) for each in (at, moved, start, end))
    assert b - a == pytest.approx(d - c)


def test_turning_wraps_round():
    assert (turn(5, 2), turn(0, -1), opposite(4)) == (1, 5, 1)


def test_flipping_changes_only_the_stagger():
    assert Layout.FLAT_EVEN.flipped is Layout.FLAT_ODD
    assert Layout.POINTY_ODD.flipped is Layout.POINTY_EVEN


@quick
@given(at=hexes)
def test_every_label_reads_back_typed_or_stored(at):
    adapter = TypeAdapter(dict[Hex, Hex])
    assert read_hex(at.label) == at
    assert adapter.dump_json({at: at}).decode() == f'{{"{at.label}":"{at.label}"}}'
    assert adapter.validate_json(adapter.dump_json({at: at})) == {at: at}
    assert adapter.validate_python({at: at}) == {at: at}


def test_labels():
    labels = [at.label for at in (Hex(7, 3), Hex(0, 0), Hex(107, 3), Hex(-1, 3), Hex(2, -11))]
    assert labels == ["0703", "0000", "107.03", "-01.03", "02.-11"]
    with pytest.raises(ValidationError):
        TypeAdapter(Hex).validate_json('"north"')


@pytest.mark.parametrize("text", ["0703", "703", "07.03", " 7, 3", "Hex 0703", "07–03", "007003"])
def test_a_hex_as_people_type_it(text):
    assert read_hex(text) == Hex(7, 3)


@pytest.mark.parametrize("text", ["", "73", "10703", "north", "7.3.1", "9" * 5000])
def test_what_is_not_clearly_a_hex_is_not_read(text):
    assert read_hex(text) is None


def test_compass_points():
    assert [Layout.FLAT_ODD.read_direction(t) for t in ("N", "North-East", "s.w.")] == [0, 1, 4]
    assert Layout.POINTY_ODD.read_direction("east") == 1
    assert Layout.FLAT_ODD.read_direction("Northwick") is None
    with pytest.raises(Refusal, match=r"faces “east”\. Choose north, northeast"):
        Layout.FLAT_EVEN.read_direction("E")
