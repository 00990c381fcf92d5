"""500 parties, of all three games, send a command in the same instant.

Each goes through its cog and `Replies.answer`, and is timed from that instant to its first reply
or deferral. Every command must also succeed. The network's share of the 3 seconds is not counted.
"""

import asyncio
from time import perf_counter

from bot.demo.script import read_line
from tests.bench.figures import Row, ms, print_table
from tests.bench.saves import FILLERS_GM
from tests.bench.stage import Stage

_PARTIES = 500
_DEADLINE_SECONDS = 3


async def run(saves):
    waits, rows = {}, []
    async with Stage(await saves.database(10_000)).running() as stage:
        for command in ("/travel", "/camp", "/status"):
            acts = [read_line(f"{FILLERS_GM} in #{n + 1}: {command}") for n in range(_PARTIES)]
            start = perf_counter()
            timings = await asyncio.gather(*map(stage.time, acts))
            done = perf_counter() - start
            waits[command] = [timing.acknowledged_at - start for timing in timings]
            deferred = sum(timing.deferred for timing in timings)
            rows.append((command, ms(max(waits[command])), str(deferred), ms(done)))
    print_table(("500 at once", "last acknowledged, ms", "deferred", "all done, ms"), rows)
    worst = max(waits, key=lambda command: max(waits[command]))
    in_time = min(sum(wait < _DEADLINE_SECONDS for wait in each) for each in waits.values())
    last = max(waits[worst])
    return [
        Row(
            "500 parties in one instant, against the 3 s deadline",
            "all acknowledged",
            f"{in_time} of {_PARTIES}, by {last / _DEADLINE_SECONDS:.2f}×",
            in_time == _PARTIES,
            f"{worst}, the last after {last:.2f} s",
        )
    ]
