"""What the figures were measured on."""

import os
import platform
import re
import shutil
import sqlite3
import subprocess
import time
from statistics import median

from tests.bench.figures import ms


def describe(folder):
    memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{_processor()}, {os.cpu_count()} cores, {memory:.0f} GiB, "
        f"{platform.system()} {platform.machine()}. Load at the start: {os.getloadavg()[0]:.1f}.\n"
        f"{platform.python_implementation()} {platform.python_version()}, "
        f"SQLite {sqlite3.sqlite_version}. "
        f"A synced 4 KiB write in {folder.parent} takes {ms(_synced_write(folder))} ms."
    )


def _processor():
    if not shutil.which("lscpu"):
        return platform.processor()
    listing = subprocess.check_output(["lscpu"], text=True, env=os.environ | {"LC_ALL": "C"})
    return ", ".join(re.findall(r"^\s*Model name: +(.+)", listing, re.MULTILINE))


def _synced_write(folder):
    times = []
    with (folder / "synced").open("wb", buffering=0) as file:
        for _ in range(50):
            start = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return median(times)
