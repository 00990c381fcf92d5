"""The Join form, and sheet files, which add a character or update one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter

from rules import limits
from rules.core import roster
from rules.core.adapters import adapter_for
from rules.core.game import SheetReading
from rules.core.state import Member, Sheet
from rules.errors import Refusal
from rules.service.actions.day import Join
from rules.service.actions.panels import AddNpc, SendSheet, UseSheet
from rules.service.answers import Answer, Caller, Card, Choice, File, Form, Input
from rules.service.buttons import Moment
from rules.service.forms import Answers, ask
from rules.service.party import access, joining, panels, sheets
from rules.service.party.changes import replace_sheet, vet
from rules.service.party.narration import names
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.store.rows import Draft
from rules.text import listing, name_key, new_name, sentence

S = TypeVar("S", bound=Sheet)

_FILE_HINT = "A GURPS Character Sheet file, or Pathbuilder's JSON."
_UPDATE_BUTTONS = 9


@dataclass
class _Held(Generic[S]):
    """A sheet that waits for its sender to say whose it is."""

    name: str
    sheet: S
    notes: list[str]
    unread: list[str]


async def join(service: Service, caller: Caller, *, npc: bool = False) -> Answer:
    async with service.look(caller, gm=npc) as party:
        joining.require_open(party)
        answers = None if joining.was_turned_away(party) else ask(caller, _form(party, npc=npc))
    if answers is None:
        async with service.change(caller) as party:
            return joining.tell_turned_away(party)
    template, file, count = answers.text("template"), answers.file("sheet"), _count(answers)
    async with _with_file(service, caller, party.game.key, file, answers) as (party, reading):
        with answers.about("name"):
            named = sheets.name_on(reading, file) if reading and file else ""
            name = new_name(answers.text("name") or named)
            own = _called(name, access.own_members(party))
            if count == 1 and (npc or not own):
                roster.require_free(party.public, [name])
        if reading and template:
            reading.notes.append("The stats are from your file, so I did not use the template.")
        if own and not npc:
            if reading:
                return _update(party, own, reading)
            return panels.reply(party, "stats", [f"You have joined as {own.name} already."], own)
        reading = replace(reading or sheets.typed(party, name, template or None, None), name=name)
        if not (template or file):
            reading.notes.append("You picked no template. Set any stats with the Change menu.")
        joining.enlist(party, reading, npc=npc, count=count, new_sheet=bool(template or file))
    return party.out.answer


async def import_sheet(
    service: Service, caller: Caller, file: File, character: str | None = None, *, npc: bool = False
) -> Answer:
    """Add a character from a file, or update the one of that name."""
    async with service.look(caller) as party:
        key = party.game.key
    async with _with_file(service, caller, key, file) as (party, reading):
        assert reading
        reading.name = new_name(character or sheets.name_on(reading, file))
        if member := _called(reading.name, party.public.everyone):
            if not access.may_control(party, member):
                raise Refusal(
                    f"Someone else plays {member.name} here. "
                    "Give yours another name, with the character option."
                )
            return _update(party, member, reading)
        if not (character or npc) and access.own_members(party):
            return _ask_whose(party, caller, reading)
        joining.enlist(party, reading, npc=npc)
    return party.out.answer


async def send_sheet(service: Service, caller: Caller, whom: int) -> Answer:
    async with service.look(caller) as party:
        title = f"A new sheet for {panels.named(party, whom).name}"
        inputs = [Input("sheet", "Sheet", "file", _FILE_HINT, required=True)]
        answers = ask(caller, Form(Moment(party.id).button(title, SendSheet(whom)), inputs))
    file = answers.file("sheet")
    async with _with_file(service, caller, party.game.key, file, answers) as (party, reading):
        assert reading
        return _update(party, panels.named(party, whom), reading)


async def use_sheet(service: Service, caller: Caller, draft: int, whom: int) -> Answer:
    async with service.change(caller) as party:
        if (kept := await party.store.messages.draft(party.id, draft)) is None:
            raise Refusal("That sheet has been used, or is over a day old. Send it again.")
        party.store.messages.drop_drafts(party.id, kept.form_id)
        reading = SheetReading(**vars(_holder(party).validate_json(kept.answers)))
        if whom:
            return _update(party, panels.named(party, whom), reading)
        joining.enlist(party, reading, npc=False)
    return party.out.answer


def _form(party: OpenParty, *, npc: bool) -> Form:
    characters, own = party.game.characters, access.own_members(party)
    templates = [Choice(sentence(k), k, each.about) for k, each in characters.templates.items()]
    from_file = "With a sheet file, you can leave this empty." if characters.file else ""
    name = Input("name", "Name", hint=from_file, required=not from_file, length=limits.NAME_LENGTH)
    about = "Ready-made stats, which you can change afterwards."
    inputs = [name, Input("template", "Template", "choice", about, choices=templates)]
    if characters.file:
        inputs.append(Input("sheet", "Sheet", "file", f"In place of a template. {_FILE_HINT}"))
    button = Moment(party.id).button
    if npc:
        count = Input(
            "count", "How many", hint="How many of this character to add.", value="1", length=4
        )
        return Form(button("Add an NPC", AddNpc()), [*inputs, count])
    note = f"You play {names(own)}. This adds another." if own else ""
    return Form(button("Join", Join()), inputs, note)


def _count(answers: Answers) -> int:
    text = answers.text("count") or "1"
    if not (text.isdecimal() and 1 <= int(text) <= limits.MEMBERS):
        raise Refusal(f"How many: This takes a whole number from 1 to {limits.MEMBERS}.")
    return int(text)


@asynccontextmanager
async def _with_file(
    service: Service, caller: Caller, key: str, file: File | None, answers: Answers | None = None
) -> AsyncIterator[tuple[OpenParty, SheetReading | None]]:
    """Read any file first, so that the party is not held up meanwhile, and then open it."""
    reading = None
    if file:
        with answers.about("sheet") if answers else nullcontext():
            reading = await service.workers.scaled(len(file.data), sheets.read_file, key, file.data)
    async with service.change(caller) as party:
        if party.game.key != key:
            raise Refusal("This channel's party changed while I read that. Send it again.")
        yield party, reading


def _called(name: str, members: list[Member]) -> Member | None:
    return next((member for member in members if name_key(member.name) == name_key(name)), None)


def _update(party: OpenParty, member: Member, reading: SheetReading) -> Answer:
    for stat in reading.unread:
        setattr(reading.sheet, stat, getattr(member.sheet, stat))
    notes = ["Sheet updated.", *replace_sheet(party, member, reading.sheet), *reading.notes]
    return panels.reply(party, "stats", notes + vet(party, {}, [member]), member)


def _ask_whose(party: OpenParty, caller: Caller, reading: SheetReading) -> Answer:
    number, button = caller.interaction_id, Moment(party.id).button
    held = _Held(reading.name, reading.sheet, reading.notes, list(reading.unread))
    draft = Draft(f"sheet {number}", _holder(party).dump_json(held).decode())
    party.store.messages.add_draft(party.id, number, party.time, draft)
    own = access.own_members(party)[:_UPDATE_BUTTONS]
    buttons = [button(f"Update {member.name}", UseSheet(number, member.id)) for member in own]
    buttons.append(button(f"Add {reading.name}", UseSheet(number, 0)))
    text = (
        f"That sheet is for {reading.name}, and you play {listing(m.name for m in own)}. "
        "Is it a new sheet for a character of yours, or one more character?"
    )
    return party.out.reply(Card(lines=[text], buttons=buttons))


def _holder(party: OpenParty) -> TypeAdapter[_Held[Any]]:
    held: Any = _Held
    return adapter_for(held[type(roster.new_sheet(party.game))])
