"""Find the hexes among a file's sections, and what each column says of them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules.maps.grid import Hex, read_hex
from rules.phrases.terms import squash
from rules.terrain import plain_biome
from rules.text import clean
from rules.uploads.map_reading import building_kind
from rules.uploads.rows import Document, Row, Section, column_left_out, row_refusal

Field = Literal[
    "hex", "x", "y", "terrain", "word", "name", "kind", "note", "roads", "rivers", "terms", "table"
]

_HEADINGS: dict[Field, str] = {
    "hex": "hex hexes hexno hexnumber hexid hexkey hexcode coord coords coordinate coordinates",
    "x": "x col column",
    "y": "y row",
    "terrain": "terrain terraintype biome land landscape environment",
    "word": "originalterrain",
    "name": "name feature features place location site landmark title poi pointofinterest",
    "kind": "kind",
    "note": "description descriptions desc note notes details contents text gmnotes summary",
    "roads": "roads",
    "rivers": "rivers",
    "terms": "terms",
    "table": "table encountertable",
}
_FIELDS = {word: name for name, words in _HEADINGS.items() for word in words.split()}
_KEYED = re.compile(
    r"(?:[-*] )?(?:hex )?\[{0,2}(\d{4}|\d\d\.\d\d)\]{0,2}(?:$|[\s.:)–—-]+)(.*)", re.I
)
_SIDES = re.compile(r"(?:(?:[nsew]|north|south|east|west)[\s,;/-]*){0,24}", re.I)
_THOUSANDS = re.compile(r"^([1-9])[,.\s](\d{3})$")
_SAMPLE = 200


class Entry(NamedTuple):
    row: Row
    at: Hex
    fields: dict[Field, str]

    def get(self, name: Field) -> str:
        return clean(text) if (text := self.fields.get(name)) else ""


def heading(text: str) -> Field | None:
    return _FIELDS.get(squash(text.partition("(")[0])) if len(text) <= 40 else None


def is_hex(text: str) -> bool:
    return len(text) < 20 and read_hex(text.strip('[]="')) is not None


def entries(document: Document) -> tuple[list[Entry], list[Row], list[str]]:
    """Give the entries, every row that went into them, and notes on the columns left out."""
    found: list[Entry] = []
    used: list[Row] = []
    notes: list[str] = []
    for section in document.sections:
        if section.form != "lines":
            found += _table(section, used, notes)
    if not found:
        found += _prose(document, used)
    return found, [*used, *(entry.row for entry in found)], notes


def _table(section: Section, used: list[Row], notes: list[str]) -> Iterator[Entry]:
    start = next((n for n, row in enumerate(section.rows[:_SAMPLE]) if _is_header(row)), None)
    if start is None:
        header, rows = section.rows[0]._replace(cells=()), section.rows
        columns = _by_look(rows)
    else:
        header, rows = section.rows[start], section.rows[start + 1 :]
        columns = _by_heading(header, rows)
    hexes = _hexes(rows, columns, is_downloaded={"terms", "kind"} <= columns.keys())
    if not any(hexes):
        return
    used += [header] if header.cells else []
    keyed = [(row, at) for row, at in zip(rows, hexes, strict=True) if at]
    taken = {n for numbers in columns.values() for n in numbers}
    filled = {n for row, _ in keyed for n, cell in enumerate(row.cells) if cell}
    # An entry that was typed with a comma in it, and no quotation marks, spills past the header.
    last = next((name for name, ns in columns.items() if len(header.cells) - 1 in ns), None)
    spills = last == "note" and section.separator in (",", ";")
    left = sorted(n for n in filled - taken if not (spills and n >= len(header.cells)))
    notes += [column_left_out(header, n) for n in left]
    for row, at in keyed:
        fields = {
            name: row.cell(ns[0]) if len(ns) == 1 else "\n".join(filter(None, map(row.cell, ns)))
            for name, ns in columns.items()
        }
        if spills and (rest := row.cells[len(header.cells) :]):
            fields["note"] = f"{section.separator} ".join(filter(None, [fields["note"], *rest]))
        yield Entry(row, at, fields)


def _is_header(row: Row) -> bool:
    names = set(map(heading, row.cells))
    has_hex = "hex" in names or {"x", "y"} <= names or "terrain" in names
    return has_hex and len(row.filled) > 1 and not any(map(is_hex, row.cells))


def _by_heading(header: Row, rows: list[Row]) -> dict[Field, list[int]]:
    columns: dict[Field, list[int]] = {}
    for n, text in enumerate(header.cells):
        name = heading(text)
        if name == "name" and "hex" not in columns and _mostly_hexes(rows, n):
            name = "hex"  # "Location" may mean either.
        if squash(text) == "type" and any(building_kind(row.cell(n)) for row in rows[:_SAMPLE]):
            name = "kind"
        if name and (name not in columns or name in ("note", "name")):
            columns.setdefault("note" if name in columns else name, []).append(n)
    # Another key's "Roads" may say only yes or no.
    for line in ("roads", "rivers"):
        texts = {row.cell(n) for n in columns.get(line, []) for row in rows}
        if "terms" not in columns and not all(map(_SIDES.fullmatch, texts)):
            del columns[line]
    if not columns.keys() & {"hex", "x"}:
        columns |= {name: ns for name, ns in _by_look(rows).items() if name == "hex"}
    return columns


def _mostly_hexes(rows: list[Row], column: int) -> bool:
    sample = [row for row in rows[:_SAMPLE] if len(row.filled) > 1]
    return 2 * sum(is_hex(row.cell(column)) for row in sample) > len(sample)


def _by_look(rows: list[Row]) -> dict[Field, list[int]]:
    """With no header, expect a hex, then perhaps terrain, a name and a description."""
    width = max((len(row.cells) for row in rows), default=0)
    first = next((n for n in range(width) if _mostly_hexes(rows, n)), None)
    if first is None:
        return {}
    keyed = [row for row in rows if is_hex(row.cell(first))]
    texts = {n: [row.cell(n) for row in keyed if row.cell(n)] for n in range(first + 1, width)}
    others = [n for n in texts if any(any(map(str.isalpha, text)) for text in texts[n][:_SAMPLE])]
    columns: dict[Field, list[int]] = {"hex": [first]}
    for n in others[:3]:
        sample = texts[n][:_SAMPLE]
        if 2 * sum(len(t.split()) < 4 and _is_terrain(t) for t in sample) >= len(sample):
            columns["terrain"] = [n]
            others.remove(n)
            break
    # Players get to see a name, so only short words before a description are taken for one.
    if len(others) > 1 and max(map(len, texts[others[0]])) <= 40:
        columns["name"] = [others.pop(0)]
    return columns | ({"note": others} if others else {})


def _is_terrain(text: str) -> bool:
    return len(text) <= 40 and plain_biome(text) is not None


def _hexes(
    rows: list[Row], columns: dict[Field, list[int]], *, is_downloaded: bool
) -> list[Hex | None]:
    """Read each row's hex, putting back the zeros that a spreadsheet drops."""
    if "hex" not in columns:
        if not {"x", "y"} <= columns.keys():
            return []
        pairs = ([_whole(row.cell(columns[axis][0])) for axis in ("x", "y")] for row in rows)
        return [read_hex(",".join(pair)) if all(pair) else None for pair in pairs]
    texts = [row.cell(columns["hex"][0]).strip("[]()=\"'").replace("_", ".") for row in rows]
    if all(re.fullmatch(r"\d+[.,]0+", text) for text in texts if is_hex(text)):
        texts = [_whole(text) for text in texts]
    # A spreadsheet may show the hex 1010 as 1,010, which is not column 1 and row 10.
    if all(text.isdecimal() or _THOUSANDS.fullmatch(text) for text in texts if is_hex(text)):
        texts = [_THOUSANDS.sub(r"\1\2", text) for text in texts]
    short = [row for row, text in zip(rows, texts, strict=True) if re.fullmatch(r"\d\d?", text)]
    if short and not is_downloaded and not any(map(is_hex, texts)):
        if {"x", "y"} <= columns.keys():
            return _hexes(rows, {"x": columns["x"], "y": columns["y"]}, is_downloaded=False)
        raise row_refusal(
            short[0], "its number doesn't say where the hex is. Write 0703 for column 7 and row 3."
        )
    # Beside 7.03, the hex 7.1 was 07.10 and the hex 7 was 07.00.
    if any(re.fullmatch(r"\d+[.,]0\d", text) for text in texts):
        texts = [re.sub(r"^(\d+[.,]\d)$", r"\g<1>0", text) for text in texts]
        texts = [
            re.sub(r"^(\d\d?)$", r"\1.00", text) if not is_downloaded else text for text in texts
        ]
    return [read_hex(text.zfill(4) if text.isdecimal() else text[:30]) for text in texts]


