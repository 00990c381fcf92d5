"""Level Up behind the commands that every game shares."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from rules.core.journal import Mark, Report
from rules.core.state import Fudges, Options, Orders, Scene
from rules.core.system import FudgeOffer, Outlook, Plan, System
from rules.games.a5e import feast, gm, ledger, month, views
from rules.games.a5e.rulebook import BOOK
from rules.games.a5e.state import (
    A5eParty,
    A5ePublic,
    A5eSecret,
    A5eTurn,
    Band,
    BandChanges,
    Land,
    PartyChanges,
    PartyOrders,
    Ratings,
    Sheet,
)
from rules.journey import walking
from rules.phrases.vocabulary import Changes, Vocabulary

_STEPS = {walking.ARRIVE: walking.arrive, "migrate": month.migrate, "settle": month.settle}


class LevelUp(System[A5ePublic, A5eSecret, Band]):
    key = "a5e"
    title = "Level Up (A5E)"
    turn_word = "month"
    food_word = "supply"
    vigour_word = "fatigue to spare"
    harm_phrase = "a group is Doomed"
    party_type = A5eParty
    member_type = Band

    stats = Vocabulary(Sheet)
    orders = Vocabulary(Orders, PartyOrders)
    options = Vocabulary(Options, PartyOrders)
    land = Vocabulary(Land, Ratings)
    fudges = Vocabulary(Fudges)
    adjustments = Vocabulary(PartyChanges, BandChanges)
    member_adjustments = BandChanges

    templates = MappingProxyType(
        {
            "tenderfoot": "proficient off, knowledge off",
            "hunter": "proficient, snares 3",
            "scout": "proficient, ranger 3",
            "guide": "proficient, knowledge",
            "druid": "druid 2 committed",
        }
    )
    paces = month.PACES
    player_help = (
        "A turn is a month, and a character is one or more groups of fifty people.",
        "/status shows the month's ledger before the feast.",
        "/travel migrates, at crawl, slow, normal or fast pace. Leave it out to stay.",
        "/forage throws the one feast roll for all groups. If nobody does, /camp throws it.",
        "/camp settles the month. Each 50 short per group is 1 fatigue, and 7 is Doomed.",
    )
    gm_help = (
        '/character add name:Pilgrims count:2 stats:"proficient, snares 3, druid 2 committed"',
        '/gm land set:"quality best, tier 1, winter light, capacity 1"',
        '/gm adjust change:"supply 1000, extra storage +500"',
        '/gm route to:"Summer pastures" legs:"20 hexes standard; 15 hexes good, tier 1"',
        '/party set options:"migrate, pace slow"',
    )

    def enlist(self, first_id: int, name: str, sheet: Sheet, count: int, npc: bool) -> list[Band]:
        (band,) = super().enlist(first_id, name, sheet, 1, npc)
        band.groups = count
        return [band]

    def provisions(self, member: Band) -> Mapping[str, int]:
        return ledger.provisions(BOOK, member)

    @property
    def steps(self) -> Mapping[str, Callable[[A5eTurn], None]]:
        return _STEPS

    def set_out(self, turn: A5eTurn, plan: Plan) -> list[str]:
        return month.set_out(turn, plan)

    def make_camp(self, turn: A5eTurn, rest: bool) -> list[str]:
        return month.make_camp(turn, rest)

    def forage(
        self, turn: A5eTurn, member: Band, method: str | None, hours: float | None
    ) -> Report:
        return feast.forage(turn, member, method, hours)

    def foragers_to_roll(self, public: A5ePublic) -> list[Band]:
        return []

    def standing_plan(self, public: A5ePublic) -> Plan:
        return month.standing_plan(public)

    def adjust(self, turn: A5eTurn, changes: Changes, members: Sequence[Band]) -> list[str]:
        return gm.adjust(turn, changes, members)

    def fudge(self, turn: A5eTurn, phrase: str) -> None:
        feast.check_fudge(turn, self.fudges.parse(phrase))
        super().fudge(turn, phrase)

    def fudge_offers(self, turn: A5eTurn, coming: Sequence[Scene]) -> list[FudgeOffer]:
        return super().fudge_offers(turn, coming) if feast.is_to_throw(turn.public) else []

    def briefing(self, turn: A5eTurn) -> list[str]:
        return gm.briefing(turn)

    def advice(self, turn: A5eTurn) -> list[str]:
        return gm.advice(turn)

    def distance(self, miles: float) -> str:
        return views.hexes(miles)

    def land_name(self, public: A5ePublic) -> str:
        return views.land_name(public)

    def travel_report(self, public: A5ePublic) -> Report:
        return views.travel_report(public)

    def camp_report(self, public: A5ePublic) -> Report:
        return views.camp_report(public)

    def status(self, public: A5ePublic) -> Report:
        return views.status(public)

    def describe(self, public: A5ePublic, member: Band) -> list[str]:
        return views.describe(public, member)

    def outlook(self, public: A5ePublic, plan: Plan) -> Outlook:
        return views.outlook(public, plan)

    def mark(self, public: A5ePublic) -> Mark:
        return views.mark(public)

    def plans(self, public: A5ePublic) -> Mapping[str, Plan]:
        return month.plans(public)
