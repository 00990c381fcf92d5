"""A picture of a hex map, in plain data. `painter.paint` draws all that it is given.

So whoever describes a picture for players must put into it only what they know.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules import limits
from rules.maps.grid import Hex, Layout
from rules.maps.model import Cell, HexMap, PlaceKind
from rules.terrain import Biome

# Fog has not been seen. A blank hex has no terrain. Void is known to be off the map.
Ground = Biome | Literal["fog", "blank", "void"]
MarkKind = PlaceKind | Literal["rumour", "note", "destination", "party"]

_FEW_PLACES = 20


class Tile(NamedTuple):
    at: Hex
    ground: Ground = "fog"
    roads: frozenset[int] = frozenset()
    rivers: frozenset[int] = frozenset()

    @classmethod
    def of(cls, at: Hex, cell: Cell) -> "Tile":
        return cls(at, cell.biome or "blank", cell.roads, cell.rivers)


class Mark(NamedTuple):
    at: Hex
    kind: MarkKind
    label: str = ""


@dataclass(frozen=True)
class MapPicture:
    """The tiles are the frame, and nothing outside it is drawn.

    A trail or course has a gap wherever one hex does not touch the next.
    """

    title: str
    miles: float
    layout: Layout
    tiles: tuple[Tile, ...]
    marks: tuple[Mark, ...] = ()
    trail: tuple[Hex, ...] = ()
    position: Hex | None = None
    course: tuple[Hex, ...] = ()
    true_trail: tuple[Hex, ...] = ()
    true_position: Hex | None = None


def frame_round(layout: Layout, at: Hex) -> list[Hex]:
    """List the 63 hexes of a day's picture, with `at` in the middle."""
    return frame_holding(layout, [at])


def frame_holding(layout: Layout, hexes: Collection[Hex]) -> list[Hex]:
    """List a frame with a margin round all of `hexes`, and no smaller than a day's."""
    wide, high = (9, 7) if layout.flat else (7, 9)
    columns = _span([at.column for at in hexes], wide)
    rows = _span([at.row for at in hexes], high)
    # A tall, thin picture would be shown tiny.
    columns = _span([at.column for at in hexes], max(len(columns), len(rows) * 3 // 4))
    if len(columns) * len(rows) > limits.MAP_HEXES:
        return sorted({near for at in hexes for near in layout.within(at, 1)})
    return [Hex(column, row) for column in columns for row in rows]


def _span(numbers: list[int], least: int) -> range:
    length = max(max(numbers) - min(numbers) + 3, least)
    first = (min(numbers) + max(numbers) + 1 - length) // 2
    return range(first, first + length)


def overview(hex_map: HexMap) -> MapPicture:
    """Describe a whole map, secrets and all. Sites are named only if there are few places."""
    few = len(hex_map.places) <= _FEW_PLACES
    return MapPicture(
        hex_map.name,
        hex_map.miles,
        hex_map.layout,
        tuple(Tile.of(at, cell) for at, cell in hex_map.cells.items()),
        tuple(
            Mark(at, place.kind, place.name if few or place.kind in ("town", "landmark") else "")
            for at, place in hex_map.places
        ),
    )
