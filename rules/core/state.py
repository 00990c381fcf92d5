"""A party's state: one document with a public part and a secret part.

Each game subclasses these, and narrows the fields that hold its own types.
"""

from abc import ABC, abstractmethod
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar

from pydantic import Field

from rules import limits
from rules.core.chart import Trail
from rules.core.house import House, Path, Terrains
from rules.core.house_land import CALLED, SPEED
from rules.core.ledgers import Course, Miles, Reckoning
from rules.core.options import SEASONS, YEAR, Options, Season
from rules.core.rulebook import Rules
from rules.maps.grid import read_hex
from rules.phrases.terms import Term
from rules.phrases.vocabulary import Changes

FORMAT = 2

Phase = Literal["dawn", "travelling", "evening", "night"]
SceneKind = Literal["encounter", "discovery", "arrival", "pause", "hardship", "place"]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
Count = Annotated[int, Field(ge=0, le=10**15)]
DiceKey = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]


@dataclass(slots=True, kw_only=True)
class Sheet:
    """What a member brings to a journey."""


@dataclass(slots=True, kw_only=True)
class Condition:
    """A member's wounds, and today's rolls."""


@dataclass(slots=True, kw_only=True, frozen=True)
class Land:
    """The land as anyone can see it, from `rules.journey.land`. `str` names it: "Forest, rain"."""

    town: Annotated[
        bool,
        Term(
            "Nobody draws on the stores or meets random encounters, and anyone can stock up.",
            aliases=("in town", "village"),
            group="Towns",
        ),
    ] = False
    food_provided: Annotated[bool, Term("Nobody draws on the stores.", group="Towns")] = False
    # These two end wherever another kind of land is named. Each game's `speed` must heed this.
    speed: Annotated[Annotated[float, Field(ge=0.05, le=3)] | None, SPEED] = None
    called: Annotated[
        Annotated[str, Field(min_length=1, max_length=limits.TERRAIN_NAME_LENGTH)] | None, CALLED
    ] = None

    @property
    def provides(self) -> bool:
        return self.town or self.food_provided

    @property
    def is_water(self) -> bool:
        return False

    @property
    def hides_the_view(self) -> bool:
        return False


@dataclass(slots=True, kw_only=True, frozen=True)
class Ratings:
    """What only the GM knows of the land."""


@dataclass(slots=True, kw_only=True)
class Stores(ABC):
    """Counts and nothing else, which a split divides and a merge adds up."""

    @abstractmethod
    def add_food(self, amount: int) -> None: ...


@dataclass(slots=True, kw_only=True)
class PartyOrders:
    @property
    def turns_back(self) -> bool:
        """Whether a party that finds itself lost retraces its own tracks."""
        return False

    @property
    def in_the_dark(self) -> bool:
        return False


@dataclass(slots=True, kw_only=True)
class Orders:
    """One member's standing orders."""

    away: Annotated[
        bool,
        Term(
            "Nobody waits for you or pings you.",
            words={"back": "off", "here": "off"},
            group="Away",
            rank=1,
        ),
    ] = False


@dataclass(slots=True, kw_only=True)
class Member:
    """Undo rewinds `condition`. It leaves `sheet` and `orders` as the player last set them."""

    id: int
    name: Name
    npc: bool = False
    sheet: Sheet = field(default_factory=Sheet)
    orders: Orders = field(default_factory=Orders)
    condition: Condition = field(default_factory=Condition)

    def times(self, count: int) -> list[Self]:
        """Make the members that stand for so many like this one, with ids from its own up."""
        alike = [deepcopy(self) for _ in range(count)]
        for number, member in enumerate(alike if count > 1 else (), 1):
            member.id, member.name = self.id + number - 1, f"{self.name} {number}"
        return alike

    @property
    def is_fresh(self) -> bool:
        """Whether this member has neither rolled today nor anything to recover from."""
        return self.condition == type(self.condition)()

    @property
    def shares(self) -> int:
        """How many shares of the stores go with this member in a split."""
        return 1


@dataclass(slots=True, kw_only=True)
class Today:
    """The day so far. Replaced at each dawn."""

    miles: Miles = 0.0
    hours_walked: float = 0.0
    hours_left: float = 0.0
    # Hours since setting out, those spent in scenes included.
    clock: float = 0.0
    arrived: bool = False
    # The party has stopped with hours to spare, which another /travel can spend.
    halted: bool = False
    # By its own reckoning: the hexes entered, and the miles that were left on setting out.
    crossed: Trail = field(default_factory=list)
    to_go: Miles | None = None
    # The house numbers and terrains that today's Why? lists.
    marked: Annotated[list[Path], Field(max_length=limits.HOUSE_NUMBERS)] = field(
        default_factory=list
    )

    def walk(self, hours: float, miles: float) -> None:
        self.hours_left -= hours
        self.hours_walked += hours
        self.clock += hours
        self.miles += miles


