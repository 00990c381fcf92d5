"""Heat and cold, once the land has a temperature."""

from math import ceil
from typing import Literal

from rules.games.gurps import abilities, expanded, hiking, rolls, stamina
from rules.games.gurps.rolls import Modifiers, Roll
from rules.games.gurps.state import Hiker, Public, Turn
from rules.games.gurps.tables import SURVIVAL_TABLES
from rules.journey.route import STEP
from rules.overland.encounters import Biome

Extreme = Literal["heat", "cold"]

HOURS_A_ROLL = 4
NIGHT_ROLLS = 2
ILL_CLAD, WELL_CLAD = -5, 5
_LORE: dict[Extreme, Biome] = {"heat": "desert", "cold": "arctic"}


def is_rolled(public: Public) -> bool:
    """Tell whether these rolls own the weather, rather than the survival tables' rows."""
    land = public.land
    by_the_table = public.options.survival == "full" and land.biome in SURVIVAL_TABLES
    return land.temperature is not None and not by_the_table


def extreme_for(public: Public, hiker: Hiker) -> Extreme | None:
    temperature = public.land.temperature
    if temperature is None:
        return None
    low, high = abilities.comfort_zone(hiker.sheet)
    return "cold" if temperature < low else "heat" if temperature > high else None


def through_the_day(turn: Turn) -> None:
    """Roll for the hours spent travelling or stopping to forage."""
    public = turn.public
    if not is_rolled(public):
        return
    walked = public.today.hours_walked
    for hiker in public.members:
        extreme = extreme_for(public, hiker)
        if extreme is None:
            continue
        in_the_dark = extreme == "heat" and public.today.by_night
        hours = hiker.condition.day.hours_foraged + (0 if in_the_dark else walked) + STEP
        modifiers = _modifiers(public, hiker, extreme, wet=public.land.rain, abed=False)
        if hours >= HOURS_A_ROLL:
            _endure(turn, hiker, extreme, modifiers, int(hours // HOURS_A_ROLL), "day")
        elif walked and hiking.on_foot(public) and not in_the_dark:
            stamina.exhaust(turn, hiker, 1, f"a short hike in the {extreme}")
        else:
            for hour in range(int(hours)):
                if not _roll(turn, hiker, extreme, modifiers, "hour", hour).made:
                    stamina.tire(turn, hiker, 1 + expanded.load_level(hiker, 0), extreme)


def through_the_night(turn: Turn, hiker: Hiker, *, sheltered: bool) -> None:
    public = turn.public
    if extreme_for(public, hiker) == "cold":
        wet = public.land.rain and not sheltered
        modifiers = _modifiers(public, hiker, "cold", wet=wet, abed=True)
        _endure(turn, hiker, "cold", modifiers, NIGHT_ROLLS, "night")


def likely_cost(public: Public, hiker: Hiker, hours: float) -> int:
    """Return what so many hours in the open, and then the night, cost on average, rounded up."""
    extreme = extreme_for(public, hiker) if is_rolled(public) else None
    if extreme is None:
        return 0
    level = abilities.best_of(hiker.sheet, ("ht", "survival"), _LORE[extreme])[1]
    in_the_dark = extreme == "heat" and public.orders.night_travel
    by_day = 0 if in_the_dark else int((hours + STEP) // HOURS_A_ROLL)
    cost = 0.0
    for count, abed in ((by_day, False), (NIGHT_ROLLS * (extreme == "cold"), True)):
        wet = public.land.rain and not abed
        skill = level + sum(_modifiers(public, hiker, extreme, wet=wet, abed=abed).values())
        # Any failure costs one, and a miss by five another.
        cost += count * (2 - rolls.chance(skill) - rolls.chance(skill + 4))
    return ceil(cost)


def _modifiers(
    public: Public, hiker: Hiker, extreme: Extreme, *, wet: bool, abed: bool
) -> Modifiers:
    modifiers = {"conditions": public.land.exposure}
    if extreme == "cold":
        clothing = hiker.sheet.clothing or public.options.clothing
        if wet or public.land.wet or clothing == "inadequate":
            modifiers["wet or ill-clad"] = ILL_CLAD
        if clothing == "arctic":
            modifiers["arctic clothing"] = WELL_CLAD
        elif abed and (hiker.sheet.bedding or public.options.bedding) == "sleeping bag":
            modifiers["sleeping bag"] = WELL_CLAD
    return modifiers


def _endure(
    turn: Turn, hiker: Hiker, extreme: Extreme, modifiers: Modifiers, count: int, when: str
) -> None:
    if stamina.tireless(hiker):
        return
    for nth in range(count):
        roll = _roll(turn, hiker, extreme, modifiers, when, nth)
        if not roll.made:
            points = 3 if roll.outcome == "critical failure" else 2 if roll.margin <= -5 else 1
            stamina.exhaust(turn, hiker, points, extreme)
            stamina.befall(turn, hiker, f"Suffered from the {extreme}")


def _roll(
    turn: Turn, hiker: Hiker, extreme: Extreme, modifiers: Modifiers, when: str, nth: int
) -> Roll:
    name, level = abilities.best_of(hiker.sheet, ("ht", "survival"), _LORE[extreme])
    skill = level + sum(modifiers.values())
    roll = rolls.attempt(turn.dice, skill, f"{extreme} by {when}", hiker.id, nth)
    if turn.journal.kept:
        target = rolls.working(name, level, modifiers)
        turn.journal.explain(hiker.name, f"{extreme} by {when} ({target}): {roll}")
    return roll
