"""Characters: their sheets and standing orders."""

from collections.abc import Sequence
from copy import deepcopy
from pathlib import PurePath

from rules import limits
from rules.core import roster
from rules.core.game import SheetReading
from rules.core.state import Member
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.answers import Answer, Caller, File
from rules.service.panel_actions import Topic
from rules.service.party import access, joining, panels, questions
from rules.service.party.changes import describe, replace_sheet, tell_the_gm, vet
from rules.service.party.narration import chronicle
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.text import clean, listing, name_key, new_name, quoted, unquoted
from rules.uploads.decoding import read_json


async def add(
    service: Service,
    caller: Caller,
    name: str,
    template: str | None = None,
    stats: str | None = None,
    *,
    npc: bool = False,
    count: int = 1,
) -> Answer:
    if not 1 <= count <= limits.MEMBERS:
        raise Refusal(f"A party can have {limits.MEMBERS} members. Add from 1 to that many.")
    async with service.change(caller) as party:
        game = party.game
        sheet = roster.new_sheet(game)
        game.phrases.stats.apply(game.phrases.stats.parse(_template(party, template)), sheet)
        changes, ignored = roster.read_stats(game, stats or "")
        game.phrases.stats.apply(changes, sheet, public=party.public)
        reading = SheetReading(new_name(name), sheet, _no_bearing(ignored))
        joining.enlist(party, reading, npc=npc, count=count, new_sheet=bool(template or stats))
    return party.out.answer


async def import_sheet(
    service: Service, caller: Caller, file: File, character: str | None = None, *, npc: bool = False
) -> Answer:
    """Add a character from a file, or update the one of that name."""
    async with service.look(caller) as party:
        key = party.game.key
    reading = await service.workers.scaled(len(file.data), _read_sheet, key, file.data)
    async with service.change(caller) as party:
        if party.game.key != key:
            raise Refusal("This channel's party changed while I read that. Send it again.")
        name = new_name(character or _name_on(reading, file))
        if any(name_key(m.name) == name_key(name) for m in party.public.everyone):
            member = access.find_member(party, name)
            if not access.may_control(party, member):
                raise Refusal(
                    f"Someone else plays {member.name} here. "
                    "Give yours another name, with the character option."
                )
            for stat in reading.unread:
                setattr(reading.sheet, stat, getattr(member.sheet, stat))
            notes = ["Sheet updated.", *replace_sheet(party, member, reading.sheet), *reading.notes]
            notes += vet(party, {}, [member])
            return panels.reply(party, "stats", notes, member)
        joining.enlist(party, SheetReading(name, reading.sheet, reading.notes), npc=npc)
    return party.out.answer


async def set_stats(
    service: Service,
    caller: Caller,
    stats: str | None,
    character: str | None,
    name: str | None = None,
) -> Answer:
    async with service.change(caller) as party:
        if not stats and name is None:
            return _panel(party, "stats", character)
        game, members = party.game, access.all_controlled(party, character)
        if name is not None:
            _rename(party, members, new_name(name))
        changes, ignored = roster.read_stats(game, stats or "")
        before, changed = [deepcopy(member.sheet) for member in members], []
        for member in members:
            differences = game.phrases.stats.apply(changes, member.sheet, public=party.public)
            changed.append((member, differences))
            game.characters.reconcile(party.public, member)
        notes = describe(changed)
        if before != [member.sheet for member in members]:
            questions.ask_if_retry(party, caller, "Change the sheet a second time?")
            tell_the_gm(party, notes)
        notes += vet(party, changes, members)
        return panels.reply(party, "stats", notes + _no_bearing(ignored), members[0])


async def show(service: Service, caller: Caller, character: str | None) -> Answer:
    async with service.look(caller) as party:
        return _panel(party, "stats", character)


async def orders(
    service: Service, caller: Caller, phrase: str | None, character: str | None
) -> Answer:
    """Set a member's standing orders, and the party's if the caller may move it."""
    async with service.change(caller) as party:
        vocabulary, party_orders = party.game.phrases.orders, party.public.orders
        if not phrase:
            return _panel(party, "orders", character)
        changes = vocabulary.parse(phrase)
        differences, members = [], []
        if for_all := vocabulary.part(changes, party_orders):
            access.require_free_hand(party, "give the whole party orders")
            given = ", ".join(vocabulary.apply(changes, party_orders, public=party.public))
            chronicle(party, f"New orders for the party: {given}.")
            differences.append(f"The party: {given}.")
        if personal := changes.keys() - for_all.keys():
            # A player who is away is away for all of their characters.
            all_own = personal == {"away"} and not character and access.own_members(party)
            members = all_own or access.all_controlled(party, character)
            differences += describe(
                [(m, vocabulary.apply(changes, m.orders, public=party.public)) for m in members]
            )
        notes = [*differences, *vet(party, changes, members)]
        return _panel(party, "orders", character, notes)


def _panel(
    party: OpenParty, topic: Topic, character: str | None, notes: Sequence[str] = ()
) -> Answer:
    member = access.all_controlled(party, character)[0] if character else None
    return panels.reply(party, topic, notes, member)


def _template(party: OpenParty, name: str | None) -> str:
    templates = party.game.characters.templates
    if name is None:
        return ""
    if (template := templates.get(unquoted(name).casefold())) is None:
        raise Refusal(
            f"{party.game.title} has no template {quoted(name)}. It has {listing(templates)}."
        )
    return template.stats


def _read_sheet(game_key: str, data: bytes) -> SheetReading:
    document, game = read_json(data), GAMES[game_key]
    file = game.characters.file
    if not (file and file.recognises(document)):
        for other in GAMES.values():
            if other.characters.file and other.characters.file.recognises(document):
                raise Refusal(
                    f"That is a {other.title} sheet, and this party plays {game.title}. "
                    "Use /character add, or import it in a party of its own game."
                )
    if file is None:
        raise Refusal(f"{game.title} has no sheet files. Use /character add with stats.")
    return file.read(document)


def _name_on(reading: SheetReading, file: File) -> str:
    name = reading.name
    if not name:
        name = clean(PurePath(file.name).stem)
        reading.notes.append("The sheet has no name, so I used the file's.")
    if len(name) > limits.NAME_LENGTH:
        reading.notes.append(f"I cut the name to {limits.NAME_LENGTH} characters.")
    return name[: limits.NAME_LENGTH]


def _rename(party: OpenParty, members: Sequence[Member], name: str) -> None:
    if len(members) > 1:
        raise Refusal("Rename one character at a time.")
    (member,) = members
    if name_key(name) != name_key(member.name):
        roster.require_free(party.public, [name])
    chronicle(party, f"{member.name} is now called {name}.")
    member.name = name


def _no_bearing(ignored: Sequence[str]) -> list[str]:
    return [f"No bearing on travel: {', '.join(map(clean, ignored))}."] if ignored else []
