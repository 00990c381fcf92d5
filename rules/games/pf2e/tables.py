"""The game's tables, checked as they load."""

import tomllib
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel

from rules.core.success import Outcome

Rank = Literal["untrained", "trained", "expert", "master", "legendary"]
Terrain = Literal["normal", "difficult", "greater difficult"]


class RankRow(BaseModel):
    aid: int
    forager: int


class RationTier(BaseModel):
    name: str
    divisor: int
    save: int | None = None

    def rations_for(self, headcount: int) -> int:
        return -(-headcount // self.divisor)


class Tables(BaseModel):
    sense_direction: dict[Outcome, int]
    set_camp: dict[Outcome, int]
    subsist: dict[Outcome, int]
    terrain: dict[Terrain, int]
    ranks: dict[Rank, RankRow]
    rations: list[RationTier]


TABLES = Tables.model_validate(
    tomllib.loads(files("rules.games.pf2e").joinpath("tables.toml").read_text("utf-8"))
)
