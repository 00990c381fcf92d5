"""From the outbox to Discord. A whisper goes to the GM or nowhere: never to the party's channel."""

import hmac
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress

import aiohttp
import discord

from bot.cards.message import render
from rules.service.answers import Batch, Card, Post
from rules.service.commands import outbox
from rules.service.commands.outbox import Fate
from rules.service.service import Service
from rules.store.errors import StoreUnavailable

log = logging.getLogger(__name__)

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# Discord's codes for a message that is too large, empty, malformed or blocked by a filter.
_BAD_MESSAGE = (40005, 50006, 50035, 200000, 240000)
_AFTER_TROUBLE_SECONDS = 15


class Delivery:
    def __init__(
        self, client: discord.Client, service: Service, wake: Callable[[float], None]
    ) -> None:
        """`wake` is told of each time at which the clock will have something to do."""
        self._client = client
        self._service = service
        self._wake = wake
        # Fates that the database could not take. Forgetting them would send those posts again.
        self._unsettled: list[tuple[Batch, dict[int, Fate]]] = []
        # By party and post, the GMs who have a whisper that must be tried again for another.
        self._told: dict[tuple[int, int], set[int]] = {}

    async def deliver(self, batch: Batch, already_sent: int | None = None) -> None:
        """Send a batch, and then whatever queued up behind it."""
        if batch.recap_due:
            self._wake(batch.recap_due)
        try:
            more = await self._post(batch, already_sent) if batch.posts else batch.backlog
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

    async def lease(self, party_id: int) -> Batch | None:
        await self.catch_up()
        return await outbox.lease(self._service, party_id, discord.utils.utcnow())

    async def catch_up(self) -> None:
        while self._unsettled:
            await self._settle(*self._unsettled.pop())

    async def _post(self, batch: Batch, already_sent: int | None = None) -> bool:
        fates: dict[int, Fate] = {post.number: "held" for post in batch.posts}
        if already_sent is not None:
            fates[already_sent] = "sent"
        waiting = [post for post in batch.posts if post.number != already_sent]
        if not batch.backlog:
            fates |= await self._announce(batch, [p for p in waiting if not p.card.secret])
            fates |= await self._whisper(batch, [p for p in waiting if p.card.secret])
        return await self._settle(batch, fates)

    async def _settle(self, batch: Batch, fates: dict[int, Fate]) -> bool:
        now = discord.utils.utcnow()
        try:
            more = await outbox.settle(self._service, batch, fates, now)
        except StoreUnavailable:
            self._unsettled.append((batch, fates))
            raise
        if {"held", "failed"} & set(fates.values()):
            self._wake(now.timestamp())
        return more

    async def _announce(self, batch: Batch, posts: Sequence[Post]) -> dict[int, Fate]:
        if batch.channel_id is None:
            return {post.number: "undeliverable" for post in posts}
        return await self._send_in_order(batch, posts, batch.channel_id)

    async def _whisper(self, batch: Batch, posts: Sequence[Post]) -> dict[int, Fate]:
        fates: dict[int, Fate] = {post.number: "undeliverable" for post in posts}
        if posts and batch.gm_channel_id and await self._is_screened(batch):
            fates = await self._send_in_order(batch, posts, batch.gm_channel_id)
        by_dm = [post for post in posts if fates[post.number] == "undeliverable"]
        return fates | (await self._message_the_gms(batch, by_dm))

    async def _message_the_gms(self, batch: Batch, posts: Sequence[Post]) -> dict[int, Fate]:
        told = {p.number: self._told.pop((batch.party_id, p.number), set()) for p in posts}
        failed = set()
        for gm in batch.gms:
            if untold := [post for post in posts if gm not in told[post.number]]:
                for number, fate in (await self._message(gm, batch, untold)).items():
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

    async def _message(self, user_id: int, batch: Batch, posts: Sequence[Post]) -> dict[int, Fate]:
        try:
            channel = await self._client.create_dm(discord.Object(user_id))
        except SEND_ERRORS as error:
            return {post.number: _fate_of(error) for post in posts}
        return await self._send_in_order(batch, posts, channel.id)

    async def _is_screened(self, batch: Batch) -> bool:
        """Tell whether the GM channel is surely hidden from the players."""
        channel = self._client.get_channel(batch.gm_channel_id or 0)
        if not isinstance(channel, discord.TextChannel) or is_open_to_all(channel):
            return False
        for user_id in batch.outsiders:
            try:
                member = await channel.guild.fetch_member(user_id)
            except discord.NotFound:
                continue
            except SEND_ERRORS:
                return False
            if channel.permissions_for(member).view_channel:
                return False
        return True

    async def _send_in_order(
        self, batch: Batch, posts: Sequence[Post], channel_id: int
    ) -> dict[int, Fate]:
        """Send until one fails. Those behind it share its fate, so that none overtakes it."""
        fates: dict[int, Fate] = {}
        blocked: Fate | None = None
        for post in posts:
            fate = blocked or await self._send(batch, post, channel_id)
            if fate in ("failed", "undeliverable"):
                blocked = fate
            # A whisper is never thrown away: /danger may still be able to show it.
            fates[post.number] = (
                "undeliverable" if fate == "rejected" and post.card.secret else fate
            )
        return fates

    async def _send(self, batch: Batch, post: Post, channel_id: int) -> Fate:
        allowed = self._permissions_in(channel_id)
        try:
            message = render(post.card, embeds=allowed.embed_links, files=allowed.attach_files)
        except Exception:
            log.exception("Party %d: post %d cannot be shown", batch.party_id, post.number)
            return "rejected"
        nonce = nonce_for(self._client.http.token or "", batch.party_id, post.number, channel_id)
        try:
            # An archived thread is not in the cache, but can still be sent to.
            await self._client.get_partial_messageable(channel_id).send(**message, nonce=nonce)
        except SEND_ERRORS as error:
            log.warning("Party %d: could not send a message: %s", batch.party_id, error)
            return "rejected" if _is_bad_message(error) else _fate_of(error)
        return "sent"

    def _permissions_in(self, channel_id: int) -> discord.Permissions:
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        if isinstance(channel, discord.abc.GuildChannel):
            return channel.permissions_for(channel.guild.me)
        return discord.Permissions(embed_links=True, attach_files=True)


def nonce_for(token: str, party_id: int, number: int, channel_id: int) -> str:
    """Clients can read a nonce, and gaps in the posts' numbers would count the GM's whispers."""
    label = f"{party_id} {number} {channel_id}"
    return hmac.new(token.encode(), label.encode(), "sha256").hexdigest()[:24]


def is_open_to_all(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel


def _is_bad_message(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and (
        error.status == 413 or error.code in _BAD_MESSAGE
    )


def _fate_of(error: Exception) -> Fate:
    """A closed DM or a deleted or locked channel stays so, and Discord punishes asking again."""
    refused = isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)
    return "undeliverable" if refused else "failed"
