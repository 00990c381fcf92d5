"""Turn a text file into sections of rows, for the readers of tables and of maps."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from rules.errors import Refusal
from rules.uploads import markdown
from rules.uploads.rows import Document, Row, Section, make_row, row_refusal

_OTHER_FORMAT = re.compile(r'\s*(?:\{\s*"|\[\s*[{"]|<(?:!d|\?|html|table|meta|div))', re.I)
# Ruled lines, code fences, and Excel's note of its separator.
_FURNITURE = re.compile(r'[-=+|:_*~\s]*$|```|"?sep=')
_COMMENT = re.compile(r"//|#+ ")
_GAP = "  "
_SAMPLE = 60
_LONGEST_LINE = 100_000


class Dialect(NamedTuple):
    """What tells one reader's columns from commas in a sentence, and how much it will read."""

    is_heading: Callable[[str], object]
    is_value: Callable[[str], object]
    most_lines: int


def text_sections(text: str, dialect: Dialect) -> Document:
    if _OTHER_FORMAT.match(text):
        raise Refusal("That file is JSON, XML or a web page. Save it as CSV or plain text.")
    # Spreadsheets can pad a small table with a million empty rows.
    body = text.rstrip(",;\t\r\n ")
    ending = re.split(r"[\r\n]", text[len(body) :], maxsplit=1)[0]
    lines = split_lines(body + ending, dialect.most_lines)
    fits = {separator: _fit(lines, separator, dialect) for separator in ("\t", "|", ";", ",", _GAP)}
    separator = max(fits, key=fits.__getitem__)
    # A spreadsheet's cell may hold Markdown, so a header of known columns outranks it.
    is_spreadsheet = separator != "|" and fits[separator] > 2.5
    if not is_spreadsheet and markdown.is_marked_up(lines):
        return markdown.read(lines)
    if fits[separator] > 0.5:
        return _spreadsheet(list(_rows(lines, separator)), separator)
    if all(line.rstrip()[-1:] in ",;" for line in lines):
        lines = [line.rstrip(",;\t ") for line in lines]  # A spreadsheet's empty columns.
    if any(line.startswith('"') for line in lines):
        # No line holds a NUL, so this only undoes a spreadsheet's quoting.
        return Document([Section("lines", [], list(_rows(lines, "\0")))])
    return markdown.read(lines)


def split_lines(text: str, most: int) -> list[str]:
    lines = re.split(r"\r\n?|\n", text, maxsplit=most)
    if len(lines) > most:
        raise Refusal(f"That file has more than {most:,} lines. Send a shorter one.")
    if long := next((n for n, line in enumerate(lines, 1) if len(line) > _LONGEST_LINE), 0):
        raise Refusal(f"Line {long:,} has more than {_LONGEST_LINE:,} characters. Shorten it.")
    return lines


def write_csv(records: Iterable[Sequence[object]]) -> bytes:
    """Write a file that Excel opens as UTF-8. Users' text must come `guarded`."""
    text = io.StringIO()
    csv.writer(text).writerows(records)
    return text.getvalue().encode("utf-8-sig")


def _spreadsheet(rows: list[Row], separator: str) -> Document:
    comments = [row for row in rows if len(row.cells) == 1 and _COMMENT.match(row.cells[0])]
    skipped = {row.number for row in comments}
    body = [row for row in rows if row.number not in skipped]
    return Document([Section("cells", [], body, separator)], comments)


def _rows(lines: list[str], separator: str) -> Iterator[Row]:
    for number, record in enumerate(_records(lines, separator), 1):
        if not _FURNITURE.match("".join(record)):
            yield make_row(number, record)


def _records(lines: list[str], separator: str) -> Iterator[list[str]]:
    if separator == _GAP:
        yield from (re.split(r"\s{2,}", line.strip()) for line in lines)
        return
    ended = (line + "\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    while (start := reader.line_num) < len(lines):
        try:
            yield next(reader)
        except csv.Error:
            if reader.line_num > start + 1 or lines[start].count('"') % 2:
                cause = "its quotation mark never closes. Is the file cut off?"
                raise row_refusal(Row(start + 1, ()), cause) from None
            # No spreadsheet wrote these quotation marks, so they are part of the text.
            mark = re.escape(separator)
            cells = re.findall(rf'(?:^|{mark})( *"[^"]*" *(?={mark}|$)|[^{mark}]*)', lines[start])
            yield [re.sub(r'^"([^"]*)"$', r"\1", cell.strip()) for cell in cells]


def _fit(lines: list[str], separator: str, dialect: Dialect) -> float:
    """Score a separator: a point for each known heading, and up to one for rows with values."""
    rows: list[Row] = []
    with suppress(Refusal):
        for row in islice(_rows(lines, separator), _SAMPLE):
            if len(row.cells) > 1 or not _COMMENT.match(row.cells[0]):
                rows.append(row)
    wide = [row for row in rows if len(row.filled) > 1]
    if not wide:
        return 0
    headers = [row for row in wide[:8] if not any(map(dialect.is_value, row.cells))]
    counts = [sum(bool(dialect.is_heading(cell)) for cell in row.cells) for row in headers]
    # One known word makes a header only of the first row, and only if most rows have columns.
    lone = wide[0] if 2 * len(wide) > len(rows) else None
    named = max(
        (n for row, n in zip(headers, counts, strict=True) if n > 1 or row == lone), default=0
    )
    if separator == _GAP:
        return named > 1 and len(wide) == len(rows) - rows.index(wide[0])
    evident = [row for row in wide if separator in "\t|" or any(map(dialect.is_value, row.cells))]
    below = len(rows) - rows.index(evident[0]) if len(evident) > 1 else len(rows)
    return named + len(evident) / below
