"""What the land means in this game: its row of the table, its top pace and its water."""

from typing import NamedTuple

from rules.core.game import Ground
from rules.games.dnd5e.rulebook import PACES, Pace, TerrainRow
from rules.games.dnd5e.state import DndPublic
from rules.phrases.vocabulary import Changes


class Limit(NamedTuple):
    pace: Pace
    cause: str


def row(public: DndPublic) -> TerrainRow:
    return public.rules.terrains[public.rules.biomes[public.land.biome].terrain]


def foraging_dc(public: DndPublic) -> int:
    return public.land.foraging_dc or row(public).foraging


def navigation_dc(public: DndPublic) -> int:
    return public.land.navigation_dc or row(public).navigation


def search_dc(public: DndPublic) -> int:
    return public.land.search_dc or row(public).search


def way_is_plain(public: DndPublic) -> bool:
    land = public.land
    return land.road != "none" or land.landmark or land.town


def has_water(public: DndPublic) -> bool:
    land = public.land
    usual = land.water or public.rules.biomes[land.biome].water
    return usual == "plentiful" or land.rain or land.snow != "none" or land.provides


def has_grazing(public: DndPublic) -> bool:
    return public.rules.biomes[public.land.biome].grazing and not in_deep_snow(public)


def in_deep_snow(public: DndPublic) -> bool:
    return public.land.snow in ("knee", "deep")


def top_pace(public: DndPublic) -> Limit:
    land, rules, terrain = public.land, public.rules, row(public)
    skis = public.options.skis
    pace = land.top_pace or (terrain.skis if skis else None) or terrain.top_pace
    wading = in_deep_snow(public) and not skis
    steps = rules.road_pace_steps * (land.road == "good") - rules.snow_pace_steps * wading
    index = min(len(PACES) - 1, max(0, PACES.index(pace) + steps))
    return Limit(PACES[index], "the snow" if wading else "the land")


def from_map(ground: Ground) -> Changes:
    terms: Changes = {
        "biome": ground.biome,
        "road": "good" if ground.road else "none",
        "landmark": ground.following is not None,
    }
    return terms | ({"water": "plentiful"} if ground.river else {})
