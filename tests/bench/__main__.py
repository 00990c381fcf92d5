"""`make bench`. Name rows to run only those: python -m tests.bench roll picture"""

import argparse
import asyncio
import compileall
import os
import platform
import sqlite3
import tempfile
import time
from pathlib import Path

from bot.host.running import keep_the_loop_quick
from tests.bench import bare, everyday, growth, load, memory, peers, waits
from tests.bench.saves import Saves

ROWS = {
    "forecast": (waits.forecast, "A forecast's first figures, against a `/travel`", "At most 150×"),
    "hold": (waits.hold, "The longest hold of the event loop, against a `/travel`", "At most 15×"),
    "memory": (memory.at_its_peak, "Peak memory of all processes, against imports", "At most 3.3×"),
    "map-memory": (memory.in_play, "The same, on maps with no forecast", "At most 1.8×"),
    "picture": (peers.picture, "A day's map picture, against matplotlib", "4× as fast"),
    "growth": (growth.run, "Day 1,000; 10,000 parties; 40,000 hexes", "At most 1.2×"),
    "burst": (load.burst, "2,000 parties in one instant, against 3 seconds", "All acknowledged"),
    "p99": (load.p99, "p99 during a forecast, an import or recaps, against idle", "At most 2×"),
    "sqlite": (bare.run, "A state-changing command, against bare `sqlite3`", "At most 5×"),
    "roll": (peers.roll, "A `/roll`, against Avrae's `d20`", "3× as fast"),
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("rows", nargs="*", metavar="ROW", help=", ".join(ROWS))
    parser.add_argument("--saves", type=Path, help="keep the played parties in this folder")
    arguments = parser.parse_args()
    if unknown := set(arguments.rows) - set(ROWS):
        parser.error(f"there is no row {min(unknown)}: pick from {', '.join(ROWS)}")
    # A worker starts from bytecode, as it does once the bot is installed.
    for package in ("bot", "rules"):
        compileall.compile_dir(package, quiet=1)
    keep_the_loop_quick()
    table, began, busy = [], time.perf_counter(), os.getloadavg()[0]
    with tempfile.TemporaryDirectory(prefix="trailwarden-bench-") as folder:
        saves = Saves(arguments.saves or Path(folder), Path(folder))
        for name in arguments.rows or ROWS:
            print(f"\n== {name} (at {time.perf_counter() - began:.0f} s)", flush=True)
            measure, what, target = ROWS[name]
            saves.discard_copies()
            figure, met, worst = asyncio.run(measure(saves))
            table.append(f"| {what} | {target} | {figure} | {worst} | {('missed', 'met')[met]} |")
        print("\n== The tables of docs/performance.md\n")
        if not arguments.rows:
            print(asyncio.run(everyday.table(saves)))
    print(
        f"\nThis run took {time.perf_counter() - began:.0f} seconds on {os.cpu_count()} "
        f"{platform.machine()} cores at a load of {busy:.1f}, with {platform.system()}, "
        f"Python {platform.python_version()} and SQLite {sqlite3.sqlite_version}.\n"
    )
    print(
        "| What | Target | Figure | Worst case | Result |\n|---|---|---|---|---|", *table, sep="\n"
    )


if __name__ == "__main__":
    main()