M = TypeVar("M", bound=Member)


@dataclass(slots=True, kw_only=True)
class Public(Generic[M]):
    """All that players may know. Whatever builds their messages is handed only this."""

    DAYS_A_TURN: ClassVar[int] = 1
    # The game's rulebook, without house rules.
    TEXT: ClassVar[Rules] = Rules()

    name: Name
    day: Annotated[int, Field(ge=1, le=10**9)] = 1
    phase: Phase = "dawn"
    paused: bool = False
    members: list[M] = field(default_factory=list)
    # Those who came after the day began. They become members at dawn.
    joining: list[M] = field(default_factory=list)
    reckoning: Reckoning = field(default_factory=Reckoning)
    # Events that wait for the next card.
    news: list[str] = field(default_factory=list)
    house: House = field(default_factory=House)
    # What takes its place at the next dawn.
    next_house: House | None = None
    options: Options
    orders: PartyOrders
    land: Land
    stores: Stores
    today: Today

    @property
    def rules(self) -> Rules:
        return self.house.amend(self.TEXT)

    @property
    def may_walk(self) -> bool:
        """Tell whether this turn's travel is still to come, or a halt has left some of it."""
        return self.phase == "dawn" or self.today.halted

    @property
    def everyone(self) -> list[M]:
        return self.members + self.joining

    @property
    def date(self) -> int:
        """The day of the year. With no date set, the party began on the first."""
        return self._date_on(self.day)

    @property
    def season(self) -> Season | None:
        return self.season_on(self.day)

    def season_on(self, day: int) -> Season | None:
        return (
            SEASONS[(self._date_on(day) - 1) * len(SEASONS) // YEAR] if self.options.date else None
        )

    def _date_on(self, day: int) -> int:
        date, since = (self.options.date, self.options.dated_on) if self.options.date else (1, 1)
        return (date - 1 + (day - since) * self.DAYS_A_TURN) % YEAR + 1


@dataclass(slots=True)
class Scene:
    number: int
    kind: SceneKind
    title: str
    lines: list[str]
    # The hours that it takes, unless the GM says otherwise or skips it.
    hours: float = 0.0
    # The part of the day that it fell in, if its game has such parts.
    block: str = ""


def _read_label(text: str) -> str:
    if at := read_hex(text):
        return at.label
    raise ValueError(text)


@dataclass(slots=True, kw_only=True)
class Fudges:
    """The GM's changes to today's secrets. Replaced at each dawn."""

    reroll: Annotated[bool, Term("Throw today's remaining secret dice again.", group="Journey")] = (
        False
    )
    site: Annotated[
        list[str],
        Field(max_length=limits.HEXES_A_TURN),
        Term(
            "The party finds the sites in this hex if it comes there today.",
            read=_read_label,
            takes="a hex such as 0703",
            examples=("0703",),
            applies=lambda public: public.reckoning.chart is not None,
            group="Journey",
        ),
    ] = field(default_factory=list)
    salt: int = 0


@dataclass(slots=True, kw_only=True)
class Secret:
    key: DiceKey
    # Keys that take over from it, in order, by their first day.
    later_keys: dict[int, DiceKey] = field(default_factory=dict)
    course: Course = field(default_factory=Course)
    # The steps still to run, so that a day resumes where a scene stopped it.
    agenda: list[str] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    scenes_raised: int = 0
    # Encounters, discoveries and places that have stopped today.
    stops_today: int = 0
    # The land terms that are set for the party, wherever it goes.
    land: Changes = field(default_factory=dict)
    # The secret terms of the party's own terrains: in force, and from the next dawn.
    house_ratings: Terrains = field(default_factory=dict)
    next_house_ratings: Terrains | None = None
    ratings: Ratings
    fudges: Fudges

    @property
    def land_layers(self) -> list[Changes]:
        legs = (layer for leg in self.course.legs for layer in (leg.terms, leg.changes))
        return [self.land, self.course.passing, *legs]

    def key_on(self, day: int) -> str:
        return [self.key, *(key for first, key in self.later_keys.items() if first <= day)][-1]


@dataclass(slots=True, kw_only=True)
class Party:
    format: int = FORMAT
    public: Public[Any]
    secret: Secret

    def __post_init__(self) -> None:
        known = {term.name for term in (*fields(self.public.land), *fields(self.secret.ratings))}
        if bool(self.public.reckoning.chart) != bool(self.secret.course.bearings):
            raise ValueError("only one ledger is on a map")
        for house in filter(None, (self.public.house, self.public.next_house)):
            house.amend(self.public.TEXT)
        for layer in self.secret.land_layers:
            if unknown := layer.keys() - known:
                raise ValueError(f"unknown land term {min(unknown)}")
