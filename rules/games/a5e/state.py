"""A Level Up party, and the phrases that set it."""

import re
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from rules import limits
from rules.core import state as core
from rules.core.options import Options
from rules.core.state import Fudges, Member, Orders, Party, Public, Ratings, Secret, Today
from rules.core.success import Outcome
from rules.core.turn import Turn
from rules.games.a5e.rulebook import BOOK, Level, Pace, Quality, Rulebook, Winter
from rules.overland.boats import Boat
from rules.phrases.terms import Change, Term, adjustable
from rules.text import counted, figure

Face = Annotated[int, Field(ge=1, le=20)]
Count = Annotated[int, Field(ge=0, le=10**15)]

_CASTER = re.compile(
    r"[ (]*(?:level ?)?(\d{1,2})?(?:(?:st|nd|rd|th)[ -]level)?[ ()]*(committed)?[ )]*",
    re.IGNORECASE,
)
_CAPACITIES = (None, *range(-limits.MEMBERS, limits.MEMBERS + 1))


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
            "Proficient in Survival: +150 a group when hunting.",
            aliases=("survival", "proficient in survival", "proficiency"),
        ),
    ] = False
    knowledge: Annotated[
        bool,
        Term(
            "Knows this land in detail: +150 a group when hunting.",
            aliases=(
                "knows the land",
                "knowledge of the land",
                "knowledge of the terrain",
                "detailed knowledge",
            ),
        ),
    ] = False
    snares: Annotated[
        int,
        Field(ge=0, le=1_000),
        Term(
            "Snares in all: +50 each, 25 in winter, nothing on the move.",
            aliases=("snare",),
            examples=("3", "0"),
        ),
    ] = 0
    rangers: Annotated[
        list[Level],
        Term(
            "A ranger and their level, once for each: +50, or +100 from level 5.",
            "ranger",
            read=_read_ranger,
            takes="a level from 1 to 20, or none",
            examples=("1", "5", "none"),
        ),
    ] = field(default_factory=list)
    druids: Annotated[
        list[Druid],
        Term(
            "A druid and their level, once for each: as a ranger, times their level if committed.",
            "druid",
            read=_read_druid,
            takes="a level from 1 to 20 and perhaps “committed”, or none",
            examples=("2", "2 committed", "none"),
        ),
    ] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Condition(core.Condition):
    fatigue: Annotated[int, Field(ge=0, le=7)] = 0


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

    def times(self, count: int) -> list[Self]:
        return [replace(self, groups=count)]


@dataclass(slots=True, kw_only=True)
class PartyOrders(core.PartyOrders):
    plan: Annotated[
        Literal["stay", "migrate"],
        Term("What a month played on standing orders does.", bare=True),
    ] = "stay"
    pace: Annotated[Pace, Term("5, 20, 30 or 40 hexes in a month of migration.")] = "normal"
    hunt: Annotated[
        bool, Term("With “no hunt”, every month counts as No Hunt.", aliases=("hunting",))
    ] = True


@dataclass(slots=True, kw_only=True)
class A5eOptions(Options):
    boat: Boat = False

    @property
    def afloat(self) -> bool:
        return self.boat


