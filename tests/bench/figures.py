"""The rows of the closing table, and printing."""

from statistics import median
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    target: str
    figure: str
    met: bool
    worst: str


def at_most(what, limit, ratios):
    """Judge the highest of some named ratios."""
    worst = max(ratios, key=ratios.get)
    return Row(what, f"at most {limit}×", f"{ratios[worst]:.2f}×", ratios[worst] <= limit, worst)


def as_fast(what, least, ratios):
    """Judge the lowest of some named speed-ups."""
    worst = min(ratios, key=ratios.get)
    return Row(what, f"{least}× as fast", f"{ratios[worst]:.2f}×", ratios[worst] >= least, worst)


def ratio(these, those):
    """The median ratio of samples that were taken in pairs, so that drift cancels."""
    return median(this / that for this, that in zip(these, those, strict=True))


def ms(seconds):
    return f"{seconds * 1000:,.{2 if seconds < 0.1 else 0}f}"


def print_table(heading, rows, align=str.rjust):
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    print()
    for first, *rest in (heading, *rows):
        print("  ".join([first.ljust(widths[0]), *map(align, rest, widths[1:])]).rstrip())
