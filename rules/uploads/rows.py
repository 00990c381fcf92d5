"""What every file of rows is turned into, and the notes on what a reader leaves out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules import limits
from rules.errors import Refusal
from rules.text import clean, quoted, span

# A spreadsheet would run these as formulas, or turn them into numbers or dates.
_NEEDS_GUARD = re.compile(r"'*(?:[=+\-@]|\d[\d.,:/ %-]*$)")


class Row(NamedTuple):
    """A row of cells, or a line of text as one cell. A sheet's name is its row 0."""

    number: int
    cells: tuple[str, ...]
    sheet: str = ""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return clean(", ".join(self.filled))


@dataclass(slots=True)
class Section:
    """Rows that stand together, under their headings from the outermost in.

    The first row of a "table" is its header. Nothing marks a header among "cells".
    """

    form: Literal["table", "cells", "lines"]
    headings: list[Row]
    rows: list[Row]
    separator: str = ""


@dataclass(slots=True)
class Document:
    sections: list[Section] = field(default_factory=list)
    headings: list[Row] = field(default_factory=list)
    # Front matter, comments, code and hidden sheets.
    asides: list[Row] = field(default_factory=list)

    def left_out(self, used: Iterable[Row]) -> list[str]:
        """Name every row but those used."""
        taken = {(row.sheet, row.number) for row in used}
        rows = [
            *self.headings,
            *self.asides,
            *(row for section in self.sections for row in section.rows),
        ]
        runs: list[list[Row]] = [[]]
        for row in sorted(rows, key=lambda row: (row.sheet, row.number)):
            is_taken = (row.sheet, row.number) in taken
            if runs[-1] and (is_taken or runs[-1][-1].sheet != row.sheet):
                runs.append([])
            if not is_taken:
                runs[-1].append(row)
        return [lines_left_out(run) for run in runs if run]


def lines_left_out(rows: Sequence[Row]) -> str:
    first, last = rows[0], rows[-1]
    if not first.number:
        return f"The sheet {quoted(first.sheet)} is left out."
    verb = "is" if first.number == last.number else "are"
    texts = " … ".join(dict.fromkeys([quoted(first.text), quoted(last.text)]))
    return f"{span('Line', first.number, last.number)}{_in_sheet(first)} {verb} left out: {texts}."


def column_left_out(header: Row, column: int) -> str:
    name = quoted(header.cell(column)) if header.cell(column) else column + 1
    return f"Column {name}{_in_sheet(header)} is left out."


def _in_sheet(row: Row) -> str:
    return f" of {quoted(row.sheet)}" if row.sheet else ""


def row_refusal(row: Row, cause: str) -> Refusal:
    return Refusal(f"Row {row.number:,}{_in_sheet(row)}: {cause}")


def make_row(number: int, record: Iterable[str], sheet: str = "") -> Row:
    """Trim the cells, undo `guarded`, and drop the empty ones at the end."""
    cells = [cell.strip() for cell in record]
    while cells and not cells[-1]:
        cells.pop()
    plain = (cell[1:] if cell[:1] == "'" and _NEEDS_GUARD.match(cell) else cell for cell in cells)
    row = Row(number, tuple(plain), sheet)
    if len(cells) > limits.TABLE_COLUMNS:
        raise row_refusal(row, f"a file can have {limits.TABLE_COLUMNS} columns. Remove some.")
    return row


def guarded(text: str) -> str:
    """Keep a cell text in a spreadsheet."""
    return f"'{text}" if _NEEDS_GUARD.match(text) else text
