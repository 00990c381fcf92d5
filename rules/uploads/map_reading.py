"""What a map file says, and how that makes a map or changes one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from rules import limits
from rules.errors import Refusal
from rules.maps.grid import Hex, Layout
from rules.maps.model import Cell, HexMap, Place, PlaceKind
from rules.terrain import Biome, terrain_key
from rules.text import name_key

Part = Literal["terrain", "places", "roads", "rivers", "terms", "table"]

_BUILDINGS: dict[PlaceKind, str] = {
    "town": "town city village hamlet thorp settlement capital port house houses",
    "landmark": "landmark castle keep tower fort fortress lighthouse cathedral",
    "site": "site ruin ruins cave dungeon lair shrine temple mine law chaos",
    "secret": "secret hidden",
}
BUILDINGS = {word: kind for kind, words in _BUILDINGS.items() for word in words.split()}


@dataclass(frozen=True, slots=True)
class MapReading:
    """A file's hexes. `gives` holds only what the file speaks of at all.

    In a downloaded key, which `is_whole`, an empty cell clears what the hex had.
    """

    cells: dict[Hex, Cell]
    gives: frozenset[Part]
    layout: Layout | None = None
    miles: float | None = None
    name: str = ""
    words: dict[str, Biome] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_whole: bool = False

    def taught(self, words: Mapping[str, Biome]) -> "MapReading":
        """Learn terrain words without reading the file again."""
        learnt = HexMap("", self.layout or Layout.FLAT_EVEN, cells=self.cells, words=self.words)
        learnt = learnt.with_words(words)
        cells = {at: _with_biome(cell, learnt.cells[at].biome) for at, cell in self.cells.items()}
        return replace(self, cells=cells, words=learnt.words)


def _with_biome(cell: Cell, biome: Biome | None) -> Cell:
    return cell if cell.biome == biome else replace(cell, biome=biome)


def require_hexes(count: int) -> None:
    if count > limits.MAP_HEXES:
        raise Refusal(f"A map can have {limits.MAP_HEXES:,} hexes. Send a part of this one.")


def building_kind(text: str) -> PlaceKind | None:
    return next(filter(None, map(BUILDINGS.get, terrain_key(text).split())), None)


def to_map(reading: MapReading, name: str, old: HexMap | None = None) -> HexMap:
    """Make a map, or update `old`, which keeps whatever the file does not speak of.

    `name` is for a new map whose file gives none.
    """
    if old is None:
        if "terrain" not in reading.gives:
            raise Refusal(
                "That key gives no terrain, so it can only add to a map. "
                "Send the map first, or add a column headed “Terrain”."
            )
        old = HexMap(name)
    base = old.with_words(reading.words) if reading.words else old
    layout = reading.layout or old.layout
    changed = {at: _updated(base.cells.get(at), new, reading) for at, new in reading.cells.items()}
    kept = (cell for at, cell in old.cells.items() if not reading.is_whole or at not in changed)
    if (
        layout != old.layout
        and not reading.gives >= {"roads", "rivers"}
        and any(cell.roads or cell.rivers for cell in kept)
    ):
        raise Refusal(
            "That file lays its hexes out differently from the map, whose roads and rivers "
            "would no longer join up. Use it as a new map."
        )
    base = replace(
        base, name=reading.name or old.name, layout=layout, miles=reading.miles or old.miles
    )
    return base.with_cells(changed)


def _updated(old: Cell | None, new: Cell, reading: MapReading) -> Cell:
    if old is None:
        return new
    if reading.is_whole:
        # A key spells out the biome of a hex that had no word for it.
        return replace(new, word="") if not old.word and new.word == old.biome else new
    land = new if new.word or new.biome else old
    return Cell(
        land.biome,
        land.word,
        new.roads if "roads" in reading.gives else old.roads,
        new.rivers if "rivers" in reading.gives else old.rivers,
        _merged(old.places, new.places),
        new.terms or old.terms,
        new.table or old.table,
    )


def _merged(old: tuple[Place, ...], new: tuple[Place, ...]) -> tuple[Place, ...]:
    """Add places, or update those of the same name. No file but a whole key bares a secret."""
    places = list(old)
    unmatched = {name_key(place.name): n for n, place in enumerate(old)}
    for place in new:
        if (n := unmatched.pop(name_key(place.name), None)) is None:
            places += [] if place in places else [place]
        else:
            kind = old[n].kind if place.kind == "site" or old[n].kind == "secret" else place.kind
            places[n] = Place(old[n].name, kind, place.note or old[n].note)
    return tuple(places)
