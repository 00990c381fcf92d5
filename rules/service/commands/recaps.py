"""The daily recap, and the turn that autopilot plays before it."""

import logging
from datetime import datetime

from rules.core import cautions
from rules.errors import Refusal
from rules.service import pages
from rules.service.answers import Answer, Batch, Caller, Card
from rules.service.pages import PublicPage
from rules.service.party import access, day_card, moves, told
from rules.service.party.aside import aside
from rules.service.party.narration import narrate
from rules.service.party.open_party import OpenParty
from rules.service.party.schedule import DAY_SECONDS, next_recap
from rules.service.service import Service
from rules.service.views import cards
from rules.store.errors import StoreUnavailable

log = logging.getLogger(__name__)

_DAYS_TOLD = 7
_MOST_PINGS = 20


async def on_demand(service: Service, caller: Caller) -> Answer:
    """Show the recap as it stands. It pings nobody, and the daily one still comes."""
    async with service.change(caller) as party:
        _post(party, await aside(_card, party, await _news(party)))
    return party.out.answer


async def post_due(service: Service, party_id: int, now: datetime) -> Batch | None:
    """Write a party's recap if it is due. However late that is, it is written once."""
    try:
        async with service.database.write() as store:
            row = await store.party(party_id)
            if row is None or row.recap_due is None or row.recap_due > now.timestamp():
                return None
            party = OpenParty(store, row, now)
            await service.equip(party)
            row.recap_due = next_recap(party.public.options, now)
            await aside(_daily, party, await _news(party))
            return await party.save()
    except StoreUnavailable:
        raise
    except Exception:
        log.exception("Party %d has no recap today", party_id)
    # Left due, a broken party would be tried again without end, ahead of all the others.
    async with service.database.write() as store:
        if row := await store.party(party_id):
            row.recap_due = int(now.timestamp()) + DAY_SECONDS
            store.save_party(row, ["recap_due"])
    return None


def _daily(party: OpenParty, news: list[PublicPage]) -> None:
    counters, seats = party.counters, party.seats
    holding_up = seats.players(access.foragers_due(party)) if counters.foragers_until else []
    counters.last_page_recapped, counters.foragers_until = counters.last_page, 0
    autopilot = _autopilot(party)
    counters.moved_since_recap = False
    written = party.written_pages()
    played = [PublicPage(page.day, page.public) for page in written if page.public]
    counters.last_page_recapped += len(written)
    waited_for, opened = access.awaited(party)[1], ""
    pings = [user for user in waited_for if not seats.is_silent(user)]
    moved, seats.moved = seats.moved, []
    if not (news or played) and counters.nudged:
        return
    could_move = access.movers(party)
    # Letting a whole day pass without a move may open the leader's move to the others. A leader
    # who could not camp for want of other people's rolls has let nothing pass.
    for user in (user for user in holding_up or waited_for if user not in moved):
        seats.missed[user] = seats.missed.get(user, 0) + 1
    if len(access.movers(party)) > len(could_move):
        opened = "Any member may now move the party."
        pings += [u for u in access.awaited(party)[1] if u not in pings and not seats.is_silent(u)]
    counters.nudged = not (news or played)
    if counters.nudged:
        card = Card(lines=[f"Nothing new for {party.public.name}."])
    else:
        card = _card(party, news + played)
    card.lines += filter(None, (autopilot, opened))
    card.pings = pings[:_MOST_PINGS]
    _post(party, card)


def _post(party: OpenParty, card: Card) -> None:
    if party.public.paused or not party.public.members:
        card.lines.append(access.awaited(party)[0])
    day_card.post(party, card, durable=False)


def _autopilot(party: OpenParty) -> str:
    """Play a turn if nobody has. Return the reason if that was due and could not be done."""
    public, game, counters = party.public, party.game, party.counters
    if (
        not (public.options.autopilot and public.members)
        or public.paused
        or counters.moved_since_recap
    ):
        return ""
    plan = game.day.standing_plan(public)
    holding = cautions.holding(game, public, plan)
    if new := holding - set(counters.accepted_cautions):
        return f"Autopilot waits for one of you to move: {cautions.in_words(new, public)}."
    counters.accepted_cautions = sorted(holding)
    moves.begin(party, "autopilot's turn")
    try:
        moves.finish_day(party, plan)
    except Refusal as refusal:
        party.cancel_step()
        return f"Autopilot could not play. {refusal}"
    narrate(party, "Played by autopilot.")
    return ""


def _card(party: OpenParty, news: list[PublicPage]) -> Card:
    if public := told.public(party):
        return cards.recap_card(party.game, public, news)
    return cards.scene_only_card(party.public, news)


async def _news(party: OpenParty) -> list[PublicPage]:
    rows = await party.store.journal_after(
        party.id, party.counters.last_page_recapped, party.public.day - _DAYS_TOLD
    )
    return pages.standing_public(rows)
