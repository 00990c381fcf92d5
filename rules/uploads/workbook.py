"""The sheets of an .xlsx or .ods workbook, measured before they are opened."""

import io
import re
import zipfile
import zlib
from dataclasses import dataclass, field

from rules import limits
from rules.errors import Refusal
from rules.text import clean
from rules.uploads.decoding import require_small
from rules.uploads.rows import Document, Row, Section, make_row

_MOST_PARTS = 1_000
_MOST_SHEETS = 100
_MOST_TAGS = 3_000_000
# A sheet is held as a full rectangle, so one far-off cell counts for all the cells before it.
_MOST_CELLS = 2_000_000
_MOST_CHARACTERS = 2 * limits.UPLOAD_BYTES
_REFERENCE = re.compile(r"([A-Z]{1,3})(\d{1,7})")
_UNNAMED = re.compile(r"(?:sheet|tabelle|feuille|feuil|hoja|foglio|blad) ?\d*", re.I)
_DAMAGED = "That workbook is damaged or locked. Save it again, or as CSV, and send the new copy."


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read(data: bytes, most_rows: int) -> Document:
    require_small(len(data))
    document = Document()
    for name, is_shown, records in _sheets(_measured(data)):
        sheet = clean(name)
        if (most_rows := most_rows - sum(map(any, records))) < 0:
            raise Refusal("That workbook has too many rows. Send only the sheets that you need.")
        rows = [make_row(n, record, sheet) for n, record in enumerate(records, 1) if any(record)]
        rows = [row for row in rows if row.cells]
        title = [Row(0, (sheet,), sheet)]
        if rows and not is_shown:
            document.asides += title
        elif rows:
            is_list = len({len(row.cells) for row in rows}) == 1 == max(len(r.filled) for r in rows)
            if is_list:
                rows = [row._replace(cells=row.cells[-1:]) for row in rows]
            headings = [] if _UNNAMED.fullmatch(sheet) else title
            document.sections.append(Section("lines" if is_list else "cells", headings, rows))
    return document


def _sheets(archive: io.BytesIO) -> list[tuple[str, bool, list[list[str]]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    sheets = []
    cells = characters = 0
    try:
        book = CalamineWorkbook.from_filelike(archive)
        _require(len(book.sheet_names) <= _MOST_SHEETS)
        for sheet in book.sheets_metadata:
            if sheet.typ != SheetTypeEnum.WorkSheet:
                continue
            opened = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
            values = opened.to_python(skip_empty_area=False, preserve_errors=True)
            records = [[_text(value) for value in row] for row in values]
            # Many sheets can name one part, which was measured only once.
            cells += sum(map(len, records))
            characters += sum(len(cell) for record in records for cell in record)
            _require(cells <= _MOST_CELLS and characters <= _MOST_CHARACTERS)
            sheets.append((sheet.name, sheet.visible == SheetVisibleEnum.Visible, records))
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in the library's Rust is not an Exception.
        raise Refusal(_DAMAGED) from None
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(getattr(value, "value", value))  # An error, such as #REF!, has a value.


def _require(is_small: bool) -> None:
    if not is_small:
        raise Refusal(
            "That workbook is too large when unpacked, or has a cell far from the rest. "
            "Copy what you need into a new one, or save it as CSV."
        )


def _measured(data: bytes) -> io.BytesIO:
    """Copy the parts that hold text into a new archive, so that nothing unmeasured is opened."""
    from defusedxml.ElementTree import DefusedXMLParser

    copy, size = io.BytesIO(), _Size()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(copy, "w") as target:
            names = set(source.namelist())
            if not names & {"xl/workbook.xml", "content.xml"}:
                raise Refusal(
                    "That file is a zip archive or a document such as .docx, which I can't read. "
                    "Send CSV, Markdown, plain text, or an .xlsx or .ods workbook."
                )
            parts = [source.getinfo(n) for n in names if n.endswith((".xml", ".rels", "mimetype"))]
            _require(len(parts) <= _MOST_PARTS)
            _require(sum(part.file_size for part in parts) <= limits.UNPACKED_BYTES)
            # The shared strings come first, since cells are measured by them.
            for part in sorted(
                parts, key=lambda p: ("sharedstr" not in p.filename.lower(), p.filename)
            ):
                if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Refusal(_DAMAGED)
                with source.open(part) as stream:
                    content = stream.read(part.file_size)
                if content and part.filename != "mimetype":
                    parser = DefusedXMLParser(target=size)
                    parser.feed(content)
                    parser.close()
                target.writestr(part.filename, content)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        RuntimeError,
        SyntaxError,
        ValueError,
    ):
        raise Refusal(_DAMAGED) from None
    copy.seek(0)
    return copy


@dataclass(slots=True)
class _Size:
    """Adds up what a workbook's XML would grow to, with repeats and shared strings spelt out."""

    tags: int = 0
    characters: int = 0
    # The area of the sheets so far, and the reach of this one.
    cells: int = 0
    height: int = 0
    width: int = 0
    # The last row and column of the open cell, and how many of each it fills.
    row: int = 0
    column: int = 0
    rows: int = 1
    columns: int = 1
    strings: list[int] = field(default_factory=list)
    text: list[str] = field(default_factory=list)
    spaces: int = 0
    is_shared: bool = False
    has_value: bool = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.tags += 1
        _require(self.tags <= _MOST_TAGS)
        name = tag.rpartition("}")[2]
        given = {key.rpartition("}")[2]: value for key, value in attributes.items()}
        if name in ("c", "table-cell", "covered-table-cell", "si"):
            self._open_cell(given)
        elif name in ("row", "table-row"):
            self.rows = _count(given, "number-rows-repeated")
            self.row, self.column = _count(given, "r", self.row + self.rows), 0
        elif name in ("v", "is", "f", "p"):
            self.has_value = True
            self.text = [] if self.is_shared else self.text
        elif name == "s":
            self.spaces += _count(given, "c")
        elif name == "sst":
            _require(_count(given, "uniqueCount") <= _MOST_CELLS)

    def _open_cell(self, given: dict[str, str]) -> None:
        self.columns = _count(given, "number-columns-repeated")
        self.column += self.columns
        if "r" in given:
            if not (match := _REFERENCE.fullmatch(given["r"].upper())):
                raise Refusal(_DAMAGED)
            self.column = sum((ord(c) - 64) * 26**n for n, c in enumerate(reversed(match[1])))
            self.row = int(match[2])
        self.is_shared = given.get("t") == "s"
        values = [text for key, text in given.items() if key.endswith(("value", "formula"))]
        self.text, self.spaces = values, 0
        self.has_value = bool(values) or "value-type" in given

    def data(self, text: str) -> None:
        self.text.append(text)

    def end(self, tag: str) -> None:
        name = tag.rpartition("}")[2]
        if name == "si":
            self.strings.append(sum(map(len, self.text)))
        elif name in ("c", "table-cell", "covered-table-cell") and self.has_value:
            text = "".join(self.text)
            length = self.strings[int(text or 0)] if self.is_shared else len(text) + self.spaces
            self.characters += length * self.rows * self.columns
            self.height, self.width = max(self.height, self.row), max(self.width, self.column)
            _require(self.cells + self.height * self.width <= _MOST_CELLS)
            _require(self.characters <= _MOST_CHARACTERS)
        elif name in ("worksheet", "table"):
            self.cells += self.height * self.width
            self.height = self.width = self.row = 0


def _count(attributes: dict[str, str], name: str, usual: int = 1) -> int:
    return abs(int(attributes.get(name, usual)))
