"""The process whose memory is measured. It imports nothing that only a benchmark needs."""

import asyncio
import importlib
import sys
from pathlib import Path

from tests.bench import playing
from tests.bench.stage import Stage

_PARTIES_PLAYED = 40


def main():
    # All that `trailwarden run` loads.
    for module in ("bot.host.cli", "bot.host.running"):
        importlib.import_module(module)
    asyncio.run(_serve(Path(sys.argv[1]), forecasts="forecasts" in sys.argv))


async def _serve(database, forecasts):
    async with Stage(database).running() as stage:
        await stage.on_ready()
        await stage("gm: /gm map use:new")
        for channel in range(2, _PARTIES_PLAYED + 2):
            for _ in range(3):
                await stage(await playing.next_move(stage, channel))
            for command in ("/status", "/journal", "/danger", "/gm reveal", "/roll dice:3d6"):
                await stage(f"gm in #{channel}: {command}")
        if forecasts:
            await asyncio.gather(*(stage(f"gm in #{n}: /forecast turns:14") for n in (2, 3, 4, 5)))
