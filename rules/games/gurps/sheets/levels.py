"""A sheet's levels by name: changing one, as in "Bow +1", and rolling against one."""

import re
from typing import Any

from rules.core.expression import Stat
from rules.errors import Refusal
from rules.games.gurps import abilities
from rules.games.gurps.rulebook import BOOK
from rules.games.gurps.sheet import Sheet
from rules.games.gurps.sheets.printed_names import is_skill, is_trait, slot_for
from rules.games.gurps.state import Hiker, Public
from rules.phrases.terms import Slot, Step
from rules.phrases.vocabulary import Changes, Steps, Vocabulary
from rules.terrain import BIOMES
from rules.text import quoted

# A signed number up to this looks like a change, and a larger one like a level.
_LARGEST_STEP = 5
_SIGNED = re.compile(r"(?:(?P<step>\+ ?|(?<![^ :=])-)|- ?)(?P<number>\d+)")
_POOLS = {"hp": ("HP", "a wound or healing"), "fp": ("Stamina", "tiredness or rest")}
_DERIVED = {
    "per": abilities.perception,
    "hp": abilities.full_hp,
    "fp": abilities.full_stamina,
    "move": abilities.basic_move,
}


def _default(public: Public | None, sheet: Sheet, slot: Slot, qualifier: str) -> int | None:
    rules = public.rules if public else BOOK
    if slot.name in _DERIVED:
        return _DERIVED[slot.name](sheet)
    if biome := next((biome for biome in BIOMES if biome == qualifier), None):
        return abilities.survival(rules, sheet, biome)
    if slot.name == "survival" and sheet.survival:
        return None  # "Survival +1" may mean any of the specialties.
    if is_trait(slot):
        return 0 if slot.unsigned else None
    if slot.name == "stealth":
        return abilities.skill(rules, sheet, "stealth")
    return abilities.default(rules, sheet, slot.name) or None


def _vet(slot: Slot, term: str) -> None:
    """Refuse a sign that is as likely to mean something else."""
    if not (match := _SIGNED.search(term)):
        return
    number, sign = int(match["number"]), match[0][0]
    small = number <= _LARGEST_STEP
    if slot.name in _POOLS and (match["step"] or small):
        pool, cause = _POOLS[slot.name]
        raise Refusal(
            f"{quoted(term)} looks like {cause}, which the GM gives with "
            f'/gm adjust change:"{pool} {sign}{number}". To change the most {slot.key} that the '
            f"character can have, give the new number with no sign, as in “{slot.key} 12”."
        )
    is_level = not (is_trait(slot) or slot.name in ("dr", "move"))
    if is_level and small != bool(match["step"]):
        name = f"{term[: match.start()]} {term[match.end() :]}".strip(" :=")
        raise Refusal(
            f"{quoted(term)} could be a new level or a change. Write {quoted(f'{name} {number}')} "
            f"to set it. To change it by up to {_LARGEST_STEP}, put a space before the sign, "
            f"as in {quoted(f'{name} {sign}1')}."
        )


class _Stats(Vocabulary):
    def apply(self, changes: Changes, *targets: object, public: Any = None) -> list[str]:
        """Keep an imported Stealth following the load when it is raised or lowered."""
        lines = []
        for sheet in targets:
            own = dict(changes)
            imported = isinstance(sheet, Sheet) and sheet.unencumbered_stealth and not sheet.stealth
            if imported and isinstance(own.get("stealth"), Step):
                own.setdefault("unencumbered_stealth", own.pop("stealth"))
            lines += super().apply(own, sheet, public=public)
        return lines


TYPED_STATS = _Stats(Sheet, steps=Steps(_default, _vet))


def stat(public: Public, hiker: Hiker, name: str) -> Stat | None:
    """Return the level that /roll uses. Survival is for the land at hand, unless one is named."""
    slot, sheet, biome = slot_for(name), hiker.sheet, public.land.biome
    if slot is None or not (is_skill(slot) or slot.name in ("st", "dx", "iq", "ht", "per")):
        return None
    key, level = slot.key, None
    if slot.is_map:
        try:
            (qualifier,) = TYPED_STATS.read(f"{name} 10")[1]
        except Refusal:
            return None
        if slot.name == "survival":
            qualifier = biome = next((each for each in BIOMES if each == qualifier), biome)
        else:
            level = getattr(sheet, slot.name).get(qualifier, 0)
        key = slot.key_for(qualifier)
    if level is None:
        level = abilities.level_of(public.rules, sheet, slot.name, biome)
    return Stat(key, level, under=True) if level > 0 else None