@dataclass(slots=True, kw_only=True, frozen=True)
class Land(core.Land):
    quality: Annotated[
        Quality, Term("How well the hex feeds people.", aliases=("terrain", "land"))
    ] = "good"
    tier: Annotated[
        int,
        Field(ge=0, le=10),
        Term(
            "Each tier costs a group 150, or 75 on Good and Best land.",
            examples=("0", "1", "2", "3", "4"),
        ),
    ] = 0
    winter: Annotated[
        Winter,
        Term(
            "Adds one tier, or two if harsh, and halves snares.",
            words={"winter": "light", "spring": "none", "summer": "none", "autumn": "none"},
            group="Weather",
            rank=1,
            lasting=True,
        ),
    ] = "none"
    capacity: Annotated[
        Annotated[int, Field(ge=-limits.MEMBERS, le=limits.MEMBERS)] | None,
        Term(
            "The most groups that the hex supports. Each group over is −2 to the feast.",
            presets={capacity: {"depleted": 0} for capacity in _CAPACITIES},
            takes=f"a whole number from -{limits.MEMBERS} to {limits.MEMBERS}, or off",
            examples=("1", "2", "off"),
        ),
    ] = None
    depleted: Annotated[
        int,
        Field(ge=0, le=1_000),
        Term(
            "How far capacity has fallen below its maximum.",
            examples=("0", "1"),
            group="Capacity",
            rank=3,
            applies=lambda public: public.land.capacity is not None,
        ),
    ] = 0
    open_water: Annotated[
        bool,
        Term(
            "A lake or the sea, which takes boats to cross.",
            aliases=("lake", "sea", "ocean"),
            group="Ground",
            rank=4,
        ),
    ] = False
    # The groups of other parties in this hex of a shared map.
    crowd: Annotated[int, Field(ge=0, le=10**6)] = 0

    @property
    def capacity_now(self) -> int | None:
        return None if self.capacity is None else self.capacity - self.depleted

    def __str__(self) -> str:
        parts = [f"{self.quality.title()} land"]
        if self.tier:
            parts.append(f"tier {self.tier}")
        if self.winter != "none":
            parts.append(f"{self.winter} winter")
        if self.capacity is not None:
            of = f" of {figure(self.capacity)}" if self.depleted else ""
            parts.append(f"capacity {figure(self.capacity - self.depleted)}{of}")
        if self.crowd:
            parts.append(f"shared with {counted(self.crowd, 'other group')}")
        flags = {
            "open water": self.open_water,
            "town": self.town,
            "food provided": self.food_provided,
        }
        return ", ".join([*parts, *(flag for flag, holds in flags.items() if holds)])


@dataclass(slots=True, kw_only=True)
class Stores(core.Stores):
    supply: Count = 0
    extra_storage: Count = 0

    def add_food(self, amount: int) -> None:
        self.supply += amount


@dataclass(slots=True, kw_only=True)
class Month(Today):
    # None unless the party has migrated.
    pace: Pace | None = None
    # Both dice are kept, since the land where the month ends decides which of them counts.
    feast_dice: tuple[Face, Face] | None = None
    announced: Outcome | None = None
    deficit: Count = 0
    # The settled month, as the card shows it.
    account: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class PartyChanges:
    supply: Annotated[Change | None, adjustable("Supply in store.", aliases=("supplies",))] = None
    extra_storage: Annotated[
        Change | None,
        adjustable("What animals and wagons hold, beyond 500 a group.", aliases=("storage",)),
    ] = None


@dataclass(slots=True, kw_only=True)
class BandChanges:
    fatigue: Annotated[Change | None, adjustable("Levels of fatigue. 7 is Doomed.")] = None


@dataclass(slots=True, kw_only=True)
class A5ePublic(Public[Band]):
    DAYS_A_TURN: ClassVar[int] = 30

    members: list[Band] = field(default_factory=list)
    joining: list[Band] = field(default_factory=list)
    options: A5eOptions = field(default_factory=A5eOptions)
    orders: PartyOrders = field(default_factory=PartyOrders)
    land: Land = field(default_factory=Land)
    stores: Stores = field(default_factory=Stores)
    today: Month = field(default_factory=Month)

    @property
    def rules(self) -> Rulebook:
        return BOOK

    @property
    def groups(self) -> int:
        return sum(band.groups for band in self.members)


@dataclass(slots=True, kw_only=True)
class A5eSecret(Secret):
    ratings: Ratings = field(default_factory=Ratings)
    fudges: Fudges = field(default_factory=Fudges)


@dataclass(slots=True, kw_only=True)
class A5eParty(Party):
    public: A5ePublic
    secret: A5eSecret


A5eTurn = Turn[A5ePublic, A5eSecret]
