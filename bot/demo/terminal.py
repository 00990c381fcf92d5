"""`trailwarden demo`: play a script, and print who sees what."""

import asyncio
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bot.demo.script import Act, BadScript, read_line
from bot.demo.table import DM, EVERYONE, BotCrashed, OfflineTable, Seen
from bot.exits import Exit, Stop

BUNDLED = Path(__file__).with_name("scripts")
# The bundled scripts' comments describe what these dice do.
BUNDLED_SEED = 1

_MARKUP = re.compile(r"\\(?P<escaped>.)|(?P<bold>\*\*)|<(?P<sigil>[@#])(?P<id>\d+)>|\u200b")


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
        yield OfflineTable(f"sqlite+aiosqlite:///{scratch}/demo.db", script.seed, script.folder)


async def play(table: OfflineTable, script: Script, transcript: "Transcript | None" = None) -> None:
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


class Transcript:
    def __init__(self, table: OfflineTable, as_json: bool) -> None:
        self._table = table
        self._as_json = as_json

    @cached_property
    def _downloads(self) -> Path:
        """Attachments outlive the run, so that they can be opened."""
        return Path(tempfile.mkdtemp(prefix="trailwarden-")).resolve()

    def echo(self, text: str) -> None:
        if text and not self._as_json:
            print(f"\n{_styled(text, '2' if text.startswith('#') else '1;36')}")

    def show(self, line: int, seen: Seen) -> None:
        files = [self._save(f"{line}-{seen.id}", name, data) for name, data in seen.files.items()]
        if self._as_json:
            shown: tuple[str, ...] = (
                "id",
                "edited",
                "channel",
                "visible_to",
                "text",
                "buttons",
                "menus",
            )
            shown += ("form",) * (seen.form is not None)
            print(
                json.dumps({"line": line, **{k: getattr(seen, k) for k in shown}, "files": files})
            )
            return
        if seen.channel == DM:
            audience = f"DM to {seen.visible_to}"
        else:
            who = EVERYONE if seen.visible_to == EVERYONE else f"only {seen.visible_to}"
            audience = f"{seen.channel}, {who}"
        rows = _MARKUP.sub(self._unmark, seen.text).split("\n")
        rows += [" ".join(f"[{label}]" for label in seen.buttons)] * bool(seen.buttons)
        rows += [f"[{name}: {' | '.join(labels) or '…'}]" for name, labels in seen.menus.items()]
        rows += [f"{label}: {_blank(value)}" for label, value in (seen.form or {}).items()]
        kind = " (edited)" if seen.edited else "" if seen.form is None else " (form)"
        colour = "32" if seen.visible_to == EVERYONE else "35"
        print(_styled(f"  ┌ {audience}{kind}", colour))
        for row in (*rows, *(f"file: {path}" for path in files)):
            print(f"  {_styled('│', colour)} {row}".rstrip())

    def _save(self, folder: str, name: str, data: bytes) -> str:
        path = self._downloads / folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(data)
        return str(path)

    def _unmark(self, match: re.Match[str]) -> str:
        if match["id"]:
            known = self._table.people if match["sigil"] == "@" else self._table.channels
            names = (name for name in known if known[name].id == int(match["id"]))
            return match["sigil"] + next(names, "unknown")
        return match["escaped"] or ""


def _blank(value: object) -> str:
    """Show a form's field: its options, or what it holds."""
    if isinstance(value, list):
        return " | ".join(value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "____")


def _styled(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() else text
