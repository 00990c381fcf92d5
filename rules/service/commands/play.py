"""Travelling, camping and stocking up."""

from dataclasses import replace

from rules import limits
from rules.core.game import Plan
from rules.errors import Refusal
from rules.journey import day
from rules.service.actions import Action
from rules.service.actions.day import CampAgain, GoOn, Travel
from rules.service.answers import Answer, Caller, Card
from rules.service.buttons import Moment, Overtaken
from rules.service.choosing import may_ask
from rules.service.party import access, moves, next_steps, questions
from rules.service.party.aside import aside
from rules.service.party.narration import chronicle, hand_over, jot, narrate
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import offers
from rules.text import counted, listing

_DOUBLE_TAP_SECONDS = 300
_TAKEN_BACK = "The GM has taken back the travel on that card."


async def press_travel(service: Service, caller: Caller, minutes: int | None = None) -> Answer:
    return await travel(
        service, caller, Plan(), pressed=Travel() if minutes is None else GoOn(minutes)
    )


@may_ask
async def travel(
    service: Service,
    caller: Caller,
    plan: Plan,
    days: int | None = None,
    *,
    pressed: Action | None = None,
) -> Answer:
    moves.require_days(days)
    async with service.change(caller) as party:
        access.require_mover(party)
        day.require_play(party.public)
        standing, word = party.game.day.standing_plan(party.public), party.game.words.turn
        walked = not party.public.may_walk
        if pressed and (walked or pressed != offers.onward(party.public)):
            raise Overtaken(
                f"The party has already travelled this {word}."
                if party.public.phase != "dawn"
                else _TAKEN_BACK
            )
        if plan.to and not party.public.reckoning.chart:
            access.require_free_hand(party, "turn the party round")
        if not (pressed or days):
            _ask_before_travelling_again(party, caller, plan)
        if plan.to and walked:
            if days or plan != Plan(to=plan.to):
                raise Refusal(f"The party has already travelled this {word}. End it with /camp.")
            hand_over(party, moves.change_course(party, plan.to), *access.note_move(party))
            return party.out.answer
        if plan != Plan(to=plan.to):
            access.require_free_hand(party, "choose the pace or the hours")
        elif days and not plan.to:
            plan = standing
        elif standing.stay:
            access.require_free_hand(party, "set out while the order is to stay")
        if days:
            _require_long_run(party, caller, days, f"Play another {counted(days, word)}?")
        await aside(_play_travel, party, plan, days)
    return party.out.answer


@may_ask
async def camp(
    service: Service,
    caller: Caller,
    *,
    rest: bool = False,
    days: int | None = None,
    sure: bool = False,
    all_day: bool = False,
) -> Answer:
    moves.require_days(days)
    async with service.change(caller) as party:
        access.require_mover(party)
        public, word = party.public, party.game.words.turn
        day.require_play(public)
        plan = party.game.day.standing_plan(public)
        if days:
            _require_long_run(party, caller, days, f"Spend another {counted(days, word)} here?")
        elif not sure:
            if caller.stamp and all_day != (public.phase == "dawn"):
                raise Overtaken(
                    "The party has set out since that card." if all_day else _TAKEN_BACK
                )
            _ask_before_camping_again(party, caller, rest)
        if access.stands_in(party) and _should_set_out(party, plan):
            access.require_free_hand(party, f"spend a {word} in place")
        _wait_for_foragers(party)
        await aside(_play_camp, party, Plan(stay=True) if days else plan, days, rest)
        party.counters.camped_at = party.time
    return party.out.answer


