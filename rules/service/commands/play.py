"""The three verbs, and a roll of the dice."""

from rules import limits
from rules.core import cautions, day, expression
from rules.core.dice import FreshDice
from rules.core.state import Member
from rules.core.system import Plan
from rules.errors import Refusal
from rules.service.answers import Answer, Caller, Card, line
from rules.service.party import access
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.party.narration import narrate
from rules.service.views import cards
from rules.text import listing, mention

_DOUBLE_TAP_SECONDS = 300


class Play(UseCases):
    """`on_day` is given by a button, which is good only for the day of its card."""

    async def travel(
        self, caller: Caller, plan: Plan, days: int | None = None, on_day: int | None = None
    ) -> Answer:
        if days is not None and not 1 <= days <= limits.TRAVEL_DAYS:
            raise Refusal(f"One /travel runs from 1 to {limits.TRAVEL_DAYS} days. Ask for those.")
        async with self._desk.change(caller) as campaign:
            campaign.require_day(on_day)
            _begin_move(campaign, f"/travel days:{days}" if days else "/travel", plan)
            day.travel(campaign.turn, plan)
            narrate(campaign, _run_days(campaign, plan, days) if days else "")
        return campaign.answer

    async def camp(
        self, caller: Caller, *, rest: bool = False, on_day: int | None = None, sure: bool = False
    ) -> Answer:
        async with self._desk.change(caller) as campaign:
            campaign.require_day(on_day)
            access.require_mover(campaign)
            if not sure and _just_camped(campaign):
                campaign.reply(_ask_before_camping_again(campaign, rest))
                return campaign.answer
            _wait_for_foragers(campaign)
            _begin_move(campaign, "/camp", campaign.system.standing_plan(campaign.public))
            day.camp(campaign.turn, rest=rest)
            narrate(campaign)
            campaign.pulse.camped_at = campaign.time
        return campaign.answer

    async def forage(
        self,
        caller: Caller,
        method: str | None = None,
        hours: float | None = None,
        character: str | None = None,
        on_day: int | None = None,
    ) -> Answer:
        async with self._desk.change(caller) as campaign:
            campaign.require_day(on_day)
            member = _forager(campaign, character)
            campaign.begin_step(f"{member.name}'s /forage", move=True)
            day.forage(campaign.turn, member, method, hours)
            card = cards.entries_card(campaign.turn.journal.page.public)
            if campaign.public.phase == "evening" and not access.foragers_awaited(campaign):
                card.buttons = [campaign.button("Camp", "camp", campaign.public.day)]
            campaign.announce(card)
        return campaign.answer

    async def roll(self, caller: Caller, dice: str, *, secret: bool = False) -> Answer:
        """An open roll needs no party and is not stored. A secret one goes to the GM alone."""
        report = expression.roll(dice, FreshDice(self._desk.entropy))
        if not secret:
            return Answer(in_passing=cards.report_card(report))
        async with self._desk.change(caller) as campaign:
            own = access.own_members(campaign)
            if not (own or campaign.is_gm):
                raise Refusal("Secret rolls are for the party. Join with /character add.")
            who = "the GM" if campaign.is_gm else own[0].name
            lines = [report.title, *report.lines]
            campaign.turn.journal.note(f"Secret roll by {who}: {' · '.join(lines)}")
            card = Card(f"{campaign.public.name} · secret roll by {who}", lines, secret=True)
            if campaign.is_gm:
                campaign.reply(card)
            else:
                campaign.whisper(card)
                campaign.reply("Rolled. Only the GM sees the result.")
        return campaign.answer


def _begin_move(campaign: Campaign, label: str, plan: Plan) -> None:
    access.require_mover(campaign)
    day.require_play(campaign.public)
    campaign.begin_step(label, move=True)
    campaign.pulse.moved_since_recap = True
    campaign.pulse.accepted_cautions = sorted(
        cautions.holding(campaign.system, campaign.public, plan)
    )


def _run_days(campaign: Campaign, plan: Plan, days: int) -> str:
    """Go on from the first day's travel, and say why if the run ends early."""
    turn, public = campaign.turn, campaign.public
    last_day, known = public.day + days - 1, set(campaign.pulse.accepted_cautions)
    while not public.paused:
        try:
            day.play_whole(turn, plan)
        except Refusal as refusal:
            return f"Stopped early. {refusal}"
        if public.paused or public.day > last_day:
            break
        holding = cautions.holding(campaign.system, public, plan)
        if new := holding - known:
            return f"Stopped early: {cautions.in_words(new, public)}. Use /travel to go on."
        known = holding
    return ""


def _just_camped(campaign: Campaign) -> bool:
    at = campaign.pulse.camped_at
    recent = at is not None and campaign.time - at < _DOUBLE_TAP_SECONDS
    return recent and not campaign.public.paused


def _ask_before_camping_again(campaign: Campaign, rest: bool) -> Card:
    word, today = campaign.system.turn_word, campaign.public.day
    return line(
        f"{word.title()} {today - 1} has only just ended. Spend {word} {today} in place as well?",
        campaign.button("Camp again", "camp-again", f"{today}-{int(rest)}"),
    )


def _wait_for_foragers(campaign: Campaign) -> None:
    public, owners = campaign.public, campaign.seats.owners
    if campaign.is_gm or public.paused or public.phase != "evening":
        return
    others = [m for m in access.foragers_awaited(campaign) if owners[m.id] != campaign.user_id]
    if others and campaign.time < campaign.pulse.foragers_until:
        names = listing((f"{m.name} ({mention(owners[m.id])})" for m in others), most=6)
        raise Refusal(
            f"Still to /forage: {names}. You can /camp once they have rolled, or after the next "
            "recap. The GM can /camp at once."
        )


def _forager(campaign: Campaign, character: str | None) -> Member:
    """With no name given, pick the caller's first character that has yet to roll."""
    if character is None and len(own := access.own_members(campaign)) > 1:
        waiting = campaign.system.foragers_to_roll(campaign.public)
        return next((member for member in own if member in waiting), own[0])
    return access.controlled(campaign, character)