def _whole(text: str) -> str:
    return re.sub(r"[.,]0+$", "", text.strip("=\"'"))


def _prose(document: Document, used: list[Row]) -> Iterator[Entry]:
    """Read a key that has a heading for each hex, or a line."""
    below: dict[Row, list[Row]] = {}
    for section in document.sections:
        keyed = [row for row in section.headings if _KEYED.fullmatch(row.text)]
        if keyed:
            below.setdefault(keyed[-1], []).extend(
                [*section.headings[section.headings.index(keyed[-1]) + 1 :], *section.rows]
            )
            continue
        for row in section.rows:
            if (match := _KEYED.fullmatch(row.text)) and (at := read_hex(match[1])):
                yield Entry(row, at, _with_terrain(match[2], "note"))
    for row in document.headings:
        if (match := _KEYED.fullmatch(row.text)) and (at := read_hex(match[1])):
            lines = list(dict.fromkeys(below.get(row, [])))
            used += lines
            fields = _with_terrain(match[2], "name")
            for line in lines:
                if land := re.fullmatch(
                    r"(?:[-*] )?(?:terrain|biome): ?(.{1,80})", line.text, re.I
                ):
                    fields["terrain"] = land[1]
                else:
                    fields["note"] = f"{fields.get('note', '')}\n{line.text}"[:10_000]
            yield Entry(row, at, fields)


def _with_terrain(text: str, rest: Field) -> dict[Field, str]:
    first, *others = re.split(r"[.:] | [-–—] ", text, maxsplit=1)
    if _is_terrain(first) and not first.lower().startswith(("a ", "the ")):
        return {"terrain": first.rstrip("."), rest: "".join(others)}
    return {rest: text}
