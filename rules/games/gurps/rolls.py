"""Success rolls and damage, and how Why? writes them."""

from functools import cache
from itertools import product
from typing import NamedTuple

from rules.core.dice import Dice, Faces
from rules.core.success import Outcome, roll_under
from rules.games.gurps.rulebook import Damage
from rules.text import figure, signed

# The lowest throw of 3d6.
LOWEST_SKILL = 3
ONE_DIE = Damage(1, 0)

Modifiers = dict[str, int]


class Target(NamedTuple):
    """What is rolled against, written as "Survival 13, −2 pace"."""

    name: str
    level: int
    modifiers: Modifiers

    @property
    def skill(self) -> int:
        return self.level + sum(self.modifiers.values())

    def __str__(self) -> str:
        return f"{self.name} {figure(self.level)}{itemised(self.modifiers)}"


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
        faces = f"{'+'.join(map(str, self.faces))} = " * (len(self.faces) > 1)
        return f"{faces}{sum(self.faces)} vs {self.skill}, {result}{critical}"


def score(faces: Faces, skill: int) -> Roll:
    """Read 3d6 against a skill. One too low to roll fails by as much as an average throw would."""
    if skill < LOWEST_SKILL or not faces:
        return Roll((), skill, "failure", False, min(-1, skill - 10))
    total = sum(faces)
    outcome = roll_under(total, skill)
    made = outcome in ("success", "critical success")
    margin = max(0, skill - total) if made else min(-1, skill - total)
    return Roll(faces, skill, outcome, made, margin)


def attempt(dice: Dice, skill: int, purpose: str, who: int = 0, nth: int = 0) -> Roll:
    return score(dice.roll(3, 6, purpose, who, nth), skill)


@cache
def chance(skill: int) -> float:
    return sum(score(faces, skill).made for faces in product(range(1, 7), repeat=3)) / 6**3


def throw(dice: Dice, damage: Damage, purpose: str, who: int, nth: int = 0) -> tuple[int, str]:
    """Throw dice with adds, for no less than 0. Also return the working, in brackets."""
    if not damage.dice:
        return damage.adds, ""
    total = sum(dice.roll(damage.dice, 6, purpose, who, nth))
    adds = signed(damage.adds) if damage.adds else ""
    return max(0, total + damage.adds), f" ({damage.dice}d{adds}, rolled {total})"


def itemised(modifiers: Modifiers) -> str:
    return "".join(f", {signed(value)} {cause}" for cause, value in modifiers.items() if value)
