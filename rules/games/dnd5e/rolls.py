"""A d20 test, and the passive score that stands for one."""

from collections.abc import Sequence

from rules.core.dice import Dice
from rules.games.dnd5e.rulebook import Rulebook
from rules.overland.d20 import Check, Edge, Modifiers, net_edge, pass_or_fail, throw


def check(
    dice: Dice,
    purpose: str,
    dc: int,
    modifiers: Modifiers,
    edges: Sequence[Edge | None] = (),
    who: int = 0,
    nth: int = 0,
    *,
    thrown: int | None = None,
) -> Check:
    die = throw(dice, purpose, who, nth, edge=net_edge(*edges), thrown=thrown)
    return pass_or_fail(die, dc, modifiers)


def passive(rules: Rulebook, bonus: int, edges: Sequence[Edge | None]) -> int:
    sign = {"advantage": 1, "disadvantage": -1, None: 0}[net_edge(*edges)]
    return rules.passive_base + bonus + sign * rules.passive_edge
