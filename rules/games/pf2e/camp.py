"""The Camp action: who does what, Set Camp, and the price of a second activity."""

from collections.abc import Iterator
from typing import Literal

from rules.games.pf2e import subsist
from rules.games.pf2e.rulebook import Rulebook
from rules.games.pf2e.state import Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import Survivor
from rules.overland.d20 import check
from rules.overland.state import NIGHT
from rules.overland.watches import before_camp
from rules.text import listing

Activity = Literal["set camp", "subsist", "downtime"]


def is_fair(public: Pf2ePublic) -> bool:
    land = public.land
    frost, heat = public.rules.frost_temperature, public.rules.great_heat_temperature
    mild = land.temperature is None or frost < land.temperature < heat
    bad_weather = land.bad_weather or land.rain or land.snow != "none" or not mild
    return land.terrain == "normal" and not bad_weather


def camper(public: Pf2ePublic) -> Survivor | None:
    """Pick whoever has the job, else the best PC who has nothing better to do."""
    if public.land.town:
        return None
    fair = is_fair(public)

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
            fair and member.trained_for("camper"),
            member.skill("camper")[1],
        )

    with_time = (member for member in public.members if len(member.condition.hauls) < 2)
    return max(with_time, key=fitness, default=None)


def activities(public: Pf2ePublic, member: Survivor, *, sets_camp: bool) -> list[Activity]:
    """Return a member's evening: their standing orders, with room for what they have rolled."""
    orders, in_town = member.orders, public.land.town
    plan: list[Activity] = []
    if sets_camp:
        plan.append("set camp")
    elif orders.downtime and (in_town or orders.job != "forager"):
        plan.append("downtime")
    elif not member.npc or orders.job == "forager" or member.sheet.forager:
        plan.append("subsist")
    if orders.second != "none" and not public.today.resting:
        plan.append(orders.second)
    if in_town:
        plan = [activity for activity in plan if activity != "subsist"]
    for _ in range(len(member.condition.hauls) - plan.count("subsist")):
        if "downtime" in plan:
            plan.remove("downtime")
        plan.append("subsist")
    return plan


def evening(public: Pf2ePublic) -> Iterator[tuple[Survivor, list[Activity]]]:
    director = camper(public)
    for member in public.members:
        if plan := activities(public, member, sets_camp=member is director):
            yield member, plan


def yet_to_subsist(public: Pf2ePublic) -> list[Survivor]:
    if public.today.given_up == "give up camp":
        return []
    return [m for m, plan in evening(public) if "subsist" in plan and not m.condition.hauls]


def expected_rations(public: Pf2ePublic) -> float:
    return sum(plan.count("subsist") * subsist.expected(public, m) for m, plan in evening(public))


def feet_without_camp(rules: Rulebook) -> int:
    return rules.feet_a_category * rules.set_camp["failure"]


def make_camp(turn: Pf2eTurn, rest: bool) -> list[str]:
    daylight = before_camp(turn, rest)
    turn.public.today.resting = rest
    return [*daylight, "camp", "eat", *NIGHT, "rest"]


def spend_evening(turn: Pf2eTurn) -> None:
    public, today = turn.public, turn.public.today
    today.lines = []
    if today.given_up == "give up camp":
        _go_without_camp(turn)
        return
    plans = list(evening(public))
    _set_camp(turn, next((member for member, plan in plans if "set camp" in plan), None))
    for member, plan in plans:
        for _ in range(plan.count("subsist") - len(member.condition.hauls)):
            subsist.roll(turn, member)
        for haul in member.condition.hauls:
            today.found += haul.rations
            turn.journal.explain(member, "Subsist: ", haul, subsist.remarks(public, member, haul))
        if len(plan) > 1:
            _risk_overwork(turn, member)
    public.stores.rations += today.found
    today.lines += _evening_lines(plans, public.rules.overwork_dc)


def _go_without_camp(turn: Pf2eTurn) -> None:
    _set_camp(turn, None)
    for member in turn.public.members:
        if member.condition.hauls:
            member.condition.hauls = []
            turn.journal.explain(member, "Subsist does not count: the party gave up Camp")
    turn.public.today.lines = ["Camp given up to travel twice: no Set Camp, Subsist or downtime"]


def _set_camp(turn: Pf2eTurn, member: Survivor | None) -> None:
    public, lines = turn.public, turn.public.today.lines
    fair = is_fair(public)
    if public.land.town:
        public.poor_camp = 0
        turn.journal.explain("Camp", "in a town, nobody Sets Camp or Subsists")
    elif member is None:
        public.poor_camp = public.rules.set_camp["failure"]
        lines.append("Nobody is free to Set Camp")
        turn.journal.explain("Camp", "nobody Sets Camp, which counts as a failure")
    elif fair and member.trained_for("camper"):
        public.poor_camp = 0
        lines.append(f"Camp set by {member.name}")
        turn.journal.explain(member, "Set Camp: no roll, being trained, on an easy site")
    else:
        dc = public.rules.easy_camp_dc if fair else public.rules.hard_camp_dc
        result = check(turn.dice, "set camp", dc, (member.skill("camper"),))
        public.poor_camp = public.rules.set_camp[result.outcome]
        lines.append(f"Set Camp: {member.name}, {result.brief}")
        cause = "untrained" if fair else "bad weather or difficult terrain"
        turn.journal.explain(member, f"Set Camp ({cause}): ", result)


def _risk_overwork(turn: Pf2eTurn, member: Survivor) -> None:
    rules = turn.public.rules
    result = check(turn.dice, "overwork", rules.overwork_dc, member.fortitude(rules), member.id)
    if not result.passed:
        member.condition.tomorrow.append("overwork")
    turn.journal.explain(member, "second activity: ", result)


def _evening_lines(plans: list[tuple[Survivor, list[Activity]]], dc: int) -> Iterator[str]:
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
        yield f"Second activity, DC {dc}: {len(twice) - worn} of {len(twice)} saved"


def _haul(member: Survivor) -> str:
    hauls = member.condition.hauls
    how = " (auto)" if all(haul.auto for haul in hauls) else ""
    if any(haul.check.elsewhere for haul in hauls):
        how = " (thrown elsewhere)"
    return f"{member.name} {sum(haul.rations for haul in hauls)}{how}"


def close_day(turn: Pf2eTurn) -> None:
    """A critical failure at Subsist tells from tomorrow."""
    for member in turn.public.members:
        condition = member.condition
        if any(subsist.is_blunder(member, haul) for haul in condition.hauls):
            condition.lean_days = turn.public.rules.lean_days
        elif condition.lean_days:
            condition.lean_days -= 1
        condition.hauls = []
