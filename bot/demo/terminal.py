"""`trailwarden demo`: play a script, and print who sees what."""

import asyncio
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from bot.demo.script import Act, BadScript, read_line
from bot.demo.table import BotCrashed, OfflineTable
from bot.demo.transcript import Transcript
from bot.exits import Exit, Stop

BUNDLED = Path(__file__).with_name("scripts")
# The bundled scripts' comments describe what these dice do.
BUNDLED_SEED = 1


class Script(NamedTuple):
    # Each line's number and text, and what it does.
    acts: list[tuple[int, str, Act | None]]
    folder: Path
    seed: int | None


def run(script: str | None, seed: int | None, *, as_json: bool) -> None:
    loaded = load(script or "gurps", seed)

    async def perform(table: OfflineTable) -> None:
        async with table.running():
            await play(table, loaded, Transcript(table, as_json))

    with scratch_table(loaded) as table:
        asyncio.run(perform(table))


def load(script: str, seed: int | None) -> Script:
    """Read a bundled script by its name, or any other by its path."""
    bundled = {path.stem: path for path in BUNDLED.glob("*.txt")}
    path = bundled.get(script, Path(script))
    if seed is None and path in bundled.values():
        seed = BUNDLED_SEED
    try:
        text = path.read_text("utf-8-sig")
    except (OSError, UnicodeError):
        names = ", ".join(sorted(bundled))
        sentence = f"Cannot read {path} as a UTF-8 script; the bundled ones are {names}."
        raise Stop(sentence, Exit.SETUP) from None
    return Script(read_acts(text), path.parent, seed)


def read_acts(script: str) -> list[tuple[int, str, Act | None]]:
    acts = []
    for number, text in enumerate(script.split("\n"), 1):
        try:
            acts.append((number, text.strip(), read_line(text)))
        except BadScript as error:
            raise Stop(f"Line {number}: {error}.", Exit.SETUP) from None
    return acts


@contextmanager
def scratch_table(script: Script) -> Iterator[OfflineTable]:
    with tempfile.TemporaryDirectory() as scratch:
        yield OfflineTable(f"sqlite:///{scratch}/demo.db", script.seed, script.folder)


async def play(table: OfflineTable, script: Script, transcript: Transcript | None = None) -> None:
    for number, text, act in script.acts:
        if transcript:
            transcript.echo(text)
        try:
            messages = await table.play(act) if act else []
        except BadScript as error:
            raise Stop(f"Line {number}: {error}.", Exit.SETUP) from None
        except BotCrashed as error:
            raise Stop(f"Line {number}: the bot crashed: {error}.", Exit.CRASHED) from None
        if transcript:
            for seen in messages:
                transcript.show(number, seen)
