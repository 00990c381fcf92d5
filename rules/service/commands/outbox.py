"""The service's side of delivery: leasing posts, and recording what became of them."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import takewhile
from typing import Literal, NamedTuple

from rules.formats.codec import Newer, Unreadable
from rules.service.actions.day import OpenScreen
from rules.service.answers import Batch, Card, Post, line
from rules.service.buttons import Moment
from rules.service.party.open_party import OpenParty
from rules.service.party.outgoing import LEASE_SECONDS, addressed
from rules.service.party.schedule import DAY_SECONDS
from rules.service.party.slots import Slots, digest_of
from rules.service.party.stored import CARD, DAMAGE
from rules.service.service import Service
from rules.store.errors import StoreUnavailable
from rules.store.rows import OutboxRow, Shards, SlotRow
from rules.store.transaction import Transaction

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


async def due(service: Service, shards: Shards) -> Due:
    async with service.database.read() as store:
        return Due(await store.retries_due(shards, _BATCH), await store.recaps_due(shards, _BATCH))


async def recover(service: Service, shards: Shards, now: datetime) -> None:
    """Take back what this process's last run was sending, while the nonces still count."""
    async with service.database.write() as store:
        store.release_posts(shards, int(now.timestamp()))


async def lease(service: Service, party_id: int, now: datetime) -> Batch | None:
    """Take a party's waiting posts, up to the first that someone else is sending."""
    time = int(now.timestamp())
    async with service.database.write() as store:
        if (row := await store.party(party_id)) is None:
            return None
        rows = await store.posts_in_line(party_id)
        free = list(takewhile(lambda post: post.leased_until <= time, rows))
        if behind := rows[len(free) :]:
            store.update_posts(party_id, _numbers(behind), retry_at=behind[0].leased_until)
        if not free:
            return None
        row.backlog = False
        try:
            batch = addressed(row, OpenParty(store, row, now).seats, _read(store, row.id, free))
        except DAMAGE:
            log.error("Party %d is damaged, so its posts wait. See trailwarden check", party_id)
            store.update_posts(party_id, _numbers(free), retry_at=time + DAY_SECONDS)
            return None
        until = time + LEASE_SECONDS
        store.update_posts(party_id, _numbers(free), leased_until=until, retry_at=until)
    return batch


async def slots_for(service: Service, batch: Batch) -> Slots:
    if batch.backlog or all(post.act == "send" for post in batch.posts):
        return Slots()
    async with service.database.read() as store:
        return Slots(await store.messages.slots(batch.party_id))


async def note_reply(service: Service, batch: Batch, reply: Post | None, token: str) -> None:
    """Record which post is about to answer an interaction, in case the bot dies just after.

    Most commands have stored that already, and then nothing is written.
    """
    for post in batch.posts:
        if post.reply_token != (wanted := token if post is reply else ""):
            post.reply_token = wanted
            with suppress(StoreUnavailable):
                async with service.database.write() as store:
                    store.update_posts(batch.party_id, [post.number], reply_token=wanted)


async def note_content(service: Service, party_id: int, message_id: int, card: Card) -> None:
    """Record what a press has put in a message, which may be in a slot."""
    with suppress(StoreUnavailable):
        async with service.database.write() as store:
            await store.lock_party(party_id)
            store.messages.note_content(party_id, message_id, digest_of(card))


async def settle(
    service: Service,
    batch: Batch,
    fates: Mapping[int, Fate],
    slots: Sequence[SlotRow],
    now: datetime,
) -> bool:
    """Record each post's fate, by its number. Return whether to lease the next ones now."""
    time, finished = int(now.timestamp()), []
    public = {fates[post.number] for post in batch.posts if not post.card.secret}
    lost = "undeliverable" in public
    async with service.database.write() as store:
        await store.lock_party(batch.party_id)
        for post in batch.posts:
            fate = fates[post.number]
            if fate == "undeliverable" and post.urgent and batch.gms:
                _summon(store, batch, post, time)
                continue
            if fate in ("sent", "rejected") or (fate == "undeliverable" and not post.durable):
                finished.append(post.number)
                continue
            wait = min(_FIRST_RETRY_SECONDS << min(post.attempts, 8), _LONGEST_RETRY_SECONDS)
            store.update_posts(
                batch.party_id,
                [post.number],
                attempts=post.attempts + (fate != "held"),
                leased_until=0,
                retry_at={"held": time, "failed": time + wait, "undeliverable": None}[fate],
            )
        store.drop_posts(batch.party_id, finished)
        waiting = await store.leases(batch.party_id)
        if slots:
            await _save_slots(store, batch.party_id, slots, min(waiting, default=None))
        if lost or "rejected" in public:
            store.messages.set_missed_post([batch.party_id], missed=True)
        # With no channel to post in, recaps and autopilot rest until the next command.
        row = await store.party(batch.party_id) if lost else None
        if row and row.channel_id == batch.channel_id:
            row.recap_due = None
            store.save_party(row, ["recap_due"])
    return 0 in waiting.values() and not (lost or "failed" in fates.values())


def _summon(store: Transaction, batch: Batch, post: Post, time: int) -> None:
    """Put a public ping in the place of a whisper that reached no GM. It holds none of it."""
    card = line(
        "Play is waiting for the GM, whom I could not reach in private.",
        Moment(batch.party_id).button("GM screen", OpenScreen()),
    )
    card.pings = batch.gms
    as_new = {"slot": "", "urgent": False, "attempts": 0, "leased_until": 0, "retry_at": time}
    store.update_posts(batch.party_id, [post.number], card=CARD.dump(card), secret=False, **as_new)


async def _save_slots(
    store: Transaction, party_id: int, changed: Sequence[SlotRow], oldest_waiting: int | None
) -> None:
    stored = await store.messages.slots(party_id)
    kept = Slots([*stored, *changed]).worth_keeping(oldest_waiting)
    store.messages.swap_slots(party_id, set(stored), set(kept))


def _read(store: Transaction, party_id: int, rows: list[OutboxRow]) -> list[Post]:
    """Drop the posts that are damaged. One from a newer version is sound, and is kept."""
    posts = []
    for row in rows:
        try:
            handling = (row.urgent, row.act, row.slot, row.salt, row.reply_token)
            posts.append(
                Post(row.number, CARD.load(row.card), row.durable, row.attempts, *handling)
            )
        except Newer:
            raise
        except Unreadable:
            log.error("Party %d: dropped post %d, which is damaged", party_id, row.number)
            store.drop_posts(party_id, [row.number])
    return posts


def _numbers(rows: list[OutboxRow]) -> list[int]:
    return [row.number for row in rows]
