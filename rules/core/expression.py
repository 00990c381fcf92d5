"""Dice expressions, for /roll."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from rules import limits
from rules.core.dice import Dice
from rules.core.journal import Report
from rules.core.notation import EXAMPLES, FLAGS, LEVEL, NAME, VERSUS, Expression, parse
from rules.core.success import degree, roll_under
from rules.errors import Refusal
from rules.text import PLAIN_DASHES, clean, listing, quoted, signed

_DICE_THEN_STAT = re.compile(
    rf"(?:(?P<under>3 ?d6? ?(?:{VERSUS}|<=|≤)(?! ?(?:{NAME}{LEVEL}|[ad]c:? ?)\d))"
    r"|1?d20 ?\+(?! ?d[\d%])) ?(?=[a-z])",
    FLAGS,
)
_WORDS = re.compile(r"(?:[a-z][a-z'/]*(?:-[a-z]+)*(?: ?\([^()]*\))? ?){1,4}", FLAGS)
_LEVEL_GIVEN = re.compile(rf"{LEVEL}\d")
_EDGES = {"advantage": 1, "disadvantage": -1}
# No GURPS modifier is worse.
_WORST_PENALTY = 10


class Stat(NamedTuple):
    """A number on a character's sheet, as it is rolled now."""

    name: str
    value: int
    # 3d6 are rolled under it. Otherwise it is added to a d20.
    under: bool = False
    edges: tuple[Literal["advantage", "disadvantage"], ...] = ()

    @classmethod
    def summed(cls, modifiers: Sequence[tuple[str, int]]) -> "Stat":
        """Add up a d20 stat and the conditions that bear on it, and name those that count."""
        (name, _), *conditions = modifiers
        name += "".join(f" ({cause} {signed(amount)})" for cause, amount in conditions if amount)
        return cls(name, sum(amount for _, amount in modifiers))


Lookup = Callable[[str], Stat | None]


class NeedsSheet(Refusal):
    """The roll may name a stat, and there was no sheet to look it up in."""


def roll(text: str, dice: Dice, stat: Lookup | None = None, *, graded: bool = True) -> Report:
    """Throw an expression such as "2d20kh1+5", "3d vs 12" or "Stealth -2", and show every die."""
    plain, lead, expression = _read(text)
    if expression:
        return _throw(expression, dice, [], graded=graded)
    found, rest = _look_up(plain[lead.end() :] if lead else plain, stat)
    if lead and bool(lead["under"]) != found.under:
        raise Refusal(f"This game rolls {found.name} on other dice. Give its name alone.")
    if found.under and _LEVEL_GIVEN.match(rest):
        plain, source = f"3d6 vs {rest.lstrip('-: ')}", found.name
    elif found.under:
        _check_penalty(found, rest)
        plain, source = f"3d6 vs 0{found.value:+}{rest}", f"{found.name} {found.value}"
    else:
        plain, source = f"1d20{found.value:+}{rest}", f"{found.name} {signed(found.value)}"
    expression = parse(plain, [_EDGES[edge] for edge in found.edges])
    assert expression
    source += f", with {listing(found.edges)}" if found.edges else ""
    return _throw(expression, dice, [source], graded=graded)


def is_against_a_dc(text: str) -> bool:
    """Tell whether plain dice are to be read as a d20 check, which games do in different ways."""
    expression = _read(text)[2]
    return bool(expression and expression.target is not None and expression.pools[0].sides != 6)


@lru_cache(maxsize=256)
def _read(text: str) -> tuple[str, re.Match[str] | None, Expression | None]:
    """Return the clean text, any dice that lead to a stat, and the roll if it needs no sheet."""
    if len(text) > limits.ROLL_LENGTH:
        raise Refusal(f"A roll can have {limits.ROLL_LENGTH} characters. Shorten it.")
    plain = clean(unicodedata.normalize("NFKC", text)).translate(PLAIN_DASHES).strip("“”\"'‘’` ")
    lead = _DICE_THEN_STAT.match(plain)
    return plain, lead, None if lead else parse(plain)


def _look_up(text: str, stat: Lookup | None) -> tuple[Stat, str]:
    """Find the longest name that the text starts with, and return what follows it too."""
    if not (words := _WORDS.match(text)):
        raise Refusal(f"I see no dice at the start of {quoted(text)}. {EXAMPLES}")
    name = words[0].rstrip()
    if stat is None:
        raise NeedsSheet(
            f"I see no dice or number for {quoted(name)}, and you have no sheet here. {EXAMPLES}"
        )
    while name:
        rest = text[len(name) :]
        if (found := stat(name)) and not rest.startswith(" ("):
            return found, rest
        name = name.rpartition(" ")[0]
    raise Refusal(f"Your sheet has nothing to roll for {quoted(words[0])}. {EXAMPLES}")


def _check_penalty(found: Stat, rest: str) -> None:
    if (penalty := re.match(r" ?- ?(\d+)", rest)) and int(penalty[1]) > _WORST_PENALTY:
        raise Refusal(f"If {penalty[1]} is your {found.name}, write 3d vs {penalty[1]}.")


def _throw(expression: Expression, dice: Dice, lines: list[str], *, graded: bool) -> Report:
    name, pools, total, target, comment = expression
    if comment:
        lines.append(comment)
    natural = 0
    for nth, (label, factor, size, sides, keep, highest, digits) in enumerate(pools):
        if digits:
            row = "".join(map(str, dice.roll(size * digits, 6, "roll", 0, nth)))
            faces = tuple(int(row[at : at + digits]) for at in range(0, len(row), digits))
            aside = " · a d6 for each digit"
        else:
            faces, aside = dice.roll(size, sides, "roll", 0, nth), ""
        if keep < size:
            ranked = sorted(faces, reverse=highest)
            faces = tuple(ranked[:keep])
            aside += f" · dropped {', '.join(map(str, ranked[keep:]))}"
        lines.append(f"{label}: {', '.join(map(str, faces))}{aside}")
        total += factor * sum(faces)
        natural = natural or faces[0]
    shown = total if total >= 0 else signed(total)
    if target is None:
        return Report(f"{name}: {shown}", lines)
    lines.append(f"Total {shown}")
    if pools[0].sides == 6:
        outcome = _under(total, target, lines)
    elif graded:
        outcome = _over(natural, total, target, lines)
    else:
        outcome = f"{'success' if total >= target else 'failure'} by {abs(total - target)}"
    return Report(f"{name}: {outcome}", lines)


def _under(total: int, skill: int, lines: list[str]) -> str:
    outcome = roll_under(total, skill)
    if (total <= skill) == outcome.endswith("success"):
        return f"{outcome} by {abs(skill - total)}"
    lines.append("3 and 4 always succeed." if total <= 4 else "17 and 18 always fail.")
    return outcome


def _over(face: int, total: int, dc: int, lines: list[str]) -> str:
    outcome = degree(face, total, dc)
    if face in (1, 20) and outcome != degree(10, total, dc):
        lines.append(f"A natural {face} is one degree {'worse' if face == 1 else 'better'}.")
    if (total >= dc) == outcome.endswith("success"):
        return f"{outcome} by {abs(total - dc)}"
    return outcome
