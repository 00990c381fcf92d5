"""Level Up's numbers and tables. Supply is for one group in one month."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from rules.core.rulebook import Called, Rules, read_toml
from rules.core.success import Outcome
from rules.terrain import BIOMES, Biome

Quality = Literal["best", "good", "standard", "no hunt"]
Winter = Literal["none", "light", "harsh"]
Pace = Literal["crawl", "slow", "normal", "fast"]

Dc = Annotated[int, Field(ge=1, le=60)]
Level = Annotated[int, Field(ge=1, le=20)]
Supply = Annotated[int, Field(ge=0, le=100_000)]
Gain = Annotated[int, Field(ge=-100_000, le=100_000)]
Positive = Annotated[int, Field(ge=1, le=500)]
Penalty = Annotated[int, Field(ge=-20, le=0)]
Fatigue = Annotated[int, Field(ge=1, le=7)]
Tier = Annotated[int, Field(ge=0, le=10)]


class QualityRow(Rules):
    supply: Gain
    hardship: Supply
    feast: Literal["advantage", "plain", "disadvantage", "none"]


class FeastRow(Rules):
    supply: Gain
    capacity: Annotated[int, Field(ge=-10, le=10)]


class Rulebook(Rules):
    FIXED = ("winter_tiers.none",)

    # A week's food for fifty.
    starting_supply: Supply = 350
    storage_a_group: Supply = 500
    proficiency_supply: Supply = 150
    knowledge_supply: Supply = 150
    snare_supply: Supply = 50
    winter_snare_supply: Supply = 25
    ranger_supply: Supply = 50
    veteran_ranger_supply: Supply = 100
    veteran_level: Level = 5

    feast_dc: Dc = 10
    over_capacity_penalty: Penalty = -2
    groups_over_until_no_hunt: Positive = 5

    deficit_a_fatigue: Positive = 50
    fatigue_recovery: Fatigue = 1
    doomed_fatigue: Fatigue = 7

    # The lengths leave no row out.
    qualities: Annotated[Mapping[Quality, QualityRow], Called("{} land")] = Field(min_length=4)
    biomes: Mapping[Biome, Quality] = Field(min_length=len(BIOMES))
    by_a_river: Mapping[Quality, Quality] = Field(min_length=4)
    winter_tiers: Annotated[Mapping[Winter, Tier], Called("{} winter tiers")] = Field(min_length=3)
    hexes_a_month: Annotated[Mapping[Pace, Positive], Called("{} pace")] = Field(min_length=4)
    feasts: Mapping[Outcome, FeastRow] = Field(min_length=4)


BOOK = Rulebook(**read_toml("rules.games.a5e", "tables.toml"))
