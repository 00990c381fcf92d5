"""A simulated server where people and channels appear on first mention, and scripts are played."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from discord import AppCommandOptionType as Kind
from discord import app_commands
from simcord.backend.models import Message

from bot.client import PERMISSIONS, Trailwarden
from bot.demo.script import Act, BadScript, Press, Restart, Slash, Wait
from bot.demo.simulator import Simulator
from rules.service.service import Service

GM, SCREEN, EVERYONE, DM = "gm", "screen", "everyone", "dm"
_FLAGS = {"true": True, "yes": True, "false": False, "no": False}
# Values that Discord's own client would stop a person from sending.
_STOPPED_BY_DISCORD = ("option-length", "option-range", "option-choice", "option-integer-range")


class BotCrashed(Exception):
    """The bot hit an error that it did not expect."""


@dataclass(frozen=True)
class Seen:
    """A message, as the transcript reports it."""

    id: int
    edited: bool
    channel: str
    visible_to: str
    text: str
    buttons: list[str]
    files: dict[str, bytes]
    source: Message | None = None


class OfflineTable:
    def __init__(self, database_url: str, seed: int | None, folder: Path) -> None:
        """File options are paths from `folder`."""
        self._database_url = database_url
        self._entropy = Random(seed)
        self.folder = folder
        self.bot = self._new_bot()
        self.simulator = Simulator(self.bot)
        self.people: dict[str, simcord.MemberActor] = {}
        self.channels: dict[str, simcord.ChannelHandle] = {}
        self._messages: dict[int, Seen] = {}

    def _new_bot(self) -> Trailwarden:
        return Trailwarden(Service(self._database_url, self._entropy))

    @asynccontextmanager
    async def running(self) -> AsyncIterator["OfflineTable"]:
        await self.bot.service.open()
        try:
            async with self.simulator.running() as env:
                self.guild = env.create_guild("The Offline Table")
                yield self
        finally:
            await self.bot.service.close()

    def person(self, name: str, **permissions: bool) -> simcord.MemberActor:
        if name not in self.people:
            granted = discord.Permissions(**{"manage_messages": name == GM, **permissions})
            roles = [self.guild.create_role(name, permissions=granted)] if granted.value else []
            user = self.simulator.env.create_user(name)
            self.people[name] = self.guild.add_member(user, roles=roles)
        return self.people[name]

    def channel(self, name: str) -> simcord.ChannelHandle:
        if name not in self.channels:
            overwrites: dict[Any, discord.PermissionOverwrite] = {}
            if name == SCREEN:
                allowed = discord.PermissionOverwrite.from_pair(PERMISSIONS, discord.Permissions())
                overwrites[self.guild.default_role] = discord.PermissionOverwrite(
                    view_channel=False
                )
                overwrites[self.person(GM)] = overwrites[self.bot.user] = allowed
            self.channels[name] = self.guild.create_text_channel(name, overwrites=overwrites)
        return self.channels[name]

    async def play(self, act: Act) -> list[Seen]:
        """Play one line, and return the messages that it caused."""
        env = self.simulator.env
        try:
            match act:
                case Slash():
                    await self._slash(act)
                case Press():
                    await self._press(act)
                case Wait():
                    await env.advance_time(act.seconds)
                case Restart():
                    await self.restart()
        except simcord.OptionError as error:
            if not isinstance(act, Slash) or error.code not in _STOPPED_BY_DISCORD:
                raise BadScript(str(error)) from None
            return [self._stopped_by_discord(act, error)]
        except (simcord.SetupError, simcord.BackendError) as error:
            raise BadScript(str(error)) from None
        return self.collect()

    def collect(self) -> list[Seen]:
        if faults := self.simulator.faults():
            raise BotCrashed("; ".join(faults))
        return [self._see(message) for message in self.simulator.new_messages()]

    async def restart(self, down_seconds: float = 0) -> None:
        old, self.bot = self.bot, self._new_bot()
        await self.bot.service.open()
        await self.simulator.restart(self.bot, down_seconds)
        await old.service.close()

    async def _slash(self, act: Slash) -> None:
        commands = {c.qualified_name: c for c in self.bot.tree.walk_commands()}
        if not isinstance(command := commands.get(act.command), app_commands.Command):
            raise BadScript(f"there is no command /{act.command}")
        parameters = {parameter.display_name: parameter for parameter in command.parameters}
        if unknown := act.options.keys() - parameters.keys():
            has = ", ".join(parameters) or "none"
            raise BadScript(f"/{act.command} has no option {min(unknown)}; it has {has}")
        values = {name: self._value(parameters[name], text) for name, text in act.options.items()}
        person, channel = self.person(act.person), self.channel(act.channel)
        await self.simulator.env.settle()
        await person.slash(channel, act.command, **values)

    def _value(self, parameter: app_commands.Parameter, text: str) -> object:
        try:
            match parameter.type:
                case Kind.integer:
                    return int(text)
                case Kind.number:
                    return float(text)
                case Kind.boolean:
                    return _FLAGS[text.casefold()]
                case Kind.user:
                    return self.person(text.removeprefix("@"))
                case Kind.channel:
                    return self.channel(text.removeprefix("#"))
                case Kind.attachment:
                    return Path(text).name, (self.folder / text).read_bytes()
        except (ValueError, KeyError):
            raise BadScript(f"{parameter.display_name} takes a {parameter.type.name}") from None
        except OSError as error:
            raise BadScript(f"cannot read {text}: {error.strerror}") from None
        # Like Discord's picker, take the one choice that matches what was typed.
        typed = text.casefold()
        alike = [c.value for c in parameter.choices if typed in f"{c.name} {c.value}".casefold()]
        return alike[0] if len(alike) == 1 else text

    async def _press(self, act: Press) -> None:
        person = self.person(act.person)
        for seen in reversed(self._messages.values()):
            in_view = seen.channel in (f"#{act.channel}", DM)
            theirs = seen.visible_to in (EVERYONE, act.person)
            if seen.source and in_view and theirs and act.label in seen.buttons:
                await self.simulator.env.settle()
                actor = person.user if seen.channel == DM else person
                await actor.click(self.simulator.handle(seen.source), label=act.label)
                return
        raise BadScript(f"{act.person} can see no button [{act.label}]")

    def _see(self, message: Message) -> Seen:
        channels = {handle.id: name for name, handle in self.channels.items()}
        channel = channels.get(message.channel_id)
        reader = self.simulator.only_reader(message)
        names = (name for name, person in self.people.items() if person.id == reader)
        earlier = self._messages.get(message.id)
        texts = [message.content]
        texts += [
            embed.get(part, "") for embed in message.embeds for part in ("title", "description")
        ]
        seen = self._messages[message.id] = Seen(
            id=earlier.id if earlier else len(self._messages) + 1,
            edited=earlier is not None,
            channel=f"#{channel}" if channel else DM,
            visible_to=next(names, GM if channel == SCREEN else EVERYONE),
            text="\n".join(filter(None, texts)),
            buttons=[b["label"] for row in message.components for b in row["components"]],
            files={a["filename"]: self.simulator.attachment(a) for a in message.attachments},
            source=message,
        )
        return seen

    def _stopped_by_discord(self, act: Slash, error: Exception) -> Seen:
        number = len(self._messages) + 1
        text = f"Discord would not send that. {error}."
        seen = self._messages[-number] = Seen(
            number, False, f"#{act.channel}", act.person, text, [], {}
        )
        return seen
