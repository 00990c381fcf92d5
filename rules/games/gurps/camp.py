"""Pitching camp, and what the night takes and gives back."""

from rules.core.ledgers import STEP
from rules.games.gurps import abilities, expanded, exposure, jobs, rolls, stamina
from rules.games.gurps.orders import BENEFITS
from rules.games.gurps.rolls import Target
from rules.games.gurps.rulebook import Rulebook
from rules.games.gurps.state import Hiker, Public, Turn
from rules.text import figure, listing


def pitch(turn: Turn) -> None:
    public = turn.public
    jobs.tell_the_gm(turn)
    if public.land.town:
        public.today.camp = ["comfort"]
        return
    if not (camper := jobs.camper(public)):
        turn.journal.explain("Camp", "nobody is fit to pitch it")
        return
    penalty = 0 if public.options.supplies else public.rules.camp.no_supplies_penalty
    target = Target(*jobs.campcraft(public, camper), {"no supplies": penalty})
    roll = rolls.attempt(turn.dice, target.skill, "camp")
    wanted = dict.fromkeys((*public.orders.camp, *BENEFITS))
    public.today.camp = list(wanted)[: public.rules.camp_benefits[roll.outcome]]
    won = listing(public.today.camp) or "no benefit"
    turn.journal.explain("Camp", camper.name, " pitches it (", target, "): ", roll, ": ", won)


def waking_hours(public: Public) -> float:
    """Return the hours that a day holds before they cut into an ordinary night's sleep."""
    rules, expanded_day = public.rules, public.options.expanded
    return rules.march.expanded_travel_hours if expanded_day else rules.camp.waking_hours


def sleep_cost(rules: Rulebook, hiker: Hiker, hours_abed: float) -> int:
    needed = abilities.sleep_needed(rules, hiker.sheet)
    short = needed - hours_abed
    if short < STEP or not needed:
        return 0
    if hours_abed < STEP or short > rules.camp.sleep_hours + STEP:
        return rules.camp.no_sleep_cost
    halved = short > rules.camp.sleep_hours / 2 + STEP
    return rules.camp.half_sleep_cost if halved else rules.camp.short_sleep_cost


def hours_abed(public: Public, busy: float) -> float:
    """Return the time left for sleep. Those who need more than eight hours use their free time."""
    return waking_hours(public) + public.rules.camp.sleep_hours - busy


def in_the_open(public: Public) -> set[int]:
    """Return the ids of those with no shelter. The weakest get the places in vehicles."""
    if public.options.shelter != "none" or public.land.town:
        return set()
    outside = [hiker for hiker in jobs.people(public) if not hiker.condition.day.sheltered]
    berths = (public.options.seats or 0) // 2
    return {hiker.id for hiker in stamina.weakest_first(outside)[berths:]}


def needs_shelter(public: Public, hiker: Hiker) -> bool:
    land = public.land
    return land.rain or land.snow != "none" or exposure.extreme_for(public, hiker) == "cold"


def _has_bedding(public: Public, hiker: Hiker) -> bool:
    return (hiker.sheet.bedding or public.options.bedding) != "none"


def cost_of_no_shelter(public: Public, hiker: Hiker) -> int:
    camp = public.rules.camp
    return camp.no_shelter_cost if _has_bedding(public, hiker) else camp.no_shelter_or_bedding_cost


def spend_the_night(turn: Turn) -> None:
    public = turn.public
    outside = in_the_open(public)
    comfortable, abed = "comfort" in public.today.camp, hours_abed(public, 0.0)
    for hiker in public.members:
        stamina.rest_off(turn, hiker, hiker.condition.fatigue, "Fatigue rested off")
        expanded.take_long_term_fatigue(turn, hiker)
        exposure.through_the_night(turn, hiker, sheltered=hiker.id not in outside)
        if not comfortable and not hiker.sheet.animal:
            _lie_uncomfortably(turn, hiker)
        if hiker.id in outside and needs_shelter(public, hiker):
            stamina.exhaust(turn, hiker, cost_of_no_shelter(public, hiker), "no shelter")
            stamina.befall(turn, hiker, "No shelter")
        _recover_overnight(turn, hiker, slept=_sleep(turn, hiker, abed))


def _lie_uncomfortably(turn: Turn, hiker: Hiker) -> None:
    rules = turn.public.rules
    if hiker.condition.day.bitten:
        return
    if not _has_bedding(turn.public, hiker):
        stamina.exhaust(turn, hiker, rules.camp.no_bedding_cost, "no comfort and no bedding")
    else:
        stamina.exhaust(turn, hiker, rules.camp.no_comfort_cost, "no comfort")


def _sleep(turn: Turn, hiker: Hiker, whole_day: float) -> bool:
    """Charge for missed sleep, and tell whether the night was a full one."""
    day, today = hiker.condition.day, turn.public.today
    hours = whole_day - (today.clock + day.evening_hours if today.pace else day.hours_foraged)
    needed = abilities.sleep_needed(turn.public.rules, hiker.sheet)
    if day.sleep_lost:
        hours = min(hours, needed) - day.sleep_lost
    cost = sleep_cost(turn.public.rules, hiker, hours)
    if cost and not day.bitten:
        stamina.exhaust(turn, hiker, cost, f"{figure(max(0, hours))} of {needed} h of sleep")
        stamina.befall(turn, hiker, "Short of sleep")
    return not cost


def _recover_overnight(turn: Turn, hiker: Hiker, *, slept: bool) -> None:
    """Remove Exhaustion, which takes three meals, enough water and a full sleep."""
    rules = turn.public.rules
    condition, day = hiker.condition, hiker.condition.day
    today = turn.public.today
    rested = (today.rest or (stamina.down(hiker) and not today.pace)) and not day.attempts
    if slept and not day.meals_missed and not day.quarts_missed:
        if rested:
            stamina.recover(turn, hiker, rules.camp.rest_day_recovery, "a day of rest")
        else:
            stamina.recover(turn, hiker, rules.camp.night_recovery, "a night's sleep")
    elif slept and day.rationed and not day.quarts_missed:
        stamina.recover(turn, hiker, rules.camp.short_rations_recovery, "a night on short rations")
    elif condition.exhaustion:
        needs = {
            "a full day's meals": day.meals_missed,
            "enough water": day.quarts_missed,
            "a full sleep": not slept,
        }
        unmet = listing(need for need, lacking in needs.items() if lacking)
        turn.journal.explain(hiker, f"no recovery (needs {unmet})")
    if turn.public.options.shelter == "nice" or turn.public.land.town:
        stamina.recover(turn, hiker, rules.camp.nice_shelter_recovery, "nice shelter")
    if rested and not day.meals_missed:
        stamina.recover(
            turn, hiker, rules.camp.long_term_recovery, "long-term rest", long_term=True
        )
        _heal(turn, hiker)
    elif turn.public.today.rest and day.attempts:
        stamina.befall(turn, hiker, "Foraged instead of resting")
    elif rested and condition.injury:
        turn.journal.explain(hiker, "no healing (needs a full day's meals)")


def _heal(turn: Turn, hiker: Hiker) -> None:
    if hiker.condition.injury:
        health = abilities.health(turn.public.rules, hiker.sheet)
        roll = rolls.attempt(turn.dice, health, "healing", hiker.id)
        turn.journal.explain(hiker, f"HT to heal: {roll}")
        if roll.made:
            stamina.change_hp(turn, hiker, turn.public.rules.camp.rest_day_healing, "a day of rest")
