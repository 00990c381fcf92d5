"""Work out what a grid's columns hold, and split it if it holds several tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules import limits
from rules.errors import Refusal
from rules.phrases.terms import squash
from rules.text import clean, quoted
from rules.uploads.rows import Row, row_refusal
from rules.uploads.table_odds import DICE, is_number, is_range, is_share
from rules.uploads.table_rows import Grid
from rules.uploads.table_words import Role, holds_particulars, names_a_scope, role

MOST_TABLES = 100
_ANYWHERE = ("", "any", "all", "both", "anywhere", "anytime", "either")


class Plan(NamedTuple):
    """One table: its rows, its columns, and the headings or values that set it apart."""

    labels: tuple[str, ...]
    header: Row
    rows: list[Row]
    columns: dict[Role, int]
    texts: list[int]
    groups: tuple[int, ...] = ()


def plans(grid: Grid) -> list[Plan]:
    header, rows = _unfolded(grid.header or grid.rows[0]._replace(cells=()), grid.rows)
    columns = _named(header, rows)
    if "entry" in columns and grid.separator in (",", ";"):
        rows = [_rejoined(row, header, columns["entry"], grid.separator) for row in rows]
    width = max(len(row.cells) for row in rows)
    filled = {
        n: texts for n in range(width) if (texts := [r.cell(n) for r in rows if squash(r.cell(n))])
    }
    roles = {n: role(header.cell(n)) for n in filled if n not in columns.values()}
    # A column such as Price is left out only where the entries come before it.
    first = next((n for n in filled if not _mostly_numbers(filled[n])), width)
    roles = {
        n: found
        for n, found in roles.items()
        if found
        or n <= first
        or not header.cell(n)
        or not holds_particulars(header.cell(n), filled[n])
    }
    numeric = [n for n in roles if roles[n] in (None, "detail") and _mostly_numbers(filled[n])]
    numeric = [n for n in numeric if not roles[n] or n == 0]
    words = [n for n in roles if not roles[n] and n not in numeric]
    details = [n for n in roles if roles[n] in ("entry", "detail") and n not in numeric]
    groups = [n for n in roles if roles[n] == "group"]
    if "entry" not in columns and not words and not details:
        words, groups = groups or [n for r, n in columns.items() if r == "type"], []
    found = [
        Plan((*by_odds, *by_text), header, rows, columns | odds, [*texts, *details])
        for by_odds, odds in _odds(header, rows, columns, {n: filled[n] for n in numeric})
        for by_text, texts in _entries(header, columns, words)
    ]
    for column in groups:
        found = [part for plan in require_few(found) for part in _grouped(plan, column)]
    return require_few(found)


def require_few(tables: list[Plan]) -> list[Plan]:
    if len(tables) > MOST_TABLES or sum(len(t.rows) for t in tables) > 20 * limits.TABLE_ROWS:
        raise Refusal(f"A file can have {MOST_TABLES} tables, with 20,000 rows in all. Split it.")
    return tables


def _unfolded(header: Row, rows: list[Row]) -> tuple[Row, list[Row]]:
    """Read a long table that is printed in halves, side by side, under the same headings."""
    cells = header.cells
    width = next((n for n in range(2, len(cells)) if cells[n:] == cells[: len(cells) - n]), 0)
    if not width or not cells[0] or role(cells[0]) != "roll":
        return header, rows
    parts = [
        row._replace(cells=row.cells[n : n + width])
        for n in range(0, len(cells), width)
        for row in rows
    ]
    return header._replace(cells=cells[:width]), [row for row in parts if squash(row.text)]


def _named(header: Row, rows: list[Row]) -> dict[Role, int]:
    columns: dict[Role, int] = {}
    for column, heading in enumerate(header.cells):
        found = role(heading)
        # In "Result, Encounter" the result is that of the dice.
        if found == "entry" and not columns and all(is_number(r.cell(column)) for r in rows[:3]):
            found = "roll"
        if found in columns and found not in ("entry", "type"):
            both = f"{quoted(header.cells[columns[found]])} and {quoted(heading)}"
            raise row_refusal(header, f"{both} could both hold the {found}. Keep one.")
        if found and found not in ("detail", "group"):
            columns.setdefault(found, column)
    return columns


def _rejoined(row: Row, header: Row, entry: int, separator: str) -> Row:
    """Mend an entry that was typed with a comma in it and no quotation marks."""
    end = entry + 1 + max(len(row.cells) - len(header.cells), 0)
    text = f"{separator} ".join(filter(None, row.cells[entry:end]))
    return row._replace(cells=(*row.cells[:entry], text, *row.cells[end:])) if text else row


def _mostly_numbers(texts: list[str]) -> bool:
    return 2 * sum(map(is_number, texts)) > len(texts)


def _odds(
    header: Row, rows: list[Row], columns: dict[Role, int], numeric: dict[int, list[str]]
) -> list[tuple[tuple[str, ...], dict[Role, int]]]:
    """Find the chances by their look, where no heading names them. Each column is a table."""
    if columns.keys() & {"roll", "weight"} or not numeric:
        return [((), {})]
    ranged = [n for n, texts in numeric.items() if header.cell(n) and any(map(is_range, texts))]
    scoped = [n for n in numeric if n in ranged or names_a_scope(header.cell(n))]
    if len(scoped) > 1 or (scoped and names_a_scope(header.cell(scoped[0]))):
        is_rolled = ranged or DICE.search(header.text)
        return [((header.cell(n),), {"roll" if is_rolled else "weight": n}) for n in scoped]
    column, texts = next(iter(numeric.items()))
    leads = not any(any(row.cells[:column]) for row in rows)
    if len(numeric) == 1 or header.cells:
        if all(map(is_share, texts)):
            return [((), {"weight": column})]
        if leads or (any(map(is_range, texts)) and (not header.cells or len(numeric) == 1)):
            return [((), {"roll": column})]
        if not header.cells and len(set(texts)) < len(texts):
            return [((), {"weight": column})]
    raise row_refusal(
        rows[0],
        f"I can't tell what the numbers in column {max(numeric) + 1} are. "
        "Head the chances “Roll” or “Weight”, and the entries “Encounter”.",
    )


def _entries(
    header: Row, columns: dict[Role, int], words: list[int]
) -> list[tuple[tuple[str, ...], list[int]]]:
    """Find the columns of entries. Each that has a heading of its own is a table."""
    headed = [n for n in words if header.cell(n)]
    if "entry" in columns:
        scoped = [n for n in headed if names_a_scope(header.cell(n))]
        return [((), [columns["entry"]]), *(((header.cell(n),), [n]) for n in scoped)]
    if len(headed) > 1 or (headed and names_a_scope(header.cell(headed[0]))):
        return [((header.cell(n),), [n]) for n in headed]
    return [((), words)]


def _grouped(plan: Plan, column: int) -> Iterator[Plan]:
    """Split by a column such as Biome, unless the rolls show that the rows are one table."""
    rolls = [row.cell(plan.columns["roll"]) for row in plan.rows] if "roll" in plan.columns else []
    lows = [re.findall(r"\d+", roll)[:1] for roll in rolls]
    values = {squash(row.cell(column)) for row in plan.rows} - {""}
    if lows and lows.count(lows[0]) == 1 and len(values) > 1:
        yield plan
        return
    names: dict[str, str] = {}
    members: dict[str, list[Row]] = {}
    value = ""
    for row in plan.rows:
        # A column before the entries may give a value only in the first row that it holds for.
        value = clean(row.cell(column)) or (value if column < min(plan.texts, default=0) else "")
        parts = [part.strip() for part in re.split("[,;/]", value)]
        for name in parts if all(map(names_a_scope, parts)) else [value]:
            key = "" if squash(name) in _ANYWHERE else squash(name)
            names.setdefault(key, name)
            members.setdefault(key, []).append(row)
    for key in [key for key in members if key][: MOST_TABLES + 1] or [""]:
        rows = sorted({*members[key], *members.get("", ())})
        outer = len(plan.groups)
        labels = (*plan.labels[:outer], names[key], *plan.labels[outer:]) if key else plan.labels
        yield plan._replace(labels=labels, rows=rows, groups=(*plan.groups, column))
