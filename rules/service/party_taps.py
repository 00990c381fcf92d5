"""The GM's Party page, and checks. Each tap goes to the use case of the typed command."""

import json
from dataclasses import replace

from rules import limits
from rules.errors import Refusal
from rules.phrases.forms import CHOICES
from rules.service.actions import more
from rules.service.actions.screen import ShowBriefing
from rules.service.answers import Answer, Caller, Card, Choice, Form, Input, Menu
from rules.service.buttons import Moment
from rules.service.choosing import picked_names, who_input
from rules.service.commands import gm, roles, splits
from rules.service.forms import ask
from rules.service.party import access, neighbours, panels
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views.panels import member_choices
from rules.service.views.screen import in_the_server
from rules.store.rows import Draft
from rules.text import listing, new_name, strong


async def show(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        button, everyone = Moment(party.id).button, party.public.everyone
        leader = access.leading_member(party)
        card = Card(party.name, [f"Its leader is {leader.name}."] if leader else [], secret=True)
        played = [member for member in everyone if member.id in party.seats.owners]
        if len(party.seats.players(everyone)) > 1:
            card.lines.append(f"{strong('Leader')} picks who moves the party.")
            if len(played) > CHOICES:
                card.lines[-1] += " For someone who is not listed, use /party roles."
            leaders = member_choices(played[:CHOICES])
            card.menus.append(Menu(button("Leader", more.PickLeader()), leaders))
        if len(party.public.members) > 1:
            card.lines.append(f"{strong('Split')} sends some members off to another channel.")
            if caller.guild_id is None:
                card.lines[-1] += f" {in_the_server('Party')}"
            else:
                card.buttons.append(button("Split", more.Split()))
        if others := await _others(party):
            card.lines.append(f"{strong('Merge into')} joins this party to another of yours.")
            if len(others) > CHOICES:
                card.lines[-1] += " For one that is not listed, use /party merge."
            choices = [Choice(other.name, str(other.id)) for other in others[:CHOICES]]
            card.menus.append(Menu(button("Merge into", more.AskToMerge()), choices))
        card.lines.append(f"{strong('Export')} gives you the whole party as a file to keep.")
        card.lines.append("For a co-GM, use /party roles. For another channel, use /party move.")
        card.buttons += [button("Export", more.Export()), button("Briefing", ShowBriefing())]
        return Answer(card, turns_page=True)


async def pick_leader(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        member = panels.named(party, int(caller.chosen[0]))
        if (player := party.seats.owners.get(member.id)) is None:
            raise Refusal(f"{member.name} has no player now. Pick another.")
    return await roles.change(service, caller, roles.RoleChanges(leader=player))


async def split(service: Service, caller: Caller) -> Answer:
    """Ask who goes. A form cannot say what its reader may do in a channel, so a menu follows."""
    async with service.change(caller, gm=True) as party:
        button = Moment(party.id).button
        who = who_input(party.public.everyone, or_all=False)
        name = Input("name", "Name", hint="Of the new party.", length=limits.NAME_LENGTH)
        answers = ask(caller, Form(button("Split the party", more.Split()), [who, name]))
        with answers.about(who.key):
            going = splits.leavers(party, picked_names(party, answers))
        with answers.about("name"):
            called = answers.text("name") and new_name(answers.text("name"))
        plan = json.dumps([[member.id for member in going], called])
        draft = caller.interaction_id
        party.store.messages.add_draft(party.id, draft, party.time, Draft("split", plan))
        lines = [
            f"Pick the channel or thread for {listing((m.name for m in going), most=6)}. "
            "The party splits as soon as you do, and Undo cannot take that back."
        ]
        menu = Menu(button("Channel", more.SplitInto(draft)), kind="venue")
        cancel = button("Cancel", more.ShowParty())
        return party.out.turn_page(Card("Split the party", lines, [cancel], menus=[menu]))


async def split_into(service: Service, caller: Caller, draft: int) -> Answer:
    async with service.look(caller, gm=True) as party:
        kept = await party.store.messages.draft(party.id, draft)
        if kept is None or caller.venue is None:
            raise Refusal("That split was not finished in time. Press Split again.")
        going, name = json.loads(kept.answers)
        names = ", ".join(panels.named(party, whom).name for whom in going)
    return replace(await splits.split(service, caller, names, caller.venue, name), turns_page=True)


async def ask_to_merge(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        other, button = await _other(party, int(caller.chosen[0])), Moment(party.id).button
    lines = [
        f"Everyone in {party.name} joins {other.name}, with their stores, and {party.name} ends. "
        "Undo cannot take that back."
    ]
    buttons = [button("Merge them", more.Merge(other.id)), button("Cancel", more.ShowParty())]
    return Answer(Card("Merge the parties?", lines, buttons), turns_page=True)


async def merge(service: Service, caller: Caller, into: int) -> Answer:
    async with service.look(caller, gm=True) as party:
        other = await _other(party, into)
    return replace(await splits.merge(service, caller, other.row.channel_id or 0), turns_page=True)


async def check(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        hint = f"Such as {listing(party.game.screen.checks[:4], 'or')}, or a skill."
        what = Input("what", "What", hint=hint, required=True, length=limits.NAME_LENGTH)
        who = who_input(access.find_members(party, "all"))
        title = Moment(party.id).button("Roll a check in the open", more.Check())
        answers = ask(caller, Form(title, [what, who]))
        with answers.about(who.key):
            access.find_members(party, names := picked_names(party, answers))
    with answers.about("what"):
        return await gm.check(service, caller, answers.text("what"), names)


async def _others(party: OpenParty) -> list[OpenParty]:
    """Return the parties that this one could merge into."""
    return [o for o in await neighbours.run_by_caller(party) if o.game.key == party.game.key]


async def _other(party: OpenParty, party_id: int) -> OpenParty:
    for other in await _others(party):
        if other.id == party_id:
            return other
    raise Refusal("That party is gone, or you are no longer its GM.")
