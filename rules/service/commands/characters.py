"""Characters: joining, sheets, standing orders and leaving."""

from collections.abc import Sequence
from pathlib import PurePath

from rules import limits
from rules.core import roster
from rules.core.state import Member
from rules.core.system import SheetReading
from rules.errors import Refusal
from rules.games.registry import SYSTEMS
from rules.service.answers import Answer, Caller, Card, File
from rules.service.party import access
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.views import screen
from rules.service.views.forms import form_card
from rules.text import clean, clean_name, listing, mention, quoted, strong, unquoted
from rules.uploads.decoding import read_json


class Characters(UseCases):
    async def add(
        self,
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
        async with self._desk.change(caller) as campaign:
            system = campaign.system
            sheet = system.new_sheet()
            system.stats.apply(system.stats.parse(_template(campaign, template)), sheet)
            changes, ignored = system.read_stats(stats or "")
            system.stats.apply(changes, sheet)
            reading = SheetReading(clean_name(name), sheet, _no_bearing(ignored))
            _enlist(campaign, reading, npc=npc, count=count)
        return campaign.answer

    async def import_sheet(
        self, caller: Caller, file: File, character: str | None = None, *, npc: bool = False
    ) -> Answer:
        """Add a character from a file, or update the one of that name."""
        async with self._desk.look(caller) as campaign:
            key = campaign.system.key
        reading = await self._desk.workers.scaled(len(file.data), _read_sheet, key, file.data)
        async with self._desk.change(caller) as campaign:
            if campaign.system.key != key:
                raise Refusal("This channel's party changed while I read that. Send it again.")
            name = clean_name(character or _name_on(reading, file))
            if any(m.name.casefold() == name.casefold() for m in campaign.public.everyone):
                member = access.find_member(campaign, name)
                if not access.may_control(campaign, member):
                    raise Refusal(
                        f"Someone else plays {member.name} here. "
                        "Give yours another name, with the character option."
                    )
                for stat in reading.unread:
                    setattr(reading.sheet, stat, getattr(member.sheet, stat))
                member.sheet = reading.sheet
                campaign.system.reconcile(campaign.public, member)
                campaign.reply(_sheet_card(campaign, member, ["Sheet updated.", *reading.notes]))
            else:
                _enlist(campaign, SheetReading(name, reading.sheet, reading.notes), npc=npc)
        return campaign.answer

    async def set_stats(
        self, caller: Caller, stats: str | None, character: str | None, name: str | None = None
    ) -> Answer:
        async with self._desk.change(caller) as campaign:
            system, members = campaign.system, _chosen(campaign, character)
            if name is not None:
                _rename(campaign, members, clean_name(name))
            elif not stats:
                return Answer(form_card(members[0].name, system.stats, members[0].sheet))
            changes, ignored = system.read_stats(stats or "")
            for member in members:
                system.stats.apply(changes, member.sheet)
                system.reconcile(campaign.public, member)
            notes = [f"Set for {_names(members)}: {system.stats.show(changes)}."] if changes else []
            campaign.reply(_sheet_card(campaign, members[0], notes + _no_bearing(ignored)))
        return campaign.answer

    async def show(self, caller: Caller, character: str | None) -> Answer:
        async with self._desk.look(caller) as campaign:
            return Answer(_sheet_card(campaign, access.controlled(campaign, character)))

    async def orders(self, caller: Caller, phrase: str | None, character: str | None) -> Answer:
        """Set a member's standing orders, and the party's if the caller may move it."""
        async with self._desk.change(caller) as campaign:
            vocabulary, party_orders = campaign.system.orders, campaign.public.orders
            if not phrase:
                own = _chosen(campaign, character) if character else access.own_members(campaign)
                card = form_card("Standing orders", vocabulary, party_orders, label="The party")
                card.lines[1:1] = [_orders_line(campaign, member) for member in own]
                return Answer(card)
            changes = vocabulary.parse(phrase)
            if for_all := vocabulary.part(changes, party_orders):
                access.require_mover(campaign, "give the whole party orders")
                vocabulary.apply(changes, party_orders)
                campaign.chronicle(f"New orders for the party: {vocabulary.show(for_all)}.")
            lines = [f"{strong('The party')}: {vocabulary.describe(party_orders)}"]
            if personal := changes.keys() - for_all.keys():
                # A player who is away is away for all of their characters.
                all_own = personal == {"away"} and not character and access.own_members(campaign)
                for member in all_own or _chosen(campaign, character):
                    vocabulary.apply(changes, member.orders)
                    lines.append(_orders_line(campaign, member))
            campaign.reply(Card("Standing orders", lines))
        return campaign.answer

    async def give(self, caller: Caller, character: str | None, to: int | None) -> Answer:
        """Hand a character to another player or, with nobody named, to the GM as an NPC."""
        async with self._desk.change(caller) as campaign:
            member, seats = access.controlled(campaign, character), campaign.seats
            if to is not None and campaign.public.options.joining == "closed":
                campaign.require_gm()
            former = seats.owners.pop(member.id, None)
            member.npc, member.orders.away = to is None, False
            if to is not None:
                seats.owners[member.id] = to
            seats.settle_leader(campaign.public.everyone, leaving=former)
            fate = "is now an NPC" if to is None else f"is now played by {mention(to)}"
            campaign.announce(Card(lines=[f"{member.name} {fate}."]))
            campaign.reply(f"{member.name} {fate}.")
        return campaign.answer

    async def remove(self, caller: Caller, character: str | None) -> Answer:
        async with self._desk.change(caller) as campaign:
            members, public = _chosen(campaign, character), campaign.public
            campaign.begin_step(f"removing {_names(members)}")
            for member in members:
                if not (campaign.is_gm or campaign.system.may_leave(public, member)):
                    raise Refusal(f"Leaving {member.name} behind is the GM's call. Ask them.")
            roster.dismiss(campaign.system, public, members)
            verb = "leaves" if len(members) == 1 else "leave"
            campaign.chronicle(
                f"{_names(members)} {verb} the party.", *access.pass_the_lead(campaign, members)
            )
            campaign.reply(f"Removed {_names(members)}. The GM can take that back with /gm undo.")
        return campaign.answer


def _template(campaign: Campaign, name: str | None) -> str:
    templates = campaign.system.templates
    if name is None:
        return ""
    if (phrase := templates.get(unquoted(name).casefold())) is None:
        raise Refusal(
            f"{campaign.system.title} has no template {quoted(name)}. It has {listing(templates)}."
        )
    return phrase


def _read_sheet(system_key: str, data: bytes) -> SheetReading:
    document, system = read_json(data), SYSTEMS[system_key]
    if not system.recognises_sheet(document):
        for other in SYSTEMS.values():
            if other.recognises_sheet(document):
                raise Refusal(
                    f"That is a {other.title} sheet, and this party plays {system.title}. "
                    "Use /character add, or import it in a party of its own game."
                )
    return system.read_sheet(document)


def _name_on(reading: SheetReading, file: File) -> str:
    name = reading.name
    if not name:
        name = clean(PurePath(file.name).stem)
        reading.notes.append("The sheet has no name, so I used the file's.")
    if len(name) > limits.NAME_LENGTH:
        reading.notes.append(f"I cut the name to {limits.NAME_LENGTH} characters.")
    return name[: limits.NAME_LENGTH]


def _enlist(campaign: Campaign, reading: SheetReading, *, npc: bool, count: int = 1) -> None:
    system, public, seats = campaign.system, campaign.public, campaign.seats
    if not campaign.is_gm and npc:
        raise Refusal("NPCs are the GM's. Leave out npc to add a character of your own.")
    if not campaign.is_gm and public.options.joining == "closed":
        raise Refusal("Joining is closed. Ask the GM to add your character and give it to you.")
    first_of_all = not campaign.pulse.last_member
    newcomers = system.enlist(
        campaign.pulse.last_member + 1, reading.name, reading.sheet, count, npc
    )
    roster.admit(system, public, newcomers)
    campaign.pulse.last_member = newcomers[-1].id
    if not npc:
        seats.owners |= dict.fromkeys((member.id for member in newcomers), campaign.user_id)
        seats.settle_leader(public.everyone)

    verb = "joins" if len(newcomers) == 1 else "join"
    when = " at the next dawn" if public.phase != "dawn" else ""
    campaign.chronicle(f"{_names(newcomers)} {verb} the party{when}.")
    notes = list(reading.notes)
    if not roster.is_founding(public):
        notes.append("Latecomers bring no supplies. The GM can add some with /gm adjust.")
    if not npc and seats.leader == campaign.user_id:
        notes.append("You lead the party: /travel and /camp are yours.")
    campaign.reply(_sheet_card(campaign, newcomers[0], notes))
    if first_of_all and not public.paused:
        campaign.whisper(screen.briefing_card(campaign), durable=False)


def _rename(campaign: Campaign, members: Sequence[Member], name: str) -> None:
    if len(members) > 1:
        raise Refusal("Rename one character at a time.")
    (member,) = members
    if name.casefold() != member.name.casefold():
        roster.require_free(campaign.public, [name])
    campaign.chronicle(f"{member.name} is now called {name}.")
    member.name = name


def _chosen(campaign: Campaign, names: str | None) -> list[Member]:
    if names is None:
        return [access.controlled(campaign, None)]
    members = access.find_members(campaign, names)
    for member in members:
        access.require_control(campaign, member)
    return members


def _names(members: Sequence[Member]) -> str:
    return listing((member.name for member in members), most=3)


def _no_bearing(ignored: Sequence[str]) -> list[str]:
    return [f"No bearing on travel: {', '.join(map(clean, ignored))}."] if ignored else []


def _orders_line(campaign: Campaign, member: Member) -> str:
    return f"{strong(member.name)}: {campaign.system.orders.describe(member.orders) or 'none'}"


def _sheet_card(campaign: Campaign, member: Member, notes: Sequence[str] = ()) -> Card:
    system = campaign.system
    lines = [system.stats.describe(member.sheet), *system.describe(campaign.public, member)]
    if orders := system.orders.describe(member.orders):
        lines.append(f"Orders: {orders}")
    title = f"{member.name} (NPC)" if member.npc else member.name
    return Card(title, [*filter(None, lines), *[""] * bool(notes), *notes])
