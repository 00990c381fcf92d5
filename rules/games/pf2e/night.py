"""Eating, and the Rest action."""

from rules.games.pf2e.state import Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import SOURCES, Survivor
from rules.games.pf2e.tables import TABLES, RationTier
from rules.overland.d20 import check
from rules.text import listing

HUNGER_DC = 10


def tier_in_reach(rations: int, headcount: int) -> RationTier | None:
    return next((t for t in TABLES.rations if t.rations_for(headcount) <= rations), None)


def hunger_dc(public: Pf2ePublic) -> int:
    return HUNGER_DC + public.short_marches


def eat(turn: Pf2eTurn) -> None:
    public, today = turn.public, turn.public.today
    headcount, held = len(public.members), public.stores.rations
    tier = tier_in_reach(held, headcount)
    today.eaten = tier.rations_for(headcount) if tier else 0
    today.unfed = headcount - today.eaten
    public.stores.rations -= today.eaten
    if turn.journal.kept:
        tiers = ", ".join(f"{t.name} {t.rations_for(headcount)}" for t in TABLES.rations)
        turn.journal.explain("Food", f"{held:,} in hand for {headcount} ({tiers})")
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


def _eat_in_full(turn: Pf2eTurn) -> None:
    turn.public.short_days = turn.public.short_marches = 0
    for member in turn.public.members:
        if "food" in member.condition.sources:
            member.condition.sources.remove("food")
            turn.journal.explain(member.name, "a full meal ends the fatigue from hunger")


def _save_against_hunger(turn: Pf2eTurn, penalty: int) -> None:
    public, journal = turn.public, turn.journal
    dc, meal, saved = hunger_dc(public), public.today.meal, 0
    if public.short_marches:
        rise = f"+{public.short_marches} for earlier days of travel on short rations"
        journal.explain("Food", f"the save's DC is {HUNGER_DC}, {rise}")
    for member in public.members:
        result = check(turn.dice, "hunger", dc, (*member.fortitude, (meal, penalty)), member.id)
        if result.passed:
            saved += 1
        else:
            member.condition.tomorrow.append("food")
        if journal.kept:
            journal.explain(member.name, f"hunger: {result}")
    public.today.lines.append(f"Hunger, Fortitude DC {dc}: {saved} of {len(public.members)} saved")


def rest(turn: Pf2eTurn) -> None:
    """Tonight's sources of fatigue replace today's. Only the GM ends the source "other"."""
    sleepless = turn.public.today.given_up == "give up rest"
    if sleepless:
        turn.public.today.lines.append("Rest given up to travel twice")
    turn.public.today.slept = True
    stricken = []
    for member in turn.public.members:
        condition, was_unable, had = member.condition, member.unable, member.condition.sources
        if sleepless:
            condition.tomorrow.append("sleep")
        if not (had or condition.tomorrow):
            continue
        if "other" in had:
            condition.tomorrow.append("other")
        condition.sources = [source for source in SOURCES if source in condition.tomorrow]
        condition.tomorrow = []
        if turn.journal.kept:
            recovered = "no longer Fatigued"
            turn.journal.explain(member.name, ailment(member) if member.fatigued else recovered)
        if member.unable and not was_unable:
            stricken.append(member)
    if stricken:
        _stop_for(turn, stricken)


def ailment(member: Survivor) -> str:
    causes = [*member.condition.sources, *(["Bulk"] if member.sheet.encumbered else [])]
    return f"{member.state} ({', '.join(causes)})"


def _stop_for(turn: Pf2eTurn, stricken: list[Survivor]) -> None:
    lines = [
        f"{listing((member.name for member in stricken), most=5)} cannot travel tomorrow.",
        *(f"{member.name}: {ailment(member)}" for member in stricken[:3]),
        "The party can wait a day with /camp. Or end a source, as with /gm adjust "
        'change:"sleep fatigue off", or leave them behind with /character remove.',
    ]
    turn.stop("hardship", "Unable to travel", lines)
