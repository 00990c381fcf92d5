"""A Level Up party, and the phrases that set it."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from rules import limits
from rules.core import state as core
from rules.core.options import Options
from rules.core.rulebook import worded
from rules.core.state import Count, Fudges, Party, Public, Ratings, Secret, Today
from rules.core.success import Outcome
from rules.core.turn import Turn
from rules.games.a5e.band import Band
from rules.games.a5e.rulebook import BOOK, Pace, Quality, Rulebook, Winter
from rules.limits import FORAGE_BONUS
from rules.overland.boats import Boat
from rules.overland.d20 import Edge, Face
from rules.phrases.terms import Change, Term, adjustable
from rules.text import counted, figure, listing, sentence

_CAPACITIES = (None, *range(-limits.MEMBERS, limits.MEMBERS + 1))


@dataclass(slots=True, kw_only=True)
class PartyOrders(core.PartyOrders):
    plan: Annotated[
        Literal["stay", "migrate"],
        Term(
            "Whether the party stays or migrates, in months played on standing orders.",
            bare=True,
            group="Travel",
            rank=1,
        ),
    ] = "stay"
    pace: Annotated[
        Pace,
        Term(
            worded(
                BOOK,
                lambda book: (
                    f"{listing(map(str, book.hexes_a_month.values()), 'or')} hexes a month."
                ),
            ),
            group="Travel",
            rank=1,
        ),
    ] = "normal"
    hunt: Annotated[
        bool,
        Term(
            "With “no hunt”, every month counts as No Hunt.",
            aliases=("hunting",),
            group="Food",
            rank=2,
        ),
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
        Quality,
        Term("How well the hex feeds people.", aliases=("terrain", "land"), group="Ground", rank=1),
    ] = "good"
    tier: Annotated[
        int,
        Field(ge=0, le=10),
        Term(
            worded(
                BOOK,
                lambda book: (
                    f"Each tier costs a group {book.qualities['standard'].hardship} supply, "
                    f"or {book.qualities['good'].hardship} on Good and Best land."
                ),
            ),
            examples=("0", "1", "2", "3", "4"),
            group="Ground",
            rank=1,
        ),
    ] = 0
    winter: Annotated[
        Winter,
        Term(
            "Raises the tier, by more if it is harsh. Snares catch less too.",
            words={"winter": "light", "spring": "none", "summer": "none", "autumn": "none"},
            group="Weather",
            rank=1,
            lasting=True,
        ),
    ] = "none"
    capacity: Annotated[
        Annotated[int, Field(ge=-limits.MEMBERS, le=limits.MEMBERS)] | None,
        Term(
            worded(
                BOOK,
                lambda book: (
                    "The most groups that the hex supports. "
                    f"Each group over is {figure(book.over_capacity_penalty)} to the feast."
                ),
            ),
            presets={capacity: {"depleted": 0} for capacity in _CAPACITIES},
            takes=f"a whole number from -{limits.MEMBERS} to {limits.MEMBERS}, or off",
            examples=("1", "2", "off"),
            group="Capacity",
            rank=2,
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

    @property
    def is_water(self) -> bool:
        return self.open_water

    def __str__(self) -> str:
        parts = [sentence(self.called)] if self.called else []
        parts.append(f"{self.quality.title()} land")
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


@dataclass(slots=True)
class Sojourn:
    land: Land
    hours: Annotated[float, Field(ge=-1, le=1_000)]


@dataclass(slots=True, kw_only=True)
class Month(Today):
    # None unless the party has migrated.
    pace: Pace | None = None
    # The lands that the migration has left behind, and the one that it last came to.
    sojourns: Annotated[list[Sojourn], Field(max_length=limits.HEXES_A_TURN)] = field(
        default_factory=list
    )
    latest_land: Land | None = None
    # Both dice are kept, since the land that prices the month decides which of them counts.
    feast_dice: tuple[Face, Face] | None = None
    feast_bonus: Annotated[int, Field(ge=-FORAGE_BONUS, le=FORAGE_BONUS)] = 0
    feast_edge: Edge | None = None
    thrown_elsewhere: bool = False
    announced: Outcome | None = None
    deficit: Count = 0
    # The settled month: the supply before and after it, and the lines between.
    opening: Count | None = None
    kept: Count = 0
    account: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class PartyChanges:
    supply: Annotated[
        Change | None,
        adjustable("Supply in store.", aliases=("supplies",), group="Supplies", rank=1),
    ] = None
    extra_storage: Annotated[
        Change | None,
        adjustable(
            worded(
                BOOK,
                lambda book: (
                    f"What animals and wagons hold, beyond {book.storage_a_group} a group."
                ),
            ),
            aliases=("storage",),
            group="Supplies",
            rank=2,
        ),
    ] = None


@dataclass(slots=True, kw_only=True)
class BandChanges:
    fatigue: Annotated[
        Change | None,
        adjustable(
            worded(BOOK, lambda book: f"Levels of fatigue. {book.doomed_fatigue} is Doomed."),
            group="Fatigue",
            rank=1,
        ),
    ] = None


@dataclass(slots=True, kw_only=True)
class A5ePublic(Public[Band]):
    TEXT = BOOK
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
        return self.house.amend(BOOK)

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
