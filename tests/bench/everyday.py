"""How long ordinary commands and taps take. These have no target."""

from collections import defaultdict
from random import Random
from statistics import median

from tests.bench import playing
from tests.bench.saves import CASES

_DAYS = 21
_SHOWN = ("/travel", "/camp", "[Camp]", "/forage", "[Forage]", "/status", "/danger")


async def times(saves, game, way):
    """Return the median seconds of each command and tap, for a party of four."""
    seconds = defaultdict(list)
    async with (await saves.stage(game, way)).running() as stage:
        for day in range(_DAYS):
            async for label, played in playing.play_day(stage, game, Random(day)):
                seconds[label].append(played.seconds)
    return {label: median(each) for label, each in seconds.items()}


async def table(saves):
    rows = [["Milliseconds", *(f"`{label}`" for label in _SHOWN)], ["---"] * (len(_SHOWN) + 1)]
    for game, way in CASES:
        medians = await times(saves, game, way)
        rows.append([f"{game}, {way}", *(f"{medians[label] * 1_000:.1f}" for label in _SHOWN)])
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)
