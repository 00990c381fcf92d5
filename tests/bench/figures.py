"""The rows of the closing table, and printing."""

from statistics import median
from typing import NamedTuple

_CASES_SHOWN = 30


class Result(NamedTuple):
    figure: str
    met: bool
    worst: str


def at_most(limit, pairs, unit="ms"):
    """Print the worst cases' pairs of figures, and judge the highest ratio."""
    figure, case = max(_ratios(pairs, unit))
    return Result(f"{_rounded(figure)}×", figure <= limit, case)


def as_fast(least, pairs):
    """The pairs are ours and theirs. Judge the lowest speed-up."""
    figure, case = max(_ratios(pairs, "ms"))
    return Result(f"{_rounded(1 / figure)}×", 1 / figure >= least, case)


def medians(pairs):
    return tuple(map(median, zip(*pairs, strict=True)))


def _rounded(number):
    return f"{number:.3g}" if number < 100 else f"{number:,.0f}"


def _ratios(pairs, unit):
    scale = 1_000 if unit == "ms" else 1
    ordered = sorted(pairs.items(), key=lambda item: item[1][0] / item[1][1])
    for case, (this, that) in ordered[-_CASES_SHOWN:]:
        figures = f"{_rounded(this * scale)} {unit} against {_rounded(that * scale)}"
        print(f"{this / that:8.2f}  {case}: {figures}")
        yield this / that, f"{case}: {figures}"
