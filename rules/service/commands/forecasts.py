"""/forecast. The players' is worked out from the public state alone; the GM's from all of it."""

import secrets
import time
from contextlib import nullcontext
from dataclasses import replace
from typing import Any

from rules import limits
from rules.core.state import Public
from rules.errors import Refusal
from rules.forecast.belief import as_believed, as_it_is
from rules.forecast.runs import FIRST_LOOK, THOROUGH, Effort, Forecast
from rules.journey import day
from rules.service.actions.forecast import ShowForecast
from rules.service.answers import Answer, Caller, Card
from rules.service.buttons import Moment
from rules.service.forecast_job import ForecastJob, Progress, carry_on
from rules.service.party import access, questions, told
from rules.service.party.changes import order_the_party, vet
from rules.service.party.narration import jot
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import forecast as view
from rules.service.views.pictures import draw, in_turn
from rules.service.workers import Workers
from rules.text import quoted


async def forecast(service: Service, caller: Caller, turns: int | None = None) -> Answer:
    """Answer at once from a few runs, and edit in the figures from many."""
    _require_turns(turns)
    async with service.look(caller) as party:
        if for_gm := party.is_gm:
            await service.equip(party)
    game, public = party.game, party.public if for_gm else _as_told(party)
    day.require_members(public)
    state = as_it_is(party.turn) if for_gm else as_believed(game, public)
    job = ForecastJob(game.key, state, turns, dict(party.tables))
    rough = await _run(service, party.id, job, FIRST_LOOK)
    first = view.forecast_card(party.id, game, public, rough, for_gm)

    async def refine(shown: Card) -> Card:
        result = await _run(service, party.id, job, THOROUGH, begun=True)
        card = await _illustrated(party, public, result, for_gm)
        # Notices may have been put above the first figures.
        card.lines[:0] = shown.lines[: -len(first.lines)]
        if access.takes_part(party):
            label = "Show the party theirs" if for_gm else "Show the party"
            card.buttons.append(Moment(party.id, public).button(label, ShowForecast(turns or 0)))
        return card

    return Answer(first, refine=refine)


async def show(service: Service, caller: Caller, turns: int) -> Answer:
    """Post the players' forecast, whoever asks."""
    _require_turns(turns or None)
    async with service.look(caller) as party:
        if not access.takes_part(party):
            raise Refusal("Only the party can post its forecast. Join with /character add.")
        if questions.is_retry(party, caller):
            raise Refusal("That forecast is already in the party's channel.")
    game, public = party.game, _as_told(party)
    day.require_members(public)
    job = ForecastJob(game.key, as_believed(game, public), turns or None, {})
    card = await _illustrated(party, public, await _run(service, party.id, job, THOROUGH), False)
    async with service.change(caller) as party:
        if _as_told(party) != public:
            raise Refusal("Play moved on while I worked that out. Use /forecast again.")
        questions.expect_retry(party, caller)
        party.out.announce(card)
    return party.out.answer


async def follow_plan(service: Service, caller: Caller, label: str) -> Answer:
    async with service.change(caller) as party:
        access.require_free_hand(party, "give the whole party orders")
        game, public = party.game, party.public
        if not (plan := game.day.plans(told.public(party) or public).get(label)):
            raise Refusal(f"{quoted(label)} is no longer a choice. /forecast shows those that are.")
        if view.is_the_order(game, public, plan):
            raise Refusal(f"{quoted(label)} is already the party's standing order.")
        changes = game.phrases.orders.parse(game.day.as_an_order(plan))
        given = order_the_party(party, changes)
        jot(party, news := f"New orders for the party: {given}.")
        party.out.reply(Card(lines=[news, *vet(party, changes)]))
    return party.out.answer


def _require_turns(turns: int | None) -> None:
    if turns is not None and not 1 <= turns <= limits.FORECAST_TURNS:
        raise Refusal(f"A forecast can look from 1 to {limits.FORECAST_TURNS} turns ahead.")


def _as_told(party: OpenParty) -> Public[Any]:
    if not (public := told.public(party)):
        raise Refusal("The GM has the scene. Ask for a forecast once it has ended.")
    return public


async def _run(
    service: Service, party_id: int, job: ForecastJob, effort: Effort, *, begun: bool = False
) -> Forecast:
    if party_id in service.parties_forecasting and not begun:
        raise Refusal("This party has a forecast under way. Ask again in a few seconds.")
    service.parties_forecasting.add(party_id)
    try:
        async with nullcontext() if effort.rough else service.long_forecast:
            return await _in_spells(service.forecaster, job, effort)
    finally:
        service.parties_forecasting.discard(party_id)


async def _in_spells(worker: Workers, job: ForecastJob, effort: Effort) -> Forecast:
    ticket, deadline = secrets.token_hex(), time.monotonic() + limits.JOB_SECONDS
    progress: Progress = "unknown"
    while not isinstance(progress, Forecast):
        if time.monotonic() > deadline:
            raise Refusal(
                f"The forecast took over {limits.JOB_SECONDS} seconds, so I stopped it. "
                "Try again with fewer turns."
            )
        if progress == "unknown":
            progress = await worker.run(job.begin, effort, ticket)
        else:
            progress = await worker.run(carry_on, ticket)
    return progress


async def _illustrated(
    party: OpenParty, public: Public[Any], result: Forecast, for_gm: bool
) -> Card:
    picture = await in_turn(draw, view.forecast_chart(party.game, public, result))
    card = view.forecast_card(party.id, party.game, public, result, for_gm)
    return replace(card, files=[picture])
