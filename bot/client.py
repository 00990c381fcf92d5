"""The Discord client, and how its parts are joined."""

import asyncio
import logging
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.buttons import CardButton
from bot.clock import Clock
from bot.cogs import COGS
from bot.delivery import Delivery
from bot.presses import press
from bot.replies import Replies
from rules.service import RulesService
from rules.service.answers import Button
from rules.store.rows import Shards

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
_ONE_PROCESS = Shards()


class Trailwarden(commands.AutoShardedBot):
    def __init__(self, service: RulesService, shards: Shards = _ONE_PROCESS) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            shard_count=shards.total,
            shard_ids=list(shards.ids),
        )
        self.service = service
        self._clock = Clock(self, service, shards)
        self._delivery = Delivery(self, service.outbox, self._clock.wake)
        self.replies = Replies(self._delivery)
        self._ticking: asyncio.Task[None] | None = None
        self.tree.error(self.replies.fail)

    async def setup_hook(self) -> None:
        self.add_dynamic_items(CardButton)
        for cog in COGS:
            await self.add_cog(cog(self.service, self.replies))
        if 0 in (self.shard_ids or ()):
            await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)

    async def on_ready(self) -> None:
        # Not before: whispers need the channel cache to tell who can read a GM channel.
        if self._ticking is None:
            self._ticking = asyncio.create_task(self._clock.run(self._delivery))

    async def press(self, interaction: discord.Interaction, button: Button) -> None:
        if button.action == "pick":
            await self.replies.place(interaction, button)
        else:
            work = partial(press, self.service, button)
            await self.replies.answer(interaction, work, button.party_id)

    async def close(self) -> None:
        if self._ticking:
            self._ticking.cancel()
        await super().close()
