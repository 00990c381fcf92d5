"""What a map holds. A map is never changed: an edit returns a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import pairwise
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, PlainSerializer

from rules import limits
from rules.errors import Refusal
from rules.maps.grid import Hex, Layout, opposite, read_hex
from rules.terrain import Biome, read_terrain, terrain_key
from rules.text import name_key, quoted

PlaceKind = Literal["town", "landmark", "site", "secret"]
PLACE_KINDS: tuple[PlaceKind, ...] = get_args(PlaceKind)
Line = Literal["roads", "rivers"]
LINES: tuple[Line, ...] = get_args(Line)


@cache
def _shared(directions: frozenset[int]) -> frozenset[int]:
    """Keep one of each of the 64 sets, since a set is larger than the cell that holds it."""
    return directions


Directions = Annotated[
    frozenset[Annotated[int, Field(ge=0, le=5)]],
    AfterValidator(_shared),
    PlainSerializer(sorted, return_type=list[int]),
]


def _at_most(amount: int, limit: int, whole: str, parts: str) -> None:
    if amount > limit:
        raise Refusal(f"{whole} can have {limit:,} {parts}, and this one has {amount:,}.")


@dataclass(frozen=True, slots=True)
class Place:
    name: str
    kind: PlaceKind = "site"
    note: str = ""

    def __post_init__(self) -> None:
        _at_most(len(self.name), limits.NAME_LENGTH, "A place's name", "characters")
        if len(self.note) > limits.NOTE_LENGTH:
            _at_most(
                len(self.note), limits.NOTE_LENGTH, f"A note on {quoted(self.name)}", "characters"
            )


@dataclass(frozen=True, slots=True)
class Cell:
    """One hex's contents. `biome` is None where the map gives no terrain that is understood."""

    biome: Biome | None = None
    word: str = ""
    roads: Directions = frozenset()
    rivers: Directions = frozenset()
    places: tuple[Place, ...] = ()
    terms: str = ""
    table: str = ""

    def __post_init__(self) -> None:
        _at_most(len(self.word), limits.NAME_LENGTH, "A hex's terrain", "characters")
        _at_most(len(self.places), limits.HEX_PLACES, "A hex", "places")
        _at_most(len(self.terms), limits.PHRASE_LENGTH, "A hex's phrase", "characters")
        _at_most(len(self.table), limits.NAME_LENGTH, "A table's name", "characters")

    def exits(self, line: Line) -> frozenset[int]:
        return self.roads if line == "roads" else self.rivers

    def with_exits(self, line: Line, directions: frozenset[int]) -> "Cell":
        if line == "roads":
            return replace(self, roads=_shared(directions))
        return replace(self, rivers=_shared(directions))


