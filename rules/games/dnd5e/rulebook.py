"""The numbers and tables of D&D 5e."""

from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.rulebook import PERCENT, Called, Rules, read_toml
from rules.overland.d20 import Edge
from rules.overland.rulebook import OverlandBook
from rules.overland.sky import Fahrenheit
from rules.terrain import BIOMES, Biome

Pace = Literal["slow", "normal", "fast"]
PACES: tuple[Pace, ...] = get_args(Pace)
Size = Literal["small", "medium", "large"]
Water = Literal["plentiful", "scarce"]
Terrain = Literal[
    "arctic",
    "coastal",
    "desert",
    "forest",
    "grassland",
    "hill",
    "mountain",
    "swamp",
    "underdark",
    "urban",
    "waterborne",
]

# These bound what is stored, so they are no house rules.
LONGEST_DAY = 16
MOST_LEVELS = 10

Dc = Annotated[int, Field(ge=1, le=40)]
Slight = Annotated[int, Field(ge=0, le=10)]
Amount = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=100)]
Mph = Annotated[float, Field(ge=0.5, le=25)]
Sides = Annotated[int, Field(ge=1, le=20)]


class PaceRow(Rules):
    miles: Annotated[float, Field(ge=1, le=200)]
    beyond: Annotated[Mph, Called("mph in extra hours")]
    alertness: Edge | None = None
    stealth: Edge | None = None


class TerrainRow(Rules):
    top_pace: Pace
    skis: Pace | None = None
    foraging: Annotated[Dc, Called("foraging DC")]
    navigation: Annotated[Dc, Called("navigation DC")]
    search: Annotated[Dc, Called("search DC")]
    dice: Annotated[Sides, Called("encounter distance dice")]
    sides: Annotated[Sides, Called("encounter distance sides")]


class BiomeRow(Rules):
    terrain: Terrain
    water: Water
    grazing: bool = False


class Needs(Rules):
    food: Positive
    water: Positive


class Rulebook(OverlandBook):
    travel_hours: Annotated[int, Field(ge=1, le=LONGEST_DAY)] = 8
    extended_travel_dc: Dc = 10
    extended_travel_dc_rise: Slight = 1
    road_pace_steps: Annotated[int, Field(ge=0, le=2)] = 1
    snow_pace_steps: Annotated[int, Field(ge=0, le=2)] = 1
    altitude_hours: Annotated[int, Field(ge=1, le=4)] = 2
    boat_mph: Mph = 2
    lost_hours_die: Annotated[int, Field(ge=1, le=12)] = 6
    lost_degrees: Annotated[int, Field(ge=1, le=180)] = 60

    exhaustion_penalty: Slight = 2
    exhaustion_feet: Slight = 5
    fatal_level: Annotated[int, Field(ge=2, le=MOST_LEVELS)] = 6
    long_rest_levels: Annotated[int, Field(ge=1, le=MOST_LEVELS)] = 1
    rest_day_levels: Annotated[int, Field(ge=1, le=MOST_LEVELS)] = 1

    least_share: Annotated[float, Field(ge=0.1, le=1), PERCENT] = 0.5
    malnutrition_dc: Dc = 10
    starving_days: Positive = 5
    starting_days_of_food: Amount = 10
    days_of_food_carried: Positive = 20
    days_of_water_carried: Positive = 4
    days_of_water_afloat: Positive = 30
    low_food_days: Amount = 5
    low_water_days: Amount = 4
    forage_die: Sides = 6

    extreme_cold: Fahrenheit = 0
    cold_dc: Dc = 10
    extreme_heat: Fahrenheit = 100
    heat_dc: Dc = 5
    heat_dc_rise: Slight = 1

    encounter_feet: Positive = 10
    passive_base: Sides = 10
    passive_edge: Slight = 5
    usual_foe_score: Dc = 11

    # The lengths leave no row out.
    paces: Mapping[Pace, PaceRow] = Field(min_length=len(PACES))
    terrains: Annotated[Mapping[Terrain, TerrainRow], Called("{}")] = Field(
        min_length=len(get_args(Terrain))
    )
    biomes: Mapping[Biome, BiomeRow] = Field(min_length=len(BIOMES))
    sizes: Mapping[Size, Needs] = Field(min_length=len(get_args(Size)))


BOOK = Rulebook(**read_toml("rules.games.dnd5e", "tables.toml"))
