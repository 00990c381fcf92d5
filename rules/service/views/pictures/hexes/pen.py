"""Small drawings with smooth edges, to be made once and pasted many times."""

import math
from collections.abc import Iterable
from itertools import pairwise

from PIL import Image, ImageDraw

Point = tuple[float, float]

# Drawings are measured as if neighbouring hexes were this far apart, as in a day's picture.
FULL_PITCH = 90
_OVERSAMPLING = 4


class Pen:
    """Draws round (0, 0), out to `reach`. Pillow's shapes are jagged, so it draws large first."""

    def __init__(self, reach: float, scale: float, mirrored: bool = False) -> None:
        self._middle = (math.ceil(reach * scale) + 1) * _OVERSAMPLING
        self._scale = scale * _OVERSAMPLING
        self._across = -self._scale if mirrored else self._scale
        self._image = Image.new("RGBA", (2 * self._middle, 2 * self._middle))
        self._draw = ImageDraw.Draw(self._image)

    def shape(self, points: Iterable[Point], colour: str) -> None:
        self._draw.polygon([self._pixel(point) for point in points], colour)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(self._pixel(centre), radius * self._scale, colour)

    def line(self, points: Iterable[Point], width: float, colour: str) -> None:
        for start, end in pairwise(points):
            ends = [self._pixel(start), self._pixel(end)]
            self._draw.line(ends, colour, round(width * self._scale))
            self.disc(start, width / 2 - 0.5 / self._scale, colour)
            self.disc(end, width / 2 - 0.5 / self._scale, colour)

    def outlined(self, points: list[Point], colour: str, rim: str, width: float) -> None:
        self.line([*points, points[0]], 2 * width, rim)
        self.shape(points, colour)

    def finish(self) -> Image.Image:
        return self._image.reduce(_OVERSAMPLING)

    def _pixel(self, point: Point) -> Point:
        return self._middle + point[0] * self._across, self._middle + point[1] * self._scale


def curve(start: Point, pull: Point, end: Point, steps: int = 10) -> list[Point]:
    """List points from `start` to `end`, on a curve that bends toward `pull`."""
    return [
        between(between(start, pull, step / steps), between(pull, end, step / steps), step / steps)
        for step in range(steps + 1)
    ]


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def stamp(page: Image.Image, drawing: Image.Image, centre: tuple[int, int]) -> None:
    corner = centre[0] - drawing.width // 2, centre[1] - drawing.height // 2
    page.paste(drawing, corner, drawing)
