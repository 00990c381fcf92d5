"""A map as it is stored, and what is kept of each party beside it."""

from dataclasses import dataclass, field

from rules.formats.codec import Stored, damaged
from rules.maps.grid import Hex
from rules.maps.model import HexMap, PackedMap


@dataclass(slots=True)
class Whereabouts:
    """What other parties' commands need of this one, without opening it."""

    at: Hex
    date: int
    shares: int
    wear: dict[Hex, int] = field(default_factory=dict)


@dataclass(slots=True)
class Preview:
    """A map that the GM has been shown, and has yet to use."""

    start: Hex | None = None
    generated: bool = False
    rumours: list[Hex] = field(default_factory=list)
    # The id and stamp of the map that it updates, and the id of the same file as a map of its own.
    updates: tuple[int, str] | None = None
    alone: int | None = None
    notes: list[str] = field(default_factory=list)


MAP = Stored("map", PackedMap, sparse=True)
WHEREABOUTS = Stored("whereabouts", Whereabouts)
PREVIEW = Stored("preview", Preview)


def read_stored(document: str) -> HexMap:
    try:
        return HexMap.unpacked(MAP.load(document))
    except ValueError:
        raise damaged("cells") from None


def write_stored(hex_map: HexMap) -> str:
    return MAP.dump(hex_map.packed())
