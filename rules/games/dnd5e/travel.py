"""The day's march, hour by hour."""

from math import ceil

from rules.core.game import Plan
from rules.core.ledgers import STEP
from rules.errors import Refusal
from rules.games.dnd5e import exhaustion, exposure, navigation, pace, terrain
from rules.games.dnd5e.rulebook import LONGEST_DAY, PACES
from rules.games.dnd5e.state import DndPublic, DndTurn
from rules.journey import walking
from rules.overland.boats import NO_BOAT
from rules.overland.watches import MARCH
from rules.text import figure, listing, quoted, strong


def set_out(turn: DndTurn, plan: Plan) -> list[str]:
    public = turn.public
    hours = pace.planned_hours(public, plan)
    wanted = next((p for p in PACES if p == (plan.pace or public.orders.pace)), None)
    if wanted is None:
        raise Refusal(f"There is no pace {quoted(plan.pace or '')}. Pick {listing(PACES, 'or')}.")
    if not 0 < hours <= LONGEST_DAY:
        raise Refusal(f"A day has room for {LONGEST_DAY} hours of travel. Give up to that many.")
    if why := cannot_go(public):
        raise Refusal(why)
    public.today.pace, public.today.hours_left = wanted, hours
    public.today.braving = exposure.is_extreme(public)
    return list(MARCH)


def cannot_go(public: DndPublic) -> str:
    rules = public.rules
    if fallen := listing((m.name for m in public.members if m.fallen(rules)), most=3):
        return (
            f"The party cannot travel with {fallen} at Exhaustion {rules.fatal_level}. "
            "The GM decides what becomes of them, with /gm adjust or /character remove."
        )
    if public.land.is_water:
        return "" if public.options.afloat else NO_BOAT
    if stuck := listing((m.name for m in public.members if m.immobile(rules)), most=3):
        return f"Exhaustion has left {stuck} with no Speed. Spend the day here with /camp."
    return ""


def walk(turn: DndTurn, hours: float) -> None:
    """Walk to the end of one hour at a time, since each can bring saves and change the pace."""
    public, today = turn.public, turn.public.today
    until = today.clock + hours
    while today.hours_left > STEP and until - today.clock > STEP:
        # The GM can add Exhaustion during a scene.
        if any(member.immobile(public.rules) for member in public.members) and cannot_go(public):
            _halt(turn, "not everyone can go on")
            return
        before = today.hours_walked
        this_hour = int(before + STEP) + 1 - before
        walking.walk(turn, min(this_hour, until - today.clock), pace.speed, _entering)
        if (hour := ceil(today.hours_walked - STEP)) > today.hours_tested:
            today.hours_tested = hour
            _make_saves(turn, hour)
        if today.hours_walked - before < STEP:
            return


def _entering(turn: DndTurn) -> None:
    public, today = turn.public, turn.public.today
    today.watered |= terrain.has_water(public)
    if not walking.only_facing(turn):
        _keep_pace(turn)
    navigation.navigate(turn)


def _keep_pace(turn: DndTurn) -> None:
    public, today = turn.public, turn.public.today
    kept = pace.kept(public, pace.ordered(public))
    today.fastest = max(kept.pace, today.fastest or kept.pace, key=PACES.index)
    today.held_by = kept.cause or today.held_by
    if (mph := pace.speed(public)) != today.mph:
        today.mph = mph
        _explain_speed(turn, kept)


def _explain_speed(turn: DndTurn, kept: terrain.Limit) -> None:
    public, today = turn.public, turn.public.today
    how = "by boat" if public.land.is_water else f"at a {kept.pace.title()} pace"
    if public.land.speed and public.land.road != "good":
        how += f" × {public.land.speed:.0%} for the land"
    if kept.cause:
        how += f", held to it by {kept.cause}"
    if pace.thin_air(public) and not public.land.is_water:
        how += f", where an hour's walking counts as {public.rules.altitude_hours}"
    start = f"after {figure(today.hours_walked)} h, " if today.hours_walked else ""
    turn.journal.explain("Travel", start, public.land, f": {today.mph:.3g} mph {how}")


def _make_saves(turn: DndTurn, hour: int) -> None:
    public, rules = turn.public, turn.public.rules
    living = public.living
    before = [member.condition.exhaustion for member in living]
    exposure.save_for_hour(turn, hour)
    exhaustion.stop_for_the_fallen(turn, living)
    spent = [
        member.name
        for member, level in zip(living, before, strict=True)
        if member.condition.exhaustion > level
        and member.condition.exhaustion >= rules.fatal_level - 1
    ]
    if spent and public.today.hours_left > STEP:
        _halt(turn, f"{listing(spent, most=3)} can take no more")


def _halt(turn: DndTurn, why: str) -> None:
    turn.public.today.hours_left = 0.0
    turn.tell(strong(f"The party halts early: {why}."))
