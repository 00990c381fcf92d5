"""The standing orders: the party's, and each member's."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from pydantic import Field

from rules.core import state as core
from rules.core.state import Orders
from rules.games.gurps import sheet, when
from rules.games.gurps.rulebook import Method, Pace
from rules.phrases.terms import Term
from rules.phrases.vocabulary import Vocabulary

Benefit = Literal["comfort", "sightline", "concealment"]
BENEFITS: tuple[Benefit, ...] = get_args(Benefit)
METHODS: tuple[Method, ...] = get_args(Method)
Job = Literal["none", "scout", "navigator", "camper", "forager"]

LONGEST_DAY = 24

_PORTION_WORDS = {
    **dict.fromkeys(("short rations", "rations short", "half rations", "rations half"), "short"),
    **dict.fromkeys(("full rations", "rations full"), "full"),
}
_PACE_WORDS = {"medium": "normal", "forced march": "forced"}
_METHOD_WORDS = {"gathering": "gather", "hunting": "hunt", "fishing": "fish", "trapping": "trap"}
_BENEFIT_WORDS = {
    **dict.fromkeys(("lighter load", "light", "load"), "lighter"),
    **dict.fromkeys(("speed", "miles", "mileage", "distance", "hiking +20%"), "faster"),
}


@dataclass(slots=True, kw_only=True)
class PartyOrders(core.PartyOrders):
    pace: Annotated[
        Pace,
        Term(
            "Faster tires you more, and finds less food. Forced needs “hiking expanded”.",
            words=_PACE_WORDS,
            group="Travel",
            rank=1,
        ),
    ] = "normal"
    hours: Annotated[
        Annotated[float, Field(ge=0.5, le=LONGEST_DAY)] | None,
        Term(
            "The party's hours of travel a day, if not the usual ones.",
            units=("h",),
            examples=("8", "6", "10"),
            group="Travel",
        ),
    ] = None
    camp: Annotated[
        list[Benefit],
        Term(
            "Which benefits matter most, if the camp cannot have them all.",
            aliases=("camp priorities", "camp priority", "priorities", "first"),
            ordered=True,
            takes="comfort, sightline and concealment, in your order with commas between",
            group="Camp and food",
        ),
    ] = field(default_factory=list)
    rationing: Annotated[
        Literal["weakest", "even"],
        Term(
            "When food or water is short, serve the weakest in full or share evenly.",
            aliases=("rations",),
            group="Camp and food",
        ),
    ] = "weakest"
    portions: Annotated[
        Literal["full", "short"],
        Term(
            "Short rations make food last, at a cost in Stamina.",
            words=_PORTION_WORDS,
            group="Camp and food",
            rank=2,
        ),
    ] = "full"
    night_travel: Annotated[
        bool,
        Term(
            "Travel in the dark and sleep by day.",
            aliases=("travel by night", "night"),
            group="Travel",
        ),
    ] = False
    retrace: Annotated[
        bool,
        Term("On finding that you are lost, walk back to where you left the way.", group="Travel"),
    ] = False
    full_speed: Annotated[
        bool,
        Term(
            "Vehicles keep their speed in rain, at −2 to Driving.",
            group="Transport",
            applies=when.ON_WHEELS,
        ),
    ] = False
    forced_after: Annotated[
        Annotated[float, Field(ge=0, le=LONGEST_DAY)] | None,
        Term(
            "How many hours to walk normally before a forced pace begins.",
            units=("h",),
            examples=("6",),
            group="Travel",
            applies=when.EXPANDED,
        ),
    ] = None
    floor: Annotated[
        Annotated[int, Field(ge=0, le=999)] | None,
        Term(
            "A forced pace ends when anyone is down to this many FP; a third by default.",
            units=("fp",),
            examples=("4",),
            group="Travel",
            applies=when.EXPANDED,
        ),
    ] = None

    @property
    def turns_back(self) -> bool:
        return self.retrace

    @property
    def in_the_dark(self) -> bool:
        return self.night_travel


@dataclass(slots=True, kw_only=True)
class HikerOrders(Orders):
    job: Annotated[
        Job,
        Term(
            "Your job. With no navigator or camper, the best candidate does it.",
            words={"scouting": "scout", "navigate": "navigator", "no job": "none"},
            group="Job",
            rank=1,
        ),
    ] = "none"
    forage: Annotated[
        Literal["any", Method, "none"],
        Term(
            "Name a method to have it rolled daily. “Any” rolls only when food is low.",
            aliases=("foraging",),
            words={"auto": "any", **_METHOD_WORDS},
            group="Camp and food",
            rank=1,
        ),
    ] = "any"
    benefit: Annotated[
        Literal["lighter", "faster"],
        Term(
            "Whether a good Hiking roll makes you less tired, or faster.",
            key="hiking",
            aliases=("hiking benefit", "benefit"),
            words=_BENEFIT_WORDS,
            group="Travel",
            applies=when.BY_THE_TABLE,
        ),
    ] = "lighter"
    using: Annotated[
        Annotated[str, Field(min_length=1, max_length=40)] | None,
        Term(
            "Do your job with another skill. The GM is told.",
            aliases=("job skill", "skill"),
            read=sheet.read_skill,
            takes="a skill on your sheet, or any other with its level, such as Cartography 13",
            examples=("Naturalist", "Tracking", "Cartography 13", "none"),
            group="Job",
        ),
    ] = None


ORDERS = Vocabulary(HikerOrders, PartyOrders)
