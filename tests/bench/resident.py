"""The process whose memory is measured. It imports nothing that only a benchmark needs."""

import asyncio
import importlib
import sys
from pathlib import Path

from tests.bench.stage import Stage

_PARTIES_PLAYED = 60


def main():
    """Print a line at each point to be measured, and go on when one is sent back."""
    # All that `trailwarden run` loads.
    for module in ("bot.host.cli", "bot.host.running"):
        importlib.import_module(module)
    asyncio.run(_serve(Path(sys.argv[1]), gm=sys.argv[2]))


async def _serve(database, gm):
    async with Stage(database).running() as stage:
        await stage.on_ready()
        for channel in range(1, _PARTIES_PLAYED + 1):
            for command in ("/travel", "/camp", "/status", "/journal", "/danger", "/roll dice:3d6"):
                await stage(f"{gm} in #{channel}: {command}")
        await _be_measured()
        stage.pictures = True
        for command in ("/status", "/forecast turns:1"):
            await stage(f"{gm} in #1: {command}")
        await _be_measured()


async def _be_measured():
    print(flush=True)
    await asyncio.to_thread(sys.stdin.readline)
