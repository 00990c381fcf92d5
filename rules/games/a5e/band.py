"""One member of the party: some groups of fifty, their sheet and their fatigue."""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, Self

from pydantic import Field

from rules import limits
from rules.core import state as core
from rules.core.rulebook import worded
from rules.core.state import Member, Orders
from rules.games.a5e.rulebook import BOOK, Level
from rules.phrases.terms import Term

_CASTER = re.compile(
    r"[ (]*(?:level ?)?(\d{1,2})?(?:(?:st|nd|rd|th)[ -]level)?[ ()]*(committed)?[ )]*",
    re.IGNORECASE,
)


@dataclass(slots=True, frozen=True)
class Druid:
    level: Level
    # Spends most of their spells on keeping the people fed.
    committed: bool = False

    def __str__(self) -> str:
        return f"{self.level} committed" if self.committed else str(self.level)


def _read_druid(text: str) -> dict[str, int]:
    match = _CASTER.fullmatch(text)
    if not match:
        raise ValueError(text)
    return {"level": int(match[1] or 1), "committed": bool(match[2])}


def _read_ranger(text: str) -> int:
    ranger = _read_druid(text)
    if ranger["committed"]:
        raise ValueError(text)
    return ranger["level"]


@dataclass(slots=True, kw_only=True)
class Sheet(core.Sheet):
    proficient: Annotated[
        bool,
        Term(
            worded(
                BOOK,
                lambda book: (
                    f"Proficient in Survival: +{book.proficiency_supply} supply a group "
                    "when hunting."
                ),
            ),
            aliases=("survival", "proficient in survival", "proficiency"),
            group="Skills",
            rank=1,
        ),
    ] = False
    knowledge: Annotated[
        bool,
        Term(
            worded(
                BOOK,
                lambda book: (
                    f"Knows this hex in detail: +{book.knowledge_supply} supply a group, until it "
                    "migrates."
                ),
            ),
            aliases=(
                "knows the land",
                "knowledge of the land",
                "knowledge of the terrain",
                "detailed knowledge",
            ),
            group="Skills",
            rank=1,
        ),
    ] = False
    snares: Annotated[
        int,
        Field(ge=0, le=1_000),
        Term(
            worded(
                BOOK,
                lambda book: (
                    f"Each snare gives {book.snare_supply} supply, or {book.winter_snare_supply} "
                    "in winter, or none on the move."
                ),
            ),
            aliases=("snare",),
            examples=("3", "0"),
            group="Skills",
            rank=1,
        ),
    ] = 0
    rangers: Annotated[
        list[Level],
        Term(
            worded(
                BOOK,
                lambda book: (
                    f"Give each ranger's level. Each brings {book.ranger_supply} supply, "
                    f"or {book.veteran_ranger_supply} from level {book.veteran_level}."
                ),
            ),
            "ranger",
            read=_read_ranger,
            takes="a level from 1 to 20, or none",
            examples=("1", "5", "none"),
            group="Rangers and druids",
            rank=2,
        ),
    ] = field(default_factory=list)
    druids: Annotated[
        list[Druid],
        Term(
            "Give each druid's level. They count as rangers, times their level if committed.",
            "druid",
            read=_read_druid,
            takes="a level from 1 to 20 and perhaps “committed”, or none",
            examples=("2", "2 committed", "none"),
            group="Rangers and druids",
            rank=2,
        ),
    ] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Condition(core.Condition):
    fatigue: Annotated[int, Field(ge=0, le=7)] = 0
    # The group has left the hex that its sheet says it knows.
    moved_on: bool = False


@dataclass(slots=True, kw_only=True)
class Band(Member):
    """One or more groups of fifty under one name, with one sheet between them."""

    groups: Annotated[int, Field(ge=1, le=limits.MEMBERS)] = 1
    sheet: Sheet = field(default_factory=Sheet)
    orders: Orders = field(default_factory=Orders)
    condition: Condition = field(default_factory=Condition)

    @property
    def shares(self) -> int:
        return self.groups

    @property
    def knows_the_land(self) -> bool:
        return self.sheet.knowledge and not self.condition.moved_on

    def times(self, count: int) -> list[Self]:
        return [replace(self, groups=count)]
