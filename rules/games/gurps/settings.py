"""What phrases set: the options and the fudges."""

from dataclasses import dataclass
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core.rulebook import worded
from rules.games.gurps import sheet, when
from rules.games.gurps.orders import PartyOrders
from rules.games.gurps.rulebook import BOOK
from rules.overland.state import OverlandFudges, OverlandOptions
from rules.phrases.terms import Term
from rules.phrases.vocabulary import Vocabulary

Transport = Literal["on foot", "mounted", "wagons", "motor vehicles", "boat", "ship"]

_TRANSPORT_WORDS = {
    **dict.fromkeys(("foot", "walking"), "on foot"),
    **dict.fromkeys(("mounts", "horses", "riding"), "mounted"),
    **dict.fromkeys(("wagon", "team", "teams", "cart"), "wagons"),
    **dict.fromkeys(("motor", "vehicle", "vehicles", "car"), "motor vehicles"),
    **dict.fromkeys(("boats", "canoe", "canoes", "raft"), "boat"),
    **dict.fromkeys(("ships", "sailing", "submarine"), "ship"),
}
_SHELTER_WORDS = {
    **dict.fromkeys(("tent", "tents", "lean-to"), "basic"),
    **dict.fromkeys(("no tent", "no tents"), "none"),
    "inn": "nice",
}


@dataclass(slots=True, kw_only=True)
class Options(OverlandOptions):
    hiking: Annotated[
        Literal["table", "basic-move", "expanded"],
        Term(
            worded(
                BOOK,
                lambda book: (
                    "Speed from the pace table, from Basic Move × "
                    f"{book.march.mph_per_basic_move:g}, "
                    "or by the expanded rules."
                ),
            ),
            words={"standard": "table"},
            group="Rules",
            rank=2,
            applies=when.ON_FOOT,
        ),
    ] = "table"
    long_term: Annotated[
        Annotated[int, Field(ge=1, le=20)] | None,
        Term(
            "In expanded hiking, one in this many FP spent comes back only on a rest day.",
            key="long-term",
            aliases=("long-term fatigue",),
            examples=("3", "off"),
            group="Rules",
            applies=when.EXPANDED,
        ),
    ] = None
    survival: Annotated[
        Literal["hazards", "full", "off"],
        Term(
            "Use only the survival tables' hazards, or their hunger and hard going too.",
            words={"survival on": "hazards"},
            group="Rules",
            rank=1,
        ),
    ] = "hazards"
    survivalist: Annotated[
        Literal["guide", "each"],
        Term(
            "Whether the best at Survival rolls for all, or everyone rolls.",
            group="Rules",
            applies=when.TABLES,
        ),
    ] = "guide"
    shelter: Annotated[
        Literal["none", "basic", "nice"],
        Term(
            "What the party sleeps in. Nice shelter restores more Stamina.",
            words=_SHELTER_WORDS,
            group="Gear",
            rank=2,
        ),
    ] = "basic"
    supplies: Annotated[
        bool,
        Term(
            "Without basic supplies, camp is harder to pitch.",
            aliases=("basic supplies",),
            group="Gear",
        ),
    ] = True
    bedding: Annotated[sheet.Bedding, sheet.BEDDING] = "sleeping bag"
    clothing: Annotated[sheet.Clothing, sheet.CLOTHING] = "ordinary"
    snow_gear: Annotated[sheet.SnowGear, sheet.SNOW_GEAR] = "none"
    tackle: Annotated[sheet.Tackle, sheet.TACKLE] = "improvised"
    transport: Annotated[
        Transport,
        Term(
            "How the party travels. Riders do not tire. Changing it clears mph.",
            words=_TRANSPORT_WORDS,
            presets={way: {"mph": None} for way in get_args(Transport)},
            group="Transport",
            rank=1,
        ),
    ] = "on foot"
    mph: Annotated[
        Annotated[float, Field(ge=0.1, le=200)] | None,
        Term(
            "The Normal pace of mounts, vehicles or boats.",
            aliases=("speed",),
            units=("mph",),
            group="Transport",
            applies=when.RIDING,
        ),
    ] = None
    seats: Annotated[
        Annotated[int, Field(ge=0, le=1_000)] | None,
        Term(
            "Seats in the party's vehicles. Half as many can shelter there.",
            group="Transport",
            applies=when.NO_TENTS,
        ),
    ] = None
    weigh_stores: Annotated[
        bool,
        Term(
            "Food and water have weight, and add to each walker's load.",
            "load",
            ("weigh stores", "encumbrance"),
            group="Rules",
            applies=when.ON_FOOT,
        ),
    ] = False

    @property
    def on_foot(self) -> bool:
        return self.transport == "on foot"

    @property
    def expanded(self) -> bool:
        return self.hiking == "expanded" and self.on_foot

    @property
    def afloat(self) -> bool:
        # Motor vehicles stand for any powered craft, a launch as much as a lorry.
        return self.transport in ("boat", "ship", "motor vehicles")


OPTIONS = Vocabulary(Options, PartyOrders)

FoeSkill = Annotated[int, Field(ge=1, le=40)] | None


@dataclass(slots=True, kw_only=True)
class Fudges(OverlandFudges):
    foes: Annotated[
        FoeSkill,
        Term("The Perception and Stealth of today's foes.", aliases=("foe",), group="Foes"),
    ] = None
    foe_perception: Annotated[
        FoeSkill,
        Term(
            "The Perception of today's foes.",
            aliases=("foes perception", "foes per", "foe per", "perception", "per"),
            group="Foes",
        ),
    ] = None
    foe_stealth: Annotated[
        FoeSkill,
        Term("The Stealth of today's foes.", aliases=("foes stealth", "stealth"), group="Foes"),
    ] = None
