"""Dice expressions, for /roll."""

import re
import unicodedata
from typing import NamedTuple

from rules import limits
from rules.core.dice import Dice
from rules.core.journal import Report
from rules.core.success import degree, roll_under
from rules.errors import Refusal
from rules.text import DASHES, clean, quoted, signed

_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))
_FLAGS = re.IGNORECASE | re.ASCII
_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?(?:"
    r"(?P<count>\d*)(?: ?d(?P<sides>\d+|%)|(?<=\d)d)(?: ?k(?P<end>[hl]?)(?P<keep>\d*)(?![a-uw-z]))?"
    r"|(?P<number>\d{1,9})(?!\d))",
    _FLAGS,
)
_VS = r"(?:(?:vs\.?|versus|v\.?|against)(?: ?[ad]c)?|dc)"
_TARGET = re.compile(rf",? ?{_VS}:? ?(\d{{1,4}}(?: ?[+-] ?\d{{1,4}})*)", _FLAGS)
_COMMENT = re.compile(r"\.?|[ ,;:.]*#(?P<marked>.*)|[,;:.]? (?P<bare>.*)")
# Without a "#", words that look like more of the roll would be dropped from it unnoticed.
_MORE_ROLL = re.compile(
    rf"^(?:[\d+*/×÷<>=!-]|x ?\d|(?:adv|dis|(?:dis)?advantage|vs)\b)"
    rf"|(?:\+| -) ?\d|\b\d*d\d|\b{_VS}(?: [a-z]+)?[ -]?\d",
    _FLAGS,
)
_EXAMPLES = "Try 3d6, 1d-2, 2d20kh1+5 or 3d vs 12, with any comment last, after a #."


class _Pool(NamedTuple):
    """Dice of one kind, of which the highest or lowest `keep` count."""

    label: str
    sign: int
    size: int
    sides: int
    keep: int
    highest: bool


class _Expression(NamedTuple):
    name: str
    pools: tuple[_Pool, ...]
    bonus: int
    target: int | None
    comment: str


def roll(text: str, dice: Dice) -> Report:
    """Throw an expression such as "2d20kh1+5" or "3d vs 12 Stealth", and show every die."""
    name, pools, total, target, comment = _parse(text)
    lines = [comment] if comment else []
    natural = 0
    for nth, (label, sign, size, sides, keep, highest) in enumerate(pools):
        faces = dice.roll(size, sides, "roll", 0, nth)
        dropped = ""
        if keep < size:
            ranked = sorted(faces, reverse=highest)
            faces = tuple(ranked[:keep])
            dropped = f" · dropped {', '.join(map(str, ranked[keep:]))}"
        lines.append(f"{label}: {', '.join(map(str, faces))}{dropped}")
        total += sign * sum(faces)
        natural = natural or faces[0]
    shown = total if total >= 0 else signed(total)
    if target is None:
        return Report(f"{name}: {shown}", lines)
    lines.append(f"Total {shown}")
    if pools[0].sides == 6:
        return Report(f"{name}: {_under(total, target, lines)}", lines)
    return Report(f"{name}: {_over(natural, total, target, lines)}", lines)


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


def _parse(text: str) -> _Expression:
    if len(text) > limits.ROLL_LENGTH:
        raise Refusal(f"A roll can have {limits.ROLL_LENGTH} characters. Shorten it.")
    plain = clean(unicodedata.normalize("NFKC", text)).translate(_DASHES).strip("“”\"'‘’` ")
    pools: list[_Pool] = []
    bonus = position = 0
    while (term := _TERM.match(plain, position)) and (term["sign"] or not position):
        position = term.end()
        if term["number"]:
            bonus += int(term["sign"] + term["number"])
        else:
            pools.append(_pool(term))
    if not pools:
        raise Refusal(f"I see no dice at the start of {quoted(text)}. {_EXAMPLES}")
    if sum(pool.size for pool in pools) > limits.ROLL_DICE:
        raise Refusal(f"A roll can have {limits.ROLL_DICE} dice. Throw fewer at a time.")
    name = "+".join(pool.label for pool in pools).replace("+−", "−")
    name += signed(bonus) if bonus else ""
    target = None
    if against := _TARGET.match(plain, position):
        position = against.end()
        target = sum(map(int, re.findall(r"[+-]?\d+", against[1].replace(" ", ""))))
        _check_contest(pools, bonus)
        name += f" vs {target}".replace("-", "−")
    return _Expression(name, tuple(pools), bonus, target, _comment(plain[position:]))


def _pool(term: re.Match[str]) -> _Pool:
    size = int(term["count"] or 1)
    sides = 100 if term["sides"] == "%" else int(term["sides"] or 6)
    typed = term[0].lstrip(" +-")
    if not size:
        raise Refusal(f"{quoted(typed)} throws no dice. Throw at least one.")
    if not 2 <= sides <= limits.DIE_SIDES:
        raise Refusal(f"A die can have 2 to {limits.DIE_SIDES:,} sides. Change {quoted(typed)}.")
    label, keep, highest = f"{size}d{sides}", size, term["end"] not in ("l", "L")
    if term["keep"] is not None:
        keep = int(term["keep"] or 1)
        label += f"k{'h' if highest else 'l'}{keep}"
    if not 1 <= keep <= size:
        raise Refusal(f"{quoted(typed)} keeps {keep} of {size} dice. Keep from one to all.")
    if term["sign"] == "-":
        return _Pool(f"−{label}", -1, size, sides, keep, highest)
    return _Pool(label, 1, size, sides, keep, highest)


def _check_contest(pools: list[_Pool], bonus: int) -> None:
    """Only two throws say for themselves whether high or low is good."""
    first = pools[0]
    if first.sign < 0 or (first.keep, first.sides) not in ((3, 6), (1, 20)):
        raise Refusal(
            "“vs” works with 3d6, which rolls under, and with a d20, which rolls over. "
            "For other dice, leave it out."
        )
    if first.sides == 6 and (bonus or len(pools) > 1):
        raise Refusal("With 3d6, modifiers go on the skill. Write them like this: 3d vs 12-2.")


def _comment(rest: str) -> str:
    match = _COMMENT.fullmatch(rest)
    if not match or _MORE_ROLL.search(match["bare"] or ""):
        raise Refusal(f"I can't read {quoted(rest)} in that roll. {_EXAMPLES}")
    return (match["marked"] or match["bare"] or "").strip()
