"""Starting a party, its settings, and moving it."""

from rules.core.dice import new_key
from rules.errors import Refusal
from rules.games.registry import SYSTEMS
from rules.service.answers import Answer, Caller, Card, Venue, line
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.party.founding import found, own_channel, require_vacant
from rules.service.party.schedule import next_recap
from rules.service.views.forms import form_card
from rules.text import channel_link, clean_name, listing, mention, quoted


class Parties(UseCases):
    async def create(self, caller: Caller, name: str, system_key: str) -> Answer:
        if (system := SYSTEMS.get(system_key)) is None:
            raise Refusal(f"I don't play {quoted(system_key)}. Pick {listing(SYSTEMS, 'or')}.")
        party = system.new_party(clean_name(name), new_key(self._desk.entropy))
        async with self._desk.transaction(caller) as store:
            campaign = await found(store, caller, own_channel(caller), system, party)
            welcome = [
                f"A {system.title} party, run by {mention(caller.user_id)}.",
                "Join with /character add. /help shows how a turn goes.",
            ]
            campaign.announce(Card(party.public.name, welcome))
            advice = [
                *system.advice(campaign.turn),
                "Set the scene with /gm land and /gm route. Secrets reach you by DM, and /danger "
                "shows them at any time.",
                _recap_line(campaign),
            ]
            card = Card(f"You are the GM of {party.public.name}", advice, secret=True)
            return Answer(card, [await campaign.save()])

    async def set_options(self, caller: Caller, phrase: str | None) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            vocabulary, public = campaign.system.options, campaign.public
            if not phrase:
                return Answer(form_card("Options", vocabulary, public.options, public.orders))
            changes = vocabulary.parse(phrase)
            vocabulary.apply(changes, public.options, public.orders)
            lines = [f"Set: {vocabulary.show(changes)}."]
            if changes.keys() & {"recap", "timezone"}:
                campaign.row.recap_due = next_recap(public.options, caller.now)
                lines.append(_recap_line(campaign))
            if public.options.autopilot and public.options.recap is None:
                lines.append("Autopilot plays at recap time, so it waits until you set one.")
            campaign.reply(Card(lines=lines))
        return campaign.answer

    async def move(self, caller: Caller, venue: Venue) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            await require_vacant(campaign.store, venue)
            campaign.bid_farewell(f"The party has moved to {channel_link(venue.channel_id)}.")
            campaign.row.channel_id = venue.channel_id
            campaign.announce(line(f"{campaign.public.name} now plays here. See /status."))
            campaign.reply("Moved. Cards and recaps go to the new channel from now on.")
        return campaign.answer


def _recap_line(campaign: Campaign) -> str:
    options = campaign.public.options
    if options.recap is None:
        return "The daily recap is off."
    return (
        f"The recap is posted daily at {options.recap:%H:%M} {options.timezone}; "
        "/party set changes that."
    )
