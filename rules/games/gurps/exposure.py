"""Heat and cold, once the land has a temperature."""

from math import ceil
from typing import Literal

from rules.core.ledgers import STEP
from rules.games.gurps import abilities, expanded, rolls, stamina
from rules.games.gurps.rolls import Roll, Target
from rules.games.gurps.state import Hiker, Public, Turn
from rules.terrain import Biome

Extreme = Literal["heat", "cold"]

_LORE: dict[Extreme, Biome] = {"heat": "desert", "cold": "arctic"}


def extreme_for(public: Public, hiker: Hiker) -> Extreme | None:
    temperature = public.land.temperature
    if temperature is None or hiker.sheet.animal:
        return None
    low, high = abilities.comfort_zone(public.rules, hiker.sheet)
    return "cold" if temperature < low else "heat" if temperature > high else None


def through_the_day(turn: Turn) -> None:
    """Roll for the hours spent travelling or stopping to forage."""
    public = turn.public
    walked, each = public.today.hours_walked, public.rules.climate.hours_an_exposure_roll
    for hiker in public.members:
        extreme = extreme_for(public, hiker)
        if extreme is None:
            continue
        in_the_dark = extreme == "heat" and public.today.by_night
        hours = hiker.condition.day.hours_foraged + (0 if in_the_dark else walked) + STEP
        target = _target(public, hiker, extreme, wet=public.land.rain, abed=False)
        if hours >= each:
            _endure(turn, hiker, extreme, target, int(hours // each), "day")
        elif walked and public.options.on_foot and not in_the_dark:
            stamina.exhaust(turn, hiker, 1, f"a short hike in the {extreme}")
        else:
            for hour in range(int(hours)):
                if not _roll(turn, hiker, extreme, target, "hour", hour).made:
                    stamina.tire(turn, hiker, 1 + expanded.load_level(hiker, 0), extreme)


def through_the_night(turn: Turn, hiker: Hiker, *, sheltered: bool) -> None:
    public = turn.public
    if extreme_for(public, hiker) == "cold" and not public.land.town:
        wet = public.land.rain and not sheltered
        target = _target(public, hiker, "cold", wet=wet, abed=True)
        _endure(turn, hiker, "cold", target, public.rules.climate.night_cold_rolls, "night")


def likely_cost(public: Public, hiker: Hiker, hours: float) -> int:
    """Return what so many hours in the open, and then the night, cost on average, rounded up."""
    extreme = extreme_for(public, hiker)
    if extreme is None:
        return 0
    in_the_dark = extreme == "heat" and public.orders.night_travel
    climate, cost = public.rules.climate, 0.0
    by_day = 0 if in_the_dark else int((hours + STEP) // climate.hours_an_exposure_roll)
    outdoors = extreme == "cold" and (hours or not public.land.town)
    for count, abed in ((by_day, False), (climate.night_cold_rolls if outdoors else 0, True)):
        wet = public.land.rain and not abed
        skill = _target(public, hiker, extreme, wet=wet, abed=abed).skill
        # Any failure costs one, and a bad miss another.
        narrow = skill + public.rules.climate.bad_exposure_margin - 1
        cost += count * (2 - rolls.chance(skill) - rolls.chance(narrow))
    return ceil(cost)


def _target(public: Public, hiker: Hiker, extreme: Extreme, *, wet: bool, abed: bool) -> Target:
    name, level = abilities.best_of(public.rules, hiker.sheet, ("ht", "survival"), _LORE[extreme])
    modifiers = {"conditions": public.land.exposure}
    if extreme == "cold":
        clothing = hiker.sheet.clothing or public.options.clothing
        if wet or public.land.wet or clothing == "inadequate":
            modifiers["wet or ill-clad"] = public.rules.climate.wet_or_ill_clad_penalty
        if clothing == "arctic":
            modifiers["arctic clothing"] = public.rules.climate.warm_gear_bonus
        elif abed and (hiker.sheet.bedding or public.options.bedding) == "sleeping bag":
            modifiers["sleeping bag"] = public.rules.climate.warm_gear_bonus
    return Target(name, level, modifiers)


def _endure(
    turn: Turn, hiker: Hiker, extreme: Extreme, target: Target, count: int, when: str
) -> None:
    if stamina.tireless(hiker):
        return
    for nth in range(count):
        roll = _roll(turn, hiker, extreme, target, when, nth)
        if not roll.made:
            badly = -roll.margin >= turn.public.rules.climate.bad_exposure_margin
            points = 3 if roll.outcome == "critical failure" else 2 if badly else 1
            stamina.exhaust(turn, hiker, points, extreme)
            stamina.befall(turn, hiker, f"Suffered from the {extreme}")


def _roll(turn: Turn, hiker: Hiker, extreme: Extreme, target: Target, when: str, nth: int) -> Roll:
    roll = rolls.attempt(turn.dice, target.skill, f"{extreme} by {when}", hiker.id, nth)
    turn.journal.explain(hiker, f"{extreme} by {when} (", target, "): ", roll)
    return roll
