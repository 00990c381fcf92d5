"""The service's side of delivery: leasing posts, and recording what became of them."""

from collections.abc import Mapping
from datetime import datetime
from typing import Literal, NamedTuple

from rules.service.answers import Parcel, Post
from rules.service.archives import RESTORE_DAYS
from rules.service.campaign import CARD, LEASE_SECONDS, Campaign
from rules.service.desk import UseCases
from rules.service.schedule import DAY_SECONDS
from rules.store.rows import Shards

# "held" was not tried, "failed" may work later, and "undeliverable" will not until someone acts.
Fate = Literal["sent", "held", "failed", "undeliverable"]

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

    async def lease(self, party_id: int, now: datetime) -> Parcel | None:
        """Take all of a party's waiting posts, unless someone else is sending any of them."""
        time = int(now.timestamp())
        async with self._desk.database.write() as store:
            if (row := await store.party(party_id)) is None:
                return None
            posts = await store.posts(party_id)
            rows = [post for post in posts if not (post.secret and post.retry_at is None)]
            numbers = [post.number for post in rows]
            if (busy_until := max((post.leased_until for post in rows), default=0)) > time:
                await store.update_posts(party_id, numbers, retry_at=busy_until)
                return None
            until = time + LEASE_SECONDS
            await store.update_posts(party_id, numbers, leased_until=until, retry_at=until)
        row.backlog = False
        return Campaign(store, row, now).parcel(
            [Post(p.number, CARD.validate_json(p.card)[0], p.durable, p.attempts) for p in rows]
        )

    async def settle(self, parcel: Parcel, fates: Mapping[int, Fate], now: datetime) -> None:
        """Record each post's fate, by its number."""
        time, finished = int(now.timestamp()), []
        async with self._desk.database.write() as store:
            for post in parcel.posts:
                fate = fates[post.number]
                if fate == "sent" or (fate == "undeliverable" and not post.durable):
                    finished.append(post.number)
                    continue
                attempts = post.attempts + (fate != "held")
                wait = min(_FIRST_RETRY_SECONDS << min(post.attempts, 8), _LONGEST_RETRY_SECONDS)
                retry_at = {"held": time, "failed": time + wait, "undeliverable": None}[fate]
                await store.update_posts(
                    parcel.party_id,
                    [post.number],
                    attempts=attempts,
                    leased_until=0,
                    retry_at=retry_at,
                )
            await store.drop_posts(parcel.party_id, finished)
            lost = any(
                fates[p.number] == "undeliverable" and not p.card.secret for p in parcel.posts
            )
            # With no channel to post in, recaps and autopilot rest until the next command.
            if lost and (row := await store.party(parcel.party_id)):
                row.recap_due = None
                await store.save_party(row, ["recap_due"])

    async def purge(self, now: datetime) -> None:
        """Erase parties that were deleted long enough ago, and ids that cannot come again."""
        time = int(now.timestamp())
        async with self._desk.database.write() as store:
            await store.purge(
                deleted_before=time - RESTORE_DAYS * DAY_SECONDS, applied_before=time - DAY_SECONDS
            )
