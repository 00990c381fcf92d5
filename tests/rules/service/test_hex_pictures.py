import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor

from rules.maps.grid import Hex, Layout
from rules.maps.model import PLACE_KINDS, Cell, HexMap, Place
from rules.service.views.pictures.hexes import (
    MapPicture,
    Mark,
    Tile,
    frame_holding,
    frame_round,
    overview,
)
from rules.service.views.pictures.hexes.lettering import legible
from rules.service.views.pictures.hexes.marks import place_marks
from rules.service.views.pictures.hexes.painter import paint
from rules.service.views.pictures.hexes.sheet import Box, Sheet
from rules.service.views.pictures.hexes.terrain import LOOKS
from rules.terrain import BIOMES

HERE, NORTH = Hex(5, 5), Hex(5, 4)
KINDS = (*PLACE_KINDS, "rumour", "note", "destination", "party")
in_every_layout = pytest.mark.parametrize("layout", Layout)


def day(layout=Layout.FLAT_EVEN, ground="plains", **more):
    tiles = tuple(Tile(at, ground) for at in frame_round(layout, HERE))
    return MapPicture("Day 3", 6, layout, tiles, **more)


def seen(picture):
    return Image.open(io.BytesIO(paint(picture))).convert("RGB")


def is_like(pixel, colour):
    return max(abs(a - b) for a, b in zip(pixel, ImageColor.getrgb(colour), strict=True)) < 20


@in_every_layout
def test_a_days_frame_has_63_hexes_and_three_on_every_side_of_the_middle(layout):
    for at in (HERE, Hex(0, 0), Hex(-3, 108)):
        frame = frame_round(layout, at)
        assert len(set(frame)) == 63
        assert set(layout.within(at, 3)) <= set(frame)


@in_every_layout
@pytest.mark.parametrize("end", [Hex(6, 5), Hex(40, -3), Hex(5, 60), Hex(900, 900)])
def test_a_frame_takes_in_a_whole_trail_with_a_margin(layout, end):
    trail = layout.line(HERE, end)
    frame = set(frame_holding(layout, trail))
    assert frame >= {near for at in trail for near in layout.within(at, 1)}
    assert 63 <= len(frame) <= 40_000


@in_every_layout
def test_each_hex_is_painted_in_its_place(layout):
    grounds = list(LOOKS) * 4
    tiles = tuple(map(Tile, frame_round(layout, HERE), grounds))
    picture = replace(day(layout), tiles=tiles)
    image, centres = seen(picture), Sheet(picture).centres
    for tile in tiles:
        x, y = centres[tile.at]
        assert is_like(image.getpixel((x + 36, y)), LOOKS[tile.ground].colour)


def test_every_terrain_has_its_own_symbol_which_shows_without_colour():
    shapes = []
    for biome in BIOMES:
        picture = day(ground=biome)
        x, y = Sheet(picture).centres[HERE]
        grey = seen(picture).convert("L").crop((x - 28, y - 18, x + 28, y + 32))
        ground = Image.new("RGB", grey.size, LOOKS[biome].colour).convert("L")
        shapes.append(ImageChops.difference(grey, ground).point(lambda gap: 255 * (gap > 35)))
        assert shapes[-1].histogram()[255] > 80, biome
    for one, other in combinations(shapes, 2):
        assert ImageChops.difference(one, other).histogram()[255] > 150


def test_everything_in_a_description_shows():
    plain, step = day(), (HERE, NORTH)
    pictures = [
        plain,
        replace(plain, title="Day 4"),
        replace(plain, miles=0.25),
        *(day(marks=(Mark(HERE, kind),)) for kind in KINDS),
        day(marks=(Mark(HERE, "town", "Greyford"),)),
        day(marks=(Mark(HERE, "town"),), position=HERE),
        *(day(**{track: step}) for track in ("trail", "course", "true_trail")),
        *(day(**{spot: HERE}) for spot in ("position", "true_position")),
        *(
            replace(plain, tiles=(plain.tiles[0]._replace(**{line: exits}), *plain.tiles[1:]))
            for line in ("roads", "rivers")
            for exits in (frozenset({0}), frozenset({0, 2}), frozenset({0, 2, 4}))
        ),
    ]
    assert len(set(map(paint, pictures))) == len(pictures)


