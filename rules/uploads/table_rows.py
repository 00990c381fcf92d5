"""Find the tables among a file's sections: their titles, headers and rows."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rules.uploads.rows import Document, Row, Section, row_refusal
from rules.uploads.table_odds import ROLL, SHARE, is_number
from rules.uploads.table_words import is_heading, role

_FOOTER = re.compile(
    r"(?:grand )?(?:totals?|sum):?$|(?:sources?|notes?) ?:|page \d+|#|(?:exported|generated)\b",
    re.I,
)
_TITLE = re.compile(r"^#|:$|\b(?:encounters|discoveries|(?:encounter|discovery) table)\b", re.I)
_BULLET = re.compile(r" ?(?:[-*+–—] |[•◦▪‣●·] ?)")
_NUMBERED = re.compile(
    rf"[(\[]?(?P<roll>{SHARE}|(?:{ROLL})(?:,(?:{ROLL}))*)"
    r"(?:$|[.):\]](?:$|\s|(?=[^\W\d]))|\s)\s*(?:[-–—:·=] )?(?P<entry>.*)",
    re.I | re.S,
)
_SAMPLE = 60
# A line this long that stops in mid-sentence was wrapped by the page.
_WRAPPED = 40


class Grid(NamedTuple):
    """`titles` may name the table and its dice. `joined` are lines that became part of a row."""

    titles: list[Row]
    header: Row | None
    rows: list[Row]
    joined: tuple[Row, ...] = ()
    separator: str = ""


def grids(document: Document) -> Iterator[tuple[list[Row], Grid]]:
    """Give each table with its headings. Beside a table or a marked list, other lines are prose."""
    sections = document.sections
    tabled = {tuple(part.headings) for part in sections if part.form != "lines"}
    is_marked = len(sections) > 1 and (tabled or any(_is_marked(part.rows) for part in sections))
    prose: list[Row] = []
    for part in sections:
        if part.form != "lines":
            found = [grid._replace(titles=prose + grid.titles) for grid in _stacked(part)]
        elif (
            is_marked
            and not part.rows[0].sheet
            and not _is_marked(part.rows, bullets=tuple(part.headings) not in tabled)
        ):
            prose = part.rows[-1:]
            continue
        else:
            found = [_list(rows) for rows in _parted(part.rows)]
        yield from ((part.headings, grid) for grid in found if grid.rows)
        prose = []


def _is_header(row: Row) -> bool:
    return any(map(is_heading, row.cells)) and not any(map(is_number, row.cells))


def _is_full_header(row: Row) -> bool:
    return sum(map(is_heading, row.cells)) > 1 and any(map(role, row.cells)) and _is_header(row)


def _top(section: Section) -> tuple[list[Row], Row | None, list[Row]]:
    """Part the titles, the header and the rest."""
    rows = section.rows
    if section.form == "table" and not is_number(rows[0].cells[0]):
        return [], rows[0], rows[1:]
    wide = [n for n, row in enumerate(rows) if len(row.filled) > 1]
    first = next((n for n in wide if any(map(is_number, rows[n].cells))), len(rows))
    headers = [n for n, row in enumerate(rows[:_SAMPLE]) if _is_header(row)]
    # A title such as "Updated, 2024" has a number too, so a full header outranks it.
    full = [n for n in headers if n <= first + 2 and _is_full_header(rows[n])]
    above = [n for n in headers if n < first and (n in wide or not wide)]
    unknown = [n for n in wide if n + 1 == first < len(rows) and len(rows[n].filled) > 2]
    if found := full or above or unknown:
        return rows[: found[0]], rows[found[0]], rows[found[0] + 1 :]
    start = first if first < len(rows) else 0
    return rows[:start], None, rows[start:]


def _stacked(section: Section) -> Iterator[Grid]:
    """Read tables that stand one under another, each with a new header or a title."""
    titles, header, rest = _top(section)
    body: list[Row] = []
    for row in rest:
        lone = [
            above for above in body[-1:] if len(above.filled) == 1 and not is_number(above.text)
        ]
        is_repeat = header and row.cells == header.cells
        starts_over = body and is_number(row.cells[0]) and _low(row) == _low(body[0])
        is_header = is_repeat or (
            section.form == "cells" and role(row.filled[0]) and _is_full_header(row)
        )
        is_titled = lone and len(body) > 1 and (is_header or (starts_over and lone[0].cells[0]))
        if is_titled or (is_header and not is_repeat):
            kept = body[: len(body) - len(lone)]
            yield Grid(titles, header, _without_footer(kept), (), section.separator)
            titles, body = lone, []
        if is_header:
            header = row
        else:
            body.append(row)
    yield Grid(titles, header, _without_footer(body), (), section.separator)


def _low(row: Row) -> list[int]:
    return [int(digits) for digits in re.findall(r"^\d{1,4}", row.cells[0])]


def _without_footer(rows: list[Row]) -> list[Row]:
    kept = list(rows)
    while kept and _FOOTER.match(kept[-1].text.partition(",")[0]):
        kept.pop()
    return kept


def _mark(row: Row) -> re.Match[str] | None:
    return _NUMBERED.fullmatch(_unbulleted(row.text))


def _unbulleted(text: str) -> str:
    return text[bullet.end() :] if (bullet := _BULLET.match(text)) else text


def _is_marked(rows: list[Row], *, bullets: bool = True) -> bool:
    return sum(bool(_mark(row) or (bullets and _BULLET.match(row.text))) for row in rows) > 1


def _parted(rows: list[Row]) -> Iterator[list[Row]]:
    """Start a new list at a title: a line that ends in a colon, or after which rolls start over."""
    rows = [row for row in rows if row.text.strip(",; ")]
    start, opening = 0, None
    for n, (row, after) in enumerate(pairwise(rows)):
        mark, following = _mark(row), _mark(after)
        opening = opening or (mark and _low(Row(0, (mark["roll"],))))
        starts_over = following and opening and _low(Row(0, (following["roll"],))) == opening
        is_title = not mark and not _BULLET.match(row.text) and not row.cells[0][0].isspace()
        if opening:
            is_title = is_title and bool(starts_over) and opening <= [3] and n > start + 1
            is_title = is_title and _counts_up(rows[max(start, n - _SAMPLE) : n])
        else:
            is_title = is_title and row.text.endswith(":") and n > start + 1
        if is_title:
            cut = n - (_is_header_line(row) and not _mark(rows[n - 1]))
            yield rows[start:cut]
            start, opening = cut, None
    yield rows[start:]


def _is_header_line(row: Row) -> bool:
    return role(row.text.split()[0]) in ("roll", "weight") and len(row.text.split()) <= 3


def _list(lines: list[Row]) -> Grid:
    """Read one entry a line, with or without a roll before it."""
    numbered = [line for line in lines if re.match(r"\d+\. ", line.cells[0])]
    if len(numbered) > 1 and all(line.text.startswith("1. ") for line in numbered):
        lines = [row._replace(cells=(re.sub(r"^1\. ", "- ", row.cells[0]),)) for row in lines]
    rows: list[Row] = []
    joined = []
    for line in lines:
        parent = rows[-1].cells[0] if rows else " "
        is_item = not parent[0].isspace() and (_BULLET.match(parent) or re.match(r"\d+\. ", parent))
        if is_item and line.cells[0][0].isspace() and not re.match(r" \d+\. ", line.cells[0]):
            rows[-1] = _extended(rows[-1], "; " if _BULLET.match(line.text) else " ", line)
            joined.append(line)
        else:
            rows.append(line)
    rows = _without_footer(rows)
    if _counts_up(rows):
        return _numbered_list(rows, joined)
    start = _title_lines(rows)
    end = len(rows)
    if rows[start:] and _BULLET.match(rows[start].text):
        last = max(n for n, row in enumerate(rows) if _BULLET.match(row.text))
        end = (
            last + 1 if rows[last + 1 :] and rows[last + 1].number > rows[last].number + 1 else end
        )
    entries = [row for row in rows[start:end] if not row.text.startswith("#")]
    body = [row._replace(cells=(_unbulleted(row.text),)) for row in entries]
    return Grid(rows[:start], None, body, tuple(joined))


def _extended(row: Row, joint: str, line: Row) -> Row:
    text = f"{row.cells[-1]}{joint}{_unbulleted(line.text)}".lstrip()
    return row._replace(cells=(*row.cells[:-1], text))


def _marks(rows: list[Row]) -> list[re.Match[str] | None]:
    """Find each line's roll. A wrapped line may start with a number that is no roll."""
    marks = [_mark(row) for row in rows]
    found = [(n, mark, re.findall(r"\d+", mark["roll"])) for n, mark in enumerate(marks) if mark]
    expected = None
    for at, (n, mark, numbers) in enumerate(found):
        last = rows[n - 1].text if n else ""
        is_wrapped = len(last) >= _WRAPPED and last[-1] not in ".!?" and mark["entry"][:1].islower()
        is_twice = any(after[0] == numbers[0] for _, _, after in found[at + 1 : at + 2])
        if expected and is_wrapped and _is_bare(mark) and (int(numbers[0]) != expected or is_twice):
            marks[n] = None
        else:
            expected = int(numbers[-1]) + 1
    return marks


