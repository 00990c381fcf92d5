"""The geometry of a hex grid. It has no edge: a map decides which hexes exist."""

import math
import re
from enum import StrEnum
from typing import Any, NamedTuple

from pydantic_core import core_schema

from rules.errors import Refusal
from rules.text import DASHES, PLAIN_DASHES, clean, listing, quoted

DIRECTIONS = range(6)

_PARTED = re.compile(r"(-?\d{1,5})(?: ?[.,:/] ?|[ -])(-?\d{1,5})")
_JOINED = re.compile(r"(\d{1,2})(\d\d)|(\d{3})(\d{3})")
# Clockwise, in axial coordinates: from north if flat-topped, from north-east if pointy-topped.
_FLAT_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))
_POINTY_STEPS = (*_FLAT_STEPS[1:], _FLAT_STEPS[0])
_FLAT_COMPASS = ("north", "northeast", "southeast", "south", "southwest", "northwest")
_POINTY_COMPASS = ("northeast", "east", "southeast", "southwest", "west", "northwest")
_POINTS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
_INITIALS = dict(zip(("n", "ne", "e", "se", "s", "sw", "w", "nw"), _POINTS, strict=True))
LINE_SPACING = math.sqrt(3) / 2


class Hex(NamedTuple):
    """A hex, by the numbers that are printed on it. JSON holds its label."""

    column: int
    row: int

    @property
    def label(self) -> str:
        """Give "0703", or "107.03" and "-01.03" where two digits each will not do.

        It does not depend on the map, whose size it would give away.
        """
        column, row = self
        if 0 <= column < 100 and 0 <= row < 100:
            return f"{column:02}{row:02}"
        return ".".join(f"{number:0{2 + (number < 0)}}" for number in self)

    def __str__(self) -> str:
        return self.label

    @classmethod
    def from_label(cls, label: str) -> "Hex":
        """Undo `label`, or raise ValueError. For what people type, use `read_hex`."""
        column, row = label.split(".") if len(label) != 4 else (label[:2], label[2:])
        return cls(int(column), int(row))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        label = core_schema.str_schema(pattern=r"^(\d{4}|-?\d{2,5}\.-?\d{2,5})$")
        return core_schema.no_info_before_validator_function(
            lambda value: value.label if isinstance(value, cls) else value,
            core_schema.no_info_after_validator_function(cls.from_label, label),
            serialization=core_schema.to_string_ser_schema(),
        )


def read_hex(text: str) -> Hex | None:
    """Read `0703`, `703`, `07.03`, `7,3` or `107003`. Five digits could be split two ways."""
    typed = clean(text).translate(PLAIN_DASHES).lower().removeprefix("hex").lstrip("# ")
    match = _PARTED.fullmatch(typed) or _JOINED.fullmatch(typed)
    return Hex(*(int(number) for number in match.groups() if number)) if match else None


def turn(direction: int, sixths: int) -> int:
    """Turn clockwise by 60° a time, or anticlockwise if `sixths` is negative."""
    return (direction + sixths) % 6


def opposite(direction: int) -> int:
    return turn(direction, 3)


class Layout(StrEnum):
    """Which way up the hexes are, and which columns sit lower or which rows to the right."""

    FLAT_EVEN = "flat-even"
    FLAT_ODD = "flat-odd"
    POINTY_EVEN = "pointy-even"
    POINTY_ODD = "pointy-odd"

    def __init__(self, value: str) -> None:
        self.flat = value.startswith("flat")
        self.compass = _FLAT_COMPASS if self.flat else _POINTY_COMPASS
        self._even = value.endswith("even")
        self._steps = _FLAT_STEPS if self.flat else _POINTY_STEPS

    @property
    def flipped(self) -> "Layout":
        """The same way up, with the other stagger."""
        return next(other for other in Layout if other.flat == self.flat and other != self)

    def read_direction(self, text: str) -> int | None:
        """Read "NE" or "north-east". Give None for other text; refuse a point the grid lacks."""
        word = re.sub(f"[-. {DASHES}]", "", clean(text).lower())
        point = _INITIALS.get(word, word)
        if point not in _POINTS:
            return None
        if point not in self.compass:
            raise Refusal(
                f"The hexes of this map have no side that faces {quoted(point)}. "
                f"Choose {listing(self.compass, 'or')}."
            )
        return self.compass.index(point)

    def neighbour(self, at: Hex, direction: int) -> Hex:
        q, r = self._axial(at)
        dq, dr = self._steps[direction]
        return self._hex(q + dq, r + dr)

    def neighbours(self, at: Hex) -> list[Hex]:
        """List the six, in the order of their directions."""
        q, r = self._axial(at)
        return [self._hex(q + dq, r + dr) for dq, dr in self._steps]

    def direction(self, start: Hex, end: Hex) -> int | None:
        """Give the direction from a hex to its neighbour, or None if they do not touch."""
        step = self._offset(start, end)
        return self._steps.index(step) if step in self._steps else None

    def towards(self, start: Hex, end: Hex) -> int:
        """Give the direction to a hex that is known to be a neighbour."""
        return self._steps.index(self._offset(start, end))

    def distance(self, start: Hex, end: Hex) -> int:
        dq, dr = self._offset(start, end)
        return max(abs(dq), abs(dr), abs(dq + dr))

    def within(self, at: Hex, reach: int) -> list[Hex]:
        """List the hexes at most `reach` steps away, `at` among them."""
        q, r = self._axial(at)
        return [
            self._hex(q + dq, r + dr)
            for dq in range(-reach, reach + 1)
            for dr in range(max(-reach, -dq - reach), min(reach, reach - dq) + 1)
        ]

    def line(self, start: Hex, end: Hex) -> list[Hex]:
        """List the hexes on a straight line, both ends included."""
        q, r = self._axial(start)
        dq, dr = self._offset(start, end)
        steps = self.distance(start, end)
        offsets = (_nearest(dq * step / steps, dr * step / steps) for step in range(1, steps + 1))
        return [start, *(self._hex(q + along, r + down) for along, down in offsets)]

    def shift(self, at: Hex, start: Hex, end: Hex) -> Hex:
        """Move `at` as far, and the same way, as `end` is from `start`."""
        q, r = self._axial(at)
        dq, dr = self._offset(start, end)
        return self._hex(q + dq, r + dr)

    def centre(self, at: Hex) -> tuple[float, float]:
        """Place a hex on the plane: x runs east, y runs south, and neighbours are 1 apart."""
        q, r = self._axial(at)
        return (q * LINE_SPACING, r + q / 2) if self.flat else (q + r / 2, r * LINE_SPACING)

    def _axial(self, at: Hex) -> tuple[int, int]:
        column, row = at
        if self.flat:
            return column, row - (column + self._even) // 2
        return column - (row + self._even) // 2, row

    def _hex(self, q: int, r: int) -> Hex:
        if self.flat:
            return Hex(q, r + (q + self._even) // 2)
        return Hex(q + (r + self._even) // 2, r)

    def _offset(self, start: Hex, end: Hex) -> tuple[int, int]:
        (q, r), (to_q, to_r) = self._axial(start), self._axial(end)
        return to_q - q, to_r - r


def _nearest(q: float, r: float) -> tuple[int, int]:
    """Round to a hex. The nudge keeps a line that runs along an edge to one side of it."""
    exact = (q + 1e-6, r + 2e-6, -q - r - 3e-6)
    whole = [round(part) for part in exact]
    worst = max(range(3), key=lambda axis: abs(whole[axis] - exact[axis]))
    whole[worst] -= sum(whole)
    return whole[0], whole[1]
