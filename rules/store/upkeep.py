"""The queries of the daily upkeep: erasing what is due, and repairing times."""

from collections.abc import Collection

from sqlalchemy import case, delete, insert, select, update

from rules.store.rows import Shards
from rules.store.schema import drafts, interactions, last_purge, on_shards, outbox, parties
from rules.store.session import Session


class Upkeep:
    def __init__(self, session: Session) -> None:
        self._session = session

    async def servers(self, shards: Shards) -> list[tuple[int, bool]]:
        """Return each server that has parties, and whether they are marked as removed."""
        query = select(parties.c.guild_id, parties.c.removed_at.is_not(None))
        rows = await self._session.rows(query.where(on_shards(shards)).distinct())
        return [(guild_id, removed) for guild_id, removed in rows]

    def set_removed(self, guild_ids: Collection[int], time: int | None) -> None:
        for guild_id in guild_ids:
            own = parties.c.guild_id == guild_id
            self._session.write(update(parties).where(own).values(removed_at=time))

    async def swap_last_purge(self, now: int) -> int | None:
        stored = await self._session.column(select(last_purge.c.time).with_for_update())
        before: int | None = next(iter(stored), None)
        if before is None:
            self._session.write(insert(last_purge), {"time": now})
        else:
            self._session.write(update(last_purge).values(time=now))
        return before

    def postpone_erasure(self, seconds: int, now: int) -> None:
        """Move each deletion and removal later by some seconds, and none past `now`."""
        for column in (parties.c.deleted_at, parties.c.removed_at):
            later = case((column + seconds < now, column + seconds), else_=now)
            self._session.write(update(parties).where(column != later).values({column: later}))

    def erase(self, shards: Shards, *, left_before: int) -> None:
        removed = (parties.c.removed_at <= left_before) & on_shards(shards)
        self._session.write(delete(parties).where((parties.c.deleted_at <= left_before) | removed))

    def forget_interactions(self, before: int) -> None:
        self._session.write(delete(interactions).where(interactions.c.applied_at < before))
        self._session.write(delete(drafts).where(drafts.c.saved_at < before))

    async def recaps_due_after(self, time: int) -> list[int]:
        query = select(parties.c.id).where(parties.c.recap_due > time)
        return await self._session.column(query)

    def bring_posts_forward(self, due_after: int, now: int) -> None:
        late = update(outbox).where(outbox.c.retry_at > due_after)
        self._session.write(late.values(retry_at=now, leased_until=0))
