"""Pathfinder 2e behind the commands that every game shares."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from rules.core.journal import Mark, Report
from rules.core.system import Outlook, Plan, SheetReading
from rules.errors import Refusal
from rules.games.pf2e import adjustments, camp, night, pathbuilder, subsist, travel, views
from rules.games.pf2e.state import (
    ACTION_HOURS,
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
from rules.overland.state import DAYLIGHT, NIGHT, OverlandFudges
from rules.overland.system import MARCH, OverlandSystem
from rules.phrases.terms import squash
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.text import figure, quoted

_STEPS = {
    "sense direction": travel.sense_direction,
    "camp": camp.make_camp,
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
        return {"rations": adjustments.PACK}

    def may_leave(self, public: Pf2ePublic, member: Survivor) -> bool:
        return not member.unable

    @property
    def own_steps(self) -> Mapping[str, Callable[[Pf2eTurn], None]]:
        return _STEPS

    def speed(self, public: Pf2ePublic) -> float:
        return travel.miles_an_hour(public)

    def walk(self, turn: Pf2eTurn, hours: float) -> None:
        # The GM can add a third source of fatigue during a scene.
        if turn.public.today.hours_left and (names := travel.unable_to_travel(turn.public)):
            turn.public.today.hours_left = 0.0
            turn.tell(f"The party halts: {names} cannot go on.")
        super().walk(turn, hours)

    def set_out(self, turn: Pf2eTurn, plan: Plan) -> list[str]:
        public = turn.public
        hours = public.orders.hours if plan.hours is None else plan.hours
        if plan.pace is not None:
            raise Refusal(
                f"Pathfinder has no pace such as {quoted(plan.pace)}: the slowest Speed sets it. "
                "Use a plain /travel, or hours:16 to travel twice."
            )
        if not 0 < hours <= 2 * ACTION_HOURS:
            raise Refusal("Travel takes 8 hours, and a day has room for it twice. Give up to 16.")
        if names := travel.unable_to_travel(public):
            raise Refusal(
                f"{names} cannot travel, with three sources of fatigue. Spend the day here with "
                "/camp, or ask the GM to end a source or leave them behind."
            )
        public.today.hours_left = hours
        public.today.sacrifice = public.orders.second_travel
        return ["sense direction", *MARCH]

    def make_camp(self, turn: Pf2eTurn, rest: bool) -> list[str]:
        in_place = turn.public.phase == "dawn"
        if rest and not in_place:
            raise Refusal("The party has travelled today, so it is no rest day. Use a plain /camp.")
        turn.public.today.resting = rest
        return [*(DAYLIGHT if in_place else ()), "camp", "eat", *NIGHT, "rest"]

    def forage(
        self, turn: Pf2eTurn, member: Survivor, method: str | None, hours: float | None
    ) -> Report:
        public, hauls = turn.public, member.condition.hauls
        rolls = _subsists_to_roll(public, member, method, hours)
        if member is camp.camper(public):
            public.today.truant = member.id
        for _ in range(rolls):
            subsist.roll(turn, member, auto=False)
        lines = [subsist.account(public, member, haul) for haul in hauls]
        return Report(f"{member.name} Subsists", lines, views.forage_warnings(public, member))

    def foragers_to_roll(self, public: Pf2ePublic) -> list[Survivor]:
        return camp.yet_to_subsist(public)

    def close_day(self, turn: Pf2eTurn) -> None:
        super().close_day(turn)
        for member in turn.public.members:
            camp.clear_away(member)

    def adjust(self, turn: Pf2eTurn, changes: Changes, members: Sequence[Survivor]) -> list[str]:
        public = turn.public
        return [
            *adjustments.adjust_rations(public, changes.get("rations"), changes.get("packs")),
            *adjustments.adjust_fatigue(public, changes, members),
        ]

    def briefing(self, turn: Pf2eTurn) -> list[str]:
        lines = super().briefing(turn)
        found, need = camp.expected_rations(turn.public), len(turn.public.members)
        if found < need / 2:
            lines.append(
                f"Subsist finds about {figure(found)} a day, under half of the {need} "
                'needed. A Forager changes that, and so does /party set options:"subsist 2".'
            )
        return lines

    def advice(self, turn: Pf2eTurn) -> list[str]:
        start = (
            f"Everyone who joins on day 1 brings {adjustments.PACK} rations. To start with none, "
            'use /gm adjust change:"rations 0" once they are in.'
        )
        if turn.secret.ratings.danger or turn.secret.ratings.discovery:
            return [start, *super().advice(turn)]
        return [start, "Danger and Discovery are 0, so no encounters are rolled. See /danger."]

    def travel_report(self, public: Pf2ePublic) -> Report:
        return views.travel_report(public, f"Day {public.day} · {self.land_name(public)}")

    def camp_report(self, public: Pf2ePublic) -> Report:
        return views.camp_report(public, f"Day {public.day} ends · {self.land_name(public)}")

    def status(self, public: Pf2ePublic) -> Report:
        return views.status(public, f"Day {public.day} · {self.land_name(public)}")

    def land_name(self, public: Pf2ePublic) -> str:
        land = public.land
        terrain = "" if land.terrain == "normal" else f", {land.terrain} terrain"
        return super().land_name(public) + terrain + (", bad weather" if land.bad_weather else "")

    def describe(self, public: Pf2ePublic, member: Survivor) -> list[str]:
        return views.describe(public, member)

    def outlook(self, public: Pf2ePublic, plan: Plan) -> Outlook:
        return views.outlook(public, plan)

    def mark(self, public: Pf2ePublic) -> Mark:
        fresh = sum(not member.fatigued for member in public.members)
        return Mark(
            position=public.reckoning.position,
            food=public.stores.rations,
            vigour=fresh,
            shortfall=public.today.unfed,
            harmed=fresh < len(public.members),
        )

    def plans(self, public: Pf2ePublic) -> Mapping[str, Plan]:
        return {
            "Travel once": Plan(hours=ACTION_HOURS),
            "Travel twice": Plan(hours=2 * ACTION_HOURS),
        }


def _subsists_to_roll(
    public: Pf2ePublic, member: Survivor, method: str | None, hours: float | None
) -> int:
    if method is not None and squash(method) != "subsist":
        raise Refusal(f"Pathfinder has no {quoted(method)}, only Subsist. Use a plain /forage.")
    if hours not in (None, camp.ACTIVITY_HOURS, 2 * camp.ACTIVITY_HOURS):
        raise Refusal("One Subsist takes 4 hours. Give hours:4, or hours:8 to roll twice.")
    if public.today.given_up == "give up camp":
        raise Refusal("The party gave up Camp to travel twice, so nobody can Subsist. Use /camp.")
    hauls = member.condition.hauls
    if hours:
        wanted = int(hours) // camp.ACTIVITY_HOURS
    elif hauls:
        wanted = 0
    else:
        plan = camp.activities(member, sets_camp=member is camp.camper(public))
        wanted = max(1, plan.count("subsist"))
    if wanted <= len(hauls):
        rolls = "; ".join(subsist.account(public, member, haul) for haul in hauls)
        raise Refusal(f"{member.name} has Subsisted today: {rolls}. It comes in at /camp.")
    return wanted - len(hauls)
