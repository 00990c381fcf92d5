"""Plays one script on several sizes of input side by side, a line at a time."""

from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from statistics import median
from typing import NamedTuple

from tests.bench import copies, scripts
from tests.bench.figures import ms, print_table
from tests.bench.stage import Stage


class Size(NamedTuple):
    members: int = 4
    day: int = 1
    parties: int = 10


@asynccontextmanager
async def stages(saves, sizes, *, pictures=False):
    """Yield a running stage for each size."""
    async with AsyncExitStack() as stack:
        running = {}
        for size in sizes:
            stage = Stage(await saves.database(size.parties), pictures=pictures)
            running[size] = await stack.enter_async_context(stage.running())
        yield running


async def play(saves, running, script, game, laps):
    """Return the timings by label and size. The sizes take turns to go first."""
    timings, sizes = defaultdict(lambda: defaultdict(list)), list(running)
    for _ in range(laps):
        for size, stage in running.items():
            copies.reset(stage.database, await saves.party(game, size.members, size.day))
        sizes.append(sizes.pop(0))
        for label, act in scripts.steps(script, game):
            for size in sizes:
                timing = await running[size].time(act, label)
                if label:
                    timings[label][size].append(timing)
    return timings


def show(game, timings, names):
    """Print the medians. `names` gives each size its heading."""
    print_table(
        (f"{game}: ms in the service / in all", *names.values()),
        [(label, *(_cell(by_size[size]) for size in names)) for label, by_size in timings.items()],
    )


def _cell(timings):
    return f"{ms(median(t.service for t in timings))} / {ms(median(t.whole for t in timings))}"
