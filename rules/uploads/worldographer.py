"""Worldographer's .wxx files: XML in UTF-16, inside gzip."""

import gzip
import html
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from rules import limits
from rules.errors import Refusal
from rules.maps.grid import Hex, Layout
from rules.maps.model import Cell, Place, PlaceKind
from rules.terrain import read_terrain
from rules.text import clean, counted, quoted
from rules.uploads.map_reading import MapReading, building_kind, require_hexes

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

_MOST_TAGS = 400_000
# The declaration of XML 1.1, and the control characters that only 1.1 allows.
_XML_1_1 = re.compile(
    r"\A\s*<\?xml[^>]*>|&#(?:[1-8]|1[124-9]|2\d|3[01]|x1?[1-8bcef]|x1[09ad]);", re.I
)
_SCALE = re.compile(r"= *(\d{1,3}(?:\.\d+)?) *(?:mi|miles?)\b", re.I)
_SKIPPED = {
    "shapes/shape": ("drawn shape, such as a road", "drawn shapes, such as roads and rivers"),
    "extraTerrain/*/terrainAndLocation": ("tile on another layer", "tiles on other layers"),
    "informations/information": ("page of world information", "pages of world information"),
}


def is_packed(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def read(data: bytes) -> MapReading:
    from defusedxml.ElementTree import fromstring

    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
            packed = stream.read(limits.UNPACKED_BYTES + 1)
        if len(packed) > limits.UNPACKED_BYTES or packed.count(b"<") > _MOST_TAGS:
            raise Refusal("That map is too large when unpacked. Send a part of it.")
        root = fromstring(_XML_1_1.sub("", packed.decode("utf-16")), forbid_dtd=True)
        return _reading(root)
    except (OSError, EOFError, zlib.error, SyntaxError, ValueError, LookupError, ArithmeticError):
        raise Refusal(
            "That file is compressed, but is not a whole Worldographer map. "
            "Save the map again, and send the .wxx file."
        ) from None


def _reading(root: "Element") -> MapReading:
    (tiles,) = root.findall("tiles")
    if root.get("hexOrientation") not in ("COLUMNS", "ROWS"):
        raise Refusal("That Worldographer map has squares. Send one with hexes.")
    is_flat = root.get("hexOrientation") == "COLUMNS"
    numbering = next((each.attrib for each in root.iter("gridandnumbering")), {})
    first = Hex(int(numbering.get("numberFirstCol", 0)), int(numbering.get("numberFirstRow", 0)))
    cells, hidden = _tiles(root, tiles, first)
    notes = []
    for x, y, level, place in _places(root):
        along, across = (x, y) if is_flat else (y, x)
        line = round((along - 150) / 225)
        step = round((across - 150 - 150 * (line % 2)) / 300)
        column, row = (line, step) if is_flat else (step, line)
        at = Hex(first.column + column, first.row + row)
        if at in cells and level in (None, tiles.get("viewLevel")):
            place = replace(place, kind="secret") if at in hidden else place
            cells[at] = replace(cells[at], places=(*cells[at].places, place))
        else:
            notes.append(
                f"{quoted(place.name)} is left out: it is off the map, or on another level."
            )
    for path, nouns in _SKIPPED.items():
        if count := len(root.findall(path)):
            notes.append(f"Left out: {counted(count, *nouns)}.")
    if hidden:
        notes.append(
            f"Players will see the terrain of {counted(len(hidden), 'GM-only tile')} "
            "when they get there."
        )
    layout = Layout.FLAT_ODD if is_flat else Layout.POINTY_ODD
    layout = layout.flipped if (first.column if is_flat else first.row) % 2 else layout
    scale = _SCALE.search("".join(key.get("scaleText", "") for key in root.iter("mapkey")))
    miles = float(scale[1]) or None if scale else None
    return MapReading(cells, frozenset({"terrain", "places"}), layout, miles, notes=notes)


def _tiles(root: "Element", tiles: "Element", first: Hex) -> tuple[dict[Hex, Cell], set[Hex]]:
    """Read the terrain, and which hexes only the GM sees. Each "tilerow" is a column."""
    pairs = (root.findtext("terrainmap") or "").strip().split("\t", 2 * limits.MAP_HEXES)
    lands = {}
    for name, index in zip(pairs[::2], pairs[1::2], strict=True):
        word = _unprefixed(name).removeprefix("Blank")[: limits.NAME_LENGTH]
        lands[index] = Cell(read_terrain(word).biome, word)
    cells: dict[Hex, Cell] = {}
    hidden = set()
    for column, tilerow in enumerate(tiles.findall("tilerow"), first.column):
        lines = (tilerow.text or "").strip().split("\n", limits.MAP_HEXES)
        require_hexes(len(cells) + len(lines))
        for row, line in enumerate(lines, first.row):
            index, _, _, is_hidden, *_ = line.strip().split("\t", 4)
            cells[Hex(column, row)] = lands[index]
            if is_hidden == "1":
                hidden.add(Hex(column, row))
    if not cells:
        raise Refusal("That Worldographer map has no hexes. Draw some, and save it again.")
    return cells, hidden


def _places(root: "Element") -> Iterator[tuple[float, float, str | None, Place]]:
    """Give features, labels and notes. A note that belongs to a feature is that place's note."""
    notes = root.findall("notes/note")
    owned = {note.get("parent"): note for note in reversed(notes) if note.get("parent")}
    taken = set()
    for mark in (*root.findall("features/feature"), *root.findall("labels/label")):
        label = mark.find("label") if mark.tag == "feature" else mark
        drawn = _unprefixed(mark.get("type", ""))
        name = clean("".join(label.itertext())) if label is not None else ""
        kind: PlaceKind = building_kind(drawn) or ("site" if drawn else "landmark")
        if "true" in (mark.get("isGMOnly"), name and label is not None and label.get("isGMOnly")):
            kind = "secret"
        taken.add(note := owned.get(mark.get("uuid")))
        if name or drawn:
            (location,) = mark.findall("location")
            yield _placed(
                location, name or re.sub("^(Building|Settlement) ", "", drawn), kind, note
            )
    for note in notes:
        if note not in taken:
            where = note.find("location")
            yield _placed(
                note if where is None else where, note.get("title") or "Note", "secret", note
            )


def _placed(
    where: "Element", name: str, kind: PlaceKind, note: "Element | None"
) -> tuple[float, float, str | None, Place]:
    markup = "" if note is None else "".join(note.itertext())
    text = clean(html.unescape(re.sub(r"<[^<>]*>", " ", markup)))
    x, y = float(where.attrib["x"]), float(where.attrib["y"])
    return x, y, where.get("viewLevel"), Place(clean(name), kind, text)


def _unprefixed(name: str) -> str:
    """Drop the icon set, as in "Classic/Flat Beach"."""
    return clean(name.rpartition("/")[2])
