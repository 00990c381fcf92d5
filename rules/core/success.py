"""The two ways of reading a roll against a target, shared by the games and /roll."""

from typing import Literal, get_args

Outcome = Literal["critical failure", "failure", "success", "critical success"]
_DEGREES: tuple[Outcome, ...] = get_args(Outcome)


def roll_under(total: int, skill: int) -> Outcome:
    """Read 3d6 against a skill."""
    if total <= 4 or (total <= 6 and skill >= total + 10):
        return "critical success"
    if total == 18 or (total == 17 and skill <= 15) or total >= skill + 10:
        return "critical failure"
    return "success" if total <= skill and total < 17 else "failure"


def degree(face: int, total: int, dc: int) -> Outcome:
    """Read a d20 check against a DC, in four degrees that a natural 20 or 1 shifts."""
    step = (total > dc - 10) + (total >= dc) + (total >= dc + 10)
    step += (face == 20) - (face == 1)
    return _DEGREES[min(3, max(0, step))]