def test_what_lies_outside_the_frame_changes_nothing():
    far = Hex(40, 40)
    beyond = day(marks=(Mark(far, "town", "Far"),), trail=(far, Hex(40, 41)), position=far)
    assert paint(beyond) == paint(day())


def test_a_party_that_is_on_course_has_one_trail_and_one_position():
    believed = day(trail=(NORTH, HERE), position=HERE)
    assert paint(replace(believed, true_trail=(NORTH, HERE), true_position=HERE)) == paint(believed)


@in_every_layout
@pytest.mark.parametrize("corner", [HERE, Hex(30, 20), Hex(90, 70)])
def test_labels_and_marks_never_collide_or_leave_the_picture(layout, corner):
    random, frame = Random(1), frame_holding(layout, [HERE, corner])
    for count in (5, 30, 200):
        marks = tuple(
            Mark(random.choice(frame), random.choice(KINDS), "Wide" * random.randint(1, 20))
            for _ in range(count)
        )
        picture = replace(day(layout), tiles=tuple(map(Tile, frame)), marks=marks, position=HERE)
        sheet = Sheet(picture)
        boxes = [placed.box for placed in place_marks(picture, sheet)]
        assert len(boxes) > 8
        assert all(map(Box(0, 0, sheet.width, sheet.height).holds, boxes))
        assert not any(one.overlap(other) for one, other in combinations(boxes, 2))


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Việt Ωμέγα Москва", "Việt Ωμέγα Москва"),
        ("$x^2$ <b>{0}</b>", "$x^2$ <b>{0}</b>"),
        ("two\nlines\x00", "two lines"),
        ("𝔉ancy 🏰 Keep", "Fancy Keep"),
        ("Old 東京 Road", "Old … Road"),
        ("東京", ""),
    ],
)
def test_users_text_is_only_text_and_never_a_row_of_boxes(text, shown):
    assert legible(text) == shown
    typed, expected = (day(marks=(Mark(HERE, "town", label),)) for label in (text, shown))
    assert paint(typed) == paint(expected)


@pytest.mark.parametrize(
    ("layout", "columns", "rows"),
    [
        (Layout.FLAT_ODD, [1], [1]),
        (Layout.FLAT_EVEN, range(150), range(3)),
        (Layout.POINTY_ODD, range(3), range(150)),
        (Layout.POINTY_EVEN, [-9999, 9999], [-9999, 9999]),
        (Layout.FLAT_EVEN, range(200), range(200)),
    ],
)
def test_an_overview_of_any_size_shows_every_corner(layout, columns, rows):
    cells = {Hex(column, row): Cell("desert") for column in columns for row in rows}
    picture = overview(HexMap("Sands", layout, cells=cells))
    image, sheet = seen(picture), Sheet(picture)
    assert max(image.size) < 1800
    for at in (min(cells), max(cells)):
        x, y = sheet.centres[at]
        assert is_like(image.getpixel((x + int(sheet.size.pitch * 0.4), y)), LOOKS["desert"].colour)


def test_a_map_with_no_hexes_is_only_a_heading():
    assert seen(overview(HexMap("Nothing"))).height < 200


def test_an_overview_names_sites_only_while_places_are_few():
    def labels(count):
        cells = {Hex(n, 1): Cell(places=(Place("Cave"),)) for n in range(count)}
        cells[HERE] = Cell(places=(Place("Greyford", "town"),))
        return {mark.label for mark in overview(HexMap("Key", cells=cells)).marks}

    assert labels(5) == {"Greyford", "Cave"}
    assert labels(50) == {"Greyford", ""}


def test_threads_paint_the_same_small_pictures():
    pictures = [day(ground=biome, marks=(Mark(HERE, "town", biome),)) for biome in BIOMES]
    with ThreadPoolExecutor(4) as threads:
        painted = list(threads.map(paint, pictures))
    assert painted == list(map(paint, pictures))
    assert max(map(len, painted)) < 80_000


def test_painting_loads_neither_matplotlib_nor_numpy():
    script = (
        "import sys\n"
        "from rules.maps.model import HexMap\n"
        "from rules.service.views.pictures.hexes import overview, painter\n"
        "painter.paint(overview(HexMap('Title')))\n"
        "sys.exit('matplotlib' in sys.modules or 'numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
