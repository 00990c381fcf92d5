"""Characters: their sheets and standing orders."""

from collections.abc import Sequence
from copy import deepcopy

from rules import limits
from rules.core import roster
from rules.core.state import Member
from rules.errors import Refusal
from rules.service.actions.panels import Rename, Topic
from rules.service.answers import Answer, Caller, Form, Input
from rules.service.buttons import Moment
from rules.service.choosing import may_ask
from rules.service.forms import ask, marks
from rules.service.party import access, joining, panels, questions, sheets
from rules.service.party.changes import describe, order_the_party, tell_the_gm, vet
from rules.service.party.narration import jot
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.text import name_key, new_name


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
        reading = sheets.typed(party, new_name(name), template, stats)
        joining.enlist(party, reading, npc=npc, count=count, new_sheet=bool(template or stats))
    return party.out.answer


@may_ask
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
        return panels.reply(party, "stats", notes + sheets.no_bearing(ignored), members[0])


async def rename(service: Service, caller: Caller, whom: int, seen: str) -> Answer:
    async with service.change(caller) as party:
        member = panels.named(party, whom)
        name = Input("name", "Name", value=member.name, required=True, length=limits.NAME_LENGTH)
        seen = seen or marks([name])
        answers = ask(caller, Form(Moment(party.id).button("Rename", Rename(whom, seen)), [name]))
        with answers.about("name"):
            if answers.is_edited("name", seen):
                _rename(party, [member], new_name(answers.text("name")))
        return panels.reply(party, "stats", member=member)


async def show(service: Service, caller: Caller, character: str | None) -> Answer:
    async with service.look(caller) as party:
        return _panel(party, "stats", character)


@may_ask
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
            given = order_the_party(party, changes)
            jot(party, f"New orders for the party: {given}.")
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


def _rename(party: OpenParty, members: Sequence[Member], name: str) -> None:
    if len(members) > 1:
        raise Refusal("Rename one character at a time.")
    (member,) = members
    if name == member.name:
        return
    if name_key(name) != name_key(member.name):
        roster.require_free(party.public, [name])
    old, member.name = member.name, name
    joining.tell_of_roster(party, f"{old} is now called {name}.")
