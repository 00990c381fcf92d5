"""Hands a party its map. Maps are large, so each is read once and then kept."""

from rules.core.atlas import Atlas, Neighbour
from rules.errors import Refusal
from rules.journey import placing
from rules.maps.model import HexMap
from rules.service.party.aside import aside
from rules.service.party.open_party import OpenParty
from rules.service.stored_maps import WHEREABOUTS, read_stored
from rules.store.maps import MapHead
from rules.store.transaction import Transaction

_CACHED_HEXES = 200_000


class MapCache:
    def __init__(self) -> None:
        # By stamp, which is new at each edit; least recently used first.
        self._cached: dict[str, HexMap] = {}

    async def load(self, party: OpenParty, map_id: int | None = None) -> None:
        """Give a party the map that it is on, or the one that it is about to be put on."""
        on = None if party.damage else party.state.secret.course.bearings
        if not (wanted := map_id or (on and on.map)):
            return
        head, present = await party.store.maps.head_and_parties(wanted)
        if head is None:
            raise Refusal(
                "The map that the party was on then is no longer kept, so nothing was changed."
            )
        party.map_stamp = head.stamp
        party.others = {
            other: WHEREABOUTS.load(text) for other, text in present.items() if other != party.id
        }
        neighbours = [Neighbour(each.at, each.shares, each.wear) for each in party.others.values()]
        party.turn.atlas = Atlas(await self.read(party.store, wanted, head), head.key, neighbours)
        if not map_id:
            placing.catch_up(party.turn)

    async def read(self, store: Transaction, map_id: int, head: MapHead | None = None) -> HexMap:
        if head is None or (hex_map := self._cached.pop(head.stamp, None)) is None:
            head, document = await store.maps.document(map_id)
            hex_map = self._cached.get(head.stamp) or await aside(read_stored, document)
        self.keep(head.stamp, hex_map)
        return hex_map

    def keep(self, stamp: str, hex_map: HexMap) -> None:
        self._cached[stamp] = hex_map
        while sum(len(each.cells) for each in self._cached.values()) > _CACHED_HEXES:
            del self._cached[next(iter(self._cached))]
