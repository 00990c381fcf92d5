"""Renew the samples and schemas of the unreleased format: `make stored-data`."""

import asyncio
import json
import shutil
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from unittest import mock

from bot.delivery import Delivery
from bot.demo import controls
from rules.core.state import FORMAT
from rules.store import files, migrate
from tests.stored.readings import read
from tests.stored.shapes import shapes
from tests.tabletop import Tabletop

HERE = Path(__file__).parent
# Raise this at each release. The folders up to it are never made again.
LAST_RELEASED = 1
CHANNELS = ("gurps", "pf2e", "a5e", "lost", "retracing", "arrived", "dnd5e", "mapped")


def todays_folder():
    return HERE / f"format-{FORMAT}-schema-{migrate.revisions()[-1]}"


def gather(table):
    """Made in this order, people and channels get the same ids every time."""
    for name in ("gm", "ash", "bryn"):
        table.person(name)
    for name in CHANNELS:
        table.channel(name)


def game_of(channel):
    return channel if channel in ("pf2e", "a5e", "dnd5e") else "gurps"


async def reading(table, channel):
    return read(game_of(channel), await table.stored(channel))


async def generate(folder, scratch):
    (scratch / "table.txt").write_text("A ferryman with no boat\n")
    values = {channel: {} for channel in CHANNELS}
    async with Tabletop(f"sqlite:///{scratch}/played.db", 1, scratch).running() as table:
        gather(table)
        await table((HERE / "samples.txt").read_text())
        for channel, noted in values.items():
            noted["now"] = await reading(table, channel)
            (briefing,) = await table(f"gm in #{channel}: /danger")
            buttons = controls.buttons(briefing.source.components)
            noted["buttons"] = {button["label"]: button["custom_id"] for button in buttons}
            noted["journal"] = (await table(f"gm in #{channel}: /journal")).text
            (reply,) = await table(f"gm in #{channel}: /party export")
            ((name, data),) = reply.files.items()
            (folder / name).write_bytes(data)
        with mock.patch.object(Delivery, "deliver"):
            await table("gm in #lost: /recap\nash in #lost: /roll dice:3d6 secret:true")
            values["lost"]["journal"] = (await table("gm in #lost: /journal")).text
            files.back_up(scratch / "played.db", folder / "parties.db")
        for channel, noted in values.items():
            await table(f"gm in #{channel}: /gm undo")
            noted["undone"] = await reading(table, channel)
    with closing(sqlite3.connect(folder / "parties.db")) as database:
        # The simulated server would give out the same interaction ids again.
        database.executescript("DELETE FROM interactions; VACUUM")
    (folder / "parties.db").chmod(0o644)
    write(folder / "values.json", values)


def write(path, entries):
    lines = (f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    if FORMAT <= LAST_RELEASED:
        sys.exit(f"Format {FORMAT} is released. To change a stored shape, raise FORMAT first.")
    with tempfile.TemporaryDirectory() as scratch:
        (made := Path(scratch, "made")).mkdir()
        asyncio.run(generate(made, Path(scratch)))
        write(made / "schemas.json", shapes())
        for old in HERE.glob(f"format-{FORMAT}-*"):
            shutil.rmtree(old)
        shutil.copytree(made, todays_folder())


if __name__ == "__main__":
    main()
