"""Split a GM's file into rows and cells, whether it is a spreadsheet, Markdown or a list."""

import csv
import re
from collections.abc import Iterable
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from rules import limits
from rules.core.tables import PROMPT_LENGTH
from rules.errors import Refusal
from rules.phrases.terms import squash
from rules.text import clean
from rules.uploads.table_odds import DICE, ROLL, SHARE, is_number, row_refusal

Role = Literal["roll", "to", "weight", "entry", "detail", "kind", "type", "perception", "stealth"]

_HEADINGS: dict[Role, str] = {
    "roll": "roll rolls dieroll diceroll die dice range rollrange from min low",
    "to": "to max high",
    "weight": "weight weights weighting chance chances odds probability percent frequency",
    "entry": "encounter encounters randomencounter entry entries result results discovery "
    "discoveries event events name text prompt outcome monster creature",
    "detail": "description details detail number quantity qty numberappearing noappearing",
    "kind": "kind",
    "type": "type category",
    "perception": "perception per",
    "stealth": "stealth",
}
_ROLES = {word: role for role, words in _HEADINGS.items() for word in words.split()}
_OTHER_FORMAT = re.compile(r'\s*(?:\{\s*"|\[\s*[\[{"]|<(?:[!?]|html|table|meta|div))', re.I)
# Ruled lines, code fences, comments, and Excel's note of its separator.
_FURNITURE = re.compile(r'[-=+|:_*~\s]*$|```|"?sep=.|//')
_FOOTER = re.compile(
    r"(?:grand )?(?:totals?|sum):?$|(?:sources?|notes?) ?:|page \d+|#|(?:exported|generated)\b",
    re.I,
)
_TITLE = re.compile(r"^#|:$|\b(?:encounters|discoveries|(?:encounter|discovery) table)\b", re.I)
_BULLET = re.compile(r"[-*+–—] |[•◦▪‣●·] ?")
_NUMBERED = re.compile(
    rf"[(\[*]{{0,2}}(?P<roll>{SHARE}|{ROLL})\*{{0,2}}"
    r"(?:$|[.):\]]\**(?:$| |(?=[^\W\d]))| )(?:[-–—:·=] )?(?P<entry>.*)",
    re.I,
)
_GAP = "  "
_SAMPLE = 60
# A line this long that stops in mid-sentence was wrapped by the page.
_WRAPPED = 40


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    titles: list[str]
    header: Row | None
    rows: list[Row]
    separator: str = ""


def role(heading: str) -> Role | None:
    """Tell what a column holds from its heading."""
    if len(heading) > 40:
        return None
    word = squash(DICE.sub("", heading))
    if DICE.search(heading) and word in ("", "roll", "result", "total", "die", "dice"):
        return "roll"
    return "weight" if heading == "%" else _ROLES.get(squash(heading.partition("(")[0]))


def too_many_rows() -> Refusal:
    return Refusal(f"A table can have {limits.TABLE_ROWS:,} rows. Send a shorter one.")


def split(text: str) -> Grid:
    if _OTHER_FORMAT.match(text):
        raise Refusal("That file is JSON, XML or a web page. Save the table as CSV or plain text.")
    # Spreadsheets can pad a small table with a million empty rows.
    lines = text.rstrip(",;\t\r\n ").splitlines()
    if len(lines) > 10 * limits.TABLE_ROWS:
        raise too_many_rows()
    for number, line in enumerate(lines, 1):
        if len(line) > 4 * PROMPT_LENGTH:
            raise too_long(number)
    lines = _without_closing_prose(lines)
    lines = ["" if _FURNITURE.match(line) else line for line in lines]
    sample = list(islice((line for line in lines if line.strip(',;\t" ')), _SAMPLE))
    fits = {separator: _fit(sample, separator) for separator in ("\t", "|", ";", ",", _GAP)}
    separator = max(fits, key=fits.__getitem__)
    if fits[separator] > 0.5:
        return _grid(_rows(lines, separator), separator)
    return _list(lines)


def _is_piped(line: str) -> bool:
    return line.lstrip().startswith("|")


