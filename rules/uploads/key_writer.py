"""Write a map as a key that can be edited in a spreadsheet and sent back."""

from collections.abc import Iterator

from rules.maps.model import LINES, HexMap
from rules.terrain import read_terrain
from rules.uploads.rows import guarded
from rules.uploads.sections import write_csv

_HEADER = ("Hex", "Terrain", "Name", "Kind", "Description", "Roads", "Rivers", "Terms", "Table")


def write_key(hexmap: HexMap) -> bytes:
    settings = {
        "Map name": hexmap.name,
        "Layout": hexmap.layout.value,
        "Scale": f"{hexmap.miles!r}".removesuffix(".0") + " mi",
        "Terrain words": ", ".join(f"{word} = {biome}" for word, biome in hexmap.words.items()),
    }
    above = [(name, guarded(value)) for name, value in settings.items() if value]
    return write_csv([*above, (*_HEADER, "Original terrain"), *_rows(hexmap)])


def _rows(hexmap: HexMap) -> Iterator[list[str]]:
    words = {cell.word for cell in hexmap.cells.values()}
    meanings = {word: read_terrain(word, hexmap.words).biome for word in words}
    for at, cell in hexmap.cells.items():
        # Four digits survive as a number. "107.10" would not.
        label = at.label if at.label.isdigit() else guarded(at.label)
        is_plain = meanings[cell.word] == cell.biome
        terrain, original = (cell.word, "") if is_plain else (cell.biome or "", cell.word)
        lines = [
            " ".join(hexmap.layout.compass[n] for n in sorted(cell.exits(line))) for line in LINES
        ]
        first, *others = [[p.name, p.kind, p.note] for p in cell.places] or [["", "", ""]]
        yield [label, *map(guarded, [terrain, *first, *lines, cell.terms, cell.table, original])]
        yield from ([label, "", *map(guarded, place)] for place in others)
