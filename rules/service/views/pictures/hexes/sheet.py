"""How large a picture is, and where each hex lies on it."""

from typing import NamedTuple

from rules.maps.grid import LINE_SPACING, Hex
from rules.service.views.pictures.hexes import MapPicture
from rules.service.views.pictures.hexes.pen import FULL_PITCH
from rules.service.views.pictures.hexes.sprites import Size

Pixel = tuple[int, int]

_DAY_WIDTH, _WIDEST = 760, 1520
# Few sizes, so that their tiles are drawn once. Each is even, to keep staggered hexes in line.
_PITCHES = (90, 80, 72, 64, 56, 52, 48, 42, 36, 30, 24, 18, 14, 12, 10, 8, 6)
_READABLE_PITCH = 80


class Box(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def about(cls, centre: Pixel, size: tuple[int, int]) -> "Box":
        left, top = centre[0] - size[0] // 2, centre[1] - size[1] // 2
        return cls(left, top, left + size[0], top + size[1])

    @property
    def centre(self) -> Pixel:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def overlap(self, other: "Box") -> int:
        wide = min(self.right, other.right) - max(self.left, other.left)
        high = min(self.bottom, other.bottom) - max(self.top, other.top)
        return wide * high if wide > 0 and high > 0 else 0

    def holds(self, other: "Box") -> bool:
        return self.overlap(other) == other.overlap(other)


class Sheet:
    """A small frame fits a phone as it is. A large one is wider, with rulers and a legend.

    `zoom` enlarges what must still be read when the picture is shrunk to a phone's width.
    """

    def __init__(self, picture: MapPicture) -> None:
        flat = picture.layout.flat
        points = {tile.at: picture.layout.centre(tile.at) for tile in picture.tiles}
        xs, ys = zip(*points.values() or [(0, 0)], strict=True)
        left, top, across, down = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
        wide = across + (1 / LINE_SPACING if flat else 1)
        high = down + (1 if flat else 1 / LINE_SPACING)

        pitch = _pitch(min((_DAY_WIDTH - 24) / wide, 1.25 * _DAY_WIDTH / high))
        self.ruled = pitch < _READABLE_PITCH
        if self.ruled:
            pitch = _pitch(min(_READABLE_PITCH, (_WIDEST - 130) / max(wide, high)))
        self.size = Size(flat, pitch)
        # Whole pixels between lines of hexes make every border alike.
        squeeze = round(pitch * LINE_SPACING) / LINE_SPACING if pitch in _PITCHES else pitch
        x_scale, y_scale = (squeeze, pitch) if flat else (pitch, squeeze)
        self.width = max(_DAY_WIDTH, round(wide * x_scale * 1.09)) if self.ruled else _DAY_WIDTH
        self.zoom = round(self.width / _DAY_WIDTH * 10) / 10
        self.heading = round(60 * self.zoom)
        ruler = round(24 * self.zoom) if self.ruled else 0
        self.field = Box(
            round(1.7 * ruler),
            self.heading + ruler,
            self.width,
            self.heading + ruler + max(round(high * y_scale), FULL_PITCH) + 16,
        )
        self.height = self.field.bottom + round(1.5 * ruler)

        middle_x, middle_y = self.field.centre
        x0, y0 = middle_x - round(across * x_scale / 2), middle_y - round(down * y_scale / 2)
        self.centres: dict[Hex, Pixel] = {
            at: (x0 + round((x - left) * x_scale), y0 + round((y - top) * y_scale))
            for at, (x, y) in points.items()
        }


def _pitch(most: float) -> float:
    return next((pitch for pitch in _PITCHES if pitch <= most), most)
