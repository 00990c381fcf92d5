"""What a sheet comes to, once the defaults are filled in."""

from rules.games.gurps.rulebook import Rulebook
from rules.games.gurps.sheet import LOADS, STATS, Load, Sheet
from rules.terrain import Biome


def perception(sheet: Sheet) -> int:
    return sheet.per or sheet.iq


def health(rules: Rulebook, sheet: Sheet) -> int:
    """Return the target of a HT roll."""
    return sheet.ht + rules.fitness[sheet.fitness].health if sheet.fitness else sheet.ht


def full_hp(sheet: Sheet) -> int:
    return sheet.hp or sheet.st or 1


def full_stamina(sheet: Sheet) -> int:
    return sheet.ht if sheet.fp is None else sheet.fp


def basic_move(sheet: Sheet) -> int:
    return max(1, (sheet.dx + sheet.ht) // 4 if sheet.move is None else sheet.move)


def basic_lift(sheet: Sheet) -> float:
    return max(1, sheet.st) ** 2 / 5


def move(sheet: Sheet, load: Load | None = None) -> int:
    """Return Move under load: a fifth less for each level."""
    return max(1, basic_move(sheet) * (5 - LOADS.index(load or sheet.load)) // 5)


def skill(rules: Rulebook, sheet: Sheet, name: str) -> int:
    """Return a skill by its field's name, at its default if need be, or 0 if it has none."""
    if name == "stealth" and not sheet.stealth and sheet.unencumbered_stealth:
        return sheet.unencumbered_stealth - LOADS.index(sheet.load)
    return getattr(sheet, name) or default(rules, sheet, name)


def default(rules: Rulebook, sheet: Sheet, name: str) -> int:
    if name not in rules.defaults:
        return 0
    attribute, penalty = rules.defaults[name]
    return (getattr(sheet, attribute) or sheet.iq) + penalty


def survival(rules: Rulebook, sheet: Sheet, biome: Biome) -> int:
    levels = [default(rules, sheet, "survival")]
    for specialty, level in sheet.survival.items():
        if specialty == "any" and biome in sheet.survival:
            continue
        known = specialty in (biome, "any", *rules.kindred.get(biome, ()))
        levels.append(level if known else level + rules.skills.other_specialty_penalty)
    if sheet.naturalist:
        levels.append(sheet.naturalist + rules.skills.naturalist_as_survival)
    return max(levels)


def level_of(rules: Rulebook, sheet: Sheet, name: str, biome: Biome) -> int:
    """Return the target of a roll on any attribute or skill, by its field's name."""
    match name:
        case "survival":
            return survival(rules, sheet, biome)
        case "ht":
            return health(rules, sheet)
        case "per":
            return perception(sheet)
    return skill(rules, sheet, name)


def best_of(rules: Rulebook, sheet: Sheet, names: tuple[str, ...], biome: Biome) -> tuple[str, int]:
    """Return the highest of some skills, and its name as people write it."""
    levels = {STATS.slots[name].key: level_of(rules, sheet, name, biome) for name in names}
    return max(levels.items(), key=lambda pair: pair[1])


def sleep_needed(rules: Rulebook, sheet: Sheet) -> int:
    hours = rules.camp.sleep_hours - (sheet.less_sleep or 0) + (sheet.extra_sleep or 0)
    return 0 if sheet.doesnt_sleep else max(0, hours)


def minutes_a_point(rules: Rulebook, sheet: Sheet) -> int:
    """Return how long a point of Fatigue takes to rest off."""
    quick = sheet.recover_energy or sheet.fitness in ("Fit", "Very Fit")
    return rules.body.fit_rest_minutes if quick else rules.body.rest_minutes


def comfort_zone(rules: Rulebook, sheet: Sheet) -> tuple[float, float]:
    levels = sheet.temperature_tolerance
    shared = levels.get("both", 0) / 2
    return (
        rules.climate.cold_below - sheet.ht * (shared + levels.get("cold", 0)),
        rules.climate.hot_above + sheet.ht * (shared + levels.get("heat", 0)),
    )
