"""A change that can have no effect is refused, and one that has none yet says when it will."""

from collections.abc import Iterator, Sequence

from rules.errors import Refusal
from rules.games.dnd5e import navigation, pace, terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.state import DndPublic
from rules.overland import screen
from rules.overland.boats import ASHORE, NO_BOAT, is_stranded
from rules.overland.sky import show_temperature
from rules.phrases.vocabulary import Changes


def vet(public: DndPublic, changes: Changes, members: Sequence[Adventurer]) -> list[str]:
    takes_a_job = changes.get("job") == "navigator" or changes.get("forage") == "always"
    for member in members:
        if takes_a_job and member.sheet.animal:
            raise Refusal(f"{member.name} is an animal, and can neither navigate nor forage.")
    return [
        *_of_orders(public, changes, members),
        *_of_the_land(public, changes),
        *screen.vet(public, changes),
    ]


def _of_orders(public: DndPublic, changes: Changes, members: Sequence[Adventurer]) -> Iterator[str]:
    rules = public.rules
    if changes.keys() & {"pace", "hours"} and public.phase != "dawn":
        yield "That starts with tomorrow's travel."
    if "pace" in changes:
        kept = pace.kept(public, public.orders.pace)
        if public.land.is_water:
            yield "The pace applies once the party is ashore."
        elif kept.cause:
            yield f"For now the party is held to a {kept.pace.title()} pace by {kept.cause}."
    if (changes.get("hours") or 0) > rules.travel_hours:
        yield f"Each hour past {rules.travel_hours} is a Constitution save against Exhaustion."
    if "rations" in changes and public.land.provides:
        yield "Rations apply once the party is back on its own stores."
    if changes.get("job") == "navigator":
        guide = navigation.navigator(public)
        if guide and guide not in members:
            yield f"{guide.name} navigates for now. Of those with the job, the best leads."
        elif terrain.way_is_plain(public):
            yield "The way is plain here. The job starts when the party leaves it."


def _of_the_land(public: DndPublic, changes: Changes) -> Iterator[str]:
    rules, land = public.rules, public.land
    if not public.options.afloat and (changes.get("boat_mph") or changes.get("crew")):
        yield 'That applies once the party has a vessel, from /party set options:"boat".'
    elif changes.get("boat") and not public.land.is_water:
        yield ASHORE
    if changes.keys() & {"biome", "boat"} and is_stranded(public):
        yield NO_BOAT
    if changes.get("skis") and not (terrain.row(public).skis or terrain.in_deep_snow(public)):
        yield "Skis count in arctic land, and in snow that is knee-deep or more."
    if changes.keys() & {"cold_gear", "cold_resistance", "fire_resistance", "temperature"}:
        degrees = land.temperature
        if degrees is None or rules.extreme_cold < degrees < rules.extreme_heat:
            cold, heat = map(show_temperature, (rules.extreme_cold, rules.extreme_heat))
            yield f"The temperature calls for saves only at {cold} or below, or {heat} or above."
    if changes.get("navigation_dc") and terrain.way_is_plain(public):
        yield "The Navigation DC applies once the party has no road or landmark to follow."
    if public.land.is_water and any(changes.get(k) for k in ("top_pace", "high_altitude")):
        yield "That applies ashore. On open water the vessel sets the speed."
