"""A simulated server where people and channels appear on first mention, and scripts are played."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import Any

import discord
import simcord
from discord import AppCommandOptionType as Kind
from discord import app_commands
from simcord.backend.models import Message

from bot.client import PERMISSIONS, Trailwarden
from bot.demo import controls
from bot.demo.script import Act, BadScript, Fill, Press, Restart, Slash, Wait
from bot.demo.simulator import Simulator
from rules.service.service import Service

GM, SCREEN, EVERYONE, DM = "gm", "screen", "everyone", "dm"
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
    menus: dict[str, list[str]] = field(default_factory=dict)
    # Each field's options, or else its value.
    form: dict[str, object] | None = None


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
        # The form that each person has open, and where.
        self._forms: dict[str, tuple[simcord.InteractionResult, str]] = {}

    def _new_bot(self) -> Trailwarden:
        return Trailwarden(Service(self._database_url, self._entropy))

    @asynccontextmanager
    async def running(self) -> AsyncIterator["OfflineTable"]:
        await self.bot.service.open()
        try:
            async with self.simulator.running():
                self.guild = self.simulator.server("The Offline Table", PERMISSIONS)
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
        forms = []
        try:
            match act:
                case Slash():
                    forms = self._see_form(act.person, f"#{act.channel}", await self._slash(act))
                case Press():
                    forms = self._see_form(act.person, *await self._press(act))
                case Fill():
                    await self._fill(act)
                case Wait():
                    await env.advance_time(act.seconds)
                case Restart():
                    await self.restart()
        except simcord.OptionError as error:
            if not isinstance(act, Slash) or error.code not in _STOPPED_BY_DISCORD:
                raise BadScript(str(error)) from None
            text = f"Discord would not send that. {error}."
            return [self._see_unsent(act.person, f"#{act.channel}", text)]
        except controls.Unsendable as error:
            assert isinstance(act, Fill)
            text = f"Discord would not send that. {error}."
            return [self._see_unsent(act.person, self._forms[act.person][1], text)]
        except (simcord.SetupError, simcord.BackendError) as error:
            raise BadScript(str(error)) from None
        return forms + self.collect()

    def collect(self) -> list[Seen]:
        if faults := self.simulator.faults():
            raise BotCrashed("; ".join(faults))
        return [self._see(message) for message in self.simulator.new_messages()]

    async def restart(self, down_seconds: float = 0) -> None:
        old, self.bot = self.bot, self._new_bot()
        await self.bot.service.open()
        await self.simulator.restart(self.bot, down_seconds)
        await old.service.close()

    async def _slash(self, act: Slash) -> simcord.InteractionResult:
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
        return await person.slash(channel, act.command, **values)

    def _value(self, parameter: app_commands.Parameter, text: str) -> object:
        try:
            match parameter.type:
                case Kind.integer:
                    return int(text)
                case Kind.number:
                    return float(text)
                case Kind.boolean:
                    return controls.FLAGS[text.casefold()]
                case Kind.user:
                    return self.person(text.removeprefix("@"))
                case Kind.channel:
                    return self.channel(text.removeprefix("#"))
                case Kind.attachment:
                    return controls.upload(self.folder, text)
        except (ValueError, KeyError):
            raise BadScript(f"{parameter.display_name} takes a {parameter.type.name}") from None
        # Like Discord's picker, take the one choice that matches what was typed.
        typed = text.casefold()
        alike = [c.value for c in parameter.choices if typed in f"{c.name} {c.value}".casefold()]
        return alike[0] if len(alike) == 1 else text

    async def _press(self, act: Press) -> tuple[str, simcord.InteractionResult]:
        """Use the newest button or menu of that name that the person can see."""
        person = self.person(act.person)
        for seen in reversed(self._messages.values()):
            in_view = seen.channel in (f"#{act.channel}", DM)
            if not (seen.source and in_view and seen.visible_to in (EVERYONE, act.person)):
                continue
            actor = person.user if seen.channel == DM else person
            message = self.simulator.handle(seen.source)
            if button := controls.find_button(seen.source.components, act.label):
                await self.simulator.env.settle()
                return seen.channel, await actor.click(message, custom_id=button["custom_id"])
            if found := controls.find_menu(seen.source.components, act.label):
                menu, values = found[0], self._choose(*found)
                await self.simulator.env.settle()
                picked = await actor.select(message, values, custom_id=menu["custom_id"])
                return seen.channel, picked
        raise BadScript(f"{act.person} can see no button or menu [{act.label}]")

    def _choose(self, menu: controls.Component, text: str) -> list[Any]:
        match discord.ComponentType(menu["type"]):
            case discord.ComponentType.user_select:
                return [self.person(name.strip(" @")) for name in text.split(",")]
            case discord.ComponentType.channel_select:
                return [self.channel(text.removeprefix("#"))]
        return controls.choose(menu, menu["placeholder"], text)

    async def _fill(self, act: Fill) -> None:
        if act.person not in self._forms:
            raise BadScript(f"{act.person} has no form open")
        shown, channel = self._forms[act.person]
        answers = controls.fill(shown.modal or {}, act.answers, self.folder)
        del self._forms[act.person]
        person = self.person(act.person)
        await (person.user if channel == DM else person).submit_modal(shown, answers)

    def _see_form(self, person: str, channel: str, result: simcord.InteractionResult) -> list[Seen]:
        if (modal := result.modal) is None:
            return []
        self._forms[person] = (result, channel)
        return [self._see_unsent(person, channel, *controls.read_form(modal))]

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
            buttons=[button["label"] for button in controls.buttons(message.components)],
            files={a["filename"]: self.simulator.attachment(a) for a in message.attachments},
            source=message,
            menus=controls.read_menus(message.components),
        )
        return seen

    def _see_unsent(
        self, person: str, channel: str, text: str, form: dict[str, object] | None = None
    ) -> Seen:
        """Report something that Discord shows to one person, though it is not a message."""
        number = len(self._messages) + 1
        seen = Seen(number, False, channel, person, text, [], {}, form=form)
        self._messages[-number] = seen
        return seen
