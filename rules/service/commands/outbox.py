"""The service's side of delivery: leasing posts, and recording what became of them."""

import logging
from collections.abc import Mapping
from datetime import datetime
from itertools import takewhile
from typing import Literal, NamedTuple

from rules.service.answers import Parcel, Post
from rules.service.commands.archives import RESTORE_DAYS
from rules.service.party.campaign import CARD, LEASE_SECONDS, Campaign
from rules.service.party.desk import DAMAGE, UseCases
from rules.service.party.schedule import DAY_SECONDS
from rules.store.rows import OutboxRow, Shards

log = logging.getLogger(__name__)

# "held" was not tried, "failed" may work later, and "undeliverable" will not until someone acts.
# A "rejected" post is itself at fault, and would block its channel for good if it were kept.
Fate = Literal["sent", "held", "failed", "undeliverable", "rejected"]

_FIRST_RETRY_SECONDS = 15
_LONGEST_RETRY_SECONDS = 3_600
_BATCH = 100


class Due(NamedTuple):
    """The soonest work of each kind, as (time, party id). Some of it may lie in the future."""

    retries: list[tuple[int, int]]
    recaps: list[tuple[int, int]]


class Outbox(UseCases):
    async def due(self, shards: Shards) -> Due:
        async with self._desk.database.read() as store:
            return Due(
                await store.retries_due(shards, _BATCH), await store.recaps_due(shards, _BATCH)
            )

    async def recover(self, shards: Shards, now: datetime) -> None:
        """Take back what this process's last run was sending, while the nonces still count."""
        async with self._desk.database.write() as store:
            await store.release_posts(shards, int(now.timestamp()))

    async def lease(self, party_id: int, now: datetime) -> Parcel | None:
        """Take a party's waiting posts, up to the first that someone else is sending."""
        time = int(now.timestamp())
        async with self._desk.database.write() as store:
            if (row := await store.party(party_id)) is None:
                return None
            rows = await store.posts_in_line(party_id)
            free = list(takewhile(lambda post: post.leased_until <= time, rows))
            if behind := rows[len(free) :]:
                await store.update_posts(
                    party_id, _numbers(behind), retry_at=behind[0].leased_until
                )
            if not free:
                return None
            row.backlog = False
            try:
                parcel = Campaign(store, row, now).parcel([])
            except DAMAGE:
                log.error("Party %d is damaged, so its posts wait. See trailwarden check", party_id)
                await store.update_posts(party_id, _numbers(free), retry_at=time + DAY_SECONDS)
                return None
            for post in free:
                try:
                    (card,) = CARD.validate_json(post.card)
                    parcel.posts.append(Post(post.number, card, post.durable, post.attempts))
                except DAMAGE:
                    log.error("Party %d: dropped post %d, which is damaged", party_id, post.number)
                    await store.drop_posts(party_id, [post.number])
            until = time + LEASE_SECONDS
            await store.update_posts(party_id, _numbers(free), leased_until=until, retry_at=until)
        return parcel

    async def settle(self, parcel: Parcel, fates: Mapping[int, Fate], now: datetime) -> bool:
        """Record each post's fate, by its number. Return whether to lease the next ones now."""
        time, finished = int(now.timestamp()), []
        lost = any(fates[p.number] == "undeliverable" and not p.card.secret for p in parcel.posts)
        async with self._desk.database.write() as store:
            await store.lock_party(parcel.party_id)
            for post in parcel.posts:
                fate = fates[post.number]
                if fate in ("sent", "rejected") or (fate == "undeliverable" and not post.durable):
                    finished.append(post.number)
                    continue
                wait = min(_FIRST_RETRY_SECONDS << min(post.attempts, 8), _LONGEST_RETRY_SECONDS)
                await store.update_posts(
                    parcel.party_id,
                    [post.number],
                    attempts=post.attempts + (fate != "held"),
                    leased_until=0,
                    retry_at={"held": time, "failed": time + wait, "undeliverable": None}[fate],
                )
            await store.drop_posts(parcel.party_id, finished)
            # With no channel to post in, recaps and autopilot rest until the next command.
            row = await store.party(parcel.party_id) if lost else None
            if row and row.channel_id == parcel.channel_id:
                row.recap_due = None
                await store.save_party(row, ["recap_due"])
            if lost or "failed" in fates.values():
                return False
            return await store.has_unclaimed_posts(parcel.party_id)

    async def purge(self, now: datetime) -> None:
        """Erase parties that were deleted long enough ago, and ids that cannot come again."""
        time = int(now.timestamp())
        async with self._desk.database.write() as store:
            await store.purge(
                deleted_before=time - RESTORE_DAYS * DAY_SECONDS, applied_before=time - DAY_SECONDS
            )


def _numbers(rows: list[OutboxRow]) -> list[int]:
    return [row.number for row in rows]
