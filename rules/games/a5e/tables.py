"""The game's tables, checked as they load."""

import tomllib
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel

from rules.core.success import Outcome

Quality = Literal["best", "good", "standard", "no hunt"]
Winter = Literal["none", "light", "harsh"]
Pace = Literal["crawl", "slow", "normal", "fast"]


class QualityRow(BaseModel):
    supply: int
    hardship: int
    feast: Literal["advantage", "plain", "disadvantage", "none"]


class FeastRow(BaseModel):
    supply: int
    capacity: int


class Tables(BaseModel):
    qualities: dict[Quality, QualityRow]
    winter_tiers: dict[Winter, int]
    hexes_a_month: dict[Pace, int]
    feasts: dict[Outcome, FeastRow]


TABLES = Tables.model_validate(
    tomllib.loads(files("rules.games.a5e").joinpath("tables.toml").read_text("utf-8"))
)
