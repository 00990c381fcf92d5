"""Level Up behind the commands that every game shares."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from rules.core.journal import Mark, Report
from rules.core.state import Fudges, Options, Orders, Scene
from rules.core.system import FudgeOffer, Outlook, Plan, System
from rules.errors import Refusal
from rules.games.a5e import feast, ledger, month, views
from rules.games.a5e.state import (
    DOOMED,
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
from rules.games.a5e.tables import TABLES, Pace
from rules.journey import walking
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.text import listing, quoted

# A week's food for fifty.
FOUNDING_SUPPLY = 350
_MOST_IN_STORE = 10**12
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
    paces = tuple(TABLES.hexes_a_month)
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
        return {"supply": FOUNDING_SUPPLY * member.groups}

    @property
    def steps(self) -> Mapping[str, Callable[[A5eTurn], None]]:
        return _STEPS

    def set_out(self, turn: A5eTurn, plan: Plan) -> list[str]:
        if plan.hours is not None:
            raise Refusal(
                "A migration takes the whole month, so leave out hours. "
                f"This game takes a pace: {listing(self.paces, 'or')}."
            )
        today = turn.public.today
        today.pace = turn.public.orders.pace if plan.pace is None else self._read_pace(plan.pace)
        today.hours_left = month.WALKING_HOURS
        return ["migrate"]

    def _read_pace(self, text: str) -> Pace:
        pace: Pace = self.orders.slots["pace"].read(text)
        return pace

    def make_camp(self, turn: A5eTurn, rest: bool) -> list[str]:
        if rest:
            raise Refusal(
                "This game has no rest days. A plain /camp settles the month, "
                "and a month with enough to eat removes 1 fatigue."
            )
        return ["settle"]

    def forage(
        self, turn: A5eTurn, member: Band, method: str | None, hours: float | None
    ) -> Report:
        public = turn.public
        if method is not None or hours is not None:
            given = "hours" if method is None else quoted(method)
            raise Refusal(f"Here /forage is the month's feast roll. Use it without {given}.")
        if not feast.is_held(public):
            raise Refusal("A No Hunt month has no feast roll. See /status, or settle with /camp.")
        if dice := public.today.feast_dice:
            raise Refusal(
                f"This month's feast is thrown: {feast.read(public, dice)}. Settle it with /camp."
            )
        result = feast.throw(turn)
        public.today.announced = result.outcome
        haul = ledger.gain(feast.entry(public, result).amount)
        return Report(
            f"{member.name}: the feast roll for month {public.day}",
            [str(result), f"{haul} supply when the month is settled"],
        )

    def foragers_to_roll(self, public: A5ePublic) -> list[Band]:
        return []

    def standing_plan(self, public: A5ePublic) -> Plan:
        return Plan(stay=public.orders.plan == "stay")

    def adjust(self, turn: A5eTurn, changes: Changes, members: Sequence[Band]) -> list[str]:
        stores, lines = turn.public.stores, []
        for name, change in self.adjustments.part(changes, PartyChanges).items():
            before = getattr(stores, name)
            after = min(max(0, change.applied_to(before)), _MOST_IN_STORE)
            setattr(stores, name, after)
            lines.append(f"{self.adjustments.slots[name].key.capitalize()} {before:,} → {after:,}")
        room = ledger.storage(turn.public)
        if lines and stores.supply > room and turn.public.members:
            lines.append(f"The stores keep {room:,} at most when the month ends")
        if fatigue := changes.get("fatigue"):
            for band in members:
                level = fatigue.applied_to(band.condition.fatigue)
                band.condition.fatigue = min(max(0, level), DOOMED)
            levels = (f"{band.name} {band.condition.fatigue}" for band in members)
            lines.append(f"Fatigue is now: {listing(levels, most=5)}")
        return lines

    def fudge(self, turn: A5eTurn, phrase: str) -> None:
        if self.fudges.parse(phrase).get("reroll") and turn.public.today.feast_dice:
            raise Refusal("This month's feast is already thrown. Go back with /gm undo first.")
        super().fudge(turn, phrase)

    def fudge_offers(self, turn: A5eTurn, coming: Sequence[Scene]) -> list[FudgeOffer]:
        to_throw = feast.is_held(turn.public) and not turn.public.today.feast_dice
        return super().fudge_offers(turn, coming) if to_throw else []

    def briefing(self, turn: A5eTurn) -> list[str]:
        public = turn.public
        lines = [self.outlook(public, self.standing_plan(public)).food]
        if public.reckoning.length:
            lines.append(f"Journey: {views.progress(public)}")
        if feast.is_held(public) and (dice := public.today.feast_dice):
            lines.append(f"Feast, already thrown: {feast.read(public, dice)}.")
        return lines

    def advice(self, turn: A5eTurn) -> list[str]:
        return [
            f"The land is Good, tier 0, where a group breaks even. Each group that joins in the "
            f"first month brings {FOUNDING_SUPPLY} supply. Change these with "
            '/gm land set:"quality standard, tier 1" and /gm adjust change:"supply 500".'
        ]

    def distance(self, miles: float) -> str:
        return views.hexes(miles)

    def land_name(self, public: A5ePublic) -> str:
        return views.land_name(public)

    def travel_report(self, public: A5ePublic) -> Report:
        return views.travel_report(public)

    def camp_report(self, public: A5ePublic) -> Report:
        return views.camp_report(public)

    def status(self, public: A5ePublic) -> Report:
        return views.status(public, _migrates(public, self.standing_plan(public)))

    def describe(self, public: A5ePublic, member: Band) -> list[str]:
        return views.describe(member)

    def outlook(self, public: A5ePublic, plan: Plan) -> Outlook:
        return views.outlook(public, _migrates(public, plan))

    def mark(self, public: A5ePublic) -> Mark:
        worst = max((band.condition.fatigue for band in public.members), default=0)
        return Mark(
            position=public.reckoning.position,
            food=public.stores.supply,
            vigour=DOOMED - worst,
            shortfall=public.today.deficit,
            harmed=worst == DOOMED,
        )

    def plans(self, public: A5ePublic) -> Mapping[str, Plan]:
        return {"Stay": Plan(stay=True)} | {pace.title(): Plan(pace) for pace in self.paces}


def _migrates(public: A5ePublic, plan: Plan) -> bool:
    return not plan.stay if public.phase == "dawn" else public.today.pace is not None
