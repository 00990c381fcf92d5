"""The Hiking roll, each walker's speed, and what a day's walking costs."""

from math import ceil, prod

from rules.core.ledgers import STEP
from rules.games.gurps import abilities, burdens, expanded, ground, rolls, stamina
from rules.games.gurps.rolls import Roll
from rules.games.gurps.rulebook import Pace, Rulebook
from rules.games.gurps.sheet import LOADS
from rules.games.gurps.state import Hiker, Public, Turn
from rules.text import figure, listing


def at_pace(rules: Rulebook, normal_mph: float, pace: Pace) -> float:
    return normal_mph * rules.paces[pace].mph / rules.paces["normal"].mph


def unhindered(public: Public, hiker: Hiker) -> float:
    """Return a walker's miles an hour on firm, level ground."""
    rule, pace = public.options.hiking, public.today.pace or "normal"
    if rule == "table":
        return public.rules.paces[pace].mph
    if rule == "basic-move":
        mph = abilities.basic_move(hiker.sheet) * public.rules.march.mph_per_basic_move
        return at_pace(public.rules, mph, pace)
    return expanded.mph(public.rules, hiker, public.today)


def speed_factors(public: Public, hiker: Hiker) -> dict[str, float]:
    factors = {}
    if hiker.condition.lame:
        move = abilities.move(hiker.sheet, hiker.load)
        factors["injury"] = max(1, move - 1) / move
    if stamina.flagging(public.rules, hiker):
        factors["low Stamina"] = public.rules.body.low_stamina_speed
    if stamina.wounded(public.rules, hiker):
        factors["wounds"] = public.rules.body.wounded_speed
    if public.land.snow != "none":
        gear = hiker.sheet.snow_gear or public.options.snow_gear
        cause = "snow" if gear == "none" else gear
        factors[cause] = ground.through_snow(public, gear)
    if hiker.condition.day.brisk:
        factors["Hiking"] = public.rules.march.hiking_success_speed
    return factors


def stride(public: Public, hiker: Hiker) -> float:
    """Return a walker's miles an hour before terrain and rain."""
    return unhindered(public, hiker) * prod(speed_factors(public, hiker).values())


def slowest_stride(public: Public) -> float:
    return min((stride(public, hiker) for hiker in burdens.walkers(public)), default=0.0)


def roll_for_the_day(turn: Turn) -> None:
    public = turn.public
    in_detail = public.options.expanded
    eager = []
    for hiker in burdens.walkers(public):
        day = hiker.condition.day
        # Yesterday's injury adds a load level.
        day.load_shift = 1 if hiker.condition.lame else 0
        if hiker.sheet.animal:
            # An animal makes no roll, and keeps up with a brisk walker.
            day.brisk = True
            if in_detail:
                expanded.plan_rests(turn, hiker)
            continue
        level = abilities.skill(public.rules, hiker.sheet, "hiking")
        roll = rolls.attempt(turn.dice, level, "hiking", hiker.id)
        turn.journal.explain(hiker, "Hiking: ", roll)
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


def _stumble(turn: Turn, hiker: Hiker, roll: Roll) -> None:
    if roll.outcome != "critical failure":
        return
    hiker.condition.day.load_shift += 1
    (face,) = turn.dice.roll(1, 6, "hiking injury", hiker.id)
    hurts = listing(map(str, range(turn.public.rules.march.limp_on, 7)), "or") or "no face"
    turn.journal.explain(hiker, f"one load level heavier; injury die {face}, hurt on {hurts}")
    if face >= turn.public.rules.march.limp_on:
        hiker.condition.lame = 2
        stamina.befall(turn, hiker, "Limping today and tomorrow")
    if face >= turn.public.rules.march.hiking_injury_on:
        damage, working = rolls.throw(turn.dice, rolls.ONE_DIE, "hiking damage", hiker.id)
        stamina.injure(turn, hiker, damage, "a hiking injury", working)


