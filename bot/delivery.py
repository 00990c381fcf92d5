"""From the outbox to Discord. A whisper goes to the GM or nowhere: never to the party's channel."""

import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import discord

from bot.cards.message import render
from bot.channels import SEND_ERRORS, is_hidden
from bot.sending import Sender, fate_of
from rules.service.answers import Batch, Card, Post
from rules.service.commands import outbox
from rules.service.commands.outbox import Fate
from rules.service.service import Service
from rules.store.errors import StoreUnavailable
from rules.store.rows import SlotRow

log = logging.getLogger(__name__)

_AFTER_TROUBLE_SECONDS = 15


class Replied(NamedTuple):
    """A post that has gone out as the reply to its command."""

    post: Post
    channel_id: int
    message_id: int | None


class Delivery:
    def __init__(
        self, client: discord.Client, service: Service, wake: Callable[[float], None]
    ) -> None:
        """`wake` is told of each time at which the clock will have something to do."""
        self._client = client
        self._service = service
        self._wake = wake
        # Fates that the database could not take. Forgetting them would send those posts again.
        self._unsettled: list[tuple[Batch, dict[int, Fate], list[SlotRow]]] = []
        # By party and post, the GMs who have a whisper that must be tried again for another.
        self._told: dict[tuple[int, int], set[int]] = {}

    async def deliver(self, batch: Batch, replied: Replied | None = None) -> None:
        """Send a batch, and then whatever queued up behind it."""
        if batch.recap_due:
            self._wake(batch.recap_due)
        try:
            more = await self._post(batch, replied) if batch.posts else batch.backlog
            while more and (queued := await self.lease(batch.party_id)):
                more = await self._post(queued)
        except Exception as error:
            if not isinstance(error, StoreUnavailable):
                log.exception("Party %d: delivery failed, and will be retried", batch.party_id)
            self._wake(discord.utils.utcnow().timestamp() + _AFTER_TROUBLE_SECONDS)

    async def say(self, channel_id: int, card: Card) -> None:
        """Send something that is not worth a second try."""
        with suppress(*SEND_ERRORS):
            await self._client.get_partial_messageable(channel_id).send(**render(card))

    async def tell(self, user_id: int, card: Card) -> bool:
        """Try one DM, and return whether it went."""
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
            await channel.send(**render(card))
        except SEND_ERRORS:
            return False
        return True

    async def lease(self, party_id: int) -> Batch | None:
        await self.catch_up()
        return await outbox.lease(self._service, party_id, discord.utils.utcnow())

    async def catch_up(self) -> None:
        while self._unsettled:
            await self._settle(*self._unsettled.pop())

    async def _post(self, batch: Batch, replied: Replied | None = None) -> bool:
        slots = await outbox.slots_for(self._service, batch)
        sender = Sender(self._client, self._service.workers, batch.party_id, slots)
        fates: dict[int, Fate] = {post.number: "held" for post in batch.posts}
        if replied:
            fates[replied.post.number] = "sent"
            if replied.message_id and batch.channel_id:
                home = batch.channel_id
                sender.remember(replied.post, home, replied.channel_id, replied.message_id)
        waiting = [post for post in batch.posts if fates[post.number] == "held"]
        if not batch.backlog:
            public = [post for post in waiting if not post.card.secret]
            fates |= await _send_in_order(sender, public, batch.channel_id)
            fates |= await self._whisper(sender, batch, [p for p in waiting if p.card.secret])
        return await self._settle(batch, fates, sender.slots.changed)

    async def _settle(self, batch: Batch, fates: dict[int, Fate], slots: list[SlotRow]) -> bool:
        now = discord.utils.utcnow()
        try:
            more = await outbox.settle(self._service, batch, fates, slots, now)
        except StoreUnavailable:
            self._unsettled.append((batch, fates, slots))
            raise
        if {"held", "failed"} & set(fates.values()):
            self._wake(now.timestamp())
        return more

    async def _whisper(
        self, sender: Sender, batch: Batch, posts: Sequence[Post]
    ) -> dict[int, Fate]:
        screen = batch.gm_channel_id
        if not (posts and screen and await is_hidden(self._client, screen, batch.outsiders)):
            screen = None
        fates = await _send_in_order(sender, posts, screen)
        by_dm = [post for post in posts if fates[post.number] == "undeliverable"]
        return fates | (await self._message_the_gms(sender, batch, by_dm))

    async def _message_the_gms(
        self, sender: Sender, batch: Batch, posts: Sequence[Post]
    ) -> dict[int, Fate]:
        told = {p.number: self._told.pop((batch.party_id, p.number), set()) for p in posts}
        failed = set()
        for gm in batch.gms:
            if untold := [post for post in posts if gm not in told[post.number]]:
                for number, fate in (await self._message(sender, gm, untold)).items():
                    if fate == "sent":
                        told[number].add(gm)
                    elif fate == "failed":
                        failed.add(number)
        self._told |= {(batch.party_id, number): told[number] for number in failed}
        # One GM's closed DMs do not matter if another got it; a passing failure does.
        return {
            number: "failed" if number in failed else "sent" if gms else "undeliverable"
            for number, gms in told.items()
        }

    async def _message(
        self, sender: Sender, user_id: int, posts: Sequence[Post]
    ) -> dict[int, Fate]:
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
        except SEND_ERRORS as error:
            return {post.number: fate_of(error) for post in posts}
        return await _send_in_order(sender, posts, channel.id)


async def _send_in_order(
    sender: Sender, posts: Sequence[Post], channel_id: int | None
) -> dict[int, Fate]:
    """Send until one fails. Those behind it share its fate, so that none overtakes it."""
    if channel_id is None:
        return {post.number: "undeliverable" for post in posts}
    fates: dict[int, Fate] = {}
    blocked: Fate | None = None
    for post in posts:
        fate = blocked or await sender.send(post, channel_id)
        if fate in ("failed", "undeliverable"):
            blocked = fate
        # A whisper is never thrown away: /danger may still be able to show it.
        fates[post.number] = "undeliverable" if fate == "rejected" and post.card.secret else fate
    return fates
