"""/gm map, on the map that a party has or on another party's."""

import asyncio

from rules.errors import Refusal
from rules.journey import fog, pathfinding, placing
from rules.maps.settings import MapSettings
from rules.service import map_edits
from rules.service.answers import Answer, Caller, Card
from rules.service.party import mapping, neighbours
from rules.service.party.narration import hand_over
from rules.service.party.table_cache import save_tables
from rules.service.service import Service
from rules.service.views import maps
from rules.text import listing, name_key, quoted

_AS_IT_IS = MapSettings()


async def show(service: Service, caller: Caller, *, whole: bool = False) -> Answer:
    async with service.look(caller, gm=True) as party:
        await service.maps.load(party)
        mapped = await neighbours.mapped(party)
    if not party.turn.atlas:
        return Answer(
            maps.no_map_card(party.id, {other.id: other.name for other in mapped}), turns_page=True
        )
    others = {other.id: other.turn for other in mapped if other.id in party.others}
    card = maps.map_card(party.id, party.turn, others)
    if whole:
        card.picture = await asyncio.to_thread(
            maps.whole_picture, party.turn.true_map, party.turn, list(others.values())
        )
    return Answer(card, turns_page=True)


async def download(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        await service.maps.load(party)
    note = (
        "The whole map, secrets included. Edit it in a spreadsheet, and send it back with /gm map."
    )
    return Answer(Card(lines=[note], files=[await mapping.key_file(party)]))


async def adjust(service: Service, caller: Caller, settings: MapSettings) -> Answer:
    """Teach words to the party's own map, rescale it, or move the party on it."""
    async with map_edits.editing(
        service, caller, lambda turn: settings.applied_to(turn.true_map)
    ) as party:
        return party.out.reply(
            mapping.take_the_update(party, settings.start_on(party.turn.true_map))
        )


async def leave(service: Service, caller: Caller, settings: MapSettings) -> Answer:
    if settings != _AS_IT_IS:
        raise Refusal("Leaving the map takes no other option. Give only use:none.")
    async with service.change(caller, gm=True) as party:
        at = party.turn.chart.at
        files = await mapping.leave(party, "leaving the map")
        placing.take_off_map(party.turn)
        hand_over(party, f"The party leaves the map, from hex {at}.")
        note = "The party is off the map, which is attached. /gm undo puts it back."
        return party.out.reply(Card(lines=[note], files=files))


async def join(
    service: Service, caller: Caller, name: str | None = None, settings: MapSettings = _AS_IT_IS
) -> Answer:
    """Put this party on the map of another of the GM's, named or picked from a menu."""
    if settings.miles or settings.words:
        raise Refusal(
            "Another party's map keeps its scale and words. Join it first, and then change them."
        )
    async with service.change(caller, gm=True) as party:
        mapped = await neighbours.mapped(party)
        wanted = (
            o
            for o in mapped
            if str(o.id) in caller.chosen or name_key(o.name) == name_key(name or "")
        )
        if not (other := next(wanted, None)):
            known = listing([*(quoted(o.name) for o in mapped), "new", "none"], "or", most=10)
            raise Refusal(
                f"No other party of yours by that name is on a map. Here “use” takes {known}."
            )
        if other.id in party.others:
            raise Refusal(f"The party is already on the map of {other.name}.")
        await service.equip(other)
        # The hex that the other party only believes in would start this one lost.
        start = settings.start_on(other.turn.true_map) or other.turn.bearings.at
        card = await mapping.put_on(service.maps, party, other.turn.bearings.map, start)
        if other.tables:
            save_tables(party, {**other.tables, **party.tables})
        return party.out.turn_page(card)


async def share(service: Service, caller: Caller) -> Answer:
    async with service.change(caller, gm=True) as party:
        ids = [other for other in party.others if str(other) in caller.chosen]
        other = next((o for o in await neighbours.open_others(party, ids) if o.is_gm), None)
        if other is None:
            raise Refusal("That is no longer a party of yours on this map. See /gm map.")
        await service.maps.load(other)
        other.begin_step(f"what {party.name} shared")
        fog.share(party.turn, other.turn)
        pathfinding.replan(other.game, other.public)
        hand_over(other, f"{party.name} shares its map with you.")
        party.out.answer.batches.append(await other.save())
        return party.out.reply(f"{other.name} now knows what {party.name} knows of the map.")
