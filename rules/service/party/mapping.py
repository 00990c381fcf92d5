"""Putting an open party on a map, and taking it off."""

from collections.abc import Sequence

from rules import limits
from rules.errors import Refusal
from rules.journey import fog, pathfinding, placing
from rules.journey.progress import progress
from rules.maps.grid import Hex
from rules.service.answers import Card, File
from rules.service.party.aside import aside
from rules.service.party.map_cache import MapCache
from rules.service.party.narration import hand_over
from rules.service.party.open_party import OpenParty
from rules.service.views import maps
from rules.text import file_stem, listing, strong
from rules.uploads.key_writer import write_key

# Undo can go back to this many of the maps that a party has left.
_FORMER_MAPS = 3


async def require_room(party: OpenParty) -> None:
    if await party.store.maps.count_in_use(party.row.guild_id, party.id) >= limits.MAPS_PER_SERVER:
        raise Refusal(
            f"A server can have {limits.MAPS_PER_SERVER} maps in use. Share another party's, or "
            "take a party off its map with /gm map use:none."
        )


async def put_on(
    cache: MapCache, party: OpenParty, map_id: int, start: Hex, rumours: Sequence[Hex] = ()
) -> Card:
    """Return the GM's card, which carries the map that the party leaves, if any."""
    files = await leave(party, "the move to a new map")
    await cache.load(party, map_id)
    turn = party.turn
    placing.put_on_map(turn, map_id, start)
    if rumours:
        fog.see(turn, (at for at in turn.chart.layout.within(start, 2)))
    heard = [(at, place) for at in rumours for place in fog.places_at(turn.true_map, at)[:1]]
    for at, place in heard:
        fog.learn(turn, at, place, "rumoured")
    lines = [strong(f"The party starts {progress(party.public)}.")]
    if heard:
        lines.append(
            f"You have heard rumours of {listing(f'{place.name} ({at})' for at, place in heard)}."
        )
    hand_over(party, *lines)
    card = maps.map_card(party.id, turn, {})
    card.lines[:0] = ["The party is on this map, and has been shown what it can see."]
    if not party.game.phrases.land.values(turn.secret.ratings).get("discovery"):
        card.lines.append(
            "With no Discovery die, the party finds a site only by a search or a rumour."
        )
    card.files = files
    return card


async def leave(party: OpenParty, label: str) -> list[File]:
    """Begin the undo step for a change of map, and return the old one as a file."""
    if party.public.paused:
        raise Refusal("A scene is open. End it with /gm resume, and then change the map.")
    party.begin_step(label)
    used = [
        map_id
        for map_id, preview in (await party.store.maps.links(party.id)).items()
        if not preview
    ]
    bearings = party.state.secret.course.bearings
    former = [map_id for map_id in used if not bearings or map_id != bearings.map]
    party.store.maps.unlink(party.id, former[: 1 - _FORMER_MAPS])
    return [await key_file(party)] if bearings else []


async def key_file(party: OpenParty) -> File:
    hex_map = party.turn.true_map
    return File(f"{file_stem(hex_map.name, 'map')}.csv", await aside(write_key, hex_map))


def take_the_update(party: OpenParty, start: Hex | None) -> Card:
    turn = party.turn
    if start:
        party.begin_step("the move to another hex")
        placing.move_to(turn, start)
        hand_over(party, f"The party is now in hex {start}.")
    else:
        fog.look_again(turn)
        pathfinding.replan(party.game, party.public)
    card = maps.map_card(party.id, turn, {})
    card.lines[:0] = ["The map is updated, and the party keeps all that it has found."]
    return card
