"""A Pathfinder party, and the phrases that set it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.core import state as core
from rules.core.ledgers import STEP
from rules.core.rulebook import worded
from rules.core.state import Count, Party, Today
from rules.core.turn import Turn
from rules.games.pf2e.rulebook import BOOK, Bearing, CampCost, Dc, Rulebook, Share, Terrain
from rules.games.pf2e.survivor import Survivor
from rules.overland.boats import Boat
from rules.overland.state import (
    DangerRating,
    DiscoveryRating,
    OverlandFudges,
    OverlandLand,
    OverlandOptions,
    OverlandPublic,
    OverlandRatings,
    OverlandSecret,
)
from rules.phrases.terms import Change, Term, adjustable
from rules.terrain import BIOME_WORDS, Biome

# A third of the day. It bounds the stored orders, so it is no house rule.
ACTION_HOURS = 8

Days = Annotated[int, Field(ge=0, le=10**10)]
Sacrifice = Literal["give up camp", "give up rest"]


@dataclass(slots=True, kw_only=True)
class PartyOrders(core.PartyOrders):
    hours: Annotated[
        float,
        Field(ge=1, le=2 * ACTION_HOURS),
        Term(
            "Hours of Travel a day. More than 8 is a second Travel action.",
            units=("h",),
            examples=("8", "16"),
            group="Travel",
            rank=2,
        ),
    ] = ACTION_HOURS
    second_travel: Annotated[
        Sacrifice,
        Term(
            "What the party gives up in order to Travel twice in a day.",
            words={"skip camp": "give up camp", "skip rest": "give up rest"},
            bare=True,
            group="Travel",
            rank=3,
        ),
    ] = "give up camp"
    rations: Annotated[
        Share,
        Term(
            "The most that the party eats. Short rations last longer, at the risk of Fatigue.",
            words={"short rations": "half", "quarter rations": "partial"},
            group="Food",
            rank=1,
            applies=lambda public: not public.land.provides,
        ),
    ] = "full"


@dataclass(slots=True, kw_only=True)
class Pf2eOptions(OverlandOptions):
    subsist: Annotated[
        int,
        Field(ge=1, le=100),
        Term("Multiplies what Subsist finds.", examples=("1", "2", "4"), group="Food", rank=3),
    ] = 1
    boat: Boat = False

    @property
    def afloat(self) -> bool:
        return self.boat


@dataclass(slots=True, kw_only=True, frozen=True)
class Land(OverlandLand):
    biome: Annotated[
        Biome,
        Term(
            "Picks the encounter tables and the climate.",
            words=BIOME_WORDS,
            bare=True,
            group="Ground",
            rank=1,
        ),
    ] = "plains"
    terrain: Annotated[
        Terrain,
        Term(
            "Difficult terrain slows the party, and makes it harder to Set Camp.",
            group="Ground",
            rank=1,
        ),
    ] = "normal"
    clear_way: Annotated[
        bool,
        Term(
            "The party follows a road or a river, so nobody needs to Sense Direction.",
            aliases=("road", "trail", "river", "landmark"),
            group="Ground",
            rank=2,
        ),
    ] = False
    bad_weather: Annotated[
        bool,
        Term(
            "Set Camp is harder, as in rain, snow, frost or great heat. “Fair weather” ends it.",
            words={"fair weather": "off", "storm": "on"},
            presets={False: {"rain": False, "snow": "none", "temperature": None}},
            group="Weather",
            rank=2,
            lasting=True,
        ),
    ] = False
    dc: Annotated[
        Dc,
        Term(
            "The DC of Sense Direction.",
            "DC",
            ("navigation DC", "Sense Direction DC", "Sense Direction"),
            examples=("15", "20"),
            group="Checks",
            rank=3,
            applies=lambda public: not public.land.clear_way,
        ),
    ] = 15
    subsist_dc: Annotated[
        Dc,
        Term(
            "The DC of Subsist.",
            "Subsist DC",
            examples=("15", "20"),
            group="Checks",
            rank=4,
            applies=lambda public: not public.land.town,
        ),
    ] = 15

    def __str__(self) -> str:
        terrain = "" if self.terrain == "normal" else f", {self.terrain} terrain"
        way, weather = ", clear way" * self.clear_way, ", bad weather" * self.bad_weather
        return OverlandLand.__str__(self) + terrain + way + weather


@dataclass(slots=True, kw_only=True, frozen=True)
class Ratings(OverlandRatings):
    danger: DangerRating = 0
    discovery: DiscoveryRating = 0


@dataclass(slots=True, kw_only=True)
class Stores(core.Stores):
    rations: Count = 0

    def add_food(self, amount: int) -> None:
        self.rations += amount


@dataclass(slots=True, kw_only=True)
class Day(Today):
    # None on a day spent in place.
    sacrifice: Sacrifice | None = None
    resting: bool = False
    slept: bool = False
    # The day has been on a clear way so far, so Sense Direction is still to roll on leaving it.
    guided: bool = False
    # The last member who was to Set Camp and chose to Subsist, by id.
    truant: int | None = None
    # Speed categories from Sense Direction.
    bearing: Bearing = 0
    found: Count = 0
    eaten: Count = 0
    unfed: Count = 0
    meal: str = ""
    provided: bool = False
    # What the day's rolls came to, for the next card.
    lines: list[str] = field(default_factory=list)

    @property
    def given_up(self) -> Sacrifice | None:
        return self.sacrifice if self.hours_walked > ACTION_HOURS + STEP else None


@dataclass(slots=True, kw_only=True)
class PartyChanges:
    rations: Annotated[
        Change | None,
        adjustable(
            "One feeds one person for a day.", aliases=("ration", "food"), group="Supplies", rank=1
        ),
    ] = None
    packs: Annotated[
        Change | None,
        adjustable(
            worded(BOOK, lambda book: f"Packs of Rations, each worth {book.rations_a_pack}."),
            aliases=("pack",),
            group="Supplies",
            rank=2,
        ),
    ] = None


def _read_switch(text: str) -> str:
    """Let a source be set as other adjustments are, by number."""
    return {"": "on", "+1": "on", "-1": "off"}.get(text, text)


def _switch(description: str, key: str, *aliases: str, rank: int = 3) -> Term:
    group = "Fatigue" if rank == 1 else "Fatigue by source"
    return Term(description, key, aliases, read=_read_switch, group=group, rank=rank)


@dataclass(slots=True, kw_only=True)
class SurvivorChanges:
    fatigued: Annotated[
        bool | None,
        _switch(
            "On makes them Fatigued until you end it. Off ends fatigue from every cause.",
            "",
            "fatigue",
            rank=1,
        ),
    ] = None
    food: Annotated[bool | None, _switch("Fatigued by hunger.", "food fatigue", "hunger")] = None
    sleep: Annotated[bool | None, _switch("Fatigued by lack of sleep.", "sleep fatigue")] = None
    overwork: Annotated[
        bool | None, _switch("Fatigued by a second activity.", "overwork fatigue", "overwork")
    ] = None
    other: Annotated[
        bool | None, _switch("Fatigued by anything else, until you end it.", "other fatigue")
    ] = None


@dataclass(slots=True, kw_only=True)
class Pf2ePublic(OverlandPublic[Survivor]):
    TEXT = BOOK

    members: list[Survivor] = field(default_factory=list)
    joining: list[Survivor] = field(default_factory=list)
    options: Pf2eOptions = field(default_factory=Pf2eOptions)
    orders: PartyOrders = field(default_factory=PartyOrders)
    land: Land = field(default_factory=Land)
    stores: Stores = field(default_factory=Stores)
    today: Day = field(default_factory=Day)
    # Speed categories that the last camp costs.
    poor_camp: CampCost = 0
    # Days since the last full meal, and how many of those were days of travel.
    short_days: Days = 0
    short_marches: Days = 0

    @property
    def rules(self) -> Rulebook:
        return self.house.amend(BOOK)


@dataclass(slots=True, kw_only=True)
class Pf2eSecret(OverlandSecret):
    ratings: Ratings = field(default_factory=Ratings)
    fudges: OverlandFudges = field(default_factory=OverlandFudges)


@dataclass(slots=True, kw_only=True)
class Pf2eParty(Party):
    public: Pf2ePublic
    secret: Pf2eSecret


Pf2eTurn = Turn[Pf2ePublic, Pf2eSecret]
