import pickle
import re
from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.maps.grid import Hex, Layout
from rules.maps.model import Cell, HexMap, Place
from rules.uploads.key_writer import write_key
from rules.uploads.map_file import read_map
from rules.uploads.map_reading import to_map
from tests.rules.uploads.workbooks import ods, wxx, xlsx

HEADER = ["Hex", "Terrain", "Name", "Description"]
KEYS = {
    "plain": 'Hex,Terrain,Name,Description\n0703,Woods,Mill,"Old, wet"\n0710,hills,,',
    "commas not quoted": "Hex,Terrain,Name,Description\n703,Woods,Mill,Old, wet\n710,hills",
    "decimals": "Hex;Terrain;Feature;Notes\n7,03;Woods;[[Mill]];Old, wet\n7,1;hills;-;",
    "x and y": 'Do not sort,,\nx,y,Terrain,Name,Notes\n7,3,Woods,Mill,"Old, wet"\n07,10,hills',
    "no header": "0703\tWoods\tMill\tOld, wet\n0710\thills",
    "markdown": "|Hex|Terrain|Name|Notes|\n|-|-|-|-|\n|7.03|Woods|*Mill*|Old, wet|\n|07.10|hills|",
    "headings": "# Key\n## 0703 Mill\nTerrain: Woods\n\nOld, wet\n## 0710 Hills",
}
FILES = {name: text.encode() for name, text in KEYS.items()} | {
    "xlsx": xlsx({"Key": [HEADER, [703, "Woods", "Mill", "Old, wet"], [710, "hills"]]}),
    "ods": ods([HEADER, ["0703", "Woods", "Mill", "Old, wet"], ["0710", "hills"]]),
}
TEXT_MAPPER = """0101 dark-green fir-forest
0102 light-soil fields keep "High Keep" 30
0103 fin
0101-0103 trail
include elsewhere.txt
"""
PLACES = (Place("=SUM(A1)", "secret", '- one\n\n| "two" |\n|---|'), Place("1-2", "town", "[[x]]"))
MAP = HexMap(
    "@Home",
    Layout.POINTY_ODD,
    2.5,
    {
        Hex(0, 3): Cell("swamp", "fin", frozenset({1}), frozenset({0, 3}), PLACES, "+2", "Fen"),
        Hex(1, 3): Cell("desert", "Woods"),
        Hex(107, 10): Cell(None, "glass"),
        Hex(-1, 0): Cell(),
    },
    {"fin": "swamp"},
)


@pytest.mark.parametrize("form", FILES)
def test_every_way_of_writing_a_key_gives_the_same_hexes(form):
    cells = pickle.loads(pickle.dumps(read_map(FILES[form]))).cells
    assert {at.label: (cell.biome, cell.places) for at, cell in cells.items()} == {
        "0703": ("forest", (Place("Mill", "site", "Old, wet"),)),
        "0710": ("hills", ()),
    }


def test_unknown_words_are_named_with_their_hexes_and_can_be_taught_afterwards():
    data = b"Hex,Terrain,Author\n0101,Moss Bed,Al\n0102,moss-bed\nsoon,hills"
    reading = read_map(data)
    assert to_map(reading, "Map").unknown_words == {"moss bed": [Hex(1, 1), Hex(1, 2)]}
    assert reading.cells[Hex(1, 1)].biome is None
    assert reading.notes == ["Column “Author” is left out.", "Line 4 is left out: “soon, hills”."]
    taught = reading.taught({"Moss bed": "plains"})
    assert taught == read_map(data, {"moss bed": "plains"})
    assert (to_map(taught, "Map").unknown_words, taught.cells[Hex(1, 2)].biome) == ({}, "plains")


def test_text_mapper_gives_land_buildings_and_the_hexes_between_waypoints():
    reading = read_map(TEXT_MAPPER.encode())
    keep = (Place("High Keep", "landmark"),)
    assert reading.cells[Hex(1, 2)] == Cell("plains", "fields", frozenset({0, 3}), places=keep)
    assert (reading.layout, list(to_map(reading, "Map").unknown_words)) == (
        Layout.FLAT_EVEN,
        ["fin"],
    )
    assert reading.notes[0] == "Line 5 is left out: “include elsewhere.txt”."


def test_a_key_with_no_terrain_adds_to_a_map_and_makes_none():
    key = read_map(b"Hex,Name,Description\n0102,high keep,Empty.\n0102,Well,Dry.")
    with pytest.raises(Refusal, match="no terrain"):
        to_map(key, "Key")
    old = to_map(read_map(TEXT_MAPPER.encode()), "Vale")
    places = (Place("High Keep", "landmark", "Empty."), Place("Well", "site", "Dry."))
    expected = old.with_cells({Hex(1, 2): replace(old.cells[Hex(1, 2)], places=places)})
    assert to_map(key, "Key", old) == expected == to_map(key, "Key", expected)


