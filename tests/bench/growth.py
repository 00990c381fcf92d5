"""A small and a large party play their days side by side, a command at a time.

Pictures are off, since their fixed cost would hide any growth.
"""

from collections import defaultdict
from random import Random
from statistics import median

from rules.games.registry import GAMES
from tests.bench import playing
from tests.bench.figures import at_most

_DAYS = 24
_SIZES = {
    "day 1,000": ({"way": "region"}, {"way": "region", "day": 1_000}),
    "10,000 parties": ({"way": "route", "parties": 10}, {"way": "route", "parties": 10_000}),
    "40,000 hexes": ({"way": 10}, {"way": 200}),
}


async def run(saves):
    pairs = {}
    for name, sizes in _SIZES.items():
        times = defaultdict(lambda: ([], []))
        for game in GAMES:
            small, large = [await saves.stage(game, **size, pictures=False) for size in sizes]
            async with small.running(), large.running():
                await _side_by_side(game, (small, large), times)
            saves.discard_copies()
        pairs |= {f"`{label}`, {name}": (median(b), median(a)) for label, (a, b) in times.items()}
    return at_most(1.2, pairs)


async def _side_by_side(game, stages, times):
    for day in range(_DAYS):
        # Whoever goes first finds the processor's caches cold, so they take turns.
        order = (0, 1) if day % 2 else (1, 0)
        days = {side: playing.play_day(stages[side], game, Random(day)) for side in order}
        while days:
            for side in list(days):
                if played := await anext(days[side], None):
                    times[played[0]][side].append(played[1].seconds)
                else:
                    del days[side]
