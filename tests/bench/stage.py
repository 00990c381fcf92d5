"""The real bot, cogs and database with stand-ins for Discord, and no simulator in between."""

from contextlib import asynccontextmanager
from random import Random
from time import perf_counter

from discord import AppCommandOptionType as Kind

from bot.client import Trailwarden
from bot.demo.script import Press, Slash, read_line
from rules.service.service import Service
from tests.bench import standins
from tests.bench.stopwatch import Failed, watch


class Stage(Trailwarden):
    def __init__(self, database, *, pictures=False):
        """A file to upload is one that the bot has sent, or else is beside the database."""
        super().__init__(Service(f"sqlite:///{database}", Random(1)))
        self.database, self.pictures = database, pictures
        self._buttons, self._files = {}, {}
        watch(self.replies, lambda interaction: interaction.timing)

    @asynccontextmanager
    async def running(self):
        async def sync():
            """There is nobody to tell of the commands."""

        async def request(route, **_):
            raise Failed(f"{route.method} {route.path} has no stand-in")

        self.tree.sync, self.http.request = sync, request
        await self.service.open()
        try:
            async with self:
                await self.setup_hook()
                self._slashes = {each.qualified_name: each for each in self.tree.walk_commands()}
                yield self
        finally:
            await self.service.close()

    def get_channel(self, channel_id):
        return standins.Channel(channel_id, self.post) if channel_id else None

    get_partial_messageable = get_channel

    async def create_dm(self, user):
        return standins.Channel(user.id)

    async def post(self, view=None, files=(), **_):
        self._files |= {file.filename: file.fp for file in files}
        for item in view.children if view else ():
            self._buttons[item.label] = item.custom_id

    async def __call__(self, line):
        return await self.time(read_line(line))

    async def time(self, act, label=""):
        interaction = standins.Interaction(self, act, pictures=self.pictures)
        timing, answering = interaction.timing, self._prepare(act, label, interaction)
        start = perf_counter()
        await answering
        timing.whole = perf_counter() - start
        timing.require_success(act)
        return timing

    def _prepare(self, act, label, interaction):
        if isinstance(act, Press):
            custom_id = self._buttons[act.label]
            if label and not label.startswith(f"[{custom_id.partition(':')[0]}]"):
                raise Failed(f"{act} is labelled {label}, but its id is {custom_id}")
            interaction.data = {"custom_id": custom_id}
            return self.on_interaction(interaction)
        command = interaction.command = self._slashes[act.command]
        parameters = {parameter.display_name: parameter for parameter in command.parameters}
        if isinstance(act, Slash):
            values = {
                parameters[name].name: self._value(parameters[name].type, text)
                for name, text in act.options.items()
            }
            return command.callback(command.binding, interaction, **values)
        # discord.py has no public way to reach an option's autocomplete.
        suggest = command._params[parameters[act.option].name].autocomplete
        return _suggest(suggest, interaction, act.typed)

    def _value(self, kind, text):
        match kind:
            case Kind.integer:
                return int(text)
            case Kind.boolean:
                return text == "true"
            case Kind.user:
                return standins.user(text)
            case Kind.channel:
                return standins.Channel(standins.snowflake(text.removeprefix("#")))
            case Kind.attachment:
                sent = self._files.get(text)
                data = sent.getvalue() if sent else self.database.with_name(text).read_bytes()
                return standins.attachment(text, data)
        return text


async def _suggest(suggest, interaction, typed):
    """An autocomplete is one call to the service, so all of its time is counted there."""
    start = perf_counter()
    interaction.timing.suggestions = len(await suggest(interaction, typed))
    interaction.timing.service = perf_counter() - start
