"""GURPS as the core sees it: the order of the day, and which rule answers which command."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial
from typing import ClassVar

from rules.core.journal import Mark, Report
from rules.core.state import Scene
from rules.core.system import FudgeOffer, Outlook, Plan, SheetReading
from rules.errors import Refusal
from rules.games.gurps import (
    camp,
    cards,
    exposure,
    foraging,
    ground,
    haul,
    hiking,
    march,
    navigation,
    outlook,
    rations,
    scouting,
    stamina,
    survival,
)
from rules.games.gurps.adjustments import ADJUSTMENTS, HikerChanges, adjust
from rules.games.gurps.checks import SUGGESTIONS, check
from rules.games.gurps.rulebook import BOOK
from rules.games.gurps.settings import (
    LAND_IDIOMS,
    METHODS,
    Fudges,
    HikerOrders,
    Land,
    Options,
    PartyOrders,
    Ratings,
)
from rules.games.gurps.sheet import STATS
from rules.games.gurps.sheets import gcs, stat_block
from rules.games.gurps.state import Day, Hiker, Party, Public, Secret, Turn
from rules.journey import walking
from rules.overland.encounters import Prompt
from rules.overland.state import DAYLIGHT, NIGHT, Block
from rules.overland.system import MARCH, OverlandSystem
from rules.phrases.vocabulary import Changes, Vocabulary

Step = Callable[[Turn], None]

_TRAVEL = ("begin march", "survival roll", *MARCH, "finish march")
_NIGHT = ("supper", *NIGHT, "sleep")


def _supper(turn: Turn) -> None:
    foraging.by_standing_order(turn)
    haul.bring_in(turn, traps=False)
    survival.at_camp(turn)
    exposure.through_the_day(turn)
    rations.eat_and_drink(turn)
    if turn.public.today.fallen:
        stamina.take_stock(turn)


def _sleep(turn: Turn) -> None:
    camp.spend_the_night(turn)
    haul.bring_in(turn, traps=True)
    stamina.take_stock(turn)


def _noting_fatigue(block: Step, turn: Turn) -> None:
    block(turn)
    if turn.secret.scenes:
        fatigue = hiking.instant_fatigue(turn)
        for scene in turn.secret.scenes:
            scene.lines += fatigue


class Gurps(OverlandSystem[Public, Secret, Hiker]):
    key = "gurps"
    title = "GURPS"
    food_word = "meals"
    vigour_word = "Stamina"
    harm_phrase = "someone loses HP"
    party_type = Party
    member_type = Hiker

    stats = STATS
    orders = Vocabulary(HikerOrders, PartyOrders)
    options = Vocabulary(Options, PartyOrders)
    land = Vocabulary(Land, Ratings, idioms=LAND_IDIOMS)
    fudges = Vocabulary(Fudges)
    adjustments = ADJUSTMENTS
    member_adjustments = HikerChanges

    templates: ClassVar[Mapping[str, str]] = {
        "scout": "DX 12, HT 11, Per 13, Hiking 12, Survival 12, Stealth 13, Tracking 12, "
        "Camouflage 12, Bow 12",
        "hunter": "ST 11, DX 12, HT 11, Per 12, Hiking 11, Survival 12, Tracking 12, Stealth 12, "
        "Traps 12, Fishing 12, Bow 15, Spear 12, load light",
        "guide": "IQ 12, HT 11, Hiking 12, Survival 14, Navigation 14, Naturalist 12, Fishing 12, "
        "load light",
        "tenderfoot": "Hiking 9, Survival 8, load light",
    }
    leg_defaults: ClassVar[Mapping[str, object]] = {"road": "none"}
    paces = tuple(BOOK.paces)
    forage_methods = METHODS
    checks = SUGGESTIONS
    player_help = (
        "/travel walks the day: slow is safer and less tiring, fast goes further.",
        "/forage is your own roll for food, any time before camp.",
        "/camp eats three meals each, sleeps and restores 4 Stamina; rest:true restores 8.",
        "At 3 Stamina you move at half speed, and further Exhaustion comes off HP.",
        '/orders set:"job scout" or "forage hunt, hiking faster" holds until you change it.',
    )
    gm_help = (
        '/gm land set:"forest, rain, danger 2"',
        '/gm route to:Greyford legs:"12 mi plains, good road; 18 mi forest, danger 2"',
        '/gm adjust change:"meals +6" or "HP -3"',
        '/gm fudge set:"navigation lost" or "foes 13"',
        "/gm check: climb, sandstorm, stampede, a biome's table or any skill",
        '/party set options:"hiking expanded, survival off, shelter none"',
    )

    def read_stats(self, phrase: str) -> tuple[Changes, list[str]]:
        return stat_block.read_stats(phrase)

    def recognises_sheet(self, document: object) -> bool:
        return gcs.recognises(document)

    def read_sheet(self, document: object) -> SheetReading:
        return gcs.read(document)

    def provisions(self, member: Hiker) -> Mapping[str, int]:
        return rations.provisions(BOOK, member)

    def reconcile(self, public: Public, member: Hiker) -> None:
        stamina.reconcile(public.rules, member)

    @property
    def own_steps(self) -> Mapping[str, Step]:
        return {
            "begin march": march.begin,
            "survival roll": survival.roll_for_the_day,
            walking.ARRIVE: navigation.arrive,
            "finish march": march.finish,
            "pitch camp": camp.pitch,
            "supper": _supper,
            "sleep": _sleep,
        }

    @cached_property
    def steps(self) -> Mapping[str, Step]:
        steps = super().steps
        return {**steps, **{block: partial(_noting_fatigue, steps[block]) for block in DAYLIGHT}}

    def set_out(self, turn: Turn, plan: Plan) -> list[str]:
        march.set_out(turn, plan)
        return list(_TRAVEL)

    def speed(self, public: Public) -> float:
        return march.speed(public)

    def walk(self, turn: Turn, hours: float) -> None:
        march.walk(turn, hours)

    def meet(self, turn: Turn, block: Block, prompt: Prompt) -> list[str] | None:
        return scouting.meet(turn, block, prompt)

    def make_camp(self, turn: Turn, rest: bool) -> list[str]:
        if turn.public.phase == "dawn":
            turn.public.today.rest = rest
            return ["survival roll", "pitch camp", *DAYLIGHT, *_NIGHT]
        if rest:
            raise Refusal("The party has travelled today. Use /camp now, and rest tomorrow.")
        return ["pitch camp", *_NIGHT]

    def forage(self, turn: Turn, member: Hiker, method: str | None, hours: float | None) -> Report:
        return foraging.forage(turn, member, method, hours)

    def foragers_to_roll(self, public: Public) -> list[Hiker]:
        return foraging.still_to_roll(public)

    def close_day(self, turn: Turn) -> None:
        super().close_day(turn)
        turn.secret.navigated = turn.secret.mirage = False
        for hiker in turn.public.members:
            condition = hiker.condition
            condition.day = Day()
            if condition.lame:
                condition.lame -= 1

    def adjust(self, turn: Turn, changes: Changes, members: Sequence[Hiker]) -> list[str]:
        return adjust(turn, changes, members)

    def check(self, turn: Turn, what: str, members: Sequence[Hiker]) -> Report:
        return check(turn, what, list(members))

    def fudge(self, turn: Turn, phrase: str) -> None:
        if navigation.way_back(turn.public) and "lost" in phrase.casefold():
            raise Refusal(
                "They are retracing their own tracks, which takes no navigation. "
                'End that first with /party set options:"retrace off".'
            )
        super().fudge(turn, phrase)

    def fudge_offers(self, turn: Turn, coming: Sequence[Scene]) -> list[FudgeOffer]:
        usual = turn.public.rules.skills.usual_foe_skill
        foes = {"Dull foes": 8, "Usual foes": usual, "Keen foes": 14}
        offers = [
            FudgeOffer(f"{name} ({level})", f"foes {level}, foe perception off, foe stealth off")
            for name, level in foes.items()
        ]
        return super().fudge_offers(turn, coming) + offers

    def briefing(self, turn: Turn) -> list[str]:
        return super().briefing(turn) + ground.notes(turn.public)

    def advice(self, turn: Turn) -> list[str]:
        return [
            "Each founding member brings a week's food, 10 quarts of water, 20 shots and a trap. "
            "The party has tents and sleeping bags, and stands on the plains: see /gm land.",
            *super().advice(turn),
        ]

    def travel_report(self, public: Public) -> Report:
        return cards.travel_report(public, self.land_name(public))

    def camp_report(self, public: Public) -> Report:
        return cards.camp_report(public, self.land_name(public))

    def status(self, public: Public) -> Report:
        return cards.status(public, self.land_name(public))

    def describe(self, public: Public, member: Hiker) -> list[str]:
        return cards.describe(public, member)

    def outlook(self, public: Public, plan: Plan) -> Outlook:
        return outlook.outlook(public, plan)

    def mark(self, public: Public) -> Mark:
        levels = [stamina.current(hiker) for hiker in public.members if not stamina.tireless(hiker)]
        return Mark(
            position=public.reckoning.position,
            food=public.stores.meals,
            vigour=sum(levels) / len(levels) if levels else 0.0,
            shortfall=public.today.meals_missed,
            harmed=public.today.harmed,
            thirsty=public.today.thirsty,
        )

    def plans(self, public: Public) -> Mapping[str, Plan]:
        return {pace.title(): Plan(pace) for pace in march.paces(public)}
