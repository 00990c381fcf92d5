"""The real bot, cogs and database, with stand-ins for Discord and no simulator in between."""

import logging
from contextlib import asynccontextmanager
from random import Random
from time import perf_counter
from types import SimpleNamespace

import discord
from discord import AppCommandOptionType as Kind

from bot.client import Trailwarden
from bot.demo.script import Press, read_line
from rules.service.party.stored import PARTIES
from rules.service.service import Service
from tests.bench import standins


class Failed(Exception):
    """Something did not do its work, so its time would mean nothing."""


class _Complaints(logging.Handler):
    """A picture or a post that fails is only logged."""

    first = None

    def emit(self, record):
        self.first = self.first or self.format(record)


class Stage(Trailwarden):
    def __init__(self, database, *, pictures=True):
        super().__init__(Service(f"sqlite:///{database}", Random(1)))
        self.database, self.guild = database, standins.Guild(self)
        self.allowed = discord.Permissions.all()
        self.allowed.attach_files = pictures
        # What can be uploaded, by name: whatever the bot has sent, and anything put here.
        self.files, self._buttons = {}, {}
        self._complaints = _Complaints(logging.WARNING)
        self._answer, self.replies.answer = self.replies.answer, self._answer_watched

    @asynccontextmanager
    async def running(self):
        async def sync():
            """There is nobody to tell of the commands."""

        async def request(route, **_):
            raise Failed(f"{route.method} {route.path} has no stand-in")

        self.tree.sync, self.http.request = sync, request
        loggers = [logging.getLogger(name) for name in ("bot", "rules")]
        await self.service.open()
        try:
            for logger in loggers:
                logger.addHandler(self._complaints)
            async with self:
                await self.setup_hook()
                self._slashes = {each.qualified_name: each for each in self.tree.walk_commands()}
                yield self
        finally:
            for logger in loggers:
                logger.removeHandler(self._complaints)
            await self.service.close()

    @property
    def guilds(self):
        """The daily upkeep stops the recaps of any server that is not here."""
        return [self.guild, *map(discord.Object, range(standins.OTHER_SERVERS))]

    def get_channel(self, channel_id):
        return standins.Channel(self, channel_id)

    get_partial_messageable = get_channel

    async def create_dm(self, user):
        return self.get_channel(user.id)

    def receive(self, view=None, files=(), attachments=(), **_):
        self.files |= {file.filename: file.fp.getvalue() for file in (*files, *attachments)}
        for item in view.children if view else ():
            self._buttons[getattr(item, "label", "")] = item.custom_id

    async def __call__(self, line, *, may_fail=False):
        """Play a script line, and return its interaction."""
        interaction, answering = self.prepare(line)
        await answering
        interaction.ended = perf_counter()
        if trouble := self._complaints.first or (not may_fail and interaction.error):
            raise Failed(f"{line}: {trouble}")
        return interaction

    def prepare(self, line):
        """Return a line's interaction, and the coroutine that answers it."""
        act = read_line(line)
        interaction = standins.Interaction(self, act)
        if isinstance(act, Press):
            interaction.data["custom_id"] = self._buttons[act.label]
            interaction.message = SimpleNamespace(id=1, flags=discord.MessageFlags(ephemeral=True))
            return interaction, self.on_interaction(interaction)
        command = self._slashes[act.command]
        values = {
            option.name: self._value(option.type, act.options[option.display_name])
            for option in command.parameters
            if option.display_name in act.options
        }
        return interaction, command.callback(command.binding, interaction, **values)

    async def row(self, channel="party"):
        async with self.service.database.read() as store:
            (row,) = await store.parties_at(standins.snowflake(channel))
        return row

    async def public(self, channel="party"):
        row = await self.row(channel)
        return PARTIES[row.system].load(row.document).public

    def _value(self, kind, text):
        match kind:
            case Kind.integer:
                return int(text)
            case Kind.boolean:
                return text == "true"
            case Kind.channel:
                return self.get_channel(standins.snowflake(text.removeprefix("#")))
            case Kind.attachment:
                return standins.attachment(text, self.files[text])
        return text

    async def _answer_watched(self, interaction, work, **keywords):
        async def watched(caller):
            try:
                return await work(caller)
            except Exception as error:
                interaction.error = error
                raise

        await self._answer(interaction, watched, **keywords)
