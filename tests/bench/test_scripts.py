"""The benchmark runs outside CI, so this keeps its scripts and stand-ins in step with the bot."""

import subprocess
import sys

_ONE_LAP = """
import asyncio, pathlib, sys
from tests.bench import laps, saves, scripts

async def play(saves):
    async with laps.stages(saves, [laps.Size()]) as running:
        print(*await laps.play(saves, running, scripts.TOUR, "gurps", 1), sep="\\n")

scripts.require_everything_is_timed()
asyncio.run(play(saves.Saves(pathlib.Path(sys.argv[1]))))
"""


def test_every_command_and_button_has_a_line_and_the_tour_plays_through(tmp_path):
    # In a process of its own, because the benchmark fails on any warning that was ever logged.
    lap = subprocess.run([sys.executable, "-c", _ONE_LAP, tmp_path], capture_output=True, text=True)
    assert lap.returncode == 0, lap.stderr
    assert "/party restore" in lap.stdout.splitlines()
