"""A party's house rules, as it stores them: only what differs from the text."""

import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import Field

from rules import limits
from rules.core.numbers import with_numbers
from rules.core.rulebook import R
from rules.core.watching import STAND_IN

Path = Annotated[str, Field(max_length=120)]
# A land phrase for each name. The secret part of the state keeps the terms that are ratings.
Terrains = Annotated[
    dict[
        Annotated[
            str, Field(pattern=r"^[^\W_]+( [^\W_]+)*$", max_length=limits.TERRAIN_NAME_LENGTH)
        ],
        Annotated[str, Field(max_length=limits.TERRAIN_LENGTH)],
    ],
    Field(max_length=limits.HOUSE_TERRAINS),
]


@dataclass(frozen=True, kw_only=True)
class House:
    numbers: Annotated[dict[Path, float], Field(max_length=limits.HOUSE_NUMBERS)] = field(
        default_factory=dict
    )
    terrains: Terrains = field(default_factory=dict)

    @cached_property
    def _key(self) -> str:
        return json.dumps(self.numbers)

    def amend(self, text: R) -> R:
        """Return the party's book. Parties with the same numbers share one."""
        book: R = STAND_IN.get() or (_amended(text, self._key) if self.numbers else text)
        return book


@lru_cache(maxsize=limits.BOOKS_KEPT)
def _amended(text: R, numbers: str) -> R:
    return with_numbers(text, json.loads(numbers))
