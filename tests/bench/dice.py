"""Against Avrae's d20 library. The two sides alternate in short batches, and a ratio is the median.

/roll: both sides parse (each with its own cache), roll, and write the text that shows every die;
Trailwarden draws on the system's entropy, as the running bot does. The day: a party with the
default options is loaded and played for a week as a forecast does; d20 only rolls and totals.
"""

from itertools import cycle
from random import Random, SystemRandom
from statistics import median
from time import perf_counter

import d20

from rules.core import expression
from rules.core.dice import FreshDice
from rules.core.game import Plan
from rules.core.turn import Turn
from rules.forecast import runs
from rules.games.registry import GAMES
from rules.journey import day
from tests.bench.figures import as_fast, print_table, ratio
from tests.scripted import seat

_BATCHES = 31
_EXPRESSIONS = {
    **{text: [text] for text in ("1d20", "3d6", "1d20+5", "2d20kh1+5", "4d6kh3", "8d6+2d8+4")},
    "100d6": ["100d6"],
    # More of them than either side's cache holds.
    "one not seen before": [f"2d6+{bonus}" for bonus in range(5_000)],
}
_ROLLS_A_DAY = 32
_WEEK = runs.TURNS_WITHOUT_A_ROUTE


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


async def gurps_day(_saves):
    def theirs():
        return [d20.roll("3d6").total for _ in range(_ROLLS_A_DAY * _WEEK)]

    cases = {
        "with a week's food": (_week(fed=True), theirs),
        "with no food, so foraging": (_week(fed=False), theirs),
    }
    ratios = _race(cases, calls=3, units=_WEEK)
    return [as_fast("A four-person GURPS day, against d20 rolling 3d6 32 times", 2, ratios)]


def _week(*, fed):
    system, generator = GAMES["gurps"], Random(1)
    party = seat(system, {n: t.stats for n, t in system.characters.templates.items()}).party
    assert len(party.public.members) == 4
    if not fed:
        party.public.stores.meals = 0
    plan = Plan()

    def play():
        turn = Turn(system, system.copy(party), dice=FreshDice(generator), reported=False)
        for _ in range(_WEEK):
            day.play_through(turn, plan)

    return play


def _race(cases, calls, units=1):
    """Print the time of one unit on each side, and return how many times as fast ours is."""
    ratios, rows = {}, []
    for name, sides in cases.items():
        batches = [[_batch(side, calls) / units for side in sides] for _ in range(_BATCHES)]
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
