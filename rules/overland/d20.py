"""A d20 check, kept whole so that it can be shown again."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.dice import Dice
from rules.core.success import Outcome, degree
from rules.text import figure, signed

Small = Annotated[int, Field(ge=-(10**12), le=10**12)]
Modifiers = tuple[tuple[str, Small], ...]


@dataclass(slots=True, frozen=True)
class Check:
    face: Annotated[int, Field(ge=1, le=20)]
    modifiers: Modifiers
    total: Small
    dc: Small
    outcome: Outcome

    @property
    def passed(self) -> bool:
        return self.outcome in ("success", "critical success")

    @property
    def brief(self) -> str:
        return f"{figure(self.total)} vs DC {self.dc}, {self.outcome}"

    def __str__(self) -> str:
        die = f"natural {self.face}" if self.face in (1, 20) else f"rolled {self.face}"
        terms = "".join(f" {signed(amount)} {name}" for name, amount in self.modifiers if amount)
        return f"{die}{terms} = {self.brief}" if terms else f"{die} vs DC {self.dc}, {self.outcome}"


def check(
    dice: Dice, purpose: str, dc: int, modifiers: Modifiers = (), who: int = 0, nth: int = 0
) -> Check:
    face = dice.roll(1, 20, purpose, who, nth)[0]
    total = face + sum(amount for _, amount in modifiers)
    return Check(face, modifiers, total, dc, degree(face, total, dc))