def _without_closing_prose(lines: list[str]) -> list[str]:
    """A blank line ends a Markdown table. What follows is kept only if it may hold more entries."""
    piped = [n for n, line in enumerate(lines) if _is_piped(line)]
    if len(piped) < 2:
        return lines
    rest = [line.strip() for line in lines[piped[-1] + 1 :]]
    listed = any("|" in line or _NUMBERED.fullmatch(line) or _BULLET.match(line) for line in rest)
    return lines[: piped[-1] + 1] if rest and not rest[0] and not listed else lines


def too_long(row: int) -> Refusal:
    return row_refusal(row, f"an entry can have {PROMPT_LENGTH:,} characters. Shorten it.")


def _records(lines: list[str], separator: str) -> Iterable[list[str]]:
    if separator == _GAP:
        return (re.split(r"\s{2,}", line.strip()) for line in lines)
    if separator == "|" and any(map(_is_piped, lines)):
        cells = (re.split(r"(?<!\\)\|", line.strip().removeprefix("|")) for line in lines)
        return ([cell.replace(r"\|", "|") for cell in row] for row in cells)
    ended = (line.rstrip(" ") + "\n" for line in lines)
    try:
        return list(csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        # No spreadsheet wrote these quotation marks, so they cannot hold a line break.
        return ([_unquoted(cell) for cell in _loose_cells(line, separator)] for line in lines)


def _loose_cells(line: str, separator: str) -> list[str]:
    mark = re.escape(separator)
    return re.findall(rf'(?:^|{mark})( *"[^"]*" *(?={mark}|$)|[^{mark}]*)', " " + line)


def _unquoted(cell: str) -> str:
    match = re.fullmatch(r'"((?:[^"]|"")*)"', cell.strip())
    return match[1].replace('""', '"') if match else cell


def _rows(lines: list[str], separator: str) -> list[Row]:
    rows = []
    for number, record in enumerate(_records(lines, separator), 1):
        while record and not record[-1].strip():
            record.pop()
        if len(record) > limits.TABLE_COLUMNS:
            raise row_refusal(
                number, f"a table can have {limits.TABLE_COLUMNS} columns. Remove some."
            )
        if any(cells := [clean(cell) for cell in record]):
            rows.append(Row(number, cells))
    return rows


def _is_header(row: Row) -> bool:
    return any(map(role, row.cells)) and not any(map(is_number, row.cells))


def _fit(lines: list[str], separator: str) -> float:
    """Score a separator. Commas in a list of sentences must not pass for columns."""
    rows = _rows(lines, separator)
    wide = [row for row in rows if sum(map(bool, row.cells)) > 1]
    if not wide:
        return any(map(_is_piped, lines)) and separator == "|"
    named = sum(map(bool, map(role, wide[0].cells))) if _is_header(wide[0]) else 0
    if separator == _GAP:
        return named > 1 and len(wide) == len(rows) - rows.index(wide[0])
    evident = [row for row in wide if separator in "\t|" or any(map(is_number, row.cells))]
    below = len(rows) - rows.index(evident[0]) if len(evident) > 1 else len(rows)
    return named + len(evident) / below


def _grid(rows: list[Row], separator: str) -> Grid:
    """Find where the table starts and ends."""
    wide = [n for n, row in enumerate(rows) if sum(map(bool, row.cells)) > 1]
    top = rows[:_SAMPLE]
    first = next((n for n in wide if any(map(is_number, rows[n].cells))), len(rows))
    headers = [n for n, row in enumerate(top) if _is_header(row)]
    # A title such as "Updated, 2024" has a number too, so a full header outranks it.
    full = [n for n in headers if sum(map(bool, map(role, rows[n].cells))) > 1]
    above = [n for n in headers if n < first and (n in wide or not wide)]
    if found := [n for n in full if n <= first + 2] or above:
        start, header = found[0], rows[found[0]]
        body = [row for row in rows[start + 1 :] if row.cells != header.cells]
    else:
        start, header = first if first < len(rows) else 0, None
        body = rows[start:]
    while body and _FOOTER.match(next(filter(None, body[-1].cells))):
        body.pop()
    return Grid([" ".join(row.cells) for row in top[:start]], header, body, separator)


def _list(lines: list[str]) -> Grid:
    """Read one entry a line, with or without a roll before it."""
    if all(line.rstrip()[-1:] in ",;" for line in lines[:-1]):
        lines = [line.rstrip(",;\t ") for line in lines]  # A spreadsheet's empty columns.
    lines = _as_flat_bullets(lines)
    # No line holds a NUL, so this only undoes a spreadsheet's quoting.
    rows = [row for row in _rows(lines, "\0") if row.cells[0].strip(",; ")]
    while rows and _FOOTER.match(rows[-1].cells[0]):
        rows.pop()
    marks = [_NUMBERED.fullmatch(_unbulleted(row.cells[0])) for row in rows]
    if _counts_up([mark for mark in marks if mark], len(rows)):
        return _numbered_list(rows, marks)
    start = _title_lines(rows)
    entries = [row for row in rows[start:] if not row.cells[0].startswith("#")]
    if heading := next((row for row in entries if row.cells[0].endswith(":")), None):
        raise row_refusal(heading.number, "that looks like a second table. Send one at a time.")
    body = [Row(row.number, [_unbulleted(row.cells[0])]) for row in entries]
    return Grid([row.cells[0] for row in rows[:start]], None, body)


def _as_flat_bullets(lines: list[str]) -> list[str]:
    """Fold nested bullets into their entry, and read Markdown's "1. 1. 1." as bullets."""
    numbered = [line for line in lines if re.match(r"\d+\. ", line)]
    if len(numbered) > 1 and all(line.startswith("1. ") for line in numbered):
        lines = [re.sub(r"^1\. ", "- ", line) for line in lines]
    flat: list[str] = []
    parent = None
    for line in lines:
        if parent is not None and line[:1].isspace() and _BULLET.match(line.lstrip()):
            flat[parent] += f"; {_unbulleted(line.lstrip())}"
            line = ""
        elif _BULLET.match(line):
            parent = len(flat)
        flat.append(line)
    return flat


def _unbulleted(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _counts_up(marks: list[re.Match[str]], lines: int) -> bool:
    """Tell rolls from entries that start with a number, such as "3 wolves"."""
    numbers = [re.findall(r"\d+", mark["roll"]) for mark in marks]
    steps = sum(int(after[0]) == int(before[-1]) + 1 for before, after in pairwise(numbers))
    in_sequence = 2 * steps >= len(marks) > 1 and (steps > 1 or int(numbers[0][0]) <= 2)
    bare = all(
        mark[0] == f"{mark['roll']} {mark['entry']}" and mark["roll"].isdigit() for mark in marks
    )
    firsts = [int(each[0]) for each in numbers]
    are_counts = bare and firsts != sorted(firsts)
    return in_sequence or (2 * len(marks) > lines and not are_counts)


def _numbered_list(rows: list[Row], marks: list[re.Match[str] | None]) -> Grid:
    titles: list[str] = []
    body: list[Row] = []
    last = ""
    for row, mark in zip(rows, marks, strict=True):
        line = row.cells[0]
        if mark:
            body.append(Row(row.number, [mark["roll"], mark["entry"]]))
        elif not body:
            titles.append(line)
        elif not body[-1].cells[1] or _continues(last, line):
            body[-1].cells[1] = f"{body[-1].cells[1]} {line}".strip()
        else:
            body.append(Row(row.number, ["", line]))
        last = line
    words = titles[-1].split() if titles else []
    if words and all(map(role, words)) and role(words[0]) in ("roll", "weight"):
        return Grid(titles, Row(body[0].number - 1, [words[0], "entry"]), body)
    return Grid(titles, None, body)


def _continues(last: str, line: str) -> bool:
    return line[0].islower() or line[0] == "(" or last[-1] == "," or len(last) >= _WRAPPED


def _title_lines(rows: list[Row]) -> int:
    """Count the lines above a plain list's first entry."""
    lines = [row.cells[0] for row in rows]
    bulleted = [n for n, line in enumerate(lines) if _BULLET.match(line)]
    if 2 * len(bulleted) > len(lines):
        return bulleted[0]
    count = 0
    for n, line in enumerate(lines[:4]):
        words = [role(word) for word in line.split()]
        if all(words) and "weight" in words:
            raise row_refusal(rows[n].number, "put commas or tabs between the columns.")
        # A column's heading may have a title above it that nothing marks as one.
        if n == count + 1 and (role(line) == "roll" or squash(line) in ("encounter", "entry")):
            count += 2
        elif n == count and (_TITLE.search(line) or all(words)):
            count += 1
    gaps = [after.number - before.number > 1 for before, after in pairwise(rows)]
    stands_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
    return count or int(stands_apart)
