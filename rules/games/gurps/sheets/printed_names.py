"""Match skills and traits, named as GURPS sheets print them, to the stats of a journey."""

import re
from functools import lru_cache
from operator import add
from typing import Any

from rules.errors import Refusal
from rules.games.gurps.sheet import STATS
from rules.phrases.terms import Slot, squash
from rules.phrases.vocabulary import Changes

ATTRIBUTES = ("st", "dx", "iq", "ht", "per", "hp", "fp", "move")
LEVELLED_TRAITS = (
    *("less_sleep", "extra_sleep", "temperature_tolerance"),
    *("reduced_consumption", "increased_consumption"),
)
# On a sheet, "Animal" is a wildcard skill or a spell's college, and "Mount" a skill or an ally.
_NEVER_PRINTED = ("animal",)
# These leave the need for food and water as it is, or cut only one of them.
PARTIAL_CONSUMPTION = re.compile(r"cast.iron|(?:food|water|fuel|air)\W+only", re.IGNORECASE)
# Below this level the spell does nothing.
_RECOVER_ENERGY = 15

_SLOTS = {
    squash(key): slot
    for slot in STATS.slots.values()
    for key in (slot.key, *slot.term.aliases)
    if slot.name not in _NEVER_PRINTED
}
_FITNESS = STATS.slots["fitness"]
_FITNESS_WORDS = _FITNESS.choices | _FITNESS.words
_LANDS = {squash(land) for land in STATS.slots["survival"].term.qualifiers if land}
_TECH_LEVEL = re.compile(r"/TL ?\d*\^?", re.IGNORECASE)


def is_trait(slot: Slot) -> bool:
    return slot.is_flag or slot is _FITNESS or slot.name in LEVELLED_TRAITS


def is_skill(slot: Slot) -> bool:
    return not (is_trait(slot) or slot.choices or slot.name in (*ATTRIBUTES, "dr"))


def _parts(label: str) -> tuple[str, str]:
    name, _, specialty = _TECH_LEVEL.sub("", label).partition("(")
    # Some books put the specialty first: "Desert Survival".
    land, _, last = name.strip().rpartition(" ")
    if last.casefold() == "survival" and squash(land) in _LANDS:
        return last, land
    return name.strip(), specialty.partition(")")[0].strip()


def _fitness(label: str) -> str | None:
    """Read "Very Fit", and also "Fit, Very" and "Fit (Very Fit)"."""
    name, specialty = _parts(label.replace(",", "("))
    very = "very" * specialty.casefold().startswith("very")
    return _FITNESS_WORDS.get(very + squash(name)) or _FITNESS_WORDS.get(squash(name))


@lru_cache(maxsize=4_096)
def slot_for(label: str) -> Slot | None:
    """Find the stat that a label such as "Guns/TL5 (Rifle)" is about."""
    name, specialty = _parts(label)
    if _fitness(label):
        return _FITNESS
    return _SLOTS.get(squash(name + specialty)) or _SLOTS.get(squash(name))


def take(changes: Changes, slot: Slot, label: str, level: int | None) -> bool:
    """Add a value to `changes`, keeping the better of two. Tell whether it counts on a journey.

    A level that the stat cannot hold is refused.
    """
    value = _value(slot, label, level)
    if value is None:
        return False
    if slot.is_map:
        known = changes.setdefault(slot.name, {})
        # Two rows of a trait add up; of two skills, the better serves.
        combine = add if is_trait(slot) else max
        known |= {key: combine(item, known.get(key, 0)) for key, item in value.items()}
    elif is_skill(slot):
        changes[slot.name] = max(value, changes.get(slot.name, value))
    else:
        changes.setdefault(slot.name, value)
    return True


def _value(slot: Slot, label: str, level: int | None) -> Any:
    name, specialty = _parts(label)
    if slot is _FITNESS:
        return _fitness(label)
    if slot.name == "recover_energy" and level is not None and level < _RECOVER_ENERGY:
        return None
    if slot.name == "reduced_consumption" and PARTIAL_CONSUMPTION.search(label):
        return None
    if slot.is_flag:
        return True
    if is_trait(slot) and level is None:
        level = 1
    if level is None or _is_other_specialty(slot, name, specialty):
        return None
    if slot.is_map and specialty:
        try:
            return slot.read(f"{specialty} {level}", name)
        except Refusal:
            if not is_trait(slot):
                return None
    return slot.read(str(level), name)


def _is_other_specialty(slot: Slot, name: str, specialty: str) -> bool:
    """Where the stats name a specialty, as in Navigation (Land), no other one serves."""
    named = any("(" in alias for alias in slot.term.aliases)
    return bool(named and specialty) and squash(name + specialty) not in _SLOTS
