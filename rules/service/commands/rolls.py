"""/roll."""

from contextlib import suppress
from functools import partial

from rules.core import expression
from rules.core.dice import FreshDice
from rules.core.journal import Report
from rules.core.state import Member
from rules.service.answers import Answer, Caller, Card, WhichParty
from rules.service.party import access
from rules.service.party.open_party import OpenParty
from rules.service.service import NoParty, Service
from rules.service.views import cards


async def roll(
    service: Service,
    caller: Caller,
    dice: str,
    character: str | None = None,
    *,
    secret: bool = False,
) -> Answer:
    """An open roll needs no party and is not stored. A secret one goes to the GM alone."""
    if character is None:
        report = await _roll_for_the_caller(service, caller, dice)
    else:
        async with service.look(caller) as party:
            report = _roll_for(service, party, access.controlled(party, character), dice)
    if not secret:
        return Answer(in_passing=cards.report_card(report))
    async with service.change(caller) as party:
        own = access.own_members(party)
        if not access.takes_part(party):
            raise access.outsider(party, "Secret rolls are for the party.")
        who = "the GM" if party.is_gm else access.controlled(party, character or own[0].name).name
        lines = [report.title, *report.lines]
        party.turn.journal.note(f"Secret roll by {who}: {' · '.join(lines)}")
        card = Card(f"{party.public.name} · secret roll by {who}", lines, secret=True)
        if party.is_gm:
            return party.out.reply(card)
        party.out.whisper(card)
        return party.out.reply("Rolled. Only the GM sees the result.")


async def _has_degrees(service: Service, caller: Caller) -> bool:
    with suppress(NoParty, WhichParty):
        async with service.look(caller) as party:
            return party.game.graded
    return True


async def _roll_for_the_caller(service: Service, caller: Caller, dice: str) -> Report:
    """A stat is taken from the caller's first character, if they have one here."""
    graded = not expression.is_against_a_dc(dice) or await _has_degrees(service, caller)
    try:
        return expression.roll(dice, FreshDice(service.entropy), graded=graded)
    except expression.NeedsSheet:
        with suppress(NoParty):
            async with service.look(caller) as party:
                if own := access.own_members(party):
                    return _roll_for(service, party, own[0], dice)
        raise


def _roll_for(service: Service, party: OpenParty, member: Member, dice: str) -> Report:
    stat = partial(party.game.characters.stat, party.public, member)
    report = expression.roll(dice, FreshDice(service.entropy), stat, graded=party.game.graded)
    report.lines[0] = f"{member.name}: {report.lines[0]}"
    return report