async def stock_up(service: Service, caller: Caller, days: int | None = None) -> Answer:
    if days is not None and not 1 <= days <= limits.STOCK_TURNS:
        raise Refusal(f"You can stock up for 1 to {limits.STOCK_TURNS} days at a time.")
    async with service.change(caller) as party:
        public, own, word = party.public, access.own_members(party), party.game.words.turn
        if not access.takes_part(party):
            raise access.outsider(party, "Stocking up is for the party.")
        day.require_play(public)
        if not public.land.town:
            raise Refusal(
                "The party can stock up only in a town. The GM can make this one with /gm land, "
                "or add supplies with /gm adjust."
            )
        turns, before = days or next_steps.USUAL_STOCK[word], replace(public.stores)
        access.begin_errand(party, "stocking up")
        lines = party.game.day.stock_up(party.turn, turns)
        if public.stores == before:
            raise Refusal(
                f"The party already has enough for {counted(turns, word)}. "
                "For more, press Orders, More and Buy supplies."
            )
        who = own[0].name if own else "The GM"
        notes = access.note_move(party)
        news = [f"{who} stocks up for {counted(turns, word)}.", *lines, *notes]
        if caller.stamp:
            jot(party, *news)
            party.out.reply(Card(lines=news))
        else:
            chronicle(party, *news)
    return party.out.answer


def _require_long_run(party: OpenParty, caller: Caller, days: int, question: str) -> None:
    if days > 1:
        access.require_free_hand(party, f"play several {party.game.words.turn}s at once")
    questions.ask_if_retry(party, caller, question)


def _play_travel(party: OpenParty, plan: Plan, days: int | None) -> None:
    footnote, first_day = "", party.public.day
    notes = _begin_move(party, f"/travel days:{days}" if days else "/travel", plan)
    if days and plan.stay:
        moves.camp(party)
        notes.append("The standing order is to stay. /orders changes that.")
    else:
        moves.travel(party, plan)
    if days:
        footnote = moves.run_through(party, plan._replace(to=None), first_day + days - 1)
    access.give_foragers_time(party)
    _end_move(party, footnote, *notes)


def _play_camp(party: OpenParty, plan: Plan, days: int | None, rest: bool) -> None:
    last_day = party.public.day + (days or 1) - 1
    notes = _begin_move(party, f"/camp days:{days}" if days else "/camp", plan)
    moves.camp(party, rest=rest)
    _end_move(party, moves.run_through(party, plan, last_day, rest=rest), *notes)


def _begin_move(party: OpenParty, label: str, plan: Plan) -> list[str]:
    moves.begin(party, label)
    party.counters.moved_since_recap = True
    moves.accept_cautions(party, plan)
    return access.note_move(party)


def _end_move(party: OpenParty, *footnotes: str) -> None:
    # Whoever plays some days has not missed them.
    if (visits := party.seats.visits.get(party.user_id)) and visits.latest != party.public.day:
        visits.previous = visits.latest = party.public.day
    narrate(party, " ".join(filter(None, footnotes)))


def _should_set_out(party: OpenParty, plan: Plan) -> bool:
    public = party.public
    if public.phase != "dawn" or plan.stay or public.reckoning.arrived:
        return False
    return next_steps.can_travel(party, plan)


def _ask_before_travelling_again(party: OpenParty, caller: Caller, plan: Plan) -> None:
    """A retry would walk on past a halt, or turn the party round twice."""
    if party.public.today.halted:
        questions.ask_if_retry(party, caller, "The party has halted. Travel on from here?")
    elif plan.to and party.public.phase != "dawn":
        questions.ask_if_retry(party, caller, "Change course a second time?")
    else:
        questions.expect_retry(party, caller)


def _ask_before_camping_again(party: OpenParty, caller: Caller, rest: bool) -> None:
    """Two people may also both end the same day, neither having seen the other's card."""
    at, public = party.counters.camped_at, party.public
    just_camped = at is not None and party.time - at < _DOUBLE_TAP_SECONDS
    if public.phase == "dawn" and (just_camped or questions.is_retry(party, caller)):
        word, today = party.game.words.turn, public.day
        raise questions.Question(
            f"{word.title()} {today - 1} has only just ended. "
            f"Spend {word} {today} in place as well?",
            Moment(party.id, public).button("Camp again", CampAgain(rest)),
        )
    questions.expect_retry(party, caller)


def _wait_for_foragers(party: OpenParty) -> None:
    if party.is_gm:
        return
    owners = party.seats.owners
    others = [m for m in access.foragers_due(party) if owners[m.id] != party.user_id]
    if others and party.time < party.counters.foragers_until:
        names = listing((member.name for member in others), most=6)
        raise Refusal(
            f"Still to /forage: {names}. You can /camp once they have rolled, or after the next "
            "recap. The GM can /camp at once."
        )
