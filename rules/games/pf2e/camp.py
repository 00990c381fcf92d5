"""The Camp action: who does what, Set Camp, and the price of a second activity."""

from collections.abc import Iterator
from typing import Literal

from rules.games.pf2e import subsist
from rules.games.pf2e.state import Land, Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import Survivor
from rules.games.pf2e.tables import TABLES
from rules.overland.d20 import check
from rules.overland.weather import FREEZING
from rules.text import listing

Activity = Literal["set camp", "subsist", "downtime"]

ACTIVITY_HOURS = 4
EASY_CAMP_DC = 10
HARD_CAMP_DC = 15
OVERWORK_DC = 15
GREAT_HEAT = 95


def is_fair(land: Land) -> bool:
    mild = land.temperature is None or FREEZING < land.temperature < GREAT_HEAT
    bad_weather = land.bad_weather or land.rain or land.snow != "none" or not mild
    return land.terrain == "normal" and not bad_weather


def camper(public: Pf2ePublic) -> Survivor | None:
    """Pick whoever has the job, else the best PC who has nothing better to do."""
    fair = is_fair(public.land)

    def fitness(member: Survivor) -> tuple[int, ...]:
        sheet, orders = member.sheet, member.orders
        return (
            orders.job == "camper",
            not member.npc,
            not (member.condition.hauls or orders.job == "forager" or orders.downtime),
            # With nobody free, the extra work stays with the one who chose it.
            member.id == public.today.truant,
            not member.condition.hauls,
            not sheet.forager,
            fair and sheet.trained,
            sheet.survival,
        )

    with_time = (member for member in public.members if len(member.condition.hauls) < 2)
    return max(with_time, key=fitness, default=None)


def activities(member: Survivor, *, sets_camp: bool, resting: bool = False) -> list[Activity]:
    """Return a member's evening: their standing orders, with room for what they have rolled."""
    orders = member.orders
    plan: list[Activity] = []
    if sets_camp:
        plan.append("set camp")
    elif orders.downtime and orders.job != "forager":
        plan.append("downtime")
    elif not member.npc or orders.job == "forager" or member.sheet.forager:
        plan.append("subsist")
    if orders.second != "none" and not resting:
        plan.append(orders.second)
    for _ in range(len(member.condition.hauls) - plan.count("subsist")):
        if "downtime" in plan:
            plan.remove("downtime")
        plan.append("subsist")
    return plan


def evening(public: Pf2ePublic) -> Iterator[tuple[Survivor, list[Activity]]]:
    director, resting = camper(public), public.today.resting
    for member in public.members:
        if plan := activities(member, sets_camp=member is director, resting=resting):
            yield member, plan


def yet_to_subsist(public: Pf2ePublic) -> list[Survivor]:
    if public.today.given_up == "give up camp":
        return []
    return [m for m, plan in evening(public) if "subsist" in plan and not m.condition.hauls]


def expected_rations(public: Pf2ePublic) -> float:
    return sum(plan.count("subsist") * subsist.expected(public, m) for m, plan in evening(public))


def make_camp(turn: Pf2eTurn) -> None:
    public, today = turn.public, turn.public.today
    today.lines = []
    if today.given_up == "give up camp":
        _go_without_camp(turn)
        return
    plans = list(evening(public))
    _set_camp(turn, next((member for member, plan in plans if "set camp" in plan), None))
    for member, plan in plans:
        for _ in range(plan.count("subsist") - len(member.condition.hauls)):
            subsist.roll(turn, member, auto=True)
        _bring_in(turn, member)
        if len(plan) > 1:
            _risk_overwork(turn, member)
    public.stores.rations += today.found
    if turn.journal.kept:
        today.lines += _evening_lines(plans)


def _go_without_camp(turn: Pf2eTurn) -> None:
    _set_camp(turn, None)
    for member in turn.public.members:
        if member.condition.hauls:
            member.condition.hauls = []
            turn.journal.explain(member.name, "Subsist does not count: the party gave up Camp")
    turn.public.today.lines = ["Camp given up to travel twice: no Set Camp, Subsist or downtime"]


def _set_camp(turn: Pf2eTurn, member: Survivor | None) -> None:
    public, lines = turn.public, turn.public.today.lines
    fair = is_fair(public.land)
    if member is None:
        public.poor_camp = TABLES.set_camp["failure"]
        lines.append("Nobody is free to Set Camp")
        turn.journal.explain("Camp", "nobody Sets Camp, which counts as a failure")
    elif fair and member.sheet.trained:
        public.poor_camp = 0
        lines.append(f"Camp set by {member.name}")
        turn.journal.explain(member.name, "Set Camp: no roll, being trained, on an easy site")
    else:
        dc = EASY_CAMP_DC if fair else HARD_CAMP_DC
        result = check(turn.dice, "set camp", dc, (("Survival", member.sheet.survival),))
        public.poor_camp = TABLES.set_camp[result.outcome]
        if turn.journal.kept:
            lines.append(f"Set Camp: {member.name}, {result.brief}")
            cause = "untrained" if fair else "bad weather or difficult terrain"
            turn.journal.explain(member.name, f"Set Camp ({cause}): {result}")


def _bring_in(turn: Pf2eTurn, member: Survivor) -> None:
    for haul in member.condition.hauls:
        turn.public.today.found += haul.rations
        if turn.journal.kept:
            turn.journal.explain(
                member.name, f"Subsist: {subsist.account(turn.public, member, haul)}"
            )


def _risk_overwork(turn: Pf2eTurn, member: Survivor) -> None:
    result = check(turn.dice, "overwork", OVERWORK_DC, member.fortitude, member.id)
    if not result.passed:
        member.condition.tomorrow.append("overwork")
    if turn.journal.kept:
        turn.journal.explain(member.name, f"second activity: {result}")


def _evening_lines(plans: list[tuple[Survivor, list[Activity]]]) -> Iterator[str]:
    if hauls := [_haul(member) for member, _ in plans if member.condition.hauls]:
        yield f"Subsist: {listing(hauls, most=4)}"
    pursuits = [
        f"{member.name} ({member.orders.downtime})" if member.orders.downtime else member.name
        for member, plan in plans
        if "downtime" in plan
    ]
    if pursuits:
        yield f"Downtime: {listing(pursuits, most=2)}"
    if twice := [member for member, plan in plans if len(plan) > 1]:
        worn = sum("overwork" in member.condition.tomorrow for member in twice)
        yield f"Second activity, DC {OVERWORK_DC}: {len(twice) - worn} of {len(twice)} saved"


def _haul(member: Survivor) -> str:
    hauls = member.condition.hauls
    auto = " (auto)" if all(haul.auto for haul in hauls) else ""
    return f"{member.name} {sum(haul.rations for haul in hauls)}{auto}"


def clear_away(member: Survivor) -> None:
    """End a member's day. A critical failure at Subsist tells from tomorrow."""
    condition = member.condition
    if any(subsist.is_blunder(member, haul) for haul in condition.hauls):
        condition.lean_days = subsist.LEAN_DAYS
    elif condition.lean_days:
        condition.lean_days -= 1
    condition.hauls = []
