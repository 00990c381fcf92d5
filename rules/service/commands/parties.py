"""Starting a party, its settings, and moving it."""

from rules.core.dice import new_key
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.answers import Answer, Caller, Venue, line
from rules.service.party import briefing, day_card, panels, settings
from rules.service.party.founding import found, own_channel, require_vacant, take_venue
from rules.service.service import Service
from rules.service.views.checklist import checklist_card
from rules.text import channel_link, listing, new_name, quoted


async def create(service: Service, caller: Caller, name: str, game_key: str) -> Answer:
    if (game := GAMES.get(game_key)) is None:
        raise Refusal(f"I don't play {quoted(game_key)}. Pick {listing(GAMES, 'or')}.")
    state = game.new_party(new_name(name), new_key(service.entropy))
    async with service.transaction(caller) as store:
        party = await found(store, caller, own_channel(caller), game, state)
        day_card.welcome(party)
        card = checklist_card(party.id, party.turn, None, ())
        return Answer(card, [await party.save()])


async def set_options(service: Service, caller: Caller, phrase: str | None) -> Answer:
    async with service.change(caller, gm=True) as party:
        if not (changes := party.game.phrases.options.parse(phrase or "")):
            return panels.reply(party, "options")
        said = settings.set_options(party, changes)
        briefing.refresh(party, caller)
        return panels.reply(party, "options", said)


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
