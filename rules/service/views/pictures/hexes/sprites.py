"""The pieces that a map is pasted together from. Each is drawn once, and only read afterwards."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from rules.maps.grid import DIRECTIONS
from rules.service.views.pictures.hexes import Ground, MarkKind
from rules.service.views.pictures.hexes.pen import FULL_PITCH, Pen, Point, between, curve
from rules.service.views.pictures.hexes.terrain import LOOKS

Symbol = MarkKind | Literal["position", "true position"]
Track = Literal["trail", "course", "true trail"]

INK, PAPER = "#1f1e1b", "#fdf8ec"
ORANGE, PURPLE, TEAL, RED = "#d95f02", "#7a2bbf", "#00707e", "#b3202c"
_RIVER, _BANK, _ROAD, _VERGE = "#3583c9", "#b5d9f0", "#6f4220", "#f0e2bd"
_SYMBOLS_FROM = 18
_CORNER = FULL_PITCH / math.sqrt(3)
_MIDDLE = (0.0, 0.0)


class Size(NamedTuple):
    """Which way up the hexes are, and the pixels between neighbours' centres."""

    flat: bool
    pitch: float

    @property
    def scale(self) -> float:
        return self.pitch / FULL_PITCH

    def toward(self, direction: float, length: float) -> Point:
        angle = (direction + (0 if self.flat else 0.5)) * math.tau / 6
        return length * math.sin(angle), -length * math.cos(angle)

    def width(self, full: float, least_pixels: float) -> float:
        """Keep a line from thinning to nothing on small hexes."""
        return max(full, least_pixels / self.scale)


@lru_cache(maxsize=128)
def hexagon(size: Size, ground: Ground, mirrored: bool) -> Image.Image:
    look = LOOKS[ground]
    pen = Pen(_CORNER + 2 / size.scale, size.scale, mirrored)
    # Hexes overlap by a pixel, or the page would show between them.
    for reach, colour in (
        (_CORNER + 1 / size.scale, look.border if size.pitch >= _SYMBOLS_FROM else look.colour),
        (_CORNER - 0.6 / size.scale, look.colour),
    ):
        pen.shape([size.toward(side + 0.5, reach) for side in DIRECTIONS], colour)
    if look.symbol and size.pitch >= _SYMBOLS_FROM:
        look.symbol(pen, look.ink, look.colour)
    return pen.finish()


def _branches(size: Size, exits: frozenset[int]) -> list[list[Point]]:
    """Bend a line through a hex, or bring each of its branches to the middle."""
    ends = [size.toward(direction, FULL_PITCH / 2) for direction in sorted(exits)]
    if len(ends) == 2:
        return [curve(ends[0], _MIDDLE, ends[1], 24)]
    return [curve(end, between(end, _MIDDLE, 0.5), _MIDDLE, 12) for end in ends]


@lru_cache(maxsize=128)
def river(size: Size, exits: frozenset[int]) -> Image.Image:
    pen = Pen(_CORNER, size.scale)
    branches = [_meander(branch) for branch in _branches(size, exits)]
    width = size.width(6.5, min(5, 1 + size.pitch / 10))
    for branch in branches:
        pen.line(branch[2:-2], width + 4, _BANK)
    for branch in branches:
        pen.line(branch, width, _RIVER)
    return pen.finish()


def _meander(points: list[Point]) -> list[Point]:
    """Swing from side to side, but leave the ends where they meet the next hex's."""
    (start_x, start_y), (end_x, end_y) = points[0], points[-1]
    swung = []
    for step, (x, y) in enumerate(points):
        angle = math.pi * step / (len(points) - 1)
        swing = 0.07 * math.sin(2 * angle) * math.sin(angle)
        swung.append((x + swing * (end_y - start_y), y - swing * (end_x - start_x)))
    return swung


