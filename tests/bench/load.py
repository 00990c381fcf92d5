"""A busy bot, with 10,000 parties of every game, half of them on maps."""

import asyncio
import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing, nullcontext
from random import Random
from statistics import quantiles
from time import perf_counter

from bot.clock import Clock
from bot.delivery import Delivery
from rules.store.rows import Shards
from tests.bench import playing
from tests.bench.figures import Result, at_most
from tests.bench.saves import CASES
from tests.bench.stage import Failed

_BURST, _DEADLINE_SECONDS = 2_000, 3
_ROUNDS, _SPELL_SECONDS, _LONGEST_GAP = 3, 3, 0.006


async def burst(saves):
    async with (await saves.stage("gurps", "route", parties=10_000)).running() as stage:
        lines = [await playing.next_move(stage, channel) for channel in range(2, _BURST + 2)]
        start = perf_counter()
        played = await asyncio.gather(*(stage(line, may_fail=True) for line in lines))
    if errors := [each.error for each in played if each.error]:
        raise Failed(f"{len(errors)} commands failed: {errors[0]}")
    waits = [each.acknowledged_at - start for each in played]
    in_time, done = sum(wait < _DEADLINE_SECONDS for wait in waits), perf_counter() - start
    worst = f"The last after {max(waits):.1f} s; all finished in {done:.0f} s"
    return Result(f"{in_time:,}", in_time == _BURST, worst)


async def p99(saves):
    waits, gaps = defaultdict(list), Random(1)
    async with (await saves.stage("gurps", "route", parties=10_000)).running() as stage:
        stage.files["key.csv"] = playing.hex_key(200)
        with closing(sqlite3.connect(stage.database)) as connection, connection:
            connection.execute("UPDATE parties SET recap_due = 1 WHERE id > 100")
        clock = Clock(stage, stage.service, Shards())
        spells = {
            "idle": nullcontext,
            "a forecast": lambda: _repeating(stage, "gm in #2: /forecast turns:14"),
            "a 40,000-hex import": lambda: _repeating(stage, "gm in #4: /gm map file:key.csv"),
            "recaps": lambda: _recapping(stage, clock),
        }
        # The first commands load fonts and maps, which would count against idle.
        await _play(stage, gaps)
        for _ in range(_ROUNDS):
            for name, spell in spells.items():
                async with spell():
                    waits[name] += await _play(stage, gaps)
    tails = {name: quantiles(seconds, n=100)[-1] for name, seconds in waits.items()}
    idle = tails.pop("idle")
    return at_most(2, {f"During {name}": (tail, idle) for name, tail in tails.items()})


async def _play(stage, gaps):
    """Commands arrive at random moments, and each is timed from then to its reply."""
    waits, end = [], perf_counter() + _SPELL_SECONDS
    while perf_counter() < end:
        channel = gaps.randrange(10, 10 + 3 * len(CASES))
        for line in (await playing.next_move(stage, channel), f"gm in #{channel}: /status"):
            gap = gaps.uniform(0, _LONGEST_GAP)
            arrival = perf_counter() + gap
            await asyncio.sleep(gap)
            played = await stage(line, may_fail=True)
            waits += [] if played.error else [played.acknowledged_at - arrival]
    return waits


@asynccontextmanager
async def _repeating(stage, line):
    over = asyncio.Event()

    async def repeat():
        while not over.is_set():
            await stage(line)

    task = asyncio.create_task(repeat())
    yield
    over.set()
    await task


@asynccontextmanager
async def _recapping(stage, clock):
    task = asyncio.create_task(clock.run(Delivery(stage, stage.service, clock.wake)))
    before = await _due(stage)
    yield
    task.cancel()
    await asyncio.wait([task, *clock.sending])
    if await _due(stage) == before:
        raise Failed("No recap went out")


async def _due(stage):
    async with stage.service.database.read() as store:
        return await store.recaps_due(Shards(), 1)
