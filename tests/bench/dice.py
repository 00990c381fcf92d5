"""Against Avrae's d20 library. The two sides alternate in short batches, and a ratio is the median.

/roll: both sides parse (each with its own cache), roll, and write the text that shows every die;
Trailwarden draws on the system's entropy, as the running bot does.
"""

from itertools import cycle
from random import SystemRandom
from statistics import median
from time import perf_counter

import d20

from rules.core import expression
from rules.core.dice import FreshDice
from tests.bench.figures import as_fast, print_table, ratio

_BATCHES = 31
_EXPRESSIONS = {
    **{text: [text] for text in ("1d20", "3d6", "1d20+5", "2d20kh1+5", "4d6kh3", "8d6+2d8+4")},
    "100d6": ["100d6"],
    # More of them than either side's cache holds.
    "one not seen before": [f"2d6+{bonus}" for bonus in range(5_000)],
}


async def roll(_saves):
    entropy = SystemRandom()

    def sides(texts):
        ours, theirs = cycle(texts), cycle(texts)
        return (
            lambda: expression.roll(next(ours), FreshDice(entropy)),
            lambda: str(d20.roll(next(theirs))),
        )

    ratios = _race({name: sides(texts) for name, texts in _EXPRESSIONS.items()}, calls=50)
    return [as_fast("A /roll expression, against d20", 5, ratios)]


def _race(cases, calls):
    """Print the time of one call on each side, and return how many times as fast ours is."""
    ratios, rows = {}, []
    for name, sides in cases.items():
        batches = [[_batch(side, calls) for side in sides] for _ in range(_BATCHES)]
        ours, theirs = zip(*batches, strict=True)
        ratios[name] = ratio(theirs, ours)
        times = (f"{median(side) * 1e6:,.1f}" for side in (ours, theirs))
        rows.append((name, *times, f"{ratios[name]:.2f}"))
    print_table(("µs", "Trailwarden", "d20", "as fast"), rows)
    return ratios


def _batch(job, calls):
    start = perf_counter()
    for _ in range(calls):
        job()
    return (perf_counter() - start) / calls
