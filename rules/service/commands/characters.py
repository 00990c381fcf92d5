"""Characters: joining, sheets, standing orders and leaving."""

from collections.abc import Sequence
from pathlib import PurePath

from rules import limits
from rules.core import roster
from rules.core.game import SheetReading
from rules.core.state import Member
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.answers import Answer, Caller, Card, File
from rules.service.party import access
from rules.service.party.narration import chronicle
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import screen
from rules.service.views.cards import sheet_card
from rules.service.views.forms import form_card
from rules.text import clean, clean_name, listing, mention, quoted, strong, unquoted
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
        game.phrases.stats.apply(changes, sheet)
        reading = SheetReading(clean_name(name), sheet, _no_bearing(ignored))
        _enlist(party, reading, npc=npc, count=count)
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
        name = clean_name(character or _name_on(reading, file))
        if any(m.name.casefold() == name.casefold() for m in party.public.everyone):
            member = access.find_member(party, name)
            if not access.may_control(party, member):
                raise Refusal(
                    f"Someone else plays {member.name} here. "
                    "Give yours another name, with the character option."
                )
            for stat in reading.unread:
                setattr(reading.sheet, stat, getattr(member.sheet, stat))
            member.sheet = reading.sheet
            party.game.characters.reconcile(party.public, member)
            notes = ["Sheet updated.", *reading.notes]
            return party.out.reply(sheet_card(party.game, party.public, member, notes))
        _enlist(party, SheetReading(name, reading.sheet, reading.notes), npc=npc)
    return party.out.answer


async def set_stats(
    service: Service,
    caller: Caller,
    stats: str | None,
    character: str | None,
    name: str | None = None,
) -> Answer:
    async with service.change(caller) as party:
        game, members = party.game, _chosen(party, character)
        if name is not None:
            _rename(party, members, clean_name(name))
        elif not stats:
            return Answer(form_card(members[0].name, game.phrases.stats, members[0].sheet))
        changes, ignored = roster.read_stats(game, stats or "")
        for member in members:
            game.phrases.stats.apply(changes, member.sheet)
            game.characters.reconcile(party.public, member)
        notes = (
            [f"Set for {_names(members)}: {game.phrases.stats.show(changes)}."] if changes else []
        )
        card = sheet_card(game, party.public, members[0], notes + _no_bearing(ignored))
        return party.out.reply(card)


async def show(service: Service, caller: Caller, character: str | None) -> Answer:
    async with service.look(caller) as party:
        return Answer(sheet_card(party.game, party.public, access.controlled(party, character)))


async def orders(
    service: Service, caller: Caller, phrase: str | None, character: str | None
) -> Answer:
    """Set a member's standing orders, and the party's if the caller may move it."""
    async with service.change(caller) as party:
        vocabulary, party_orders = party.game.phrases.orders, party.public.orders
        if not phrase:
            own = _chosen(party, character) if character else access.own_members(party)
            card = form_card("Standing orders", vocabulary, party_orders, label="The party")
            card.lines[1:1] = [_orders_line(party, member) for member in own]
            return Answer(card)
        changes = vocabulary.parse(phrase)
        if for_all := vocabulary.part(changes, party_orders):
            access.require_mover(party, "give the whole party orders")
            vocabulary.apply(changes, party_orders)
            chronicle(party, f"New orders for the party: {vocabulary.show(for_all)}.")
        lines = [f"{strong('The party')}: {vocabulary.describe(party_orders)}"]
        if personal := changes.keys() - for_all.keys():
            # A player who is away is away for all of their characters.
            all_own = personal == {"away"} and not character and access.own_members(party)
            for member in all_own or _chosen(party, character):
                vocabulary.apply(changes, member.orders)
                lines.append(_orders_line(party, member))
        return party.out.reply(Card("Standing orders", lines))


