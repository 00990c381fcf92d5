"""Against other libraries. The two sides take turns, and their medians are compared."""

import zlib
from functools import partial
from itertools import cycle
from multiprocessing import active_children
from random import SystemRandom
from timeit import timeit

import d20
from pydantic import TypeAdapter

from rules.core import expression
from rules.core.dice import FreshDice
from rules.games.registry import GAMES
from rules.service.views import charts
from rules.service.views.pictures import attaching
from rules.service.views.pictures.hexes import MapPicture
from tests.bench.figures import as_fast, medians
from tests.bench.map_peer import draw_with_matplotlib
from tests.bench.stage import Failed

_EXPRESSIONS = {
    **{text: [text] for text in ("1d20", "3d6", "1d20+5", "2d20kh1+5", "4d6kh3", "8d6+2d8+4")},
    "100d6": ["100d6"],
    # More of them than any cache holds.
    "A new expression": [f"2d6+{bonus}" for bonus in range(5_000)],
}


async def roll(_saves):
    entropy = SystemRandom()

    def race(texts):
        ours, theirs = cycle(texts), cycle(texts)
        return _race(
            lambda: expression.roll(next(ours), FreshDice(entropy)),
            lambda: str(d20.roll(next(theirs))),
            turns=31,
            calls=50,
        )

    return as_fast(3, {name: race(texts) for name, texts in _EXPRESSIONS.items()})


async def picture(saves):
    pairs = {}
    for game in GAMES:
        for day in (3, 1_000):
            async with (await saves.stage(game, "region", day=day)).running() as stage:
                running = set(active_children())
                await stage("ash: /map")
                if set(active_children()) - running:
                    raise Failed("A day's picture started a worker process")
                ours = charts.picture(GAMES[game], await stage.public())
            theirs = TypeAdapter(MapPicture).validate_json(zlib.decompress(ours.description))
            sides = partial(attaching.draw, ours), partial(draw_with_matplotlib, theirs)
            pairs[f"{game}, day {day:,}"] = _race(*sides, turns=7, calls=1)
    return as_fast(4, pairs)


def _race(*sides, turns, calls):
    return medians([timeit(side, number=calls) / calls for side in sides] for _ in range(turns))
