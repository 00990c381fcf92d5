"""Read a map from whichever kind of file holds it."""

from collections.abc import Mapping
from dataclasses import replace

from rules.terrain import Biome
from rules.text import counted, listing
from rules.uploads import hex_key, text_mapper, workbook, worldographer
from rules.uploads.decoding import decode, require_small
from rules.uploads.map_reading import MapReading
from rules.uploads.sections import text_sections


def read_map(data: bytes, words: Mapping[str, Biome] | None = None) -> MapReading:
    """Read a file, with the terrain words that the GM has taught. A small one can be slow."""
    require_small(len(data))
    if worldographer.is_packed(data):
        reading = worldographer.read(data)
    elif workbook.is_archive(data):
        reading = hex_key.read(workbook.read(data, hex_key.DIALECT.most_lines))
    elif text_mapper.is_map(text := decode(data)):
        reading = text_mapper.read(text)
    else:
        reading = hex_key.read(text_sections(text, hex_key.DIALECT))
    reading = reading.taught(words or {})
    bare = [at.label for at, cell in reading.cells.items() if not cell.word and not cell.biome]
    if bare and "terrain" in reading.gives:
        hexes = counted(len(bare), "hex", "hexes")
        note = f"No terrain is given for {hexes}: {listing(bare, most=8)}."
        return replace(reading, notes=[*reading.notes, note])
    return reading
