"""The Discord client, and how its parts are joined."""

import asyncio
import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.clock import Clock
from bot.cogs import COGS
from bot.delivery import Delivery
from bot.replies import Replies
from bot.taps import with_input
from rules.errors import Refusal
from rules.service.answers import Answer, Caller
from rules.service.commands import outbox
from rules.service.service import Service
from rules.service.taps import tap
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
_WIND_DOWN_SECONDS = 20


class _Tree(app_commands.CommandTree["Trailwarden"]):
    async def interaction_check(self, interaction: discord.Interaction["Trailwarden"], /) -> bool:
        suggesting = interaction.type is discord.InteractionType.autocomplete
        return suggesting or await self.client.admit(interaction)


class Trailwarden(commands.AutoShardedBot):
    def __init__(self, service: Service, shards: Shards = _ONE_PROCESS) -> None:
        super().__init__(
            # With any other prefix, discord.py warns that the bot cannot read messages.
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shards.total,
            shard_ids=list(shards.ids),
        )
        self.service = service
        self._share = shards
        self._clock = Clock(self, service, shards)
        self._delivery = Delivery(self, service, self._clock.wake)
        self.replies = Replies(service, self._delivery)
        self._ticking: asyncio.Task[None] | None = None
        self._answering: set[asyncio.Task[Any]] = set()
        self._stopping = False
        self.tree.error(self.replies.fail)

    async def setup_hook(self) -> None:
        await outbox.recover(self.service, self._share, discord.utils.utcnow())
        for cog in COGS:
            await self.add_cog(cog(self.service, self.replies))
        if 0 in self._share.ids:
            await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot with %s", invite)

    async def on_ready(self) -> None:
        # Not before: whispers need the channel cache to tell who can read a GM channel.
        if self._ticking is None and not self._stopping:
            self._ticking = asyncio.create_task(self._clock.run(self._delivery))
            log.info("Ready. Servers: %d", len(self.guilds))

    async def on_resumed(self) -> None:
        # Timers stand still while the host sleeps, and the gateway reconnects when it wakes.
        self._clock.wake(0)

    async def on_shard_ready(self, _shard_id: int) -> None:
        self._clock.wake(0)

    async def on_guild_join(self, _guild: discord.Guild) -> None:
        self._clock.review()

    async def on_guild_remove(self, _guild: discord.Guild) -> None:
        self._clock.review()

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Note the task that answers an interaction, and tell whether it may go ahead."""
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)
        if stopping := self._stopping:
            sorry = Refusal("I am restarting, so nothing was changed. Try again in a minute.")
            await self.replies.fail(interaction, sorry)
        return not stopping

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Answer a button, menu or form. Commands carry no custom id, and go through the tree."""
        custom_id = dict(interaction.data or {}).get("custom_id")
        if isinstance(custom_id, str) and await self.admit(interaction):

            async def work(caller: Caller) -> Answer:
                return await tap(self.service, await with_input(interaction, caller), custom_id)

            await self.replies.answer(interaction, work)

    async def wind_down(self) -> None:
        """Start nothing new, and give the commands and posts under way time to finish."""
        self._stopping = True
        if self._ticking:
            self._ticking.cancel()
        if busy := self._answering | self._clock.sending:
            log.info("Stopping once the work under way is done")
            _, late = await asyncio.wait(busy, timeout=_WIND_DOWN_SECONDS)
            for task in late:
                task.cancel()

    async def close(self) -> None:
        if self._ticking:
            self._ticking.cancel()
        await super().close()
