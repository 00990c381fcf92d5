"""A D&D party, and the phrases that set it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.core import state as core
from rules.core.state import Count, Party, Today
from rules.core.turn import Turn
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.rulebook import BOOK, LONGEST_DAY, Dc, Mph, Pace, Rulebook, Water
from rules.overland.boats import Boat
from rules.overland.state import (
    OverlandFudges,
    OverlandLand,
    OverlandOptions,
    OverlandPublic,
    OverlandRatings,
    OverlandSecret,
)
from rules.phrases.terms import Change, Term, adjustable
from rules.terrain import BIOME_WORDS, Biome

Hours = Annotated[int, Field(ge=0, le=24)]
Rations = Literal["full", "half", "quarter"]
Cause = Literal["extended travel", "cold", "heat", "hunger", "thirst"]


@dataclass(slots=True, kw_only=True)
class PartyOrders(core.PartyOrders):
    pace: Annotated[
        Pace,
        Term(
            "A Fast party notices less, and a Slow one more. Some terrain limits the pace.",
            bare=True,
            rank=1,
            group="Travel",
        ),
    ] = "normal"
    hours: Annotated[
        Annotated[float, Field(ge=1, le=LONGEST_DAY)] | None,
        Term(
            "Hours of travel a day. Each one past the usual day takes a Constitution save.",
            units=("h",),
            examples=("10", "6", "off"),
            rank=2,
            group="Travel",
        ),
    ] = None
    rations: Annotated[
        Rations,
        Term(
            "On half, Exhaustion from hunger or thirst stays. A quarter risks more of it.",
            words={"short rations": "half", "short": "half"},
            rank=1,
            group="Food",
        ),
    ] = "full"


def _is_afloat(public: "DndPublic") -> bool:
    return public.options.afloat


@dataclass(slots=True, kw_only=True)
class DndOptions(OverlandOptions):
    skis: Annotated[
        bool,
        Term(
            "The party has skis, sleds or snowshoes, for arctic land and deep snow.",
            aliases=("snowshoes", "sleds"),
            group="Travel",
        ),
    ] = False
    boat: Boat = False
    boat_mph: Annotated[
        Mph | None,
        Term(
            "The vessel's speed, in miles an hour.",
            aliases=("mph", "ship mph", "boat speed", "ship speed"),
            units=("mph",),
            examples=("2", "1.5", "4"),
            group="Travel",
            applies=_is_afloat,
        ),
    ] = None
    crew: Annotated[
        bool,
        Term(
            "A crew works the vessel, so long hours afloat take no saves.",
            group="Travel",
            applies=_is_afloat,
        ),
    ] = False

    @property
    def afloat(self) -> bool:
        return self.boat


def _dc(what: str, *aliases: str) -> Term:
    description = f"Takes the place of the terrain's {what} DC."
    return Term(description, f"{what} DC", aliases, examples=("10", "15", "off"), group="DCs")


@dataclass(slots=True, kw_only=True, frozen=True)
class Land(OverlandLand):
    biome: Annotated[
        Biome,
        Term(
            "Sets the top pace, the DCs, the water and the encounters.",
            words={**BIOME_WORDS, "underdark": "underground", "waterborne": "ocean"},
            bare=True,
            group="Ground",
            rank=1,
        ),
    ] = "plains"
    road: Annotated[
        Literal["none", "trail", "good"],
        Term(
            "Nobody gets lost on either kind, and a good road raises the top pace.",
            words={
                **dict.fromkeys(("road", "highway", "paved"), "good"),
                **dict.fromkeys(("path", "track", "poor", "bad", "dirt"), "trail"),
                "off road": "none",
            },
            group="Ground",
            rank=2,
        ),
    ] = "none"
    landmark: Annotated[
        bool,
        Term(
            "The party follows a river, a shore or the like, and cannot get lost.",
            group="Ground",
        ),
    ] = False
    water: Annotated[
        Water | None,
        Term("Whether there is water to drink. Left out, the biome decides.", group="Ground"),
    ] = None
    high_altitude: Annotated[
        bool,
        Term(
            "Above 10,000 feet, where those not acclimated cover less ground in a day.",
            aliases=("altitude",),
            group="Ground",
        ),
    ] = False
    top_pace: Annotated[
        Pace | None, Term("Takes the place of the terrain's top pace.", group="Ground")
    ] = None
    foraging_dc: Annotated[Dc | None, _dc("Foraging", "forage DC")] = None
    navigation_dc: Annotated[Dc | None, _dc("Navigation")] = None
    search_dc: Annotated[Dc | None, _dc("Search")] = None

    def __str__(self) -> str:
        road = {"none": "", "trail": ", trail", "good": ", good road"}[self.road]
        return OverlandLand.__str__(self) + road + ", high altitude" * self.high_altitude


@dataclass(slots=True, kw_only=True)
class Stores(core.Stores):
    # In pounds and in gallons.
    food: Count = 0
    water: Count = 0

    def add_food(self, amount: int) -> None:
        self.food += amount


@dataclass(slots=True, kw_only=True)
class Day(Today):
    # As ordered, and the fastest that the party went. Both are None on a day spent in place.
    pace: Pace | None = None
    fastest: Pace | None = None
    # What held the party below its ordered pace, if anything did.
    held_by: Annotated[str, Field(max_length=200)] = ""
    # The speed that Why? last gave.
    mph: Annotated[float, Field(ge=0, le=1_000)] = 0.0
    resting: bool = False
    # The party knew of the extreme cold or heat, and went on.
    braving: bool = False
    # The party passed drinking water.
    watered: bool = False
    # The hours on the march whose saves have been made, and those of them in great heat.
    hours_tested: Hours = 0
    hot_hours: Hours = 0
    # The levels of Exhaustion that the party has gained.
    gained: dict[Cause, Count] = field(default_factory=dict)
    food_found: Count = 0
    eaten: Count = 0
    drunk: Count = 0
    # Pounds that the orders called for and the stores lacked.
    food_lacked: Count = 0
    thirsty: bool = False


@dataclass(slots=True, kw_only=True)
class PartyChanges:
    food: Annotated[
        Change | None,
        adjustable("Pounds of food.", aliases=("rations", "ration"), group="Supplies"),
    ] = None
    water: Annotated[Change | None, adjustable("Gallons of water.", group="Supplies")] = None


@dataclass(slots=True, kw_only=True)
class AdventurerChanges:
    exhaustion: Annotated[
        Change | None, adjustable("Levels of Exhaustion.", "Exhaustion", group="Hurt or heal")
    ] = None


@dataclass(slots=True, kw_only=True)
class DndPublic(OverlandPublic[Adventurer]):
    TEXT = BOOK

    members: list[Adventurer] = field(default_factory=list)
    joining: list[Adventurer] = field(default_factory=list)
    options: DndOptions = field(default_factory=DndOptions)
    orders: PartyOrders = field(default_factory=PartyOrders)
    land: Land = field(default_factory=Land)
    stores: Stores = field(default_factory=Stores)
    today: Day = field(default_factory=Day)

    @property
    def rules(self) -> Rulebook:
        return self.house.amend(BOOK)

    @property
    def living(self) -> list[Adventurer]:
        return [member for member in self.members if not member.fallen(self.rules)]

    @property
    def hands(self) -> list[Adventurer]:
        """Those who can hold a job."""
        return [member for member in self.living if not member.sheet.animal]


@dataclass(slots=True, kw_only=True)
class DndSecret(OverlandSecret):
    ratings: OverlandRatings = field(default_factory=OverlandRatings)
    fudges: OverlandFudges = field(default_factory=OverlandFudges)
    # The hardest Navigation DC that today's roll has met, and whether it has failed one.
    navigated: Annotated[int, Field(ge=0, le=40)] = 0
    strayed: bool = False


@dataclass(slots=True, kw_only=True)
class DndParty(Party):
    public: DndPublic
    secret: DndSecret


DndTurn = Turn[DndPublic, DndSecret]
