"""Eating, and the Rest action."""

from rules import limits
from rules.games.pf2e.rulebook import RationTier
from rules.games.pf2e.state import Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import SOURCES, Survivor
from rules.overland.d20 import check
from rules.text import listing


def daily_rations(public: Pf2ePublic) -> int:
    """Return what a day takes from the stores, on the party's orders."""
    ordered = next(tier for tier in public.rules.rations if tier.name == public.orders.rations)
    return ordered.rations_for(len(public.members))


def tier_in_reach(public: Pf2ePublic) -> RationTier | None:
    headcount, allowed = len(public.members), min(public.stores.rations, daily_rations(public))
    return next((t for t in public.rules.rations if t.rations_for(headcount) <= allowed), None)


def stock_up(turn: Pf2eTurn, days: int) -> list[str]:
    stores, mouths = turn.public.stores, len(turn.public.everyone)
    before, wanted = stores.rations, min(limits.STORES, days * mouths)
    stores.rations = max(before, wanted)
    return [f"Rations {before:,} → {stores.rations:,}"]


def hunger_dc(public: Pf2ePublic) -> int:
    return public.rules.hunger_dc + public.rules.hunger_dc_rise * public.short_marches


def eat(turn: Pf2eTurn) -> None:
    public, today = turn.public, turn.public.today
    headcount, held = len(public.members), public.stores.rations
    if public.land.provides:
        today.provided = True
        _add_up(turn, "meals are provided")
        _eat_in_full(turn)
        return
    tier = tier_in_reach(public)
    today.eaten = tier.rations_for(headcount) if tier else 0
    today.unfed = headcount - today.eaten
    public.stores.rations -= today.eaten
    tiers = ", ".join(f"{t.name} {t.rations_for(headcount)}" for t in public.rules.rations)
    ordered = f"; the order is {public.orders.rations}" * (public.orders.rations != "full")
    _add_up(turn, f"{held:,} in hand for a party of {headcount}; each tier takes: {tiers}{ordered}")
    if tier is None:
        for member in public.members:
            member.condition.tomorrow.append("food")
        today.lines.append("Too little to share: everyone is Fatigued tomorrow")
    elif tier.save is None:
        _eat_in_full(turn)
        return
    else:
        today.meal = f"{tier.name} rations"
        _save_against_hunger(turn, tier.save)
    public.short_days += 1
    public.short_marches += today.sacrifice is not None


def _add_up(turn: Pf2eTurn, remark: str) -> None:
    today, left = turn.public.today, turn.public.stores.rations
    opening = left + today.eaten - today.found
    sums = f"{opening:,} + {today.found:,} found − {today.eaten:,} eaten = {left:,}"
    turn.journal.explain("Food", f"{sums} ({remark})")


def _eat_in_full(turn: Pf2eTurn) -> None:
    turn.public.short_days = turn.public.short_marches = 0
    for member in turn.public.members:
        if "food" in member.condition.sources:
            member.condition.sources.remove("food")
            turn.journal.explain(member, "a full meal ends the fatigue from hunger")


def _save_against_hunger(turn: Pf2eTurn, penalty: int) -> None:
    public, journal, rules = turn.public, turn.journal, turn.public.rules
    dc, meal, saved = hunger_dc(public), public.today.meal, 0
    if dc > rules.hunger_dc:
        rise = f"+{dc - rules.hunger_dc} for earlier days of travel on short rations"
        journal.explain("Food", f"the save's DC is {rules.hunger_dc}, {rise}")
    for member in public.members:
        modifiers = (*member.fortitude(rules), (meal, penalty))
        result = check(turn.dice, "hunger", dc, modifiers, member.id)
        if result.passed:
            saved += 1
        else:
            member.condition.tomorrow.append("food")
        journal.explain(member, "hunger: ", result)
    public.today.lines.append(f"Hunger, Fortitude DC {dc}: {saved} of {len(public.members)} saved")


def rest(turn: Pf2eTurn) -> None:
    """Tonight's sources of fatigue replace today's. Only the GM ends the source "other"."""
    sleepless = turn.public.today.given_up == "give up rest"
    if sleepless:
        turn.public.today.lines.append("Rest given up to travel twice")
    turn.public.today.slept = True
    rules, stricken = turn.public.rules, []
    for member in turn.public.members:
        condition, was_unable, had = (
            member.condition,
            member.unable(rules),
            member.condition.sources,
        )
        if sleepless:
            condition.tomorrow.append("sleep")
        if not (had or condition.tomorrow):
            continue
        if "other" in had:
            condition.tomorrow.append("other")
        condition.sources = [source for source in SOURCES if source in condition.tomorrow]
        condition.tomorrow = []
        state = member.ailment(rules) if member.fatigued else "no longer Fatigued"
        turn.journal.explain(member, state)
        if member.unable(rules) and not was_unable:
            stricken.append(member)
    if stricken:
        _stop_for(turn, stricken)


def _stop_for(turn: Pf2eTurn, stricken: list[Survivor]) -> None:
    lines = [
        f"{listing((member.name for member in stricken), most=5)} cannot travel tomorrow.",
        *(f"{member.name}: {member.ailment(turn.public.rules)}" for member in stricken[:3]),
        "The party can wait a day with /camp. Or end a source, as with /gm adjust "
        'change:"sleep fatigue off", or leave them behind with /character remove.',
    ]
    turn.stop("hardship", "Unable to travel", lines)
