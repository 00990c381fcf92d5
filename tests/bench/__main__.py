"""`make bench`. Name sections to run only those: python -m tests.bench roll day"""

import argparse
import asyncio
import gc
import tempfile
import time
from pathlib import Path

from tests.bench import (
    bare,
    burst,
    command_line,
    dice,
    load,
    machine,
    memory,
    simulated,
    sizes,
    slow,
)
from tests.bench.figures import print_table
from tests.bench.saves import Saves
from tests.bench.scripts import require_everything_is_timed

# Each prints its timings and returns its rows of the closing table.
SECTIONS = {
    "roll": dice.roll,
    "sqlite": bare.run,
    "growth": sizes.growth,
    "members": sizes.members,
    "slow": slow.run,
    "simulator": simulated.run,
    "cli": command_line.run,
    "load": load.run,
    "burst": burst.run,
    "memory": memory.run,
}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.bench")
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    names = parser.parse_args().sections or list(SECTIONS)
    if unknown := [name for name in names if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}: pick from {', '.join(SECTIONS)}")
    require_everything_is_timed()
    gc.freeze()  # As `trailwarden run` does.
    rows, began = [], time.perf_counter()
    with tempfile.TemporaryDirectory(prefix="trailwarden-bench-") as folder:
        saves = Saves(Path(folder))
        description = machine.describe(saves.folder)
        for name in names:
            print(f"\n== {name} (at {time.perf_counter() - began:.0f} s)", flush=True)
            rows += asyncio.run(SECTIONS[name](saves))
    print(f"\n{description}\nThe run took {time.perf_counter() - began:.0f} s.")
    if rows:
        print_table(
            ("What", "Target", "Figure", "Result", "Worst case"),
            [(r.what, r.target, r.figure, "met" if r.met else "missed", r.worst) for r in rows],
            align=str.ljust,
        )


if __name__ == "__main__":
    main()
