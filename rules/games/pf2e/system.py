"""Pathfinder 2e behind the commands that every game shares."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from rules.core.journal import Mark, Report
from rules.core.system import Outlook, Plan, SheetReading
from rules.games.pf2e import (
    adjustments,
    briefing,
    camp,
    foraging,
    night,
    pathbuilder,
    travel,
    views,
)
from rules.games.pf2e.rulebook import BOOK
from rules.games.pf2e.state import (
    Land,
    PartyChanges,
    PartyOrders,
    Pf2eOptions,
    Pf2eParty,
    Pf2ePublic,
    Pf2eSecret,
    Pf2eTurn,
    Ratings,
    SurvivorChanges,
)
from rules.games.pf2e.survivor import Sheet, Survivor, SurvivorOrders, rank_apart
from rules.overland.state import OverlandFudges
from rules.overland.system import OverlandSystem
from rules.phrases.vocabulary import Changes, Vocabulary

_STEPS = {
    "sense direction": travel.sense_direction,
    "camp": camp.spend_evening,
    "eat": night.eat,
    "rest": night.rest,
}


class Pathfinder(OverlandSystem[Pf2ePublic, Pf2eSecret, Survivor]):
    key = "pf2e"
    title = "Pathfinder 2e"
    food_word = "rations"
    vigour_word = "survivors not Fatigued"
    harm_phrase = "someone becomes Fatigued"
    party_type = Pf2eParty
    member_type = Survivor

    stats = Vocabulary(Sheet)
    orders = Vocabulary(SurvivorOrders, PartyOrders)
    options = Vocabulary(Pf2eOptions, PartyOrders)
    land = Vocabulary(Land, Ratings)
    fudges = Vocabulary(OverlandFudges)
    adjustments = Vocabulary(PartyChanges, SurvivorChanges)
    member_adjustments = SurvivorChanges

    templates = MappingProxyType(
        {
            "scout": "speed 30, Survival +5, Fortitude +5",
            "hunter": "speed 25, Survival +7, Fortitude +7, Forager",
            "guide": "speed 25, Survival +10, expert, Fortitude +7",
            "tenderfoot": "speed 25, Survival +0, Fortitude +3",
        }
    )
    forage_methods = ("subsist",)
    player_help = (
        "A day has three actions: Travel, Camp and Rest.",
        "/travel rolls Sense Direction and walks at the slowest Speed. hours:16 travels twice.",
        "/forage is your Subsist roll. hours:8 rolls twice, at the risk of Fatigue.",
        "/camp Sets Camp, shares out the rations and ends the day.",
        '/orders set:"job camper, second subsist" or "downtime crafting" stands until changed.',
        "One source of fatigue is Fatigued, two are Encumbered too, and three stop you travelling.",
    )
    gm_help = (
        '/character add name:Survivor npc:true count:11 stats:"speed 20, Fortitude +4"',
        '/gm land set:"forest, difficult terrain, rain, DC 20"',
        '/gm route to:Greyford legs:"40 mi plains; 20 mi forest, difficult terrain"',
        '/gm adjust change:"rations +16" or "packs +1"',
        '/party set options:"subsist 2, give up rest"',
    )

    def read_stats(self, phrase: str) -> tuple[Changes, list[str]]:
        return self.stats.parse(rank_apart(phrase)), []

    def recognises_sheet(self, document: object) -> bool:
        return pathbuilder.recognises(document)

    def read_sheet(self, document: object) -> SheetReading:
        return pathbuilder.read(document)

    def provisions(self, member: Survivor) -> Mapping[str, int]:
        return adjustments.provisions(BOOK, member)

    def may_leave(self, public: Pf2ePublic, member: Survivor) -> bool:
        return travel.may_leave(public, member)

    @property
    def own_steps(self) -> Mapping[str, Callable[[Pf2eTurn], None]]:
        return _STEPS

    def speed(self, public: Pf2ePublic) -> float:
        return travel.miles_an_hour(public)

    def walk(self, turn: Pf2eTurn, hours: float) -> None:
        travel.halt_if_unable(turn)
        super().walk(turn, hours)

    def set_out(self, turn: Pf2eTurn, plan: Plan) -> list[str]:
        return travel.set_out(turn, plan)

    def make_camp(self, turn: Pf2eTurn, rest: bool) -> list[str]:
        return camp.make_camp(turn, rest)

    def forage(
        self, turn: Pf2eTurn, member: Survivor, method: str | None, hours: float | None
    ) -> Report:
        return foraging.forage(turn, member, method, hours)

    def foragers_to_roll(self, public: Pf2ePublic) -> list[Survivor]:
        return camp.yet_to_subsist(public)

    def close_day(self, turn: Pf2eTurn) -> None:
        super().close_day(turn)
        camp.close_day(turn)

    def adjust(self, turn: Pf2eTurn, changes: Changes, members: Sequence[Survivor]) -> list[str]:
        return adjustments.adjust(turn, changes, members)

    def briefing(self, turn: Pf2eTurn) -> list[str]:
        return [*super().briefing(turn), *briefing.food_shortage(turn)]

    def advice(self, turn: Pf2eTurn) -> list[str]:
        on_danger = super().advice(turn) if briefing.rolls_for_scenes(turn) else []
        return [*briefing.advice(turn), *on_danger]

    def travel_report(self, public: Pf2ePublic) -> Report:
        return self._with_land(public, views.travel_report(public))

    def camp_report(self, public: Pf2ePublic) -> Report:
        return self._with_land(public, views.camp_report(public))

    def status(self, public: Pf2ePublic) -> Report:
        return self._with_land(public, views.status(public))

    def _with_land(self, public: Pf2ePublic, report: Report) -> Report:
        report.title += f" · {self.land_name(public)}"
        return report

    def land_name(self, public: Pf2ePublic) -> str:
        return super().land_name(public) + views.hard_going(public)

    def describe(self, public: Pf2ePublic, member: Survivor) -> list[str]:
        return views.describe(public, member)

    def outlook(self, public: Pf2ePublic, plan: Plan) -> Outlook:
        return views.outlook(public, plan)

    def mark(self, public: Pf2ePublic) -> Mark:
        return views.mark(public)

    def plans(self, public: Pf2ePublic) -> Mapping[str, Plan]:
        return travel.plans(public)
