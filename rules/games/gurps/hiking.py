"""The Hiking roll, each walker's speed, and what a day's walking costs."""

from math import ceil, prod

from rules.games.gurps import abilities, expanded, ground, rolls, stamina
from rules.games.gurps.rolls import Roll
from rules.games.gurps.sheet import LOADS
from rules.games.gurps.state import Hiker, Public, Turn
from rules.games.gurps.tables import PACES, Pace
from rules.journey.route import STEP
from rules.text import figure, listing

FULL_DAY = 8.0
BRISK = 1.2
MINOR_INJURY, SERIOUS_INJURY = 5, 6


def on_foot(public: Public) -> bool:
    return public.options.transport == "on foot"


def is_expanded(public: Public) -> bool:
    return public.options.hiking == "expanded" and on_foot(public)


def at_pace(normal_mph: float, pace: Pace) -> float:
    return normal_mph * PACES[pace].mph / PACES["normal"].mph


def unhindered(public: Public, hiker: Hiker) -> float:
    """Return a walker's miles an hour on firm, level ground."""
    rule, pace = public.options.hiking, public.today.pace or "normal"
    if rule == "table":
        return PACES[pace].mph
    if rule == "basic-move":
        return at_pace(abilities.basic_move(hiker.sheet) / 2, pace)
    return expanded.mph(hiker, public.today)


def stride(public: Public, hiker: Hiker, causes: dict[str, float] | None = None) -> float:
    """Return a walker's miles an hour before terrain and rain. `causes` gets what shaped it."""
    factors = {} if causes is None else causes
    if hiker.condition.lame:
        move = abilities.move(hiker.sheet)
        factors["injury"] = max(1, move - 1) / move
    if stamina.flagging(hiker):
        factors["low Stamina"] = 0.5
    if public.land.snow != "none":
        gear = hiker.sheet.snow_gear or public.options.snow_gear
        factors["snow" if gear == "none" else gear] = ground.through_snow(public.land, gear)
    if hiker.condition.day.brisk:
        factors["Hiking"] = BRISK
    mph = unhindered(public, hiker)
    return mph * prod(factors.values()) if factors else mph


def slowest_stride(public: Public) -> float:
    return min([stride(public, hiker) for hiker in public.members])


def roll_for_the_day(turn: Turn) -> None:
    public = turn.public
    in_detail = is_expanded(public)
    eager = []
    for hiker in public.members:
        day = hiker.condition.day
        day.load_shift = carried_over(hiker)
        roll = rolls.attempt(turn.dice, abilities.skill(hiker.sheet, "hiking"), "hiking", hiker.id)
        if turn.journal.kept:
            turn.journal.explain(hiker.name, f"Hiking: {roll}")
        if not roll.made:
            _stumble(turn, hiker, roll)
        elif in_detail:
            day.brisk = True
        elif roll.outcome == "critical success":
            day.brisk = True
            day.load_shift -= 1
        elif hiker.orders.benefit == "faster":
            eager.append(hiker)
        else:
            day.load_shift -= 1
        if in_detail:
            expanded.plan_rests(turn, hiker)
    if eager:
        _speed_up(turn, eager)


def carried_over(hiker: Hiker) -> int:
    """Return the load level that yesterday's injury adds."""
    return 1 if hiker.condition.lame else 0


def _stumble(turn: Turn, hiker: Hiker, roll: Roll) -> None:
    if roll.outcome != "critical failure":
        return
    hiker.condition.day.load_shift += 1
    (face,) = turn.dice.roll(1, 6, "hiking injury", hiker.id)
    turn.journal.explain(hiker.name, f"one load level heavier; injury die {face}, hurt on 5 or 6")
    if face >= MINOR_INJURY:
        hiker.condition.lame = 2
        stamina.befall(turn, hiker, "Limping today and tomorrow")
    if face == SERIOUS_INJURY:
        damage, working = rolls.throw(turn.dice, rolls.ONE_DIE, "hiking damage", hiker.id)
        stamina.injure(turn, hiker, damage, "a hiking injury", working)


def _speed_up(turn: Turn, eager: list[Hiker]) -> None:
    """Give 20% more miles where that speeds the party, and otherwise the lighter load."""
    public = turn.public
    for hiker in eager:
        hiker.condition.day.brisk = True
    best = slowest_stride(public)
    for hiker in eager:
        if stride(public, hiker) / BRISK > best - STEP:
            hiker.condition.day.brisk = False
            hiker.condition.day.load_shift -= 1
            turn.journal.explain(hiker.name, "+20% would not speed the party: a lighter load")


def slowest(public: Public) -> str:
    """Name those who hold the others back, if anyone does."""
    strides = [(stride(public, hiker), hiker) for hiker in public.members]
    least = min(mph for mph, _ in strides) + STEP
    behind = [hiker.name for mph, hiker in strides if mph < least]
    # On the pace table, one walker's lucky Hiking roll is no reason to call the rest slow.
    allowance = 1.0 if is_expanded(public) else BRISK
    held_back = any(mph / (allowance if h.condition.day.brisk else 1) > least for mph, h in strides)
    return listing(behind, most=2) if held_back else ""


def table_cost(hiker: Hiker, pace: Pace, shift: int, hours: float = FULL_DAY) -> int:
    """Return the pace table's cost, pro rata for a part day."""
    whole = PACES[pace].cost[expanded.load_level(hiker, shift)]
    return whole if hours >= FULL_DAY - STEP else ceil(whole * hours / FULL_DAY - STEP)


def forced_march_cost(hours: float) -> int:
    return max(0, ceil((hours - FULL_DAY) / 2 - STEP))


def pay_for_the_march(turn: Turn, pace: Pace) -> None:
    hours = turn.public.today.hours_on_foot
    overtime = forced_march_cost(hours)
    for hiker in turn.public.members:
        shift = hiker.condition.day.load_shift
        cause = _describe_cost(hiker, pace, shift, hours) if turn.journal.kept else ""
        stamina.exhaust(turn, hiker, table_cost(hiker, pace, shift, hours), cause)
        if overtime:
            stamina.exhaust(turn, hiker, overtime, f"forced march ({figure(hours)} h)")


def _describe_cost(hiker: Hiker, pace: Pace, shift: int, hours: float) -> str:
    load, counted_as = hiker.sheet.load, LOADS[expanded.load_level(hiker, shift)]
    parts = [f"{pace} pace", "no load" if load == "none" else f"{load} load"]
    if counted_as != load:
        parts[-1] += f" counted as {counted_as}"
    if hours < FULL_DAY - STEP:
        parts.append(f"{figure(hours)} of {FULL_DAY:g} h")
    return f"hiking ({', '.join(parts)})"


def instant_fatigue(turn: Turn) -> list[str]:
    """Tell the GM how tired a scene finds the walkers. It is not charged."""
    public = turn.public
    pace = public.today.pace
    if not pace or not on_foot(public) or public.today.hours_walked < 1 - STEP:
        return []
    tired = []
    for hiker in stamina.weakest_first(public.members):
        if is_expanded(public):
            points = expanded.interrupted(turn, hiker)
        else:
            points = table_cost(hiker, pace, hiker.condition.day.load_shift)
        if points and not stamina.tireless(hiker):
            left = max(0, stamina.current(hiker) - points)
            minutes = points * abilities.minutes_a_point(hiker.sheet)
            tired.append(f"{hiker.name} −{points} ({left} left, {minutes} min)")
    if not tired:
        return []
    return [f"Fatigue from the march, and the rest that clears it: {listing(tired, most=8)}."]