@pytest.mark.parametrize(
    ("orientation", "x", "y", "layout"),
    [("COLUMNS", 375, 300, Layout.FLAT_ODD), ("ROWS", 450, 150, Layout.POINTY_ODD)],
)
def test_worldographer_gives_terrain_and_secrets(orientation, x, y, layout):
    more = (
        f'<features><feature type="Classic/Ruins" uuid="u" isGMOnly="true"><location x="{x}" '
        f'y="{y}"/><label>Vault</label></feature></features><shapes><shape/></shapes>'
        '<notes><note parent="u"><notetext>&lt;p>Gold&lt;/p></notetext></note></notes>'
    )
    reading = read_map(wxx([[1, 1], [2, 1]], more, orientation))
    assert reading.cells[Hex(1, 0)].biome == "ocean"
    assert reading.cells[Hex(1, 0)].places == (Place("Vault", "secret", "Gold"),)
    assert (reading.layout, reading.notes) == (layout, ["Left out: 1 drawn shape, such as a road."])


def test_a_downloaded_key_comes_back_whole_though_a_spreadsheet_drops_its_zeros():
    text = write_key(MAP).decode()
    assert not re.search(r'(^|,)"?[=+@-]', text, re.M)
    edited = re.sub(r"(?m)^0+(?=\d)", "", text)
    assert to_map(read_map(edited.encode()), "Other") == MAP


def test_an_emptied_cell_of_a_downloaded_key_clears_the_hex():
    edited = re.sub(r"(?m)^0003,,.*\n", "", write_key(MAP).decode()).replace(",Fen,", ",,")
    cell = to_map(read_map(edited.encode()), "", MAP).cells[Hex(0, 3)]
    assert (cell.places, cell.table) == (PLACES[:1], "")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"Roll,Encounter\n1-2,Elk\n3,Hut", "no hexes"),
        (b"Hex,Terrain\n1,forest\n2,hills", "Row 2: its number doesn't say where"),
        (b"Hex,Terrain,Notes\n0101,hills," + b"x" * 4_001, "Row 2: .*4,000"),
        (b"0101 hill\n" + b"0101-9999 road\n" * 2_000, "roads and rivers can cross"),
        (wxx([[1] * 201] * 200), "40,000 hexes"),
        (wxx([[1]], doctype='<!DOCTYPE map [<!ENTITY a "b">]>'), "not a whole Worldographer"),
        (wxx([[1]])[:-20], "not a whole Worldographer"),
        (wxx([[1]], orientation="SQUARE"), "squares"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_map_that_cannot_be_read_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_map(data)


def test_a_line_of_prose_for_each_hex_is_a_note_and_not_terrain():
    cells = read_map(b"0101 an old mill\n0102 a cave").cells.values()
    assert [(cell.word, cell.places[0].note) for cell in cells] == [
        ("", "an old mill"),
        ("", "a cave"),
    ]


def test_a_type_column_gives_kinds_and_names_those_that_are_none():
    reading = read_map(b"Hex,Name,Type\n0101,Oakham,Village\n0102,Hut,odd")
    assert [cell.places[0].kind for cell in reading.cells.values()] == ["town", "site"]
    assert reading.notes == ["These are not kinds of place, so they are left out: “odd”."]


def test_an_obsidian_note_gives_its_text_mapper_block_with_pointy_tops():
    note = "# Vale\n```text-mapper\noption horizontal\n0101 Grass\n0201 Swamp2\n0101-0201 road\n```"
    reading = read_map(note.encode())
    east = Layout.POINTY_EVEN.compass.index("east")
    assert reading.layout == Layout.POINTY_EVEN
    assert reading.cells[Hex(1, 1)] == Cell("plains", "grass", frozenset({east}))
    assert reading.cells[Hex(2, 1)].biome == "swamp"


@pytest.mark.parametrize(
    ("tile", "biome"),
    [("Water Shoals", "ocean"), ("Other Broken Lands", "hills"), ("Underdark Open", "underground")],
)
def test_worldographers_names_for_land_are_known(tile, biome):
    reading = read_map(f"Hex,Terrain\n0101,{tile}".encode())
    assert (reading.cells[Hex(1, 1)].biome, to_map(reading, "Map").unknown_words) == (biome, {})


@pytest.mark.parametrize("mark", [",", ".", "\xa0"])
def test_a_thousands_separator_does_not_part_a_hexs_number(mark):
    reading = read_map(f"Hex;Terrain\n910;hills\n1{mark}010;desert".encode())
    assert list(reading.cells) == [Hex(9, 10), Hex(10, 10)]


def test_a_row_of_three_digits_is_still_a_row_beside_shorter_ones():
    assert list(read_map(b"Hex;Terrain\n1,99;hills\n1,100;hills").cells) == [
        Hex(1, 99),
        Hex(1, 100),
    ]


def test_a_terminals_colour_codes_lose_no_row():
    reading = read_map(b"|Hex|Terrain|\n|-|-|\n\x1b[1m|0101|hills|\x1b[0m\n|0102|desert|")
    assert list(reading.cells) == [Hex(1, 1), Hex(1, 2)]


def test_an_update_with_a_curled_apostrophe_leaves_a_secret_place_secret():
    secret = Cell("plains", places=(Place("King's Tomb", "secret"),))
    update = read_map("Hex,Name,Description\n0101,King’s Tomb,Gold.".encode())
    updated = to_map(update, "Other", HexMap("Old", cells={Hex(1, 1): secret}))
    assert updated.cells[Hex(1, 1)].places == (Place("King's Tomb", "secret", "Gold."),)
