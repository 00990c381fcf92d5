"""Encounter and discovery tables: the built-in ones, and those that a GM brings."""

import tomllib
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, cached_property
from importlib.resources import files
from itertools import accumulate
from types import MappingProxyType
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from rules import limits
from rules.core.dice import Dice

Biome = Literal[
    "arctic",
    "beach",
    "desert",
    "forest",
    "jungle",
    "mountain",
    "ocean",
    "plains",
    "swamp",
    "underwater",
    "urban",
]
BIOMES: tuple[Biome, ...] = get_args(Biome)
Kind = Literal["enemies", "monsters", "creatures", "terrain"]
Purpose = Literal["encounters", "discoveries"]
Skill = Annotated[int, Field(ge=1, le=40)]

PROMPT_LENGTH = 1_000
_BLANKS = ("", "nothing", "nothing happens", "none", "no encounter", "no event", "no discovery")


class Prompt(BaseModel):
    """One row: an idea for the GM, and what is known about the foes in it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: Annotated[str, Field(min_length=1, max_length=PROMPT_LENGTH)]
    weight: Annotated[int, Field(ge=1, le=10**12)] = 1
    kind: Kind | None = None
    perception: Skill | None = None
    stealth: Skill | None = None

    @property
    def is_blank(self) -> bool:
        """Tell whether this is a table's way of saying that nothing happens."""
        return self.text.casefold().strip(" .!-–—") in _BLANKS


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    rows: Annotated[list[Prompt], Field(min_length=1, max_length=limits.TABLE_ROWS)]

    @cached_property
    def _ceilings(self) -> list[int]:
        return list(accumulate(row.weight for row in self.rows))

    @property
    def total(self) -> int:
        return self._ceilings[-1]

    def draw(self, dice: Dice, purpose: str) -> Prompt:
        (face,) = dice.roll(1, self.total, purpose)
        return self.rows[bisect_left(self._ceilings, face)]


# A party's own tables, by `table_key`.
Tables = Mapping[str, Table]
NO_TABLES: Tables = MappingProxyType({})


def table_key(purpose: Purpose, biome: Biome | None) -> str:
    return f"{purpose}/{biome or 'all'}"


def table_for(own: Tables, purpose: Purpose, biome: Biome) -> Table:
    """Pick the GM's table for this biome, else theirs for all, else the built-in one."""
    chosen = own and (own.get(table_key(purpose, biome)) or own.get(table_key(purpose, None)))
    return chosen or built_in(biome)[purpose]


@cache
def built_in(biome: Biome) -> dict[Purpose, Table]:
    source = files("rules.overland").joinpath("prompts", f"{biome}.toml").read_text("utf-8")
    tables = {purpose: {"rows": rows} for purpose, rows in tomllib.loads(source).items()}
    return TypeAdapter(dict[Purpose, Table]).validate_python(tables)
