"""The command line, from starting the process to its exit. Quick commands take the median of 3."""

import os
import subprocess
import sys
from pathlib import Path
from statistics import median
from time import perf_counter

from rules.games.registry import GAMES
from tests.bench import copies
from tests.bench.figures import ms, print_table

_PROGRAM = Path(sys.executable).with_name("trailwarden")


async def run(saves):
    def seconds(*command, database="none.db"):
        # The host's own settings must not lead a restore to a real database.
        ours = ("DISCORD_TOKEN", "TRAILWARDEN_")
        settings = {k: v for k, v in os.environ.items() if not k.upper().startswith(ours)}
        settings["TRAILWARDEN_DATABASE_URL"] = f"sqlite:///{database}"
        start = perf_counter()
        subprocess.run(command, cwd=saves.folder, env=settings, check=True, stdout=subprocess.PIPE)
        return perf_counter() - start

    times = {
        "python, doing nothing": median(seconds(sys.executable, "-c", "") for _ in range(3)),
        "--help": median(seconds(_PROGRAM, "--help") for _ in range(3)),
    }
    for game in GAMES:
        times[f"demo {game}"] = seconds(_PROGRAM, "demo", game)
    for parties in (10, 10_000):
        database = await saves.database(parties)
        copies.reset(database, await saves.party("gurps"))
        size, backup = database.stat().st_size / 2**20, database.with_suffix(".backup")
        for command, *file in (["check"], ["backup", backup], ["restore", backup]):
            label = f"{command}, {parties:,} parties ({size:.1f} MiB)"
            times[label] = seconds(_PROGRAM, command, *file, database=database)
    print_table(("trailwarden", "ms"), [(label, ms(time)) for label, time in times.items()])
    return []
