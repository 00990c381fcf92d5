"""Hex keys: a row for each hex or place, in a spreadsheet or in Markdown."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules import limits
from rules.errors import Refusal
from rules.maps.grid import Layout
from rules.maps.model import LINES, Cell, Line, Place, PlaceKind
from rules.overland.entries import LINK
from rules.phrases.terms import squash
from rules.terrain import Biome, read_terrain, terrain_key
from rules.text import clean, listing, quoted
from rules.uploads.key_rows import Entry, Field, entries, heading, is_hex
from rules.uploads.map_reading import MapReading, Part, building_kind, require_hexes
from rules.uploads.rows import Document, Row, row_refusal
from rules.uploads.sections import Dialect

DIALECT = Dialect(heading, is_hex, most_lines=5 * limits.MAP_HEXES)
_GIVES: dict[Field, Part] = {
    "terrain": "terrain",
    "name": "places",
    "note": "places",
    "roads": "roads",
    "rivers": "rivers",
    "terms": "terms",
    "table": "table",
}
# Only a downloaded key has all of these columns.
_WHOLE = {"terrain", "name", "kind", "note", "roads", "rivers", "terms", "table"}
_SETTINGS = ("mapname", "layout", "scale", "terrainwords")
_MILES = re.compile(r"(\d{1,4}(?:[.,]\d{1,20})?) ?(?:mi|miles?)?", re.I)


def read(document: Document) -> MapReading:
    found, used, notes = entries(document)
    if not found:
        raise Refusal(
            "I found no hexes in that file. A key needs a column headed “Hex”, with numbers such "
            "as 0703 for column 7 and row 3, or columns headed “x” and “y”."
        )
    fields = {name for entry in found for name in entry.fields}
    given = {name for entry in found for name, text in entry.fields.items() if text}
    gives = frozenset(part for name, part in _GIVES.items() if name in given)
    reading = MapReading({}, gives, is_whole=fields >= _WHOLE)
    for row in _setting_rows(document, found[0].row):
        reading = _with_setting(reading, row)
        used.append(row)
    if reading.is_whole:
        reading = replace(reading, gives=frozenset(_GIVES.values()))
    texts = {entry.get("terrain") for entry in found}
    biomes = {text: read_terrain(text[: limits.NAME_LENGTH], reading.words).biome for text in texts}
    if kinds := {
        text for entry in found if (text := entry.get("kind")) and not building_kind(text)
    }:
        named = listing(map(quoted, sorted(kinds)), most=20)
        notes.append(f"These are not kinds of place, so they are left out: {named}.")
    for entry in found:
        try:
            cell = _cell(entry, biomes[entry.get("terrain")], reading)
            reading.cells[entry.at] = _joined(reading.cells.get(entry.at), cell, entry, notes)
        except Refusal as refusal:
            raise row_refusal(entry.row, str(refusal)) from None
        require_hexes(len(reading.cells))
    return replace(reading, notes=[*dict.fromkeys(notes), *document.left_out(used)])


def _setting_rows(document: Document, first: Row) -> Iterator[Row]:
    for section in document.sections:
        for row in section.rows[:20]:
            is_above = row.sheet == first.sheet and row.number < first.number
            if is_above and squash(row.filled[0]) in _SETTINGS and len(row.filled) == 2:
                yield row


def _with_setting(reading: MapReading, row: Row) -> MapReading:
    name, value = squash(row.filled[0]), clean(row.filled[1])
    if name == "mapname":
        return replace(reading, name=value)
    if name == "scale":
        if not (match := _MILES.fullmatch(value)) or not (
            miles := float(match[1].replace(",", "."))
        ):
            raise row_refusal(row, "give the scale in miles, such as “6 mi”.")
        return replace(reading, miles=miles)
    if name == "layout":
        if not (layouts := [each for each in Layout if squash(each) == squash(value)]):
            raise row_refusal(row, f"the layout must be one of {', '.join(Layout)}.")
        return replace(reading, layout=layouts[0])
    words = {}
    for word, _, meaning in (pair.partition("=") for pair in value.split(",")):
        if not (biome := read_terrain(meaning).biome) or not terrain_key(word):
            raise row_refusal(row, "write terrain words as “fin = swamp, moss bed = plains”.")
        words[terrain_key(word)] = biome
    return replace(reading, words=words)


def _cell(entry: Entry, biome: Biome | None, reading: MapReading) -> Cell:
    name, terrain = entry.get("name"), entry.get("terrain")
    note = "\n".join(map(clean, entry.fields.get("note", "").splitlines())).strip()
    if not reading.is_whole:
        name, note = LINK.sub(r"\1", name), LINK.sub(r"\1", note)
        name, note = name * bool(squash(name)), note * bool(squash(note))
        if len(name) > limits.NAME_LENGTH:  # A description, under a heading such as "Feature".
            name, note = "", f"{name}\n{note}".strip()
    places: tuple[Place, ...] = ()
    if name or note or building_kind(entry.get("kind")):
        kind = _kind(entry, reading.is_whole)
        places = (Place(name or f"Unnamed {'site' if kind == 'secret' else kind}", kind, note),)
    roads, rivers = (
        _sides(entry.get(line), line, reading.layout or Layout.FLAT_EVEN) for line in LINES
    )
    word = entry.get("word") or terrain * bool(squash(terrain))
    return Cell(biome, word, roads, rivers, places, entry.get("terms"), entry.get("table"))


def _kind(entry: Entry, is_whole: bool) -> PlaceKind:
    kind = building_kind(text := entry.get("kind"))
    if text and not kind and is_whole:
        raise Refusal(f"{quoted(text)} is not a kind. Use town, landmark, site or secret.")
    return kind or ("town" if building_kind(entry.get("terrain")) == "town" else "site")


@lru_cache(maxsize=256)
def _sides(text: str, line: Line, layout: Layout) -> frozenset[int]:
    sides = [layout.read_direction(word) for word in re.findall(r"[^\s,;/]+", text)]
    if None in sides:
        raise Refusal(f"give the {line} as the sides that they leave by, such as “N SE”.")
    return frozenset(side for side in sides if side is not None)


def _joined(old: Cell | None, new: Cell, entry: Entry, notes: list[str]) -> Cell:
    """Add a hex's later row to its first."""
    if old is None:
        return new
    for first, later in ((old.word, new.word), (old.terms, new.terms), (old.table, new.table)):
        if first and later and squash(first) != squash(later):
            notes.append(
                f"Hex {entry.at} has {quoted(first)}, "
                f"so {quoted(later)} in row {entry.row.number:,} is left out."
            )
    land = old if old.word else new
    names = [place.name.rstrip("0123456789 ") for place in old.places]
    places = [
        replace(place, name=f"{place.name} {names.count(place.name) + 1}")
        if place.name in names and not entry.get("name")
        else place
        for place in new.places
    ]
    return Cell(
        land.biome,
        land.word,
        old.roads | new.roads,
        old.rivers | new.rivers,
        (*old.places, *places),
        old.terms or new.terms,
        old.table or new.table,
    )
