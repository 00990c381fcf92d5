"""Turn a map's description into a PNG. It is quick, and safe to call from any thread."""

import io
from collections.abc import Iterator
from itertools import pairwise

from PIL import Image, ImageDraw

from rules.maps.grid import Hex
from rules.service.views.pictures.hexes import MapPicture, lettering, margins, sprites
from rules.service.views.pictures.hexes.marks import place_marks
from rules.service.views.pictures.hexes.pen import stamp
from rules.service.views.pictures.hexes.sheet import Box, Sheet
from rules.service.views.pictures.hexes.sprites import Track
from rules.service.views.pictures.hexes.terrain import LOOKS, PAGE
from rules.terrain import OPEN_WATER

# In pixels between hexes. Smaller hexes are plain squares, or have no numbers.
_HEXAGONS_FROM, _NUMBERS_FROM = 6, 48


def paint(picture: MapPicture) -> bytes:
    sheet = Sheet(picture)
    page = Image.new("RGB", (sheet.width, sheet.height), PAGE)
    if sheet.size.pitch >= _HEXAGONS_FROM:
        _draw_hexagons(page, picture, sheet)
    else:
        _draw_specks(page, picture, sheet)
    tracks = _draw_tracks(page, picture, sheet)
    numbers = _draw_numbers(page, picture, sheet) if sheet.size.pitch >= _NUMBERS_FROM else []
    marks = place_marks(picture, sheet, tracks if sheet.ruled else [*numbers, *tracks])
    for mark in marks:
        stamp(page, mark.image, mark.box.centre)
    margins.draw_heading(page, picture, sheet)
    if sheet.ruled:
        margins.draw_rulers(page, sheet)
        margins.draw_legend(page, sheet, {mark.kind for mark in marks})
    png = io.BytesIO()
    # With a palette the file is a third of the size, and quicker to compress.
    page.quantize(method=Image.Quantize.FASTOCTREE).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_hexagons(page: Image.Image, picture: MapPicture, sheet: Sheet) -> None:
    # Land goes last, so that its border is whole where it meets the fog.
    for tile in sorted(picture.tiles, key=lambda tile: tile.ground != "fog"):
        if tile.ground != "void":
            mirrored = (tile.at.column * 2 + tile.at.row * tile.at.row // 2) % 3 == 0
            stamp(page, sprites.hexagon(sheet.size, tile.ground, mirrored), sheet.centres[tile.at])
    for tile in picture.tiles:
        if tile.rivers and tile.ground not in OPEN_WATER:
            stamp(page, sprites.river(sheet.size, tile.rivers), sheet.centres[tile.at])
    for tile in picture.tiles:
        if tile.roads:
            stamp(page, sprites.road(sheet.size, tile.roads), sheet.centres[tile.at])


def _draw_specks(page: Image.Image, picture: MapPicture, sheet: Sheet) -> None:
    draw, half = ImageDraw.Draw(page), int(sheet.size.pitch / 2) + 1
    for tile in picture.tiles:
        x, y = sheet.centres[tile.at]
        draw.rectangle((x - half, y - half, x + half, y + half), LOOKS[tile.ground].colour)


def _draw_tracks(page: Image.Image, picture: MapPicture, sheet: Sheet) -> list[Box]:
    """Draw the course and the trails, and say roughly where they lie."""
    believed = list(_strides(picture, sheet, picture.trail))
    shared = set(believed)
    tracks: dict[Track, list[tuple[tuple[int, int], int]]] = {
        "course": list(_strides(picture, sheet, picture.course)),
        "trail": believed,
        "true trail": [s for s in _strides(picture, sheet, picture.true_trail) if s not in shared],
    }
    size = sheet.size._replace(pitch=max(sheet.size.pitch, _HEXAGONS_FROM))
    for track, strides in tracks.items():
        for rim in (True, False):
            for halfway, direction in strides:
                stamp(page, sprites.stride(size, track, direction, rim), halfway)
    return [Box.about(at, (20, 20)) for strides in tracks.values() for at, _ in strides]


def _strides(
    picture: MapPicture, sheet: Sheet, hexes: tuple[Hex, ...]
) -> Iterator[tuple[tuple[int, int], int]]:
    """Give each step in the frame as its halfway point and its slope."""
    for start, end in dict.fromkeys(pairwise(hexes)):
        if start in sheet.centres and end in sheet.centres:
            direction = picture.layout.direction(start, end)
            if direction is not None:
                (x, y), (to_x, to_y) = sheet.centres[start], sheet.centres[end]
                yield ((x + to_x) // 2, (y + to_y) // 2), direction % 3


def _draw_numbers(page: Image.Image, picture: MapPicture, sheet: Sheet) -> list[Box]:
    """Number the hexes, each on a patch of its own ground where a line might cross it."""
    walked = {*picture.trail, *picture.course, *picture.true_trail}
    boxes = []
    for tile in picture.tiles:
        x, y = sheet.centres[tile.at]
        label, look = tile.at.label, LOOKS[tile.ground]
        size = round(sheet.size.scale * (18 if len(label) < 7 else 15) + sheet.ruled)
        mask = lettering.number(label, size)
        box = Box.about(
            (x, y - round(sheet.size.scale * (31 if sheet.size.flat else 27))), mask.size
        )
        if tile.roads or tile.rivers or tile.at in walked:
            page.paste(look.colour, box, lettering.number(label, size, 3))
        page.paste(look.number, box, mask)
        boxes.append(Box(box.left + 3, box.top + 3, box.right - 3, box.bottom - 3))
    return boxes
