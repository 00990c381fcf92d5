"""The three verbs, and a roll of the dice."""

from rules import limits
from rules.core import cautions, expression
from rules.core.dice import FreshDice
from rules.core.game import Foraging, Plan
from rules.core.state import Member
from rules.errors import Refusal
from rules.journey import day
from rules.service.actions import Camp, CampAgain
from rules.service.answers import Answer, Caller, Card, line
from rules.service.buttons import Moment
from rules.service.party import access
from rules.service.party.narration import narrate
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import cards
from rules.text import listing, mention

_DOUBLE_TAP_SECONDS = 300


async def travel(service: Service, caller: Caller, plan: Plan, days: int | None = None) -> Answer:
    if days is not None and not 1 <= days <= limits.TRAVEL_DAYS:
        raise Refusal(f"One /travel runs from 1 to {limits.TRAVEL_DAYS} days. Ask for those.")
    async with service.change(caller) as party:
        _begin_move(party, f"/travel days:{days}" if days else "/travel", plan)
        day.travel(party.turn, plan)
        footnote = _run_days(party, plan, days) if days else ""
        access.give_foragers_time(party)
        narrate(party, footnote)
    return party.out.answer


async def camp(
    service: Service, caller: Caller, *, rest: bool = False, sure: bool = False
) -> Answer:
    async with service.change(caller) as party:
        access.require_mover(party)
        if not sure and _just_camped(party):
            return party.out.reply(_ask_before_camping_again(party, rest))
        _wait_for_foragers(party)
        _begin_move(party, "/camp", party.game.day.standing_plan(party.public))
        day.camp(party.turn, rest=rest)
        narrate(party)
        party.counters.camped_at = party.time
    return party.out.answer


async def forage(
    service: Service,
    caller: Caller,
    method: str | None = None,
    hours: float | None = None,
    character: str | None = None,
) -> Answer:
    async with service.change(caller) as party:
        member = _forager(party, character)
        party.begin_step(f"{member.name}'s /forage", move=True)
        day.forage(party.turn, member, Foraging(method, hours))
        card = cards.entries_card(party.turn.journal.page.public)
        if party.public.phase == "evening" and not access.foragers_awaited(party):
            card.buttons = [Moment(party.id, party.public).button("Camp", Camp())]
        party.out.announce(card)
    return party.out.answer


async def roll(service: Service, caller: Caller, dice: str, *, secret: bool = False) -> Answer:
    """An open roll needs no party and is not stored. A secret one goes to the GM alone."""
    report = expression.roll(dice, FreshDice(service.entropy))
    if not secret:
        return Answer(in_passing=cards.report_card(report))
    async with service.change(caller) as party:
        own = access.own_members(party)
        if not (own or party.is_gm):
            raise Refusal("Secret rolls are for the party. Join with /character add.")
        who = "the GM" if party.is_gm else own[0].name
        lines = [report.title, *report.lines]
        party.turn.journal.note(f"Secret roll by {who}: {' · '.join(lines)}")
        card = Card(f"{party.public.name} · secret roll by {who}", lines, secret=True)
        if party.is_gm:
            return party.out.reply(card)
        party.out.whisper(card)
        return party.out.reply("Rolled. Only the GM sees the result.")


def _begin_move(party: OpenParty, label: str, plan: Plan) -> None:
    access.require_mover(party)
    day.require_play(party.public)
    party.begin_step(label, move=True)
    party.counters.moved_since_recap = True
    party.counters.accepted_cautions = sorted(cautions.holding(party.game, party.public, plan))


def _run_days(party: OpenParty, plan: Plan, days: int) -> str:
    """Go on from the first day's travel, and say why if the run ends early."""
    turn, public = party.turn, party.public
    last_day, known = public.day + days - 1, set(party.counters.accepted_cautions)
    while not public.paused:
        try:
            day.play_whole(turn, plan)
        except Refusal as refusal:
            return f"Stopped early. {refusal}"
        if public.paused or public.day > last_day:
            break
        holding = cautions.holding(party.game, public, plan)
        if new := holding - known:
            return f"Stopped early: {cautions.in_words(new, public)}. Use /travel to go on."
        known = holding
    return ""


def _just_camped(party: OpenParty) -> bool:
    at = party.counters.camped_at
    recent = at is not None and party.time - at < _DOUBLE_TAP_SECONDS
    return recent and not party.public.paused


def _ask_before_camping_again(party: OpenParty, rest: bool) -> Card:
    word, today = party.game.words.turn, party.public.day
    return line(
        f"{word.title()} {today - 1} has only just ended. Spend {word} {today} in place as well?",
        Moment(party.id, party.public).button("Camp again", CampAgain(rest)),
    )


def _wait_for_foragers(party: OpenParty) -> None:
    public, owners = party.public, party.seats.owners
    if party.is_gm or public.paused or public.phase != "evening":
        return
    others = [m for m in access.foragers_awaited(party) if owners[m.id] != party.user_id]
    if others and party.time < party.counters.foragers_until:
        names = listing((f"{m.name} ({mention(owners[m.id])})" for m in others), most=6)
        raise Refusal(
            f"Still to /forage: {names}. You can /camp once they have rolled, or after the next "
            "recap. The GM can /camp at once."
        )


def _forager(party: OpenParty, character: str | None) -> Member:
    """With no name given, pick the caller's first character that has yet to roll."""
    if character is None and len(own := access.own_members(party)) > 1:
        waiting = party.game.day.foragers_to_roll(party.public)
        return next((member for member in own if member in waiting), own[0])
    return access.controlled(party, character)