@dataclass(frozen=True)
class HexMap:
    """A map within the limits, on which a road or river that leaves a hex enters the next.

    Its cells are in the order of their hexes, and equal cells are one object.
    """

    name: str
    layout: Layout = Layout.FLAT_EVEN
    miles: float = 6
    cells: dict[Hex, Cell] = field(default_factory=dict, repr=False)
    words: dict[str, Biome] = field(default_factory=dict)

    def __post_init__(self) -> None:
        _at_most(len(self.name), limits.NAME_LENGTH, "A map's name", "characters")
        _at_most(len(self.cells), limits.MAP_HEXES, "A map", "hexes")
        _at_most(len(self.words), limits.MAP_WORDS, "A map", "terrain words of its own")
        longest = max(map(len, self.words), default=0)
        _at_most(longest, limits.NAME_LENGTH, "A terrain word", "characters")
        if not 0 < self.miles <= limits.HEX_MILES:
            raise Refusal(f"A hex must be over 0 and at most {limits.HEX_MILES:,} miles wide.")
        if any(abs(number) > limits.HEX_NUMBER for at in self.cells for number in at):
            raise Refusal(f"A map's columns and rows can be numbered up to {limits.HEX_NUMBER:,}.")
        alike: dict[Cell, Cell] = {}
        cells = {at: alike.setdefault(cell, cell) for at, cell in sorted(self.cells.items())}
        for line in LINES:
            for at in [at for at, cell in cells.items() if cell.exits(line)]:
                self._lead_on(cells, at, line)
        object.__setattr__(self, "cells", cells)

    def _lead_on(self, cells: dict[Hex, Cell], at: Hex, line: Line) -> None:
        for direction in cells[at].exits(line):
            beyond, back = self.layout.neighbour(at, direction), opposite(direction)
            if (cell := cells.get(beyond)) and back not in cell.exits(line):
                cells[beyond] = cell.with_exits(line, cell.exits(line) | {back})

    @cached_property
    def places(self) -> tuple[tuple[Hex, Place], ...]:
        return tuple((at, place) for at, cell in self.cells.items() for place in cell.places)

    def locate(self, typed: str) -> Hex | None:
        """Read a hex's number, which may lie off the map, or the name of a place."""
        return read_hex(name_key(typed)) or self._by_name.get(name_key(typed))

    @cached_property
    def _by_name(self) -> dict[str, Hex]:
        return {name_key(place.name): at for at, place in reversed(self.places)}

    def require(self, at: Hex) -> None:
        if at not in self.cells:
            raise Refusal(f"The map has no hex {at}. /gm map shows its hexes.")

    @property
    def unknown_words(self) -> dict[str, list[Hex]]:
        """Give each terrain word that is not understood, with its hexes."""
        texts = {cell.word for cell in self.cells.values()}
        terms = {text: read_terrain(text, self.words).unknown for text in texts}
        hexes: dict[str, list[Hex]] = {}
        for at, cell in self.cells.items():
            for term in terms[cell.word]:
                hexes.setdefault(term, []).append(at)
        return hexes

    def with_cells(self, changed: Mapping[Hex, Cell]) -> "HexMap":
        """Add or replace cells. A road or river that is taken out leaves the neighbour too."""
        cells = {**self.cells, **changed}
        for at in changed.keys() & self.cells.keys():
            for line in LINES:
                for direction in self.cells[at].exits(line) - changed[at].exits(line):
                    beyond = self.layout.neighbour(at, direction)
                    if cell := cells.get(beyond):
                        left = cell.exits(line) - {opposite(direction)}
                        cells[beyond] = cell.with_exits(line, left)
        return replace(self, cells=cells)

    def with_lines(self, line: Line, courses: Iterable[Iterable[Hex]]) -> "HexMap":
        """Lay roads or rivers, each straight from waypoint to waypoint, on the hexes that exist."""
        exits: dict[Hex, set[int]] = {}
        for course in courses:
            for start, end in pairwise(course):
                for here, there in pairwise(self.layout.line(start, end)):
                    direction = self.layout.towards(here, there)
                    for at, way in ((here, direction), (there, opposite(direction))):
                        if at in self.cells:
                            exits.setdefault(at, set(self.cells[at].exits(line))).add(way)
        return self.with_cells(
            {at: self.cells[at].with_exits(line, frozenset(ways)) for at, ways in exits.items()}
        )

    def with_words(self, taught: Mapping[str, Biome]) -> "HexMap":
        """Learn terrain words, and read again the hexes whose terrain they change."""
        words = self.words | {terrain_key(word): biome for word, biome in taught.items()}
        changed = {
            word: biome
            for word in {cell.word for cell in self.cells.values()}
            if (biome := read_terrain(word, words).biome) != read_terrain(word, self.words).biome
        }
        cells = {
            at: replace(cell, biome=changed[cell.word]) if cell.word in changed else cell
            for at, cell in self.cells.items()
        }
        return replace(self, cells=cells, words=words)

    def packed(self) -> "PackedMap":
        hexes: dict[Cell, list[str]] = {}
        for at, cell in self.cells.items():
            hexes.setdefault(cell, []).append(at.label)
        cells = [(" ".join(labels), cell) for cell, labels in hexes.items()]
        return PackedMap(self.name, self.layout, self.miles, cells, self.words)

    @classmethod
    def unpacked(cls, stored: "PackedMap") -> "HexMap":
        """Raise ValueError if the data is malformed, and Refusal if it is past a limit."""
        count = sum(labels.count(" ") + 1 for labels, _ in stored.cells)
        _at_most(count, limits.MAP_HEXES, "A map", "hexes")
        cells = {
            Hex.from_label(label): cell
            for labels, cell in stored.cells
            for label in labels.split(" ")
        }
        return cls(stored.name, stored.layout, stored.miles, cells, stored.words)


@dataclass(frozen=True, slots=True)
class PackedMap:
    """Most hexes are like many others, so each cell is written once, after its hexes' labels."""

    name: str
    layout: Layout
    miles: float
    cells: Annotated[list[tuple[str, Cell]], Field(max_length=limits.MAP_HEXES)]
    words: dict[str, Biome]
