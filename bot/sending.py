"""One post into one channel: as a new message, or as a change to the message in its slot."""

import hmac
import logging
from typing import Any

import discord
from discord.http import Route

from bot.cards.message import as_edit, drawn, render
from bot.channels import SEND_ERRORS, permissions_in
from rules.service.answers import Post
from rules.service.commands.outbox import Fate
from rules.service.party.slots import Slots, digest_of
from rules.service.workers import Workers
from rules.store.rows import SlotRow

log = logging.getLogger(__name__)

# Discord's codes for a message that is too large, empty, malformed or blocked by a filter.
_BAD_MESSAGE = (40005, 50006, 50035, 200000, 240000)
# Its codes for opening DMs too fast, and for sending that is switched off for a while.
_PASSING = (40003, 40004)


class Sender:
    """Sends one batch's posts, and notes in `slots` where they went."""

    def __init__(
        self, client: discord.Client, workers: Workers, party_id: int, slots: Slots
    ) -> None:
        self._client = client
        self._workers = workers
        self._party_id = party_id
        self.slots = slots

    async def send(self, post: Post, home_id: int) -> Fate:
        try:
            if post.act == "send":
                if not await self._went_as_reply(post, home_id):
                    await self._send(post, home_id)
            elif not await self._change(post, home_id) and post.act == "edit":
                await self._send(post, home_id)
        except SEND_ERRORS as error:
            log.warning("Party %d: could not send a message: %s", self._party_id, error)
            return "rejected" if _is_bad_message(error) else fate_of(error)
        except Exception:
            log.exception("Party %d: post %d cannot be shown", self._party_id, post.number)
            return "rejected"
        return "sent"

    def remember(self, post: Post, home_id: int, channel_id: int, message_id: int) -> None:
        if post.slot:
            digest = digest_of(post.card)
            self.slots.put(SlotRow(post.number, home_id, post.slot, channel_id, message_id, digest))

    async def _send(self, post: Post, channel_id: int) -> None:
        message = await self._render(post, channel_id)
        if post.act == "edit":
            message["allowed_mentions"] = discord.AllowedMentions.none()
        label = f"{self._party_id} {post.number} {channel_id}{post.salt}"
        nonce = nonce_for(self._client.http.token or "", label)
        # An archived thread is not in the cache, but can still be sent to.
        sent = await self._client.get_partial_messageable(channel_id).send(**message, nonce=nonce)
        self.remember(post, channel_id, channel_id, sent.id)

    async def _change(self, post: Post, home_id: int) -> bool:
        """Edit or strip the slot's message. Return False if there is none that can be reached."""
        if (slot := self.slots.find(post, home_id)) is None:
            return False
        digest = digest_of(post.card)
        if digest == slot.digest:
            return True
        changes: dict[str, Any] = {"view": None}
        if post.act == "edit":
            changes = as_edit(await self._render(post, slot.channel_id))
        channel = self._client.get_partial_messageable(slot.channel_id)
        try:
            await channel.get_partial_message(slot.message_id).edit(**changes)
        except discord.HTTPException as error:
            if fate_of(error) == "failed" or _is_bad_message(error):
                raise
            return False
        self.slots.put(slot._replace(digest=digest))
        return True

    async def _went_as_reply(self, post: Post, home_id: int) -> bool:
        """A reply has no nonce, so ask its interaction whether it arrived."""
        if not post.reply_token:
            return False
        original = Route(
            "GET",
            "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
            webhook_id=self._client.application_id,
            webhook_token=post.reply_token,
        )
        try:
            reply = await self._client.http.request(original)
        except discord.HTTPException as error:
            if error.status >= 500:
                raise
            return False
        if reply.get("flags", 0) & discord.MessageFlags.ephemeral.flag:
            return False
        self.remember(post, home_id, int(reply["channel_id"]), int(reply["id"]))
        return True

    async def _render(self, post: Post, channel_id: int) -> dict[str, Any]:
        allowed = permissions_in(self._client, channel_id)
        card = await drawn(post.card, self._workers) if allowed.attach_files else post.card
        return render(card, embeds=allowed.embed_links, files=allowed.attach_files)


def nonce_for(token: str, label: str) -> str:
    """Clients can read a nonce, and gaps in the posts' numbers would count the GM's whispers."""
    return hmac.new(token.encode(), label.encode(), "sha256").hexdigest()[:24]


def fate_of(error: Exception) -> Fate:
    """A closed DM or a deleted or locked channel stays so, and Discord punishes asking again."""
    refused = (
        isinstance(error, discord.HTTPException)
        and error.status in (400, 403, 404)
        and error.code not in _PASSING
    )
    return "undeliverable" if refused else "failed"


def _is_bad_message(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and (
        error.status == 413 or error.code in _BAD_MESSAGE
    )
