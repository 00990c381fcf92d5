"""The chances in a GM's table: rolls on some dice, or weights."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import ceil, inf, lcm, prod
from typing import NamedTuple

from rules.errors import Refusal
from rules.text import DASHES, figure, quoted
from rules.uploads.rows import Row, row_refusal

_DASH = f"[-{DASHES}]"
_FLAGS = re.IGNORECASE | re.ASCII
# Both are patterns without groups, so that they can be found at the start of a line too.
ROLL = (
    rf"(?:[<>]=|[≤≥]) ?\d{{1,4}}|\d{{1,4}}"
    rf"(?: ?(?:{_DASH}{{1,2}}|to|\.{{2,3}}|…) ?\d{{1,4}}|\+| or (?:more|higher|less|lower)|\.0+)?"
)
SHARE = r"\d{1,9} ?(?:in|/) ?[1-9]\d{0,8}|\d{1,3}(?:[.,]\d{1,20})? ?%"
_ROLL = re.compile(ROLL, _FLAGS)
_ROLLS = re.compile(rf"(?:{ROLL})(?:(?:, ?| or | and | ?& ?)(?:{ROLL})){{0,20}}", _FLAGS)
_SHARE = re.compile(SHARE, _FLAGS)
_WEIGHT = re.compile(r"\+?\d{1,13}(?:[.,]\d{1,20})?(?:e[+-]?0?\d)?|[.,]\d{1,20}", _FLAGS)
_THOUSANDS = re.compile(r"[1-9]\d{0,2}[.,](?!000)\d{3}|[1-9]\d{0,2},000")
_DATE = re.compile(
    r"\d\d?[-./ ]{1,2}(?!to\b)[^\W\d]{3,4}\.?(?:[-/ ]\d{2,4})?|[^\W\d]{3,4}[-/]\d\d?"
    r"|\d{1,4}[-./]\d\d?[-./]\d{1,4}(?:[ T][\d:]+)?|[34]\d{4}"
)
_POOL = r"(?:\d{0,3}[dw](?:\d{1,4}|%)|\d{1,3}d)"
DICE = re.compile(rf"(?<!\w){_POOL}(?: ?\+ ?{_POOL}){{0,3}}(?:[+-]\d\d?)?(?!\w)", _FLAGS)
_MOST_THROWS = 10**9
_MOST_TOTAL = 1_000
_MOST_WEIGHT = 10**12


class Cell(NamedTuple):
    row: Row
    text: str


class _Span(NamedTuple):
    low: float
    high: float
    row: Row
    entry: int


def bare(text: str) -> str:
    """Drop what guards a number from a spreadsheet, or dresses it in a list."""
    return unicodedata.normalize("NFKC", text).lstrip("=\"'’*_`([ ").rstrip('"*_`)].: ')


def is_number(text: str) -> bool:
    """Tell whether a cell is, or once was, a roll or a weight."""
    forms = (_ROLLS, _SHARE, _WEIGHT, _DATE)
    return len(text) < 100 and any(form.fullmatch(bare(text)) for form in forms)


def is_range(text: str) -> bool:
    return is_number(text) and not is_share(text) and not _WEIGHT.fullmatch(bare(text))


def is_share(text: str) -> bool:
    return bool(_SHARE.fullmatch(bare(text)))


@lru_cache(maxsize=32)
def ways(dice: str) -> dict[int, int]:
    """Count the ways of throwing each total on dice that `DICE` matched."""
    if dice.lower() in ("d66", "1d66"):
        return {10 * tens + ones: 1 for tens in range(1, 7) for ones in range(1, 7)}
    pools = re.findall(r"(\d*)[dw](\d*)", re.sub(r"%|(?<=[dD])00", "100", dice).lower())
    sizes = [int(sides or 6) for count, sides in pools for _ in range(int(count or 1))]
    if not sizes or min(sizes) < 2 or sum(sizes) > _MOST_TOTAL or prod(sizes) > _MOST_THROWS:
        raise Refusal(f"A table can't be rolled on {quoted(dice)}. Use other dice, or weights.")
    bonus = re.search(r"[+-]\d+$", dice)
    totals = Counter({int(bonus[0]) if bonus else 0: 1})
    for sides in sizes:
        before, totals = totals, Counter()
        for total, count in before.items():
            for face in range(1, sides + 1):
                totals[total + face] += count
    return dict(sorted(totals.items()))


def from_rolls(cells: Sequence[Cell], dice: str, titles: Sequence[str]) -> list[int]:
    """Weigh each row by the throws that land on it. Every throw must land on exactly one."""
    spans = [span for entry, cell in enumerate(cells) for span in _spans(cell, entry)]
    ends = [int(end) for span in spans for end in span[:2] if abs(end) != inf]
    dice = dice or _dice_in_title(titles, min(ends), max(ends))
    throws = ways(dice) if dice else _one_die(min(spans), min(ends), max(ends))
    if min(ends) == 0 and list(throws) == list(range(1, max(ends) + 2)):
        throws = {total - 1: count for total, count in throws.items()}  # A die marked from 0.
    weights = [0] * len(cells)
    waiting = sorted(throws, reverse=True)
    before = None
    for span in sorted(spans):
        if before and span.low <= before.high:
            raise row_refusal(
                span.row,
                f"its roll overlaps row {before.row.number:,}. List each roll once, in one table. "
                "If the numbers are weights, head their column “Weight”.",
            )
        if any(abs(end) != inf and end not in throws for end in span[:2]):
            raise row_refusal(span.row, f"{dice} can't throw that. Change the roll or the dice.")
        if waiting[-1] < span.low:
            raise _gap(span.row, waiting[-1])
        while waiting and waiting[-1] <= span.high:
            weights[span.entry] += throws[waiting.pop()]
        before = span
    if waiting:
        raise _gap(max(spans).row, waiting[-1])
    return weights


def in_order(rows: Sequence[Row], titles: Sequence[str]) -> list[int]:
    """Give a list equal chances, unless its title names dice with a total for each entry."""
    if not (named := DICE.findall(" ".join(titles))):
        return [1] * len(rows)
    dice = next((each for each in named[-3:] if len(ways(each)) == len(rows)), named[-1])
    if len(totals := ways(dice)) != len(rows):
        raise row_refusal(
            rows[0],
            f"{dice} has {len(totals)} results, but this list has {len(rows)}. "
            "Put a roll before each entry, or remove the dice for equal chances.",
        )
    return list(totals.values())


def check_agreement(cells: Sequence[Cell], rolled: list[int]) -> None:
    stated = from_weights(cells)
    stated_total, rolled_total = sum(stated), sum(rolled)
    for cell, one, other in zip(cells, stated, rolled, strict=True):
        if abs(one / stated_total - other / rolled_total) > 0.01:
            raise row_refusal(cell.row, "its roll and its weight disagree. Keep one column.")


def _gap(row: Row, total: int) -> Refusal:
    return row_refusal(row, f"nothing is listed for {total}. Add a row for it, or widen a range.")


def _dice_in_title(titles: Sequence[str], lowest: int, highest: int) -> str:
    """A title may name dice for something else, so they count only if they fit the rolls."""
    named = [dice for title in titles for dice in DICE.findall(title)]
    for dice in reversed(named[-3:]):
        with suppress(Refusal):
            if (min(totals := ways(dice)), max(totals)) == (lowest, highest):
                return str(dice)
    return ""


def _one_die(first: _Span, lowest: int, highest: int) -> dict[int, int]:
    if lowest > 1:
        raise row_refusal(
            first.row,
            f"the rolls start at {lowest}, and no dice are named. "
            "Head the rolls with their dice, such as “2d6”, or add a row for 1.",
        )
    return dict.fromkeys(range(lowest, highest + 1), 1)


def _spans(cell: Cell, entry: int) -> list[_Span]:
    text = bare(cell.text).lower()
    if _DATE.fullmatch(text):
        raise row_refusal(
            cell.row,
            f"{quoted(cell.text)} is a date: a spreadsheet turned the range into one. "
            "Format that column as text, type the ranges again and save.",
        )
    if not _ROLLS.fullmatch(text):
        raise _unreadable(cell, "roll", "3 or 4-5")
    return [_Span(*_ends(cell, roll), cell.row, entry) for roll in _ROLL.findall(text)]


def _ends(cell: Cell, text: str) -> tuple[float, float]:
    numbers = re.findall(r"\d+", re.sub(r"(?<=\d)\.0+$", "", text))
    low, high = int(numbers[0]), int(numbers[-1])
    if re.search("[<≤]|less|lower", text):
        return -inf, high
    if re.search("[>≥+]|more|higher", text):
        return low, inf
    if low and not high:
        high = 10 ** max(len(numbers[0]), len(numbers[-1]))  # 96-00 ends at 100.
    if high < low:
        raise row_refusal(cell.row, f"{quoted(cell.text)} runs backwards. Put the low roll first.")
    return low, high


def from_weights(cells: Sequence[Cell]) -> list[int]:
    """Scale weights, percentages or chances such as "2 in 6" to whole numbers."""
    shares = [is_share(cell.text) for cell in cells]
    weights = [_weight(cell) for cell in cells]
    total = sum(weights, Fraction())
    if any(shares):
        if not all(shares):
            odd = cells[shares.index(not shares[0])]
            raise row_refusal(odd.row, f"write {quoted(odd.text)} as the chances above it are.")
        # Each row may have been rounded to a whole percent.
        if abs(float(total) - 1) > min(len(cells) / 200, 0.1):
            raise row_refusal(
                cells[-1].row,
                f"the chances add up to {figure(float(total * 100))}%. Make them 100%.",
            )
    if not total:
        raise Refusal("Every weight in that table is 0. Give at least one entry a chance.")
    scale = lcm(*(weight.denominator for weight in weights))
    if scale * max(weights) > (_MOST_THROWS if scale > 1 else _MOST_WEIGHT):
        return [ceil(weight * _MOST_THROWS / total) for weight in weights]
    return [int(weight * scale) for weight in weights]


def _weight(cell: Cell) -> Fraction:
    text = bare(cell.text).lower()
    if _THOUSANDS.fullmatch(text):
        raise row_refusal(
            cell.row, f"{quoted(text)} could be thousands or a decimal. Use a plain whole number."
        )
    if not (_SHARE.fullmatch(text) or _WEIGHT.fullmatch(text)):
        raise _unreadable(cell, "weight", "2, 25% or 1 in 6")
    number = text.replace(" ", "").replace("in", "/").replace(",", ".")
    weight = Fraction(number.removesuffix("%")) / (100 if "%" in number else 1)
    # A spreadsheet writes a third as 0.333333333333333.
    return weight.limit_denominator(_MOST_THROWS)


def _unreadable(cell: Cell, noun: str, examples: str) -> Refusal:
    cause = f"{quoted(cell.text)} is not a {noun}" if cell.text else f"it has no {noun}"
    return row_refusal(cell.row, f"{cause}. Give one such as {examples}, or remove the row.")
