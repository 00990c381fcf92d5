"""One party's commands while the bot is busy, against the same commands while it is idle.

A command arrives at a random moment, and is timed from then to its reply. Idle, forecasting and
recapping spells alternate, on 10,000 parties; a p99 is of all the games' commands together.
The recaps are all due and go out at the clock's own pace, so a spell sees only some of them.
"""

import asyncio
from collections import defaultdict
from contextlib import asynccontextmanager, nullcontext, suppress
from random import Random
from statistics import median, quantiles
from time import perf_counter

from bot.clock import Clock
from bot.delivery import Delivery
from rules.games.registry import GAMES
from rules.store.rows import Shards
from tests.bench import copies
from tests.bench.figures import at_most, ms, print_table
from tests.bench.saves import FILLERS_GM
from tests.bench.stage import Stage
from tests.bench.stopwatch import Failed

_DAY = ("ash: /travel", "ash: /forage", "gm: /camp", "ash: [Why?]", "ash: /character show")
_ROUNDS, _DAYS_A_SPELL = 2, 30
_LONGEST_GAP = 0.006
_DISCORDS_REQUESTS_A_SECOND = 50


async def run(saves):
    waits, gaps, paces = defaultdict(list), Random(1), []
    async with Stage(await saves.database(10_000), pictures=True).running() as stage:
        with copies.opened(stage.database) as connection:
            connection.execute("UPDATE parties SET recap_due = 1")
        spells = {
            "idle": nullcontext,
            "a forecast": lambda: _forecasting(stage),
            "10,000 recaps": lambda: _recapping(stage, paces),
        }
        await stage(f"{FILLERS_GM} in #1: /forecast turns:1")  # To start the worker.
        for game in [*GAMES] * _ROUNDS:
            for name, spell in spells.items():
                copies.reset(stage.database, await saves.party(game))
                async with spell():
                    waits[name] += [await _wait(stage, line, gaps) for line in _DAY * _DAYS_A_SPELL]
    p99 = {name: quantiles(seconds, n=100)[-1] for name, seconds in waits.items()}
    print_table(
        (f"ms to reply, of {len(waits['idle'])}", "median", "p99", "longest"),
        [(name, ms(median(s)), ms(p99[name]), ms(max(s))) for name, s in waits.items()],
    )
    print(f"\nRecaps went out at {min(paces):.0f} to {max(paces):.0f} a second.")
    if not 0 < min(paces) <= max(paces) < _DISCORDS_REQUESTS_A_SECOND:
        raise Failed("The recaps stalled, or outran Discord's rate limit")
    idle = p99.pop("idle")
    ratios = {f"during {name}": busy / idle for name, busy in p99.items()}
    return [at_most("p99 during a forecast or 10,000 recaps, against idle", 3, ratios)]


async def _wait(stage, line, gaps):
    gap = gaps.uniform(0, _LONGEST_GAP)
    arrival = perf_counter() + gap
    await asyncio.sleep(gap)
    return (await stage(line)).acknowledged_at - arrival


@asynccontextmanager
async def _forecasting(stage):
    over = asyncio.Event()

    async def forecast():
        while not over.is_set():
            await stage(f"{FILLERS_GM} in #1: /forecast turns:3")

    task = asyncio.create_task(forecast())
    yield
    over.set()
    await task


@asynccontextmanager
async def _recapping(stage, paces):
    clock = Clock(stage, stage.service, Shards())
    delivery = Delivery(stage, stage.service, clock.wake)
    due, start = _due(stage), perf_counter()
    task = asyncio.create_task(clock.run(delivery))
    yield
    task.cancel()
    with suppress(asyncio.CancelledError):
        await task
    await asyncio.gather(*clock.sending)
    paces.append((due - _due(stage)) / (perf_counter() - start))


def _due(stage):
    with copies.opened(stage.database) as connection:
        return connection.execute("SELECT count(*) FROM parties WHERE recap_due = 1").fetchone()[0]
