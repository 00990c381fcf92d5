"""What phrases set: the land, the options, the standing orders and the fudges."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import state as core
from rules.core.state import Orders
from rules.games.gurps import sheet
from rules.games.gurps.rulebook import BOOK, Method, Modifier, Pace, Slope, Terrain, Water
from rules.overland.state import OverlandFudges, OverlandLand, OverlandOptions, OverlandRatings
from rules.phrases.terms import Term
from rules.terrain import BIOME_WORDS, Biome

Road = Literal["none", "very bad", "bad", "average", "good"]
Transport = Literal["on foot", "mounted", "wagons", "motor vehicles"]
Benefit = Literal["comfort", "sightline", "concealment"]
BENEFITS: tuple[Benefit, ...] = get_args(Benefit)
METHODS: tuple[Method, ...] = get_args(Method)
Job = Literal["none", "scout", "navigator", "camper", "forager"]

LONGEST_DAY = 24

_TERRAIN_WORDS = {
    **dict.fromkeys(("ice", "solid ice"), "average"),
    **dict.fromkeys(("steep", "broken"), "bad"),
    "soft sand": "very bad",
}
LAND_IDIOMS = {
    "rolling hills": "hills",
    "steep hills": "hills, terrain bad",
    "light forest": "forest, terrain average",
    "dense forest": "forest, terrain very bad",
    "hard-packed desert": "desert",
    "level plain": "plains",
    "occupied city": "urban, city occupied",
    "abandoned city": "urban, city abandoned",
}
_TRANSPORT_WORDS = {
    **dict.fromkeys(("foot", "walking"), "on foot"),
    **dict.fromkeys(("mounts", "horses", "riding"), "mounted"),
    **dict.fromkeys(("wagon", "team", "teams", "cart"), "wagons"),
    **dict.fromkeys(("motor", "vehicle", "vehicles", "car", "boat", "ship"), "motor vehicles"),
}
_SHELTER_WORDS = {
    **dict.fromkeys(("tent", "tents", "lean-to"), "basic"),
    **dict.fromkeys(("no tent", "no tents"), "none"),
    "inn": "nice",
}
_PACE_WORDS = {"medium": "normal", "forced march": "forced"}
_METHOD_WORDS = {"gathering": "gather", "hunting": "hunt", "fishing": "fish", "trapping": "trap"}
_BENEFIT_WORDS = {
    **dict.fromkeys(("lighter load", "light", "load"), "lighter"),
    **dict.fromkeys(("speed", "miles", "mileage", "distance", "hiking +20%"), "faster"),
}


@dataclass(slots=True, kw_only=True, frozen=True)
class Land(OverlandLand):
    biome: Annotated[
        Biome,
        Term(
            "Sets terrain, forage, navigation and water, and picks the survival table.",
            words=BIOME_WORDS,
            bare=True,
            presets={biome: row.model_dump() for biome, row in BOOK.biomes.items()},
        ),
    ] = "plains"
    terrain: Annotated[
        Terrain, Term("125%, 100%, 50% or 20% of full speed.", words=_TERRAIN_WORDS)
    ] = "good"
    road: Annotated[Road, Term("The road that the party follows.", words={"off road": "none"})] = (
        "none"
    )
    forks: Annotated[bool, Term("The road forks, so navigation is rolled, at +6.")] = False
    landmark: Annotated[bool, Term("A landmark shows the way: no navigation roll.")] = False
    forage: Annotated[
        Modifier,
        Term(
            "From barren to bountiful.",
            aliases=("foraging",),
            words={"bountiful": "2", "barren": "-2"},
        ),
    ] = 0
    water: Annotated[Water, Term("Unless it is plentiful, the party drinks what it carries.")] = (
        "plentiful"
    )
    exposure: Annotated[
        int,
        Field(ge=-10, le=0),
        Term(
            "The penalty on heat and cold rolls, for humidity, wind or extremes.",
            aliases=("humidity", "wind", "wind chill"),
            examples=("-2", "-5", "0"),
        ),
    ] = 0
    wet: Annotated[bool, Term("The party is soaked: −5 against the cold.")] = False
    slope: Annotated[Slope, Term("Skis go at half speed uphill, and four times down.")] = "level"
    city: Annotated[
        Literal["occupied", "abandoned"], Term("Which rows of the urban table apply.")
    ] = "occupied"


@dataclass(slots=True, kw_only=True, frozen=True)
class Ratings(OverlandRatings):
    navigation: Annotated[Modifier, Term("Secret. How open the land is, and how well marked.")] = 0


@dataclass(slots=True, kw_only=True)
class Options(OverlandOptions):
    hiking: Annotated[
        Literal["table", "basic-move", "expanded"],
        Term(
            "Speed from the pace table, from Basic Move ÷ 2, or by the expanded rules.",
            words={"standard": "table"},
        ),
    ] = "table"
    long_term: Annotated[
        Annotated[int, Field(ge=1, le=20)] | None,
        Term(
            "In expanded hiking, every so many FP spent leave one that only rest days restore.",
            key="long-term",
            aliases=("long-term fatigue",),
            examples=("3", "off"),
        ),
    ] = None
    survival: Annotated[
        Literal["hazards", "full", "off"],
        Term(
            "The daily survival tables: their hazards only, or hunger and weather too.",
            words={"survival on": "hazards"},
        ),
    ] = "hazards"
    survivalist: Annotated[
        Literal["guide", "each"], Term("The best Survival rolls for all, or each for themselves.")
    ] = "guide"
    shelter: Annotated[
        Literal["none", "basic", "nice"],
        Term("What the party sleeps in. Nice restores 1 more a night.", words=_SHELTER_WORDS),
    ] = "basic"
    supplies: Annotated[
        bool,
        Term("Without basic supplies, camp is pitched at −2.", aliases=("basic supplies",)),
    ] = True
    bedding: Annotated[sheet.Bedding, sheet.BEDDING] = "sleeping bag"
    clothing: Annotated[sheet.Clothing, sheet.CLOTHING] = "ordinary"
    snow_gear: Annotated[sheet.SnowGear, sheet.SNOW_GEAR] = "none"
    tackle: Annotated[sheet.Tackle, sheet.TACKLE] = "improvised"
    transport: Annotated[
        Transport,
        Term(
            "How the party travels. Riders pay no hiking cost. A change clears mph.",
            words=_TRANSPORT_WORDS,
            presets={way: {"mph": None} for way in get_args(Transport)},
        ),
    ] = "on foot"
    mph: Annotated[
        Annotated[float, Field(ge=0.1, le=200)] | None,
        Term("The Normal pace of mounts or vehicles.", aliases=("speed",), units=("mph",)),
    ] = None
    seats: Annotated[
        Annotated[int, Field(ge=0, le=1_000)] | None,
        Term("Seats in the party's vehicles. Half as many can shelter there."),
    ] = None


@dataclass(slots=True, kw_only=True)
class PartyOrders(core.PartyOrders):
    pace: Annotated[
        Pace, Term("The party's pace. Forced is for expanded hiking.", words=_PACE_WORDS)
    ] = "normal"
    hours: Annotated[
        Annotated[float, Field(ge=0.5, le=LONGEST_DAY)] | None,
        Term(
            "The party's hours of travel a day: 8 by default, or 14 in expanded hiking.",
            units=("h",),
            examples=("8", "6", "10"),
        ),
    ] = None
    camp: Annotated[
        list[Benefit],
        Term(
            "Which benefits the camp takes first.",
            aliases=("camp priorities", "camp priority", "priorities", "first"),
            takes="comfort, sightline and concealment, in your order with commas between",
        ),
    ] = field(default_factory=list)
    rationing: Annotated[
        Literal["weakest", "even"],
        Term("When short, serve the weakest in full or share evenly.", aliases=("rations",)),
    ] = "weakest"
    night_travel: Annotated[
        bool, Term("Travel in the dark and sleep by day.", aliases=("travel by night", "night"))
    ] = False
    retrace: Annotated[
        bool, Term("On finding that you are lost, walk back to where you left the way.")
    ] = False
    full_speed: Annotated[bool, Term("Vehicles keep their speed in rain, at −2 to Driving.")] = (
        False
    )
    forced_after: Annotated[
        Annotated[float, Field(ge=0, le=LONGEST_DAY)] | None,
        Term("At a forced pace, the normal hours that come first.", units=("h",), examples=("6",)),
    ] = None
    floor: Annotated[
        Annotated[int, Field(ge=0, le=999)] | None,
        Term(
            "A forced pace ends when anyone is down to this many FP; a third by default.",
            units=("fp",),
            examples=("4",),
        ),
    ] = None

    @property
    def turns_back(self) -> bool:
        return self.retrace


@dataclass(slots=True, kw_only=True)
class HikerOrders(Orders):
    job: Annotated[
        Job,
        Term(
            "Your job. With no navigator or camper, the best candidate does it.",
            words={"scouting": "scout", "navigate": "navigator", "no job": "none"},
        ),
    ] = "none"
    forage: Annotated[
        Literal["any", Method, "none"],
        Term(
            "What you look for when food is low and you have not rolled.",
            aliases=("foraging",),
            words={"auto": "any", **_METHOD_WORDS},
        ),
    ] = "any"
    benefit: Annotated[
        Literal["lighter", "faster"],
        Term(
            "What a Hiking success buys: a lighter load, or 20% more miles.",
            key="hiking",
            aliases=("hiking benefit", "benefit"),
            words=_BENEFIT_WORDS,
        ),
    ] = "lighter"


FoeSkill = Annotated[int, Field(ge=1, le=40)] | None


@dataclass(slots=True, kw_only=True)
class Fudges(OverlandFudges):
    foes: Annotated[
        FoeSkill, Term("The Perception and Stealth of today's foes.", aliases=("foe",))
    ] = None
    foe_perception: Annotated[
        FoeSkill,
        Term(
            "Their Perception alone.",
            aliases=("foes perception", "foes per", "foe per", "perception", "per"),
        ),
    ] = None
    foe_stealth: Annotated[
        FoeSkill, Term("Their Stealth alone.", aliases=("foes stealth", "stealth"))
    ] = None
