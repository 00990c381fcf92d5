"""What a sheet comes to, once the defaults are filled in."""

from rules.games.gurps.sheet import LOADS, STATS, Sheet
from rules.games.gurps.tables import FITNESS
from rules.overland.encounters import Biome

OTHER_SPECIALTY = -3
COLD_BELOW, HOT_ABOVE = 35, 90

# A skill that is not here has no default.
_DEFAULTS = {
    "hiking": ("ht", -5),
    "tracking": ("per", -5),
    "fishing": ("per", -4),
    "naturalist": ("iq", -6),
    "navigation": ("iq", -5),
    "traps": ("iq", -5),
    "stealth": ("dx", -5),
    "climbing": ("dx", -5),
    "swimming": ("ht", -4),
    "acrobatics": ("dx", -6),
    "riding": ("dx", -5),
    "animal_handling": ("iq", -5),
    "packing": ("iq", -5),
    "teamster": ("iq", -5),
    "meteorology": ("iq", -5),
    "area_knowledge": ("iq", -4),
    "camouflage": ("iq", -4),
}


def perception(sheet: Sheet) -> int:
    return sheet.per or sheet.iq


def health(sheet: Sheet) -> int:
    """Return the target of a HT roll."""
    return sheet.ht + FITNESS[sheet.fitness].health if sheet.fitness else sheet.ht


def full_hp(sheet: Sheet) -> int:
    return sheet.hp or sheet.st or 1


def full_stamina(sheet: Sheet) -> int:
    return sheet.ht if sheet.fp is None else sheet.fp


def basic_move(sheet: Sheet) -> int:
    return max(1, (sheet.dx + sheet.ht) // 4 if sheet.move is None else sheet.move)


def move(sheet: Sheet) -> int:
    """Return Move under load: a fifth less for each level."""
    return max(1, basic_move(sheet) * (5 - LOADS.index(sheet.load)) // 5)


def skill(sheet: Sheet, name: str) -> int:
    """Return a skill by its field's name, at its default if need be, or 0 if it has none."""
    level: int | None = getattr(sheet, name)
    if level or name not in _DEFAULTS:
        return level or 0
    attribute, penalty = _DEFAULTS[name]
    base: int = getattr(sheet, attribute) or sheet.iq
    return base + penalty


def survival(sheet: Sheet, biome: Biome) -> int:
    best = (sheet.per or sheet.iq) - 5
    for specialty, level in sheet.survival.items():
        if specialty != biome and specialty != "any":
            level += OTHER_SPECIALTY
        if level > best:
            best = level
    return max(best, sheet.naturalist + OTHER_SPECIALTY) if sheet.naturalist else best


def level_of(sheet: Sheet, name: str, biome: Biome) -> int:
    """Return the target of a roll on any attribute or skill, by its field's name."""
    match name:
        case "survival":
            return survival(sheet, biome)
        case "ht":
            return health(sheet)
        case "per":
            return perception(sheet)
    return skill(sheet, name)


def best_of(sheet: Sheet, names: tuple[str, ...], biome: Biome) -> tuple[str, int]:
    """Return the highest of some skills, and its name as people write it."""
    best, top = names[0], level_of(sheet, names[0], biome)
    for name in names[1:]:
        if (level := level_of(sheet, name, biome)) > top:
            best, top = name, level
    return STATS.slots[best].key, top


def sleep_needed(sheet: Sheet) -> int:
    return 0 if sheet.doesnt_sleep else 8 - (sheet.less_sleep or 0) + (sheet.extra_sleep or 0)


def minutes_a_point(sheet: Sheet) -> int:
    """Return how long a point of Fatigue takes to rest off."""
    return 5 if sheet.recover_energy or sheet.fitness in ("Fit", "Very Fit") else 10


def comfort_zone(sheet: Sheet) -> tuple[float, float]:
    levels = sheet.temperature_tolerance
    shared = levels.get("both", 0) / 2
    return (
        COLD_BELOW - sheet.ht * (shared + levels.get("cold", 0)),
        HOT_ABOVE + sheet.ht * (shared + levels.get("heat", 0)),
    )
