"""Queries about maps. A map lasts for as long as some party has a link to it."""

from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, insert, select, update

from rules.store.schema import map_links, maps, parties
from rules.store.session import Session

_HEAD_AND_PARTIES = (
    select(maps.c.key, maps.c.stamp, parties.c.id, parties.c.channel_id, map_links.c.whereabouts)
    .select_from(maps.join(map_links).join(parties))
    .where(maps.c.id == bindparam("map"))
)
_PLACE = update(map_links).where(
    map_links.c.party_id == bindparam("party"), map_links.c.map_id == bindparam("map")
)


class MapHead(NamedTuple):
    key: str
    stamp: str


class Maps:
    def __init__(self, session: Session) -> None:
        self._session = session

    async def add(
        self, party_id: int, head: MapHead, document: str, preview: str | None = None
    ) -> int:
        added = await self._session.write_now(
            insert(maps), {**head._asdict(), "document": document}
        )
        assert added.inserted_primary_key
        map_id: int = added.inserted_primary_key[0]
        self._session.write(
            insert(map_links).values(party_id=party_id, map_id=map_id, preview=preview)
        )
        return map_id

    async def rewrite(self, map_id: int, was: str, stamp: str, document: str) -> bool:
        """Return False, changing nothing, if the map's stamp is no longer `was`."""
        unchanged = update(maps).where(maps.c.id == map_id, maps.c.stamp == was)
        values = {"stamp": stamp, "document": document}
        return bool((await self._session.write_now(unchanged, values)).rowcount)

    async def document(self, map_id: int) -> tuple[MapHead, str]:
        query = select(maps.c.key, maps.c.stamp, maps.c.document).where(maps.c.id == map_id)
        ((key, stamp, document),) = await self._session.rows(query)
        return MapHead(key, stamp), document

    async def head_and_parties(self, map_id: int) -> tuple[MapHead | None, dict[int, str]]:
        """Return a map's head, if it exists, and the whereabouts of each living party on it."""
        rows = await self._session.rows(_HEAD_AND_PARTIES, {"map": map_id})
        present = {party_id: text for *_, party_id, channel, text in rows if channel and text}
        return (MapHead(*rows[0][:2]) if rows else None), present

    async def links(self, party_id: int) -> dict[int, str | None]:
        """Return a party's maps, oldest first. One that is only previewed has its preview."""
        query = select(map_links.c.map_id, map_links.c.preview).where(
            map_links.c.party_id == party_id
        )
        return dict(await self._session.rows(query.order_by(map_links.c.map_id)))

    async def place(self, party_id: int, map_id: int, whereabouts: str | None) -> None:
        """Say where a party is on a map, or with None that it has left."""
        values = {"whereabouts": whereabouts, "preview": None}
        moved = await self._session.write_now(_PLACE, {"party": party_id, "map": map_id, **values})
        if not moved.rowcount:
            self._session.write(
                insert(map_links).values(party_id=party_id, map_id=map_id, **values)
            )

    def unlink(self, party_id: int, map_ids: list[int]) -> None:
        if map_ids:
            own = (map_links.c.party_id == party_id) & map_links.c.map_id.in_(map_ids)
            self._session.write(delete(map_links).where(own))
            self.sweep()

    def sweep(self) -> None:
        self._session.write(delete(maps).where(maps.c.id.not_in(select(map_links.c.map_id))))

    async def count_in_use(self, guild_id: int, but_for: int) -> int:
        """Count the maps that a server's other parties are on."""
        query = (
            select(func.count(map_links.c.map_id.distinct()))
            .select_from(map_links.join(parties))
            .where(parties.c.guild_id == guild_id, parties.c.channel_id.is_not(None))
            .where(parties.c.id != but_for, map_links.c.whereabouts.is_not(None))
        )
        (count,) = await self._session.column(query)
        return int(count)
