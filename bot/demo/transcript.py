"""Prints who sees what, for a person to read or as JSON."""

import json
import re
import sys
import tempfile
from functools import cached_property
from itertools import groupby
from pathlib import Path

from bot.demo.table import DM, EVERYONE, OfflineTable, Seen

_MARKUP = re.compile(r"\\(?P<escaped>.)|(?P<bold>\*\*)|<(?P<sigil>[@#])(?P<id>\d+)>|\u200b")
_JSON_KEYS = ("id", "edited", "channel", "visible_to", "text", "buttons", "menus")


class Transcript:
    def __init__(self, table: OfflineTable, as_json: bool) -> None:
        self._table = table
        self._as_json = as_json
        self._earlier: dict[int, Seen] = {}

    @cached_property
    def _downloads(self) -> Path:
        """Attachments outlive the run, so that they can be opened."""
        return Path(tempfile.mkdtemp(prefix="trailwarden-")).resolve()

    def echo(self, text: str) -> None:
        if text and not self._as_json:
            print(f"\n{_styled(text, '2' if text.startswith('#') else '1;36')}")

    def show(self, line: int, seen: Seen) -> None:
        if self._as_json:
            shown = {key: getattr(seen, key) for key in _JSON_KEYS}
            shown |= {} if seen.form is None else {"form": seen.form}
            print(json.dumps({"line": line, **shown, "files": self._save(line, seen)}))
            return
        earlier, self._earlier[seen.id] = self._earlier.get(seen.id), seen
        rows = self._rows(seen)
        if earlier:
            rows = _changes(self._rows(earlier), rows)
        if not earlier or earlier.files != seen.files:
            rows += [f"file: {path}" for path in self._save(line, seen)]
        if not rows:
            return
        if seen.channel == DM:
            audience = f"DM to {seen.visible_to}"
        else:
            who = EVERYONE if seen.visible_to == EVERYONE else f"only {seen.visible_to}"
            audience = f"{seen.channel}, {who}"
        kind = " (edited)" if seen.edited else "" if seen.form is None else " (form)"
        colour = "32" if seen.visible_to == EVERYONE else "35"
        print(_styled(f"  ┌ {audience}{kind}", colour))
        for row in rows:
            print(f"  {_styled('│', colour)} {row}".rstrip())

    def _rows(self, seen: Seen) -> list[str]:
        rows = _MARKUP.sub(self._unmark, seen.text).split("\n")
        rows += [" ".join(f"[{label}]" for label in seen.buttons)] * bool(seen.buttons)
        rows += [f"[{name}: {' | '.join(labels) or '…'}]" for name, labels in seen.menus.items()]
        return rows + [f"{label}: {_blank(value)}" for label, value in (seen.form or {}).items()]

    def _save(self, line: int, seen: Seen) -> list[str]:
        paths = {name: self._downloads / f"{line}-{seen.id}" / name for name in seen.files}
        for name, path in paths.items():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(seen.files[name])
        return list(map(str, paths.values()))

    def _unmark(self, match: re.Match[str]) -> str:
        if match["id"]:
            known = self._table.people if match["sigil"] == "@" else self._table.channels
            names = (name for name in known if known[name].id == int(match["id"]))
            return match["sigil"] + next(names, "unknown")
        return match["escaped"] or ""


def _changes(before: list[str], after: list[str]) -> list[str]:
    """Return the rows that an edit brought, with “…” for those that it left. It may bring none."""
    if set(after) <= set(before):
        return []
    rows: list[str] = []
    for kept, run in groupby(filter(None, after), key=lambda row: row in before):
        rows += ["…"] if kept else run
    return rows


def _blank(value: object) -> str:
    """Show a form's field: its options, or what it holds."""
    if isinstance(value, list):
        return " | ".join(value)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value or "____")


def _styled(text: str, code: str) -> str:
    return f"\x1b[{code}m{text}\x1b[0m" if sys.stdout.isatty() else text
