"""The peak resident memory of a fresh process and all that it starts, as `ps` reports it."""

import subprocess
import sys
import time
from itertools import pairwise

from tests.bench.figures import at_most
from tests.bench.stage import Failed

_IMPORTS = "import discord, sqlalchemy, pydantic, time; time.sleep(0.5)"
_BOT = "from tests.bench.resident import main; main()"


async def at_its_peak(saves):
    return await _judge(saves, 3.3, "forecasts")


async def in_play(saves):
    return await _judge(saves, 1.8)


async def _judge(saves, limit, *forecasts):
    stage = await saves.stage("gurps", "region", parties=10_000)
    pair = _peak(_BOT, stage.database, *forecasts), _peak(_IMPORTS)
    return at_most(limit, {"10,000 parties": pair}, "MiB")


def _peak(*command):
    sizes = []
    with subprocess.Popen([sys.executable, "-c", *command]) as process:
        while process.poll() is None:
            listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
            rows = [[*map(int, line.split())] for line in listing.splitlines()]
            sizes.append(_family(rows, process.pid))
            time.sleep(0.03)
    if process.returncode:
        raise Failed(f"{command[0]} ended with status {process.returncode}")
    # For an instant, a process that is starting shows its parent's memory as its own.
    return max(map(min, pairwise(sizes))) / 1024


def _family(rows, pid):
    own = sum(size for each, _, size in rows if each == pid)
    return own + sum(_family(rows, child) for child, parent, _ in rows if parent == pid)
