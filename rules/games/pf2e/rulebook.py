"""Pathfinder's numbers and tables."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Annotated, Literal

from pydantic import Field

from rules.core.rulebook import Called, Rules, read_toml
from rules.core.success import Outcome
from rules.overland.rulebook import OverlandBook
from rules.terrain import BIOMES, Biome

Rank = Literal["untrained", "trained", "expert", "master", "legendary"]
Share = Literal["full", "half", "partial"]
Terrain = Literal["normal", "difficult", "greater difficult"]

Dc = Annotated[int, Field(ge=1, le=60)]
Amount = Annotated[int, Field(ge=0, le=100)]
Positive = Annotated[int, Field(ge=1, le=50)]
Penalty = Annotated[int, Field(ge=-20, le=0)]
Degrees = Annotated[int, Field(ge=-150, le=200)]
Sources = Annotated[int, Field(ge=2, le=5)]
# In speed categories.
Bearing = Annotated[int, Field(ge=-2, le=1)]
CampCost = Annotated[int, Field(ge=0, le=2)]


class RankRow(Rules):
    aid: Amount
    forager: Amount


class RationTier(Rules):
    name: Share
    divisor: Positive
    save: Penalty | None = None

    def rations_for(self, headcount: int) -> int:
        return -(-headcount // self.divisor)


class Rulebook(OverlandBook):
    feet_a_category: Positive = 5
    miles_a_category: Positive = 4
    # The Speed of a boat, in feet.
    boat_speed: Annotated[int, Field(ge=5, le=200)] = 30
    aid_dc: Dc = 15
    aid_bonus: Amount = 1
    botched_aid_penalty: Penalty = -1
    fatigued_navigation_dc: Dc = 11
    hopelessly_lost_dc: Dc = 11
    hungry_npc_categories: Penalty = -1
    starving_npc_categories: Penalty = -2
    days_until_starving: Positive = 4

    easy_camp_dc: Dc = 10
    hard_camp_dc: Dc = 15
    frost_temperature: Degrees = 32
    great_heat_temperature: Degrees = 95
    overwork_dc: Dc = 15
    lean_days: Amount = 7
    lean_penalty: Penalty = -2
    forager_critical_multiplier: Positive = 2

    starting_rations: Amount = 7
    rations_a_pack: Positive = 7
    hunger_dc: Dc = 10
    hunger_dc_rise: Amount = 1
    fatigued_penalty: Penalty = -1
    encumbered_feet: Amount = 10
    sources_until_encumbered: Sources = 2
    sources_until_unable: Sources = 3

    # The lengths leave no row out.
    sense_direction: Annotated[Mapping[Outcome, Bearing], Called("Sense Direction")] = Field(
        min_length=4
    )
    set_camp: Annotated[Mapping[Outcome, CampCost], Called("Set Camp")] = Field(min_length=4)
    subsist: Annotated[Mapping[Outcome, Amount], Called("Subsist")] = Field(min_length=4)
    terrain: Annotated[Mapping[Terrain, Positive], Called("{} terrain divisor")] = Field(
        min_length=3
    )
    biomes: Mapping[Biome, Terrain] = Field(min_length=len(BIOMES))
    ranks: Annotated[Mapping[Rank, RankRow], Called("{}")] = Field(min_length=5)
    rations: Annotated[tuple[RationTier, ...], Called("{} rations")] = Field(min_length=3)

    def conflicts(self) -> Iterator[str]:
        if self.sources_until_encumbered > (most := self.sources_until_unable):
            yield f"“sources until encumbered” can be at most “sources until unable”, {most}."
        if any(a.divisor > b.divisor for a, b in pairwise(self.rations)):
            yield "A shorter ration's divisor must be at least that of the fuller one."


BOOK = Rulebook(**read_toml("rules.games.pf2e", "tables.toml"))
