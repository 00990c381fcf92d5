"""Success rolls and damage, and how Why? writes them."""

from functools import lru_cache
from typing import NamedTuple

from rules.core.dice import Dice, Faces
from rules.core.success import Outcome, roll_under
from rules.games.gurps.tables import Damage
from rules.text import figure, signed

LOWEST_SKILL = 3
ONE_DIE = Damage(1, 0)

Modifiers = dict[str, int]

# Of the 216 throws of 3d6, how many make each total from 3 to 18.
_WAYS = (1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1)


class Roll(NamedTuple):
    faces: Faces
    skill: int
    outcome: Outcome
    made: bool
    margin: int

    def __str__(self) -> str:
        if not self.faces:
            return f"too low to roll at {figure(self.skill)}, so a failure"
        result = f"made by {self.margin}" if self.made else f"missed by {-self.margin}"
        critical = f", a {self.outcome}" if self.outcome.startswith("critical") else ""
        return f"{shown(self.faces)} vs {self.skill}, {result}{critical}"


@lru_cache(maxsize=16_384)
def score(faces: Faces, skill: int) -> Roll:
    """Read 3d6 against a skill. One too low to roll fails by as much as an average throw would."""
    if skill < LOWEST_SKILL or not faces:
        return Roll((), skill, "failure", False, min(-1, skill - 10))
    total = sum(faces)
    outcome = roll_under(total, skill)
    made = outcome.endswith("success")
    margin = max(0, skill - total) if made else min(-1, skill - total)
    return Roll(faces, skill, outcome, made, margin)


def attempt(dice: Dice, skill: int, purpose: str, who: int = 0, nth: int = 0) -> Roll:
    return score(dice.roll(3, 6, purpose, who, nth), skill)


@lru_cache(maxsize=256)
def chance(skill: int) -> float:
    if skill < LOWEST_SKILL:
        return 0.0
    totals = enumerate(_WAYS, 3)
    return sum(ways for total, ways in totals if roll_under(total, skill).endswith("success")) / 216


def throw(dice: Dice, damage: Damage, purpose: str, who: int, nth: int = 0) -> tuple[int, str]:
    """Throw dice with adds, for no less than 0. Also return the working, in brackets."""
    if not damage.dice:
        return damage.adds, ""
    total = sum(dice.roll(damage.dice, 6, purpose, who, nth))
    adds = signed(damage.adds) if damage.adds else ""
    return max(0, total + damage.adds), f" ({damage.dice}d{adds}, rolled {total})"


def shown(faces: Faces) -> str:
    return f"{'+'.join(map(str, faces))} = {sum(faces)}"


def itemised(modifiers: Modifiers) -> str:
    return "".join(f", {signed(value)} {cause}" for cause, value in modifiers.items() if value)


def working(name: str, level: int, modifiers: Modifiers) -> str:
    """Write a target as "Survival 13, −2 pace"."""
    return f"{name} {figure(level)}{itemised(modifiers)}"