async def give(service: Service, caller: Caller, character: str | None, to: int | None) -> Answer:
    """Hand a character to another player or, with nobody named, to the GM as an NPC."""
    async with service.change(caller) as party:
        member, seats = access.controlled(party, character), party.seats
        if to is not None and party.public.options.joining == "closed":
            access.require_gm(party)
        former = seats.owners.pop(member.id, None)
        member.npc, member.orders.away = to is None, False
        if to is not None:
            seats.owners[member.id] = to
        seats.settle_leader(party.public.everyone, leaving=former)
        fate = "is now an NPC" if to is None else f"is now played by {mention(to)}"
        party.out.announce(Card(lines=[f"{member.name} {fate}."]))
        return party.out.reply(f"{member.name} {fate}.")


async def remove(service: Service, caller: Caller, character: str | None) -> Answer:
    async with service.change(caller) as party:
        members, public = _chosen(party, character), party.public
        party.begin_step(f"removing {_names(members)}")
        for member in members:
            if not (party.is_gm or party.game.characters.may_leave(public, member)):
                raise Refusal(f"Leaving {member.name} behind is the GM's call. Ask them.")
        roster.dismiss(party.game, public, members)
        verb = "leaves" if len(members) == 1 else "leave"
        chronicle(
            party, f"{_names(members)} {verb} the party.", *access.pass_the_lead(party, members)
        )
        return party.out.reply(
            f"Removed {_names(members)}. The GM can take that back with /gm undo."
        )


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


def _enlist(party: OpenParty, reading: SheetReading, *, npc: bool, count: int = 1) -> None:
    game, public, seats = party.game, party.public, party.seats
    if not party.is_gm and npc:
        raise Refusal("NPCs are the GM's. Leave out npc to add a character of your own.")
    if not party.is_gm and public.options.joining == "closed":
        raise Refusal("Joining is closed. Ask the GM to add your character and give it to you.")
    first_of_all = not party.counters.last_member
    newcomers = roster.enlist(
        game, party.counters.last_member + 1, reading.name, reading.sheet, count, npc
    )
    roster.admit(game, public, newcomers)
    party.counters.last_member = newcomers[-1].id
    if not npc:
        seats.owners |= dict.fromkeys((member.id for member in newcomers), party.user_id)
        seats.settle_leader(public.everyone)

    verb = "joins" if len(newcomers) == 1 else "join"
    when = " at the next dawn" if public.phase != "dawn" else ""
    chronicle(party, f"{_names(newcomers)} {verb} the party{when}.")
    notes = list(reading.notes)
    if not roster.is_founding(public):
        notes.append("Latecomers bring no supplies. The GM can add some with /gm adjust.")
    if not npc and seats.leader == party.user_id:
        notes.append("You lead the party: /travel and /camp are yours.")
    party.out.reply(sheet_card(party.game, party.public, newcomers[0], notes))
    if first_of_all and not public.paused:
        party.out.whisper(screen.briefing_card(party.id, party.turn), durable=False)


def _rename(party: OpenParty, members: Sequence[Member], name: str) -> None:
    if len(members) > 1:
        raise Refusal("Rename one character at a time.")
    (member,) = members
    if name.casefold() != member.name.casefold():
        roster.require_free(party.public, [name])
    chronicle(party, f"{member.name} is now called {name}.")
    member.name = name


def _chosen(party: OpenParty, names: str | None) -> list[Member]:
    if names is None:
        return [access.controlled(party, None)]
    members = access.find_members(party, names)
    for member in members:
        access.require_control(party, member)
    return members


def _names(members: Sequence[Member]) -> str:
    return listing((member.name for member in members), most=3)


def _no_bearing(ignored: Sequence[str]) -> list[str]:
    return [f"No bearing on travel: {', '.join(map(clean, ignored))}."] if ignored else []


def _orders_line(party: OpenParty, member: Member) -> str:
    return f"{strong(member.name)}: {party.game.phrases.orders.describe(member.orders) or 'none'}"
