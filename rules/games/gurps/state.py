"""A GURPS party as it is stored."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.core import state as core
from rules.core.turn import Turn as CoreTurn
from rules.games.gurps.land import Land, Ratings
from rules.games.gurps.orders import Benefit, HikerOrders, PartyOrders
from rules.games.gurps.rulebook import BOOK, Method, Pace, Rulebook
from rules.games.gurps.settings import Fudges, Options
from rules.games.gurps.sheet import LOADS, Load, Sheet
from rules.overland.state import OverlandPublic, OverlandSecret
from rules.terrain import Biome

MOST = 10**9

Count = Annotated[int, Field(ge=0, le=MOST * 1_000)]
Small = Annotated[int, Field(ge=-MOST, le=MOST)]
Amount = Annotated[float, Field(ge=0, le=MOST)]
Throw = Annotated[tuple[Annotated[int, Field(ge=1, le=6)], ...], Field(max_length=3)]


@dataclass(slots=True, kw_only=True)
class Attempt:
    """A foraging roll. The pace and the navigator's penalty are added when it is scored."""

    method: Method
    skill: Small
    working: str
    faces: Throw
    # What the march was expected to add, when the dice were thrown.
    expected: Small = 0
    stopped: bool = False
    melee: bool = False
    auto: bool = False
    # Only the total is known: the dice were thrown elsewhere.
    elsewhere: bool = False
    tracking: Small = 0
    tracking_working: str = ""
    tracking_faces: Throw = ()


@dataclass(slots=True, kw_only=True)
class Fortune:
    """The day's throw, as read against one survival table."""

    table: Biome
    margin: Small
    botched: bool
    # For Why?. With no skill, the roll has been explained already.
    faces: Throw = ()
    skill: Small | None = None


@dataclass(slots=True, kw_only=True)
class Day:
    """One member's day so far."""

    navigating: bool = False
    scouting: bool = False
    # What the Hiking roll did: load levels added, and whether it gave 20% more miles.
    load_shift: Small = 0
    brisk: bool = False
    # Expanded hiking: the share of each normal hour spent resting, and the FP spent in all.
    resting: Annotated[float, Field(ge=0, le=1)] = 0.0
    effort: Amount = 0.0
    attempts: list[Attempt] = field(default_factory=list)
    hours_foraged: Amount = 0.0
    evening_hours: Amount = 0.0
    # Their own roll, where each rolls for themselves.
    fortune: Fortune | None = None
    # What the survival table gave or did.
    fed: bool = False
    watered: bool = False
    sheltered: bool = False
    parched: bool = False
    bitten: bool = False
    meals_missed: Count = 0
    # They missed only what the order for short rations held back.
    rationed: bool = False
    quarts_missed: Count = 0
    sleep_lost: Count = 0


@dataclass(slots=True, kw_only=True)
class Condition(core.Condition):
    exhaustion: Count = 0
    # The part of the Exhaustion that only rest days restore.
    long_term: Count = 0
    fatigue: Count = 0
    injury: Count = 0
    # Dusks until a hiking injury has passed.
    lame: Count = 0
    days_unfed: Count = 0
    tackle_damage: Count = 0
    # The load levels that their share of the stores, or a rider, adds.
    packed: Annotated[int, Field(ge=0, le=4)] = 0
    # The job and the choice of skill for it that the GM last heard of.
    skill_told: Annotated[str, Field(max_length=60)] = ""
    day: Day = field(default_factory=Day)


@dataclass(slots=True, kw_only=True)
class Hiker(core.Member):
    sheet: Sheet = field(default_factory=Sheet)
    orders: HikerOrders = field(default_factory=HikerOrders)
    condition: Condition = field(default_factory=Condition)

    @property
    def load(self) -> Load:
        return LOADS[min(LOADS.index(self.sheet.load) + self.condition.packed, len(LOADS) - 1)]


@dataclass(slots=True, kw_only=True)
class Stores(core.Stores):
    meals: Count = 0
    # Quarts carried, and the quarts that the party's containers hold.
    water: Count = 0
    waterskins: Count = 0
    ammunition: Count = 0
    traps: Count = 0

    def add_food(self, amount: int) -> None:
        self.meals += amount


@dataclass(slots=True, kw_only=True)
class Today(core.Today):
    # None on a day spent in place.
    pace: Pace | None = None
    by_night: bool = False
    hours_planned: Amount = 0.0
    hours_on_foot: Amount = 0.0
    # The guide's survival roll. It holds for the party even if the guide leaves.
    fortune: Fortune | None = None
    guide: int = 0
    # The hours walked at which a forced pace begins.
    forced_from: Amount | None = None
    # The hours walked in each biome, and the one to which the next hours go.
    hours_in: dict[Biome, Amount] = field(default_factory=dict)
    walking_in: Biome | None = None
    slowest: str = ""
    # The working behind the speed, as Why? last gave it.
    going: str = ""
    trail: bool = False
    rest: bool = False
    camp: list[Benefit] = field(default_factory=list)
    found_water: bool = False
    # Ammunition and traps that today's rolls have spoken for.
    shots: Count = 0
    traps_set: Count = 0
    shots_spent: Count = 0
    found: Count = 0
    eaten: Count = 0
    meals_missed: Count = 0
    thirsty: bool = False
    harmed: bool = False
    fallen: list[str] = field(default_factory=list)
    # For the next card: what happened, and to whom.
    happenings: dict[str, list[str]] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Public(OverlandPublic[Hiker]):
    TEXT = BOOK

    members: list[Hiker] = field(default_factory=list)
    joining: list[Hiker] = field(default_factory=list)
    options: Options = field(default_factory=Options)
    orders: PartyOrders = field(default_factory=PartyOrders)
    land: Land = field(default_factory=Land)
    stores: Stores = field(default_factory=Stores)
    today: Today = field(default_factory=Today)

    @property
    def rules(self) -> Rulebook:
        return self.house.amend(BOOK)


@dataclass(slots=True, kw_only=True)
class Secret(OverlandSecret):
    ratings: Ratings = field(default_factory=Ratings)
    fudges: Fudges = field(default_factory=Fudges)
    navigated: bool = False
    mirage: bool = False


@dataclass(slots=True, kw_only=True)
class Party(core.Party):
    public: Public
    secret: Secret


Turn = CoreTurn[Public, Secret]