@lru_cache(maxsize=128)
def road(size: Size, exits: frozenset[int]) -> Image.Image:
    pen = Pen(_CORNER, size.scale)
    branches = _branches(size, exits)
    width = size.width(4.5, min(4, 1 + size.pitch / 12))
    for branch in branches:
        pen.line(branch, width + 4, _VERGE)
    for branch in branches:
        for dash in range(0, len(branch) - 1, 6):
            pen.line(branch[dash + 1 : dash + 5], width, _ROAD)
    return pen.finish()


@lru_cache(maxsize=128)
def stride(size: Size, track: Track, direction: int, rim: bool) -> Image.Image:
    """Draw a track from a hex's centre to one of its sides."""
    width = size.width(6, 4)
    pen = Pen(FULL_PITCH / 2 + width, size.scale)
    start, end = _MIDDLE, size.toward(direction, FULL_PITCH / 2)
    beads = max(1, round(FULL_PITCH / 2 / width / (2.6 if track == "course" else 2)))
    spots = [between(start, end, bead / beads) for bead in range(beads + 1)]
    if track == "course":
        for spot in spots:
            pen.disc(spot, width * (0.9 if rim else 0.58), PAPER if rim else ORANGE)
    elif rim:
        pen.line([start, end], width * 1.75, PAPER)
    elif track == "trail":
        pen.line([start, end], width, ORANGE)
    else:
        for spot in spots:
            pen.disc(spot, width * 0.58, PURPLE)
    return pen.finish()


_SYMBOL_REACH = 18
_STAR = [
    (reach * math.sin(point * math.pi / 5), 1 - reach * math.cos(point * math.pi / 5))
    for point, reach in enumerate((15, 6.5) * 5)
]
_TOWER: list[Point] = [(10, 13), (7, -4), (10, -6), (10, -14), (5.5, -14), (5.5, -10), (2.3, -10)]
_TOWER += [(2.3, -14)]
_SHAPES: dict[Symbol, tuple[list[Point], str]] = {
    "town": ([(-12, 12), (-12, -1), (-15, -1), (0, -15), (15, -1), (12, -1), (12, 12)], INK),
    "landmark": ([*_TOWER, *((-x, y) for x, y in reversed(_TOWER))], INK),
    "site": ([(0, -11), (11, 0), (0, 11), (-11, 0)], INK),
    "secret": (_STAR, RED),
    "note": ([(-10, -12), (4, -12), (10, -6), (10, 12), (-10, 12)], "#ffd84d"),
    "destination": ([(-9, 14), (-9, -14), (14, -6), (-5, 2), (-5, 14)], ORANGE),
    "party": ([(0, -13), (14, 11), (-14, 11)], TEAL),
}


@lru_cache(maxsize=64)
def symbol(kind: Symbol, scale: float, occupied: bool = False) -> Image.Image:
    """Draw a mark. One that is `occupied` stands on the disc that shows the party's position."""
    pen = Pen(_SYMBOL_REACH + 5 * occupied, scale)
    if occupied:
        pen.disc(_MIDDLE, 23, PAPER)
        pen.disc(_MIDDLE, 20.5, ORANGE)
    if kind in _SHAPES:
        points, colour = _SHAPES[kind]
        pen.outlined(points, colour, INK if kind == "note" else PAPER, 2.5)
    elif kind == "rumour":
        pen.disc(_MIDDLE, 16, INK)
        pen.disc(_MIDDLE, 14, PAPER)
        hook = [*curve((-5, -5), (-4, -9), (0, -9)), *curve((0, -9), (9, -7), (2, -1)), (0, 2.5)]
        pen.line(hook, 3.6, INK)
        pen.disc((0, 8.5), 2.3, INK)
    else:
        pen.disc(_MIDDLE, 17, PAPER)
        pen.disc(_MIDDLE, 13.5, ORANGE if kind == "position" else PURPLE)
    if kind == "true position":
        for lean in (-5, 5):
            pen.line([(lean, -5), (-lean, 5)], 3, PAPER)
    elif kind == "town":
        pen.shape([(-3, 12), (-3, 3), (3, 3), (3, 12)], PAPER)
    elif kind == "note":
        for y in (-3, 2, 7):
            pen.line([(-5, y), (5, y)], 1.6, INK)
    return pen.finish()
