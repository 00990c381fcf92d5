"""A player's own roll for food: typed, in public, or by a button, on the day's card."""

from collections.abc import Sequence
from itertools import islice

from rules.core.game import Foraging
from rules.core.journal import Entry
from rules.core.state import Member
from rules.errors import Refusal
from rules.journey import day
from rules.phrases.forms import CHOICES
from rules.service.actions.day import Camp, ForageAnyway, ForageAs
from rules.service.answers import Answer, Caller, Card, Choice, Menu
from rules.service.buttons import Moment, Overtaken
from rules.service.choosing import may_ask
from rules.service.party import access, day_card, next_steps, questions
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import cards

_PLAIN_ROLL = Foraging()


async def forage_anyway(service: Service, caller: Caller, member: int) -> Answer:
    async with service.look(caller) as party:
        if not (names := [each.name for each in party.public.members if each.id == member]):
            raise Overtaken("That character has left the party.")
    return await forage(service, caller, character=names[0], warned=True)


@may_ask
async def forage(
    service: Service,
    caller: Caller,
    how: Foraging = _PLAIN_ROLL,
    character: str | None = None,
    *,
    warned: bool = False,
) -> Answer:
    async with service.change(caller) as party:
        public, character = party.public, character or "".join(caller.chosen) or None
        day.require_play(public)
        if caller.stamp and not character:
            own = access.own_members(party)
            if party.is_gm and not own:
                return _ask_who_forages(party, public.members)
            # Or a double tap would roll for two of them.
            if len(own) > 1 and len([*islice(next_steps.able_to_forage(party, own), 2)]) > 1:
                return _ask_who_forages(party, own)
        member = _forager(party, character)
        if how.hours and public.may_walk:
            access.require_free_hand(party, "spend the party's walking hours on foraging")
        if how.thrown is not None and not (party.is_gm or public.options.outside_dice):
            raise Refusal(
                "I throw this party's dice, so leave out roll. The GM can allow your own with "
                "/party set and “outside dice”."
            )
        party.begin_step(f"{member.name}'s /forage", move=True).slight = public.phase == "dawn"
        notes = access.note_move(party)
        day.forage(party.turn, member, how)
        entries = party.turn.journal.page.public
        if caller.stamp and not warned:
            _warn_first(party, member, entries)
        card = cards.entries_card(entries)
        card.lines += notes
        all_in = public.phase == "evening" and not access.foragers_awaited(party)
        may_camp = not caller.stamp or party.is_gm or party.user_id in access.movers(party)
        if all_in and may_camp:
            card.buttons = [Moment(party.id, public).button("Camp", Camp())]
        if caller.stamp:
            day_card.refresh(party, cards.roll_line(entries), *notes)
            party.out.reply(card)
        else:
            party.out.announce(card)
    return party.out.answer


def _warn_first(party: OpenParty, member: Member, entries: Sequence[Entry]) -> None:
    """Anyone may press a button without knowing the rules. The same dice fall if they go on."""
    if risks := " ".join(entry.text for entry in entries if entry.kind == "warning"):
        anyway = Moment(party.id, party.public).button("Forage anyway", ForageAnyway(member.id))
        raise questions.Question(
            f"Nothing is rolled yet, because there is a catch if {member.name} forages. {risks}",
            anyway,
        )


def _ask_who_forages(party: OpenParty, members: Sequence[Member]) -> Answer:
    able = iter(next_steps.able_to_forage(party, members))
    if not (choices := [Choice(member.name, member.name) for member in islice(able, CHOICES)]):
        raise Refusal("Nobody in the party can forage now.")
    menu = Menu(Moment(party.id, party.public).button("Forager", ForageAs()), choices)
    lines = ["Whose roll is it?"]
    if next(able, None):
        lines.append("For someone who is not listed, use /forage with the character option.")
    return party.out.reply(Card(lines=lines, menus=[menu]))


def _forager(party: OpenParty, character: str | None) -> Member:
    """With no name given, pick the caller's first character that has yet to roll."""
    if character is None and len(own := access.own_members(party)) > 1:
        return next(iter(next_steps.able_to_forage(party, own)), own[0])
    return access.controlled(party, character)
