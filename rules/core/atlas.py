"""The true map, as a turn is handed it. It is stored once, outside any party."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rules.maps.grid import Hex
from rules.maps.model import HexMap


class Neighbour(NamedTuple):
    """Another party on the same map, by its true position."""

    at: Hex
    shares: int
    wear: Mapping[Hex, int]


class Atlas(NamedTuple):
    map: HexMap
    # The dice key of the weather, which every party on the map shares.
    key: str
    neighbours: Sequence[Neighbour] = ()
