"""The daily recap, and the turn that autopilot plays before it."""

import logging
from datetime import datetime

from rules.core import cautions, day
from rules.errors import Refusal
from rules.forecast import estimate
from rules.journey import walking
from rules.service.answers import Answer, Caller, Card, Parcel
from rules.service.commands import records
from rules.service.party import access, pages
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.party.narration import narrate
from rules.service.party.pages import PublicPage
from rules.service.party.schedule import DAY_SECONDS, next_recap
from rules.service.views import cards
from rules.store.errors import StoreUnavailable
from rules.text import sentence

log = logging.getLogger(__name__)

_DAYS_TOLD = 7
_MOST_PINGS = 20


class Recaps(UseCases):
    async def on_demand(self, caller: Caller) -> Answer:
        """Show the recap as it stands. It pings nobody, and the daily one still comes."""
        async with self._desk.change(caller) as campaign:
            card = _recap(campaign, await _news(campaign))
            card.lines.append(records.awaited(campaign)[0])
            campaign.announce(card, durable=False)
        return campaign.answer

    async def post_due(self, party_id: int, now: datetime) -> Parcel | None:
        """Write a party's recap if it is due. However late that is, it is written once."""
        try:
            async with self._desk.database.write() as store:
                row = await store.party(party_id)
                if row is None or row.recap_due is None or row.recap_due > now.timestamp():
                    return None
                campaign = Campaign(store, row, now)
                await self._desk.shelf.load(campaign)
                row.recap_due = next_recap(campaign.public.options, now)
                await _daily(campaign)
                return await campaign.save()
        except StoreUnavailable:
            raise
        except Exception:
            log.exception("Party %d has no recap today", party_id)
        # Left due, a broken party would be tried again without end, ahead of all the others.
        async with self._desk.database.write() as store:
            if row := await store.party(party_id):
                row.recap_due = int(now.timestamp()) + DAY_SECONDS
                await store.save_party(row, ["recap_due"])
        return None


async def _daily(campaign: Campaign) -> None:
    pulse, seats = campaign.pulse, campaign.seats
    news = await _news(campaign)
    pulse.last_page_recapped, pulse.foragers_until = pulse.last_page, 0
    autopilot = _autopilot(campaign)
    pulse.moved_since_recap = False
    written = campaign.written_pages()
    played = [PublicPage(page.day, page.public) for page in written if page.public]
    pulse.last_page_recapped += len(written)
    text, waited_for = records.awaited(campaign)
    pings = [user for user in waited_for if not seats.is_silent(user)]
    if not (news or played) and pulse.nudged:
        return
    could_move = access.movers(campaign)
    # Whoever is awaited has let a recap pass, which may open the leader's move to the others.
    for user in waited_for:
        seats.missed[user] = seats.missed.get(user, 0) + 1
    if len(access.movers(campaign)) > len(could_move):
        text += " Any member may now move the party."
    pulse.nudged = not (news or played)
    if pulse.nudged:
        card = Card(lines=[f"Nothing new for {campaign.public.name}."])
    else:
        card = _recap(campaign, news + played)
    card.lines += filter(None, (autopilot, text))
    card.pings = pings[:_MOST_PINGS]
    campaign.announce(card, durable=False)


def _autopilot(campaign: Campaign) -> str:
    """Play a turn if nobody has. Return the reason if that was due and could not be done."""
    public, system, pulse = campaign.public, campaign.system, campaign.pulse
    if (
        not (public.options.autopilot and public.members)
        or public.paused
        or pulse.moved_since_recap
    ):
        return ""
    plan = system.standing_plan(public)
    holding = cautions.holding(system, public, plan)
    if new := holding - set(pulse.accepted_cautions):
        return f"Autopilot waits for one of you to move: {cautions.in_words(new, public)}."
    pulse.accepted_cautions = sorted(holding)
    campaign.begin_step("autopilot's turn", move=True)
    try:
        day.play_whole(campaign.turn, plan)
    except Refusal as refusal:
        campaign.cancel_step()
        return f"Autopilot could not play. {refusal}"
    narrate(campaign, "Played by autopilot.")
    return ""


async def _news(campaign: Campaign) -> list[PublicPage]:
    rows = await campaign.store.journal_after(
        campaign.row.id, campaign.pulse.last_page_recapped, campaign.public.day - _DAYS_TOLD
    )
    return pages.standing_public(rows)


def _recap(campaign: Campaign, news: list[PublicPage]) -> Card:
    system, public = campaign.system, campaign.public
    told = cards.digest(news) or ["Nothing new since the last recap."]
    progress = walking.progress(public, system.distance)
    card = Card(f"Recap · {public.name} · {system.turn_word.title()} {public.day}", [*told, ""])
    card.lines.append(sentence(progress))
    card.lines += estimate.time_to_go(system, public)
    if public.members:
        outlook = system.outlook(public, system.standing_plan(public))
        card.lines += [outlook.food, *(f"⚠ {warning}" for warning in outlook.warnings)]
    return card
