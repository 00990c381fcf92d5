"""Read dice notation: the dice, a bonus, a target and a comment."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rules import limits
from rules.errors import Refusal
from rules.text import quoted, signed

FLAGS = re.IGNORECASE | re.ASCII
VERSUS = r"(?:vs\.?|versus|v\b\.?|against)"
NAME = r"[a-z][a-z'/() ]*?"
# In GURPS, "Hiking-2" is a penalty and "Hiking-12" is a level.
LEVEL = r"(?:(?:-|[: ] ?)(?=[6-9]|[1-9]\d)|[: ] ?(?=\d))"
EXAMPLES = "Try 3d6, 1d-2, 1d20+5 adv or 3d vs 12, with any comment last, after a #."

_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?(?:"
    r"(?P<count>\d*)(?: ?d(?P<sides>\d+|%)|(?<=\d)d)(?: ?k(?P<end>[hl]?)(?P<keep>\d*)(?![a-uw-z]))?"
    r"(?: ?(?P<by>[*x×]) ?(?P<times>\d{1,6})(?![\dd]))?"
    r"|(?P<number>\d{1,9})(?!\d))(?: ?\[(?P<label>[^\[\]]*)\])?",
    FLAGS,
)
_TARGET = re.compile(
    rf",? ?(?:(?<![a-z])(?:(?:{VERSUS} ?)?dc|{VERSUS}(?: ?ac)?)|(?P<compare><=|>=|≤|≥)):? ?"
    rf"(?:(?P<name>{NAME}){LEVEL})?(?P<sum>\d{{1,4}}(?: ?[+-] ?\d{{1,4}})*)(?![\dd])",
    FLAGS,
)
_EDGE_WORD = r"\(?(?:with |at )?(dis(?:adv(?:antage)?)?|adv(?:antage)?)\b\)?"
# In the middle of a comment, or after "no", the word may be only a word.
_EDGE = re.compile(
    rf"^[, ]*{_EDGE_WORD}|(?<!\bno)(?<!\bnot)(?<!\bwithout),? {_EDGE_WORD}\.?$", FLAGS
)
_COMMENT = re.compile(r"[,.]?|[,;:.]? (?P<bare>.*)")
# Without a "#", words that look like more of the roll would be dropped from it unnoticed.
_MORE_ROLL = re.compile(
    r"^(?:[\d+*/×÷<>=≤≥!-]|(?:e|twice)\b|(?:drop|keep) (?:the )?(?:\d|high|low|best|worst))"
    r"|(?:\+| -|[*<>=≤≥]) ?\d|\b\d*d\d|\b(?:adv|dis|disadv|(?:dis)?advantage|explod\w+|reroll)\b"
    rf"|^vs\b|\b(?:{VERSUS}|dc)(?: [a-z]+)?[ -]?\d"
    # What other rollers take for exploding, rerolling, counting or keeping dice.
    r"|\b(?:x ?|i?[er]|r[roa]|[tf]|[kdp][hl]?|m[ia]|c[sf])\d+\b",
    FLAGS,
)
# These throw a d6 for each digit, as tables do.
_DIGITS = {66: 2, 666: 3}


class Pool(NamedTuple):
    """Dice of one kind, of which the highest or lowest `keep` count."""

    label: str
    # The sign, and any multiplier.
    factor: int
    size: int
    sides: int
    keep: int
    highest: bool
    digits: int = 0


class Expression(NamedTuple):
    name: str
    pools: tuple[Pool, ...]
    bonus: int
    target: int | None
    comment: str


def parse(plain: str, held: Iterable[int] = ()) -> Expression | None:
    """Read a cleaned roll, if it starts with dice. `held` has 1 for advantage, -1 against."""
    pools: list[Pool] = []
    edges = set(held)
    remarks = []
    bonus = position = 0
    while (term := _TERM.match(plain, position)) and (term["sign"] or not position):
        if term["number"]:
            bonus += int(term["sign"] + term["number"])
        elif not position and term["sign"] and term["sides"] == "20" and not term["count"]:
            edges.add(int(term["sign"] + "1"))
            pools.append(_pool(term, ""))
        elif not position and term["sign"] == "-" and term["sides"] == "20":
            raise Refusal(f"For disadvantage, write -d20 or 1d20 dis, not {quoted(term[0])}.")
        else:
            pools.append(_pool(term, term["sign"]))
        if term["label"]:
            remarks.append(term["label"])
        position = term.end()
    if not pools:
        return None
    if sum([pool.size for pool in pools]) > limits.ROLL_DICE:
        raise Refusal(f"A roll can have {limits.ROLL_DICE} dice. Throw fewer at a time.")
    target = (
        _read_tail(plain[position:], pools, bonus, edges, remarks) if plain[position:] else None
    )
    if edges:
        _give_edge(pools, sum(edges))
    name = "+".join([pool.label for pool in pools]).replace("+−", "−")
    name += signed(bonus) if bonus else ""
    if target is not None:
        name += f" vs {target}".replace("-", "−")
    return Expression(name, tuple(pools), bonus, target, " · ".join(remarks))


def _pool(term: re.Match[str], sign: str) -> Pool:
    count, die, end, kept, by, times = term.group("count", "sides", "end", "keep", "by", "times")
    size, sides = int(count or 1), 100 if die == "%" else int(die or 6)
    if not size:
        raise Refusal(f"{_typed(term)} throws no dice. Throw at least one.")
    if not 2 <= sides <= limits.DIE_SIDES:
        raise Refusal(f"A die can have 2 to {limits.DIE_SIDES:,} sides. Change {_typed(term)}.")
    label, keep, highest = f"{size}d{sides}", size, end not in ("l", "L")
    if kept is not None:
        keep = int(kept or 1)
        label += f"k{'h' if highest else 'l'}{keep}"
    if not 1 <= keep <= size:
        raise Refusal(f"{_typed(term)} keeps {keep} of {size} dice. Keep from one to all.")
    if times:
        if by != "*" and (sides == 20 or keep < size):
            raise Refusal(
                f"{_typed(term)} could multiply the roll or repeat it. "
                "To multiply, write * for x. To repeat, send it again."
            )
        label += f"×{int(times)}"
    factor = int(times or 1)
    if sign == "-":
        label, factor = f"−{label}", -factor
    return Pool(label, factor, size, sides, keep, highest, _DIGITS.get(sides, 0))


def _typed(term: re.Match[str]) -> str:
    return quoted(term[0].lstrip(" +-"))


def _read_tail(
    tail: str, pools: list[Pool], bonus: int, edges: set[int], remarks: list[str]
) -> int | None:
    """Read what follows the dice, in any order, into `edges` and `remarks`. Return the target."""
    rest, _, marked = tail.partition("#")
    rest, target = rest.rstrip(" ,;:"), None
    if against := _TARGET.search(rest):
        # In "vs Goblin 2" the number may only tell the goblins apart.
        if pools[0].sides == 20 and not (against["name"] or "dc").casefold().endswith(("ac", "dc")):
            raise Refusal(f"If {against['sum']} is the target, write DC {against['sum']}.")
        _check_contest(pools, bonus, against["compare"])
        target = sum(map(int, re.findall(r"[+-]?\d+", against["sum"].replace(" ", ""))))
        rest = rest[: against.start()] + rest[against.end() :]
        remarks += filter(None, [against["name"]])
    while word := _EDGE.search(rest):
        edges.add(-1 if (word[1] or word[2])[0] in "dD" else 1)
        rest = rest[: word.start()] + rest[word.end() :]
    comment = _COMMENT.fullmatch(rest)
    if not comment or _MORE_ROLL.search(comment["bare"] or ""):
        raise Refusal(f"I can't read {quoted(rest)} in that roll. {EXAMPLES}")
    remarks += filter(None, (comment["bare"], marked.strip()))
    return target


def _give_edge(pools: list[Pool], edge: int) -> None:
    """Advantage and disadvantage cancel."""
    if pools[0].label != "1d20":
        raise Refusal("Advantage and disadvantage need a single d20 first, as in 1d20+5 adv.")
    if edge:
        pools[0] = Pool(f"2d20k{'h' if edge > 0 else 'l'}1", 1, 2, 20, 1, edge > 0)


def _check_contest(pools: list[Pool], bonus: int, compare: str | None) -> None:
    """Only two throws say for themselves whether high or low is good."""
    first = pools[0]
    against_the_grain = compare and (compare in ("<=", "≤")) != (first.sides == 6)
    if first.factor != 1 or (first.keep, first.sides) not in ((3, 6), (1, 20)) or against_the_grain:
        raise Refusal(
            "A target works with 3d6, which rolls under, and with a d20, which rolls over. "
            "For other rolls, leave it out."
        )
    if first.sides == 6 and (bonus or len(pools) > 1):
        raise Refusal("With 3d6, modifiers go on the skill. Write them like this: 3d vs 12-2.")