def _speed_up(turn: Turn, eager: list[Hiker]) -> None:
    """Give more miles where that speeds the party, and otherwise the lighter load."""
    public, brisk = turn.public, turn.public.rules.march.hiking_success_speed
    for hiker in eager:
        hiker.condition.day.brisk = True
    best, gain = slowest_stride(public), f"{brisk - 1:+.0%}"
    for hiker in eager:
        if stride(public, hiker) / brisk > best - STEP:
            hiker.condition.day.brisk = False
            hiker.condition.day.load_shift -= 1
            turn.journal.explain(hiker, f"{gain} would not speed the party: a lighter load")


def slowest(public: Public) -> str:
    """Name those who hold the others back, if anyone does."""
    strides = [(stride(public, hiker), hiker) for hiker in burdens.walkers(public)]
    least = min(mph for mph, _ in strides) + STEP
    behind = [hiker.name for mph, hiker in strides if mph < least]
    # On the pace table, one walker's lucky Hiking roll is no reason to call the rest slow.
    allowance = 1.0 if public.options.expanded else public.rules.march.hiking_success_speed
    held_back = any(mph / (allowance if h.condition.day.brisk else 1) > least for mph, h in strides)
    return listing(behind, most=2) if held_back else ""


def table_cost(rules: Rulebook, hiker: Hiker, pace: Pace, shift: int, hours: float) -> int:
    """Return the pace table's cost, pro rata for a part day."""
    whole = rules.paces[pace].cost[expanded.load_level(hiker, shift)]
    return min(whole, ceil(whole * hours / rules.march.travel_hours - STEP))


def forced_march_cost(rules: Rulebook, hours: float) -> int:
    overtime = hours - rules.march.travel_hours
    return max(0, ceil(overtime / rules.march.forced_march_hours_a_point - STEP))


def pay_for_the_march(turn: Turn, pace: Pace) -> None:
    hours, rules = turn.public.today.hours_on_foot, turn.public.rules
    overtime = forced_march_cost(rules, hours)
    for hiker in burdens.walkers(turn.public):
        shift = hiker.condition.day.load_shift
        cause = _describe_cost(rules, hiker, pace, shift, hours)
        stamina.exhaust(turn, hiker, table_cost(rules, hiker, pace, shift, hours), cause)
        if overtime:
            stamina.exhaust(turn, hiker, overtime, f"forced march ({figure(hours)} h)")


def _describe_cost(rules: Rulebook, hiker: Hiker, pace: Pace, shift: int, hours: float) -> str:
    load, counted_as = hiker.load, LOADS[expanded.load_level(hiker, shift)]
    parts = [f"{pace} pace", "no load" if load == "none" else f"{load} load"]
    if counted_as != load:
        parts[-1] += f" counted as {counted_as}"
    if hours < rules.march.travel_hours - STEP:
        parts.append(f"{figure(hours)} of {rules.march.travel_hours:g} h")
    return f"hiking ({', '.join(parts)})"


def instant_fatigue(turn: Turn) -> list[str]:
    """Tell the GM how tired a scene finds the walkers. It is not charged."""
    public = turn.public
    pace = public.today.pace
    if not pace or not public.options.on_foot or public.today.hours_walked < 1 - STEP:
        return []
    tired = []
    for hiker in stamina.weakest_first(burdens.walkers(public)):
        if public.options.expanded:
            points = expanded.interrupted(turn, hiker)
        else:
            points = table_cost(public.rules, hiker, pace, 0, public.rules.march.travel_hours)
        if points and not stamina.tireless(hiker):
            left = max(0, stamina.current(hiker) - points)
            minutes = points * abilities.minutes_a_point(public.rules, hiker.sheet)
            tired.append(f"{hiker.name} −{points} ({left} left, {minutes} min)")
    if not tired:
        return []
    return [f"Fatigue from the march, and the rest that clears it: {listing(tired, most=8)}."]
