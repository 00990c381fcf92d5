"""Starting a party, its settings, and moving it."""

from rules.core.dice import new_key
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.journey import calendar
from rules.service.answers import Answer, Caller, Card, Venue, line
from rules.service.party import day_card
from rules.service.party.changes import vet
from rules.service.party.founding import found, own_channel, require_vacant, take_venue
from rules.service.party.open_party import OpenParty
from rules.service.party.schedule import next_recap
from rules.service.service import Service
from rules.service.views.forms import form_card
from rules.text import channel_link, listing, new_name, quoted


async def create(service: Service, caller: Caller, name: str, game_key: str) -> Answer:
    if (game := GAMES.get(game_key)) is None:
        raise Refusal(f"I don't play {quoted(game_key)}. Pick {listing(GAMES, 'or')}.")
    state = game.new_party(new_name(name), new_key(service.entropy))
    async with service.transaction(caller) as store:
        party = await found(store, caller, own_channel(caller), game, state)
        day_card.welcome(party)
        advice = [
            *game.screen.advice(party.turn),
            "Set the scene with /gm land and /gm route. Secrets reach you by DM, and /danger "
            "shows them at any time.",
            _recap_line(party),
        ]
        card = Card(f"You are the GM of {state.public.name}", advice, secret=True)
        return Answer(card, [await party.save()])


async def set_options(service: Service, caller: Caller, phrase: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        vocabulary, public = party.game.phrases.options, party.public
        if not phrase:
            return Answer(form_card("Options", vocabulary, public.options, public.orders))
        changes = vocabulary.parse(phrase)
        differences = vocabulary.apply(changes, public.options, public.orders, public=public)
        if "date" in changes:
            calendar.set_today(party.turn)
        lines = [f"Set: {', '.join(differences)}.", *vet(party, changes)]
        if changes.keys() & {"recap", "timezone"}:
            party.row.recap_due = next_recap(public.options, caller.now)
            lines.append(_recap_line(party))
        if public.options.autopilot and public.options.recap is None:
            lines.append("Autopilot plays at recap time, so it waits until you set one.")
        return party.out.reply(Card(lines=lines))


async def move(service: Service, caller: Caller, venue: Venue) -> Answer:
    async with service.change(caller, gm=True) as party:
        await require_vacant(party.store, venue)
        await take_venue(party, venue)
        party.out.bid_farewell(
            party.row.channel_id, f"The party has moved to {channel_link(venue.channel_id)}."
        )
        party.row.channel_id = venue.channel_id
        party.out.announce(line(f"{party.name} now plays here. See /status."))
        return party.out.reply("Moved. Cards and recaps go to the new channel from now on.")


def _recap_line(party: OpenParty) -> str:
    options = party.public.options
    if options.recap is None:
        return "The daily recap is off."
    return (
        f"The recap is posted daily at {options.recap:%H:%M} {options.timezone}; "
        "/party set changes that."
    )
