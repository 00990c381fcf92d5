"""A table of prompts for the GM."""

from bisect import bisect_left
from collections.abc import Mapping
from functools import cached_property
from itertools import accumulate
from types import MappingProxyType
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from rules import limits
from rules.core.dice import Dice

Kind = Literal["enemies", "monsters", "creatures", "terrain"]
Skill = Annotated[int, Field(ge=1, le=40)]

PROMPT_LENGTH = 1_000
_BLANKS = (
    *("", "nothing", "nothing happens", "nothing of note", "none"),
    *("no encounter", "no event", "no discovery", "quiet", "all quiet", "uneventful"),
)


class Prompt(BaseModel):
    """One row: an idea for the GM, and what is known about the foes in it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    text: Annotated[str, Field(min_length=1, max_length=PROMPT_LENGTH)]
    weight: Annotated[int, Field(ge=1, le=10**12)] = 1
    kind: Kind | None = None
    # It threatens the party or forces a decision, and so has first claim on the day's scene.
    hostile: bool = False
    # For a discovery that is a lasting place: its label on a map.
    name: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    perception: Skill | None = None
    stealth: Skill | None = None

    @property
    def is_blank(self) -> bool:
        """Tell whether this is a table's way of saying that nothing happens."""
        return self.text.casefold().strip(" .!-–—") in _BLANKS


class Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    rows: Annotated[list[Prompt], Field(min_length=1, max_length=limits.TABLE_ROWS)]
    # What links and hexes call it.
    name: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""

    @cached_property
    def _ceilings(self) -> list[int]:
        return list(accumulate(row.weight for row in self.rows))

    @cached_property
    def marks_hostile(self) -> bool:
        return any(row.hostile for row in self.rows)

    @property
    def total(self) -> int:
        return self._ceilings[-1]

    def draw(self, dice: Dice, purpose: str) -> Prompt:
        (face,) = dice.roll(1, self.total, purpose)
        return self.rows[bisect_left(self._ceilings, face)]


# A party's own tables, by where they apply. See `rules.overland.encounters`.
Tables = Mapping[str, Table]
NO_TABLES: Tables = MappingProxyType({})