def _is_bare(mark: re.Match[str]) -> bool:
    return mark[0] == f"{mark['roll']} {mark['entry']}" and mark["roll"].isdigit()


def _counts_up(rows: list[Row]) -> bool:
    """Tell rolls from entries that start with a number, such as "3 wolves"."""
    marks = [mark for mark in _marks(rows) if mark]
    numbers = [re.findall(r"\d+", mark["roll"]) for mark in marks]
    steps = sum(int(after[0]) == int(before[-1]) + 1 for before, after in pairwise(numbers))
    in_sequence = 2 * steps >= len(marks) > 1 and (steps > 1 or int(numbers[0][0]) <= 2)
    firsts = [int(each[0]) for each in numbers]
    are_counts = all(map(_is_bare, marks)) and firsts != sorted(firsts)
    return in_sequence or (2 * len(marks) > len(rows) and not are_counts)


def _numbered_list(rows: list[Row], joined: list[Row]) -> Grid:
    marks = _marks(rows)
    first, *_, last = [n for n, mark in enumerate(marks) if mark] * 2
    body: list[Row] = []
    for n, (row, mark) in enumerate(zip(rows[first:], marks[first:], strict=True), first):
        above, line = rows[n - 1], row.text
        if mark:
            body.append(row._replace(cells=(mark["roll"], mark["entry"])))
        elif n > last and body[-1].cells[1] and row.number > above.number + 1:
            break  # Prose after the list.
        elif not body[-1].cells[1] or _continues(above.text, line):
            body[-1] = _extended(body[-1], " ", row)
            joined.append(row)
        else:
            body.append(row._replace(cells=("", line)))
    if first and _is_header_line(top := rows[first - 1]):
        header = top._replace(cells=(top.text.split()[0], "entry"))
        if top.text.split()[0].isalpha() or len(top.text.split()) > 1:
            return Grid(rows[: first - 1], header, body, tuple(joined))
    return Grid(rows[:first], None, body, tuple(joined))


def _continues(last: str, line: str) -> bool:
    return line[0].islower() or line[0] == "(" or last[-1] == "," or len(last) >= _WRAPPED


def _title_lines(rows: list[Row]) -> int:
    """Count the lines above a plain list's first entry."""
    lines = [row.text for row in rows]
    bulleted = [n for n, line in enumerate(lines) if _BULLET.match(line)]
    if 2 * len(bulleted) >= len(lines) > 1:
        return bulleted[0]
    count = 0
    for n, line in enumerate(lines[:4]):
        words = [role(word) for word in line.split()]
        if all(words) and "weight" in words:
            raise row_refusal(rows[n], "put commas or tabs between the columns.")
        # A column's heading may have a title above it that nothing marks as one.
        if n == count + 1 and (role(line) == "roll" or line.lower() in ("encounter", "entry")):
            count += 2
        elif n == count and (_TITLE.search(line) or all(words)):
            count += 1
    gaps = [after.number - before.number > 1 for before, after in pairwise(rows)]
    stands_apart = len(gaps) > 1 and gaps[0] and not any(gaps[1:])
    return count or int(stands_apart)
