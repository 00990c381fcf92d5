"""Resident memory of fresh processes, as `ps` reports it.

The bot has its clock running over 10,000 parties, and has answered 360 commands. The row is its own
process. The workers that pictures and forecasts start are shown beside it.
"""

import subprocess
import sys

from tests.bench import copies
from tests.bench.figures import at_most, print_table
from tests.bench.saves import FILLERS_GM
from tests.bench.stopwatch import Failed

_IMPORTS = "import discord, sqlalchemy, pydantic; print(flush=True); input()"
_BOT = "from tests.bench.resident import main; main()"


async def run(saves):
    database = await saves.database(10_000)
    copies.reset(database, await saves.party("gurps"))
    ((imports, _),) = _measure(_IMPORTS)
    (bot, _), (later, workers) = _measure(_BOT, str(database), FILLERS_GM)
    cases = {
        "importing discord.py, SQLAlchemy and pydantic": imports,
        "the bot": bot,
        "the bot and its workers, after a picture and a forecast": later + workers,
    }
    print_table(
        ("Resident", "MiB", "ratio"),
        [(name, f"{size / 1024:.0f}", f"{size / imports:.2f}") for name, size in cases.items()],
    )
    case = f"its own process; {(later + workers) / imports:.2f}× with its workers"
    return [at_most("Memory with 10,000 parties, against the imports", 1.5, {case: bot / imports})]


def _measure(code, *arguments):
    """Return the KiB of a process and of its children, at each line that it prints."""
    sizes, pipe = [], subprocess.PIPE
    command = [sys.executable, "-c", code, *arguments]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        for _ in process.stdout:
            listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
            rows = [[*map(int, line.split())] for line in listing.splitlines()]
            own, children = (sum(r[2] for r in rows if r[n] == process.pid) for n in (0, 1))
            sizes.append((own, children))
            print(file=process.stdin, flush=True)
    if process.returncode:
        raise Failed(f"{code} ended with status {process.returncode}")
    return sizes
