"""Expanded hiking: speed from Move and load, less the time spent resting off FP."""

from math import ceil, inf

from rules.core.ledgers import STEP
from rules.games.gurps import abilities, burdens, rolls, stamina
from rules.games.gurps.rulebook import Rulebook
from rules.games.gurps.sheet import LOADS
from rules.games.gurps.state import Hiker, Public, Today, Turn
from rules.text import figure


def load_level(hiker: Hiker, shift: int) -> int:
    """Return a load from 0 to 4, made heavier or lighter within the table."""
    return max(0, min(LOADS.index(hiker.load) + shift, len(LOADS) - 1))


def _effort(rules: Rulebook, hiker: Hiker) -> float:
    if stamina.tireless(hiker):
        return 0.0
    return rules.fitness[hiker.sheet.fitness].effort if hiker.sheet.fitness else 1.0


def fp_an_hour(rules: Rulebook, hiker: Hiker, shift: int) -> float:
    return (load_level(hiker, shift) + 1) * _effort(rules, hiker)


def forced_hours(today: Today) -> float:
    return 0.0 if today.forced_from is None else max(0.0, today.hours_on_foot - today.forced_from)


def forcing(today: Today) -> bool:
    return today.forced_from is not None and today.hours_walked >= today.forced_from - STEP


def mph(rules: Rulebook, hiker: Hiker, today: Today) -> float:
    walking = 1.0 if forcing(today) else 1 - hiker.condition.day.resting
    return abilities.move(hiker.sheet, hiker.load) * rules.march.expanded_mph_per_move * walking


def rest_share(rules: Rulebook, hiker: Hiker, shift: int, eased: float = 0.0) -> float:
    """Return the share of an hour spent resting, when Breath Control eases some of its FP."""
    plain = load_level(hiker, shift) + 1 - eased
    rest = plain * rules.march.rest_hours_a_point + eased * rules.march.breath_control_rest_hours
    # Without a limit, an Unfit hiker under the heaviest load would never move.
    return min(rules.march.most_rest_an_hour, rest * _effort(rules, hiker))


def plan_rests(turn: Turn, hiker: Hiker) -> None:
    today, day = turn.public.today, hiker.condition.day
    normal = today.hours_left if today.forced_from is None else today.forced_from
    eased = _breath_control(turn, hiker, ceil(normal))
    day.resting = rest_share(turn.public.rules, hiker, day.load_shift, eased)
    move, cost = (
        abilities.move(hiker.sheet, hiker.load),
        fp_an_hour(turn.public.rules, hiker, day.load_shift),
    )
    speed = f"Move {move} is {move * turn.public.rules.march.expanded_mph_per_move:g} mph"
    rests = f", so {day.resting:.1%} of a normal hour is rest" if normal else ""
    turn.journal.explain(hiker, f"{speed}, at {cost:g} FP an hour{rests}")


def _breath_control(turn: Turn, hiker: Hiker, hours: int) -> float:
    """Roll once an hour, and return how many of an hour's FP it eases on average."""
    skill = hiker.sheet.breath_control
    if not skill or not hours:
        return 0.0
    points = load_level(hiker, hiker.condition.day.load_shift) + 1
    hourly = [rolls.attempt(turn.dice, skill, "breath control", hiker.id, n) for n in range(hours)]
    eased = sum(min(points, max(1, roll.margin)) for roll in hourly if roll.made)
    totals = " ".join(str(sum(roll.faces)) for roll in hourly)
    result = f"eased {eased} of {points * hours} FP"
    turn.journal.explain(hiker, f"Breath Control {skill}, hourly ({totals}): {result}")
    return eased / hours


def hours_to_the_floor(public: Public, hiker: Hiker, shift: int) -> float:
    """Return how long someone can keep up a forced pace."""
    floor = public.orders.floor
    if floor is None:
        floor = ceil(abilities.full_stamina(hiker.sheet) / 3)
    rate = fp_an_hour(public.rules, hiker, shift)
    return max(0, stamina.current(hiker) - floor) / rate if rate else inf


def end_at_the_floor(turn: Turn) -> None:
    """Shorten a forced march to what its weakest member can do."""
    public, today = turn.public, turn.public.today
    if today.forced_from is None:
        return
    hours, name = min(
        (
            (hours_to_the_floor(public, hiker, hiker.condition.day.load_shift), hiker.name)
            for hiker in burdens.walkers(public)
        ),
        default=(inf, ""),
    )
    if today.forced_from + hours < today.hours_left:
        today.hours_left = today.forced_from + hours
        turn.tell(f"{name} can keep up a forced pace for {figure(hours)} h.")


def spent_forcing(public: Public, hiker: Hiker) -> int:
    rate = fp_an_hour(public.rules, hiker, hiker.condition.day.load_shift)
    return ceil(rate * forced_hours(public.today) - STEP)


def pay_for_the_march(turn: Turn, hiker: Hiker) -> None:
    today, day = turn.public.today, hiker.condition.day
    forced = forced_hours(today)
    moving = (today.hours_on_foot - forced) * (1 - day.resting) + forced
    day.effort = moving * fp_an_hour(turn.public.rules, hiker, day.load_shift)
    cause = f"{figure(forced)} h at a forced pace"
    stamina.tire(turn, hiker, spent_forcing(turn.public, hiker), cause)


def lasting(public: Public, effort: float) -> int:
    """Return the long-term fatigue that a day's FP leave."""
    every = public.options.long_term
    return int(effort / every + STEP) if every else 0


def take_long_term_fatigue(turn: Turn, hiker: Hiker) -> None:
    effort = hiker.condition.day.effort
    if points := lasting(turn.public, effort):
        cause = f"long-term fatigue ({figure(effort)} FP spent ÷ {turn.public.options.long_term})"
        hiker.condition.long_term += stamina.exhaust(turn, hiker, points, cause)


def interrupted(turn: Turn, hiker: Hiker) -> int:
    """Return how many FP down a scene finds a hiker."""
    if forced_hours(turn.public.today):
        return spent_forcing(turn.public, hiker)
    return turn.secret_dice.roll(1, 6, "interruption", hiker.id, turn.secret.blocks_passed)[0] // 2
