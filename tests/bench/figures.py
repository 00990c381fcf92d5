"""The rows of the closing table, and printing."""

from statistics import median
from typing import NamedTuple


class Result(NamedTuple):
    figure: str
    met: bool
    worst: str


def at_most(limit, pairs, unit="ms"):
    """Print each case's pair of figures, and judge the highest ratio."""
    figure, case = max(_ratios(pairs, unit))
    return Result(f"{figure:.3g}×" if figure < 100 else f"{figure:.0f}×", figure <= limit, case)


def as_fast(least, pairs):
    """The pairs are ours and theirs. Judge the lowest speed-up."""
    figure, case = max(_ratios(pairs, "ms"))
    return Result(f"{1 / figure:.3g}×", 1 / figure >= least, case)


def medians(pairs):
    return tuple(map(median, zip(*pairs, strict=True)))


def _ratios(pairs, unit):
    scale = 1_000 if unit == "ms" else 1
    for case, (this, that) in sorted(pairs.items(), key=lambda item: item[1][0] / item[1][1]):
        figures = f"{this * scale:,.4g} {unit} against {that * scale:,.4g}"
        print(f"{this / that:8.2f}  {case}: {figures}")
        yield this / that, f"{case}: {figures}"
