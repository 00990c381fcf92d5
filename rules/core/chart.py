"""The party's own map: what it has seen, drawn where it believes it was."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules import limits
from rules.maps.grid import DIRECTIONS, Hex, Layout
from rules.maps.model import PlaceKind
from rules.terrain import Biome

# A stored contract: each ground's letter in `Chart.seen`.
_LETTERS: dict[Biome | None, str] = {
    "arctic": "a",
    "beach": "b",
    "desert": "d",
    "forest": "f",
    "hills": "h",
    "jungle": "j",
    "lake": "l",
    "mountain": "m",
    "ocean": "o",
    "plains": "p",
    "swamp": "s",
    "underground": "g",
    "underwater": "w",
    "urban": "u",
    None: "x",
}
_GROUNDS = {letter: ground for ground, letter in _LETTERS.items()}
_UNSEEN = "..."
_SIDE = 8

Name = Annotated[str, Field(max_length=limits.NAME_LENGTH)]
Acquaintance = Literal["rumoured", "seen", "visited"]
Trail = Annotated[list[Hex], Field(max_length=limits.HEXES_A_TURN + 1)]
_Corner = Annotated[str, Field(pattern=r"^-?\d{1,4},-?\d{1,4}$")]
_HEX = rf"\.\.\.|[{''.join(_GROUNDS)}][0-o]{{2}}"
_Square = Annotated[str, Field(pattern=f"^({_HEX}){{{_SIDE**2}}}$")]


class Sight(NamedTuple):
    """What can be seen of a hex. It has no biome if it is off the map."""

    biome: Biome | None
    roads: frozenset[int] = frozenset()
    rivers: frozenset[int] = frozenset()


@dataclass(slots=True)
class KnownPlace:
    at: Hex
    name: Name
    kind: PlaceKind
    state: Acquaintance


@dataclass(slots=True, kw_only=True)
class Chart:
    layout: Layout
    miles: Annotated[float, Field(gt=0, le=limits.HEX_MILES)]
    at: Hex
    trail: Trail = field(default_factory=list)
    # Squares of hexes, at three letters a hex, since every undo snapshot holds a copy.
    seen: Annotated[dict[_Corner, _Square], Field(max_length=limits.MAP_HEXES)] = field(
        default_factory=dict
    )
    places: Annotated[list[KnownPlace], Field(max_length=limits.KNOWN_PLACES)] = field(
        default_factory=list
    )
    # The names of the hexes seen that are of the party's own terrains.
    terrains: Annotated[dict[Hex, Name], Field(max_length=limits.MAP_HEXES)] = field(
        default_factory=dict
    )
    pins: Annotated[dict[Hex, Name], Field(max_length=limits.PINS)] = field(default_factory=dict)

    # The standing order: a hex, a direction, or neither.
    goal: Hex | None = None
    heading: Annotated[int, Field(ge=0, le=5)] | None = None
    set_out_from: Hex
    # Where the party left its way, if it is retracing its tracks there first.
    detour: Hex | None = None
    plan: Annotated[list[Hex], Field(max_length=limits.PLAN_HEXES)] = field(default_factory=list)
    # The miles of this hex still to walk. If `turning_back`, they lead out the way it came.
    owed: Annotated[float, Field(ge=0, le=limits.HEX_MILES)] = 0.0
    turning_back: bool = False

    def sight(self, at: Hex) -> Sight | None:
        corner, start = _place_of(at)
        square = self.seen.get(corner)
        return _read(square[start : start + 3]) if square else None

    def draw(self, at: Hex, sight: Sight | None, terrain: str = "") -> None:
        """Put a hex on the map, or with None take it off."""
        corner, start = _place_of(at)
        square = self.seen.get(corner, _UNSEEN * _SIDE**2)
        self.seen[corner] = square[:start] + _write(sight) + square[start + 3 :]
        self.terrains.pop(at, None)
        if terrain and len(self.terrains) < limits.MAP_HEXES:
            self.terrains[at] = terrain

    def sights(self) -> Iterator[tuple[Hex, Sight]]:
        for corner, square in self.seen.items():
            across, down = map(int, corner.split(","))
            for index in range(_SIDE**2):
                if sight := _read(square[3 * index : 3 * index + 3]):
                    yield Hex(across * _SIDE + index // _SIDE, down * _SIDE + index % _SIDE), sight

    def places_at(self, at: Hex) -> list[KnownPlace]:
        return [place for place in self.places if place.at == at]


def _place_of(at: Hex) -> tuple[str, int]:
    column, row = at
    return f"{column // _SIDE},{row // _SIDE}", 3 * (column % _SIDE * _SIDE + row % _SIDE)


def _write(sight: Sight | None) -> str:
    if sight is None:
        return _UNSEEN
    lines = (sum(1 << way for way in ways) for ways in (sight.roads, sight.rivers))
    return _LETTERS[sight.biome] + "".join(chr(ord("0") + bits) for bits in lines)


@cache
def _read(letters: str) -> Sight | None:
    if letters == _UNSEEN:
        return None
    roads, rivers = (
        frozenset(way for way in DIRECTIONS if (ord(letter) - ord("0")) >> way & 1)
        for letter in letters[1:]
    )
    return Sight(_GROUNDS[letters[0]], roads, rivers)
