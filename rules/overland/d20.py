"""A d20, and a check made with it, kept whole so that they can be shown again."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from rules.core.dice import Dice
from rules.core.game import Foraging
from rules.core.success import Outcome, degree
from rules.errors import Refusal
from rules.limits import FORAGE_BONUS
from rules.text import figure, signed

Face = Annotated[int, Field(ge=1, le=20)]
Small = Annotated[int, Field(ge=-(10**12), le=10**12)]
Modifiers = tuple[tuple[str, Small], ...]
Edge = Literal["advantage", "disadvantage"]


class Die(NamedTuple):
    """The face that counts, and how it was come by."""

    face: int
    edge: Edge | None = None
    dropped: int | None = None
    elsewhere: bool = False

    def __str__(self) -> str:
        shown = f"natural {self.face}" if self.face in (1, 20) else f"rolled {self.face}"
        if self.elsewhere:
            return f"{shown} (thrown elsewhere)"
        return f"{shown} ({self.edge}: {self.face}, {self.dropped})" if self.edge else shown


def net_edge(*edges: Edge | None) -> Edge | None:
    """Advantage and disadvantage cancel, however many there are of each."""
    held = {edge for edge in edges if edge}
    return held.pop() if len(held) == 1 else None


def keep(first: int, second: int, edge: Edge | None) -> Die:
    if edge is None:
        return Die(first)
    kept, dropped = sorted((first, second), reverse=edge == "advantage")
    return Die(kept, edge, dropped)


def throw(
    dice: Dice,
    purpose: str,
    who: int = 0,
    nth: int = 0,
    *,
    edge: Edge | None = None,
    thrown: int | None = None,
) -> Die:
    """Throw a d20, unless one was `thrown` elsewhere. An edge leaves the first die as it was."""
    if thrown is not None:
        return Die(thrown, elsewhere=True)
    (first,) = dice.roll(1, 20, purpose, who, nth)
    if edge is None:
        return Die(first)
    return keep(first, dice.roll(1, 20, f"{purpose} again", who, nth)[0], edge)


def require_sound(how: Foraging) -> None:
    """Refuse a player's own roll if no d20 could have made it."""
    if how.thrown is not None and not 1 <= how.thrown <= 20:
        raise Refusal(
            f"A d20 cannot show {figure(how.thrown)}. Give the face of the die, from 1 to 20, "
            "and I will add your modifiers."
        )
    if how.thrown is not None and how.edge:
        raise Refusal(f"For dice thrown elsewhere, give the one you kept and leave out {how.edge}.")
    if abs(how.bonus) > FORAGE_BONUS:
        raise Refusal(f"A bonus is from {signed(-FORAGE_BONUS)} to {signed(FORAGE_BONUS)}.")


def in_words(modifiers: Modifiers) -> str:
    return "".join(f" {signed(amount)} {name}" for name, amount in modifiers if amount)


@dataclass(slots=True, frozen=True)
class Check:
    face: Face
    modifiers: Modifiers
    total: Small
    dc: Small
    outcome: Outcome
    edge: Edge | None = None
    dropped: Face | None = None
    elsewhere: bool = False

    @property
    def die(self) -> Die:
        return Die(self.face, self.edge, self.dropped, self.elsewhere)

    @property
    def passed(self) -> bool:
        return self.outcome in ("success", "critical success")

    @property
    def brief(self) -> str:
        return f"{figure(self.total)} vs DC {self.dc}, {self.outcome}"

    def __str__(self) -> str:
        if terms := in_words(self.modifiers):
            return f"{self.die}{terms} = {self.brief}"
        return f"{self.die} vs DC {self.dc}, {self.outcome}"


def check(
    dice: Dice, purpose: str, dc: int, modifiers: Modifiers = (), who: int = 0, nth: int = 0
) -> Check:
    return in_degrees(throw(dice, purpose, who, nth), dc, modifiers)


def in_degrees(die: Die, dc: int, modifiers: Modifiers = ()) -> Check:
    """Read a die as Pathfinder does, in four degrees that a natural 20 or 1 shifts."""
    total = die.face + sum(amount for _, amount in modifiers)
    return Check(die.face, modifiers, total, dc, degree(die.face, total, dc), *die[1:])


def pass_or_fail(die: Die, dc: int, modifiers: Modifiers = ()) -> Check:
    """Read a die by its total alone."""
    total = die.face + sum(amount for _, amount in modifiers)
    return Check(die.face, modifiers, total, dc, "success" if total >= dc else "failure", *die[1:])
