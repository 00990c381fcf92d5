"""Turn a map's description into a PNG. It is quick, and safe to call from any thread."""

import io
from itertools import pairwise, product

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
    # On a day's picture the numbers matter most. On a large one they would chop up the lines.
    if sheet.ruled and sheet.size.pitch >= _NUMBERS_FROM:
        _draw_numbers(page, picture, sheet)
    if sheet.size.pitch >= _HEXAGONS_FROM:
        _draw_lines(page, picture, sheet)
    spare = _draw_tracks(page, picture, sheet)
    if not sheet.ruled:
        spare += _draw_numbers(page, picture, sheet)
    marks = place_marks(picture, sheet, spare)
    for mark in marks:
        stamp(page, mark.image, mark.box.centre)
    margins.draw_heading(page, picture, sheet)
    if sheet.ruled:
        margins.draw_rulers(page, sheet)
        margins.draw_legend(page, sheet, {mark.kind for mark in marks})
    png = io.BytesIO()
    # With a palette the file is a third of the size, and quicker to compress.
    # It is chosen from a sample, since choosing takes twice the memory of what it reads.
    sample = page.resize((page.width // 3, page.height // 3), Image.Resampling.NEAREST)
    palette = sample.quantize(method=Image.Quantize.FASTOCTREE)
    page.quantize(palette=palette, dither=Image.Dither.NONE).save(png, "PNG", compress_level=3)
    return png.getvalue()


def _draw_hexagons(page: Image.Image, picture: MapPicture, sheet: Sheet) -> None:
    # Land goes last, so that its border is whole where it meets the fog.
    for tile in sorted(picture.tiles, key=lambda tile: tile.ground != "fog"):
        if tile.ground != "void":
            mirrored = (tile.at.column * 2 + tile.at.row * tile.at.row // 2) % 3 == 0
            stamp(page, sprites.hexagon(sheet.size, tile.ground, mirrored), sheet.centres[tile.at])


def _draw_lines(page: Image.Image, picture: MapPicture, sheet: Sheet) -> None:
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
    believed = _strides(picture, sheet, picture.trail)
    tracks: dict[Track, set[tuple[Hex, int]]] = {
        "course": _strides(picture, sheet, picture.course),
        "trail": believed,
        "true trail": _strides(picture, sheet, picture.true_trail) - believed,
    }
    size = sheet.size._replace(pitch=max(sheet.size.pitch, _HEXAGONS_FROM))
    boxes = []
    for track, strides in tracks.items():
        for rim, (at, direction) in product((True, False), sorted(strides)):
            stamp(page, sprites.stride(size, track, direction, rim), sheet.centres[at])
            (x, y), (dx, dy) = sheet.centres[at], size.toward(direction, size.pitch / 3)
            boxes.append(Box.about((round(x + dx), round(y + dy)), (16, 16)))
    return boxes


def _strides(picture: MapPicture, sheet: Sheet, hexes: tuple[Hex, ...]) -> set[tuple[Hex, int]]:
    """Give each hex in the frame with each side that a track crosses."""
    return {
        (at, direction)
        for step in set(pairwise(hexes))
        for at, beyond in (step, step[::-1])
        if at in sheet.centres and (direction := picture.layout.direction(at, beyond)) is not None
    }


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
        if not sheet.ruled and (tile.roads or tile.rivers or tile.at in walked):
            page.paste(look.colour, box, lettering.number(label, size, 3))
        page.paste(look.number, box, mask)
        boxes.append(Box(box.left + 3, box.top + 3, box.right - 3, box.bottom - 3))
    return boxes
