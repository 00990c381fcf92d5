"""Pitching camp, and what the night takes and gives back."""

from rules.games.gurps import abilities, expanded, exposure, hiking, jobs, rolls, stamina
from rules.games.gurps.settings import BENEFITS
from rules.games.gurps.state import Hiker, Public, Turn
from rules.journey.route import STEP
from rules.text import figure, listing

NO_SUPPLIES = -2
BENEFITS_WON = {"critical success": 3, "success": 2, "failure": 1, "critical failure": 0}
NIGHT_RECOVERY, REST_DAY_RECOVERY, LONG_TERM_RECOVERY = 4, 8, 3
WAKING_HOURS, NIGHT_HOURS = 12.0, 8


def pitch(turn: Turn) -> None:
    public = turn.public
    camper = jobs.camper(public)
    level = abilities.survival(camper.sheet, public.land.biome)
    penalty = 0 if public.options.supplies else NO_SUPPLIES
    roll = rolls.attempt(turn.dice, level + penalty, "camp")
    wanted = dict.fromkeys((*public.orders.camp, *BENEFITS))
    public.today.camp = list(wanted)[: BENEFITS_WON[roll.outcome]]
    if turn.journal.kept:
        target = rolls.working("Survival", level, {"no supplies": penalty})
        won = listing(public.today.camp) or "no benefit"
        turn.journal.explain("Camp", f"{camper.name} pitches it ({target}): {roll}: {won}")


def waking_hours(public: Public) -> float:
    """Return the hours that a day holds before they cut into an ordinary night's sleep."""
    return expanded.DAY if hiking.is_expanded(public) else WAKING_HOURS


def sleep_cost(hiker: Hiker, hours_abed: float) -> int:
    needed = abilities.sleep_needed(hiker.sheet)
    short = needed - hours_abed
    if short < STEP or not needed:
        return 0
    return 3 if hours_abed < STEP or short > 8 + STEP else 2 if short > 4 + STEP else 1


def hours_abed(public: Public, busy: float) -> float:
    """Return the time left for sleep. Those who need more than eight hours use their free time."""
    return waking_hours(public) + NIGHT_HOURS - busy


def in_the_open(public: Public) -> set[int]:
    """Return the ids of those with no shelter. The weakest get the places in vehicles."""
    if public.options.shelter != "none":
        return set()
    outside = [hiker for hiker in public.members if not hiker.condition.day.sheltered]
    return {
        hiker.id for hiker in stamina.weakest_first(outside)[(public.options.seats or 0) // 2 :]
    }


def needs_shelter(public: Public, hiker: Hiker) -> bool:
    land = public.land
    return land.rain or land.snow != "none" or exposure.extreme_for(public, hiker) == "cold"


def spend_the_night(turn: Turn) -> None:
    public = turn.public
    outside, cold_is_rolled = in_the_open(public), exposure.is_rolled(public)
    comfortable, abed = "comfort" in public.today.camp, hours_abed(public, 0.0)
    for hiker in public.members:
        if hiker.condition.fatigue:
            stamina.rest_off(turn, hiker, hiker.condition.fatigue, "Fatigue rested off")
        if hiker.condition.day.effort:
            expanded.take_long_term_fatigue(turn, hiker)
        if cold_is_rolled:
            exposure.through_the_night(turn, hiker, sheltered=hiker.id not in outside)
        if not comfortable:
            _lie_uncomfortably(turn, hiker)
        if hiker.id in outside and needs_shelter(public, hiker):
            stamina.exhaust(turn, hiker, 1, "no shelter")
            stamina.befall(turn, hiker, "No shelter")
        _recover_overnight(turn, hiker, slept=_sleep(turn, hiker, abed))


def _lie_uncomfortably(turn: Turn, hiker: Hiker) -> None:
    if hiker.condition.day.bitten:
        return
    if (hiker.sheet.bedding or turn.public.options.bedding) == "none":
        stamina.exhaust(turn, hiker, 2, "no comfort and no bedding")
    else:
        stamina.exhaust(turn, hiker, 1, "no comfort")


def _sleep(turn: Turn, hiker: Hiker, whole_day: float) -> bool:
    """Charge for missed sleep, and tell whether the night was a full one."""
    day, today = hiker.condition.day, turn.public.today
    hours = whole_day - (today.clock + day.evening_hours if today.pace else day.hours_foraged)
    if day.sleep_lost:
        hours = min(hours, abilities.sleep_needed(hiker.sheet)) - day.sleep_lost
    cost = sleep_cost(hiker, hours)
    if cost and not day.bitten:
        needed = abilities.sleep_needed(hiker.sheet)
        stamina.exhaust(turn, hiker, cost, f"{figure(max(0, hours))} of {needed} h of sleep")
        stamina.befall(turn, hiker, "Short of sleep")
    return not cost


def _recover_overnight(turn: Turn, hiker: Hiker, *, slept: bool) -> None:
    """Remove Exhaustion, which takes three meals, enough water and a full sleep."""
    condition, day = hiker.condition, hiker.condition.day
    rested = turn.public.today.rest and not day.attempts
    if slept and not day.meals_missed and not day.quarts_missed:
        if rested:
            stamina.recover(turn, hiker, REST_DAY_RECOVERY, "a day of rest")
        else:
            stamina.recover(turn, hiker, NIGHT_RECOVERY, "a night's sleep")
    elif condition.exhaustion and turn.journal.kept:
        needs = {
            "three meals": day.meals_missed,
            "enough water": day.quarts_missed,
            "a full sleep": not slept,
        }
        unmet = listing(need for need, lacking in needs.items() if lacking)
        turn.journal.explain(hiker.name, f"no recovery (needs {unmet})")
    if turn.public.options.shelter == "nice":
        stamina.recover(turn, hiker, 1, "nice shelter")
    if rested and not day.meals_missed:
        stamina.recover(turn, hiker, LONG_TERM_RECOVERY, "long-term rest", long_term=True)
        _heal(turn, hiker)
    elif turn.public.today.rest and day.attempts:
        stamina.befall(turn, hiker, "Foraged instead of resting")


def _heal(turn: Turn, hiker: Hiker) -> None:
    if hiker.condition.injury:
        roll = rolls.attempt(turn.dice, abilities.health(hiker.sheet), "healing", hiker.id)
        turn.journal.explain(hiker.name, f"HT to heal: {roll}")
        if roll.made:
            stamina.change_hp(turn, hiker, 1, "a day of rest")
