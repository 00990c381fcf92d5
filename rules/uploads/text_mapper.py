"""Text Mapper's maps: a line for each hex, road and river. An `include` is never followed."""

import re
from itertools import pairwise

from rules import limits
from rules.errors import Refusal
from rules.maps.grid import Hex, Layout, read_hex
from rules.maps.model import LINES, Cell, HexMap, Line, Place
from rules.terrain import read_terrain
from rules.text import clean, listing, quoted
from rules.uploads.hex_key import DIALECT
from rules.uploads.map_reading import BUILDINGS, MapReading, Part, require_hexes
from rules.uploads.rows import Document, Row, row_refusal
from rules.uploads.sections import split_lines

_AT = r"(?:\d{4}|-?\d{1,4}\.-?\d{1,4})"
_HEX = re.compile(rf'({_AT})(?:\s([\w\s-]*))?(?:["“](.*)["”][\w\s()-]*)?')
_PATH = re.compile(rf'({_AT}(?:-{_AT})+)\s+([\w-]+)(?:\s+["“]([^"”]*).*)?')
_TELLTALE = re.compile(rf'{_AT}(?:-{_AT})* +(?![^"“]*\b(?:an?|the)\b)[a-z][a-z0-9\s-]*(?:["“].*)?')
_SIGNATURE = re.compile(r"^(?:include \S+\.txt|```text-mapper) *\r?$", re.M)
_COLOUR = re.compile(
    r"(?:light-?|dark-?|blue-)?(?:green|gr[ae]y|white|black|blue|brown|yellow|red|soil|rock|dust"
    r"|sand|water|ocean)"
)
_DECORATION = re.compile(r"(?:cliff|arrow)s?\d*")
_LINES: dict[str, Line] = {
    **dict.fromkeys(("road", "trail", "path", "track", "highway"), "roads"),
    **dict.fromkeys(("river", "stream", "canyon-river"), "rivers"),
}
_MOST_STEPS = 4 * limits.MAP_HEXES


def is_map(text: str) -> bool:
    if _SIGNATURE.search(text):
        return True
    lines = [line.strip() for line in text[:20_000].splitlines() if re.match(_AT, line.lstrip())]
    return 2 * sum(bool(_TELLTALE.fullmatch(line)) for line in lines) > len(lines)


def read(text: str) -> MapReading:
    cells: dict[Hex, Cell] = {}
    courses: dict[Line, list[list[Hex]]] = {line: [] for line in LINES}
    unused: dict[str, None] = {}
    rows, used = [], []
    layout = Layout.FLAT_EVEN
    for number, line in enumerate(split_lines(text, DIALECT.most_lines), 1):
        if not (line := clean(line)):
            continue
        rows.append(row := Row(number, (line,)))
        if line == "option horizontal":  # The Obsidian plug-in's word for pointy-topped hexes.
            layout = Layout.POINTY_EVEN
        elif (path := _PATH.fullmatch(line)) and path[2].lower() in _LINES:
            waypoints = map(read_hex, re.findall(rf"(?:^|-)({_AT})", path[1]))
            courses[_LINES[path[2].lower()]].append([at for at in waypoints if at])
            unused |= dict.fromkeys([path[3]] if path[3] else [])
        elif len(line) < 500 and (match := _HEX.fullmatch(line)) and (at := read_hex(match[1])):
            words = (match[2] or "").lower().split()
            unused |= dict.fromkeys(filter(_DECORATION.fullmatch, words))
            try:
                cells[at] = _cell(words, match[3] or "", cells.get(at, Cell()))
            except Refusal as refusal:
                raise row_refusal(row, str(refusal)) from None
            require_hexes(len(cells))
        else:
            continue
        used.append(row)
    if not cells:
        raise Refusal(
            "That Text Mapper file has no hexes. Give each a line, such as “0101 forest”."
        )
    notes = Document(asides=rows).left_out(used)
    if unused:
        notes.append(
            f"Drawings and labels that are left out: {listing(map(quoted, unused), most=20)}."
        )
    if any(row.text.startswith("include ") for row in rows):
        notes.append("An “include” is never followed, so any hexes in that file are missing.")
    gives: set[Part] = {"terrain", "places", *(line for line in LINES if courses[line])}
    return MapReading(_with_lines(cells, courses, layout), frozenset(gives), layout, notes=notes)


def _cell(words: list[str], label: str, old: Cell) -> Cell:
    """Read a mix of colour, land and building. A colour counts only where no land is drawn."""
    words = [word for word in words if word != "empty" and not _DECORATION.fullmatch(word)]
    buildings = [word for word in words if word.rpartition("-")[2] in BUILDINGS]
    rest = [word for word in words if word not in buildings]
    drawn = [word for word in rest if not _COLOUR.fullmatch(word)]
    word = " ".join(drawn or rest or [word for word in buildings if read_terrain(word).biome])
    places = old.places
    if label or buildings:
        kind = BUILDINGS[buildings[0].rpartition("-")[2]] if buildings else "site"
        places += (Place(label or buildings[0].replace("-", " ").capitalize(), kind),)
    word = word or old.word
    return Cell(read_terrain(word).biome, word, places=places)


def _with_lines(
    cells: dict[Hex, Cell], courses: dict[Line, list[list[Hex]]], layout: Layout
) -> dict[Hex, Cell]:
    drawn = HexMap("", layout, cells=cells)
    legs = (leg for line in LINES for course in courses[line] for leg in pairwise(course))
    if sum(drawn.layout.distance(*leg) + 1 for leg in legs) > _MOST_STEPS:
        raise Refusal(f"A map's roads and rivers can cross {_MOST_STEPS:,} hexes. Remove some.")
    for line in LINES:
        drawn = drawn.with_lines(line, courses[line])
    return drawn.cells
