"""The queries of the daily upkeep: erasing what is due, and repairing times."""

from collections.abc import Collection

from sqlalchemy import case, delete, insert, select, update

from rules.store.messages import Execute
from rules.store.rows import Shards
from rules.store.schema import drafts, interactions, last_purge, on_shards, outbox, parties


class Upkeep:
    def __init__(self, execute: Execute) -> None:
        self._execute = execute

    async def servers(self, shards: Shards) -> list[tuple[int, bool]]:
        """Return each server that has parties, and whether they are marked as removed."""
        query = select(parties.c.guild_id, parties.c.removed_at.is_not(None))
        rows = await self._execute(query.where(on_shards(shards)).distinct())
        return [(guild_id, removed) for guild_id, removed in rows]

    async def set_removed(self, guild_ids: Collection[int], time: int | None) -> None:
        for guild_id in guild_ids:
            own = parties.c.guild_id == guild_id
            await self._execute(update(parties).where(own).values(removed_at=time))

    async def swap_last_purge(self, now: int) -> int | None:
        before = (await self._execute(select(last_purge.c.time).with_for_update())).scalar()
        if before is None:
            await self._execute(insert(last_purge), {"time": now})
        else:
            await self._execute(update(last_purge).values(time=now))
        return before

    async def postpone_erasure(self, seconds: int, now: int) -> None:
        """Move each deletion and removal later by some seconds, and none past `now`."""
        for column in (parties.c.deleted_at, parties.c.removed_at):
            later = case((column + seconds < now, column + seconds), else_=now)
            await self._execute(update(parties).where(column != later).values({column: later}))

    async def erase(self, shards: Shards, *, left_before: int) -> None:
        removed = (parties.c.removed_at <= left_before) & on_shards(shards)
        await self._execute(delete(parties).where((parties.c.deleted_at <= left_before) | removed))

    async def forget_interactions(self, before: int) -> None:
        await self._execute(delete(interactions).where(interactions.c.applied_at < before))
        await self._execute(delete(drafts).where(drafts.c.saved_at < before))

    async def recaps_due_after(self, time: int) -> list[int]:
        query = select(parties.c.id).where(parties.c.recap_due > time)
        return list((await self._execute(query)).scalars())

    async def bring_posts_forward(self, due_after: int, now: int) -> None:
        late = update(outbox).where(outbox.c.retry_at > due_after)
        await self._execute(late.values(retry_at=now, leased_until=0))
