"""The four ways of finding food: who can try which, and at what skill."""

from dataclasses import dataclass

from rules.games.gurps import abilities, jobs, rolls
from rules.games.gurps.orders import METHODS
from rules.games.gurps.rolls import Target
from rules.games.gurps.rulebook import Method
from rules.games.gurps.state import Hiker, Public

_FISHABLE = ("beach", "lake", "ocean", "underwater")
_BY_DAY: tuple[Method, ...] = ("gather", "hunt", "fish")


@dataclass(slots=True)
class Means:
    """How someone would go about a method."""

    method: Method
    target: Target
    melee: bool


def means(public: Public, hiker: Hiker, method: Method, *, melee_too: bool = True) -> Means | str:
    """Return the skill for a method, or why it cannot be tried."""
    sheet, land, stores = hiker.sheet, public.land, public.stores
    modifiers, melee = {"land": land.forage}, False
    if method != "fish" and land.biome in ("lake", "ocean"):
        return "On open water you can only fish."
    if method == "gather":
        name, level = abilities.best_of(public.rules, sheet, ("survival", "naturalist"), land.biome)
        name, level = jobs.chosen_skill(public, hiker, "forager") or (name, level)
    elif method == "hunt":
        missiles = sheet.missile if stores.ammunition > public.today.shots else {}
        best = max(missiles.values(), default=0)
        melee = melee_too and max(sheet.melee.values(), default=0) > best
        weapons = sheet.melee if melee else missiles
        if not weapons:
            if sheet.missile:
                return 'The ammunition is spent. The GM adds more with /gm adjust "ammo +20".'
            return 'Hunting takes a weapon skill. Add one with /character set stats:"Bow 12".'
        name = max(weapons, key=weapons.__getitem__)
        level, modifiers["hunting"] = weapons[name], public.rules.forage.hunting_penalty
    elif method == "fish":
        if land.water != "plentiful" and land.biome not in _FISHABLE:
            return "There is no water to fish here. Gather or hunt instead."
        name, level = "Fishing", abilities.skill(public.rules, sheet, "fishing")
        if (sheet.tackle or public.options.tackle) == "improvised":
            modifiers["improvised gear"] = public.rules.forage.improvised_tackle_penalty
        modifiers["damaged gear"] = -hiker.condition.tackle_damage
    else:
        if stores.traps <= public.today.traps_set:
            return 'There is no trap left to set. The GM adds one with /gm adjust "traps +1".'
        name, level = abilities.best_of(public.rules, sheet, ("survival", "traps"), land.biome)
        modifiers["trapping"] = public.rules.forage.trapping_penalty
    return Means(method, Target(name, level, modifiers), melee)


def choices(public: Public, hiker: Hiker, ordered: str, penalty: int, least: int) -> list[Means]:
    """Return what someone could try without a melee weapon, the most promising first."""
    found = []
    for method in [each for each in METHODS if each == ordered] or _BY_DAY:
        way = means(public, hiker, method, melee_too=False)
        if isinstance(way, Means) and way.target.skill + penalty >= least:
            found.append(way)
    meals = public.rules.meals
    return sorted(found, key=lambda w: -rolls.chance(w.target.skill + penalty) * meals[w.method])
