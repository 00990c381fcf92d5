import csv
import json
import pickle
from random import Random

import pytest

from rules.core.tables import Prompt, Table
from rules.errors import Refusal
from rules.uploads.table_file import read_tables, write_table
from tests.rules.uploads.workbooks import archive, ods, ods_cell, ods_rows, xlsx

FORMS = {
    "a column of names": "When,Chance,Encounter\n{a},1,Elk\n{a},2,Hut\n{b},2,Elk\n{b},1,Owl",
    "merged cells": "Region,d3,Encounter\n{a},1,Elk\n,2-3,Hut\n{b},1-2,Elk\n,3,Owl",
    "columns of entries": "d3,{a},{b}\n1,Elk,Elk\n2,Hut,Elk\n3,Hut,Owl",
    "columns of rolls": "|**Encounter (d3)**|{a}|{b}|\n|-|-|-|\n|Elk|1|1-2|\n|Hut|2-3|-|\n|Owl||3|",
    "headings": "## {a}\n|d3|Entry|\n|-|-|\n|1|Elk|\n|2-3|Hut|\n\n## {b}\n- Elk\n- Elk\n- Owl",
    "stacked": "{a},\nRoll,Entry\n1,Elk\n2-3,Hut\n,\n{b},\nRoll,Entry\n1-2,Elk\n3,Owl",
    "titled lists": "{a}:\nElk\nHut\nHut\n\n{b}:\nElk\nElk\nOwl",
    "pasted": "{a}\n1 Elk\n2-3 Hut\n{b}\n1-2 Elk\n3 Owl",
}
ROWS = [["d3", "Encounter"], [1, "Elk"], ["2-3", "Hut"]]


def faces(found):
    return [row.text for row in found.table.rows for _ in range(row.weight)]


def read(text):
    return read_tables(text.encode())


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "scopes",
    [
        {"Woods": ("forest", "", "both"), "Desert": ("desert", "", "both")},
        {"Day": (None, "", "day"), "Night": (None, "", "night")},
        {"Ash Fen": (None, "Ash Fen", "both"), "High Tor": (None, "High Tor", "both")},
    ],
    ids=["biomes", "times", "regions"],
)
def test_every_way_of_holding_two_tables_gives_both(form, scopes):
    a, b = scopes
    reading = pickle.loads(pickle.dumps(read(FORMS[form].format(a=a, b=b))))
    assert {found.name: found.scope for found in reading.tables} == scopes
    assert list(map(faces, reading.tables)) == [["Elk", "Hut", "Hut"], ["Elk", "Elk", "Owl"]]
    assert reading.notes == []


def test_nested_headings_give_a_biome_and_a_time():
    tables = read("# Swamp\n## Day\n- Elk\n- Hut\n## Night\n- Owl\n- Bat").tables
    assert [(found.name, *found.scope) for found in tables] == [
        ("Swamp: Day", "swamp", "", "day"),
        ("Swamp: Night", "swamp", "", "night"),
    ]


def test_a_terrain_column_does_not_split_rolls_that_make_one_table():
    reading = read("d2,Encounter,Terrain,Effect\n1,Elk,forest,It bolts.\n2,Hut,hills,")
    assert list(map(faces, reading.tables)) == [["Elk: It bolts.", "Hut"]]
    assert reading.notes == ["Column “Terrain” is left out."]


def test_the_notes_name_every_line_column_and_table_left_out():
    text = "---\ntags: x\n---\n|d2|Entry|Page|\n|-|-|-|\n|1|Elk|4|\n|2|Hut|9|\n\nRoll at dusk.\n"
    assert read(text + "## Tor\n|d4|Entry|\n|-|-|\n|1-3|Goat|").notes == [
        "Column “Page” is left out.",
        "A table is left out. Row 13: nothing is listed for 4. Add a row for it, or widen a range.",
        "Line 2 is left out: “tags: x”.",
        "Lines 9 to 13 are left out: “Roll at dusk.” … “1-3, Goat”.",
    ]


def test_a_wrapped_line_that_starts_with_a_number_stays_in_its_entry():
    first = "A sledge, left on the ice with its traces cut about"
    (found,) = read(f"1 {first}\n2 miles from shore.\n2 A cairn.\n3 A seal.").tables
    assert faces(found) == [f"{first} 2 miles from shore.", "A cairn.", "A seal."]


def test_links_have_one_form_and_a_block_id_leads_to_its_table():
    first, _ = read(
        "# Road\n- `dice: [[Notes#^u]]`\n- `dice: 2d4` elk\n- `dice: [](a/Tor.md#^x)`\n"
        "# Undead\n|Entry|\n|-|\n|Ghoul|\n^u"
    ).tables
    assert faces(first) == ["[[Undead]]", "2d4 elk", "[[Tor#x]]"]


def test_a_foundry_table_follows_its_formula():
    results = [
        {"range": [2, 3], "text": "<p>[[/r 1d4]] @UUID[Actor.a]{elk}</p>"},
        {"range": [4, 4], "name": "Undead", "documentUuid": "RollTable.b", "description": None},
    ]
    (found,) = read(json.dumps({"name": "Pass", "formula": "2d2", "results": results})).tables
    assert (found.name, faces(found)) == ("Pass", ["1d4 elk"] * 3 + ["[[Undead]]"])


def test_each_shown_sheet_of_a_workbook_is_a_table():
    reading = read_tables(xlsx({"Forest": ROWS, "Night": [["Owl"], ["Bat"]], "_old": ROWS}))
    assert {found.name: faces(found) for found in reading.tables} == {
        "Forest": ["Elk", "Hut", "Hut"],
        "Night": ["Owl", "Bat"],
    }
    assert reading.notes == ["The sheet “_old” is left out."]


def test_an_ods_file_may_be_padded_with_a_million_empty_rows():
    padding = ods_rows('<table:table-cell table:number-columns-repeated="1024"/>', 1_048_000)
    assert list(map(faces, read_tables(ods(ROWS, padding)).tables)) == [["Elk", "Hut", "Hut"]]


BOMBS = {
    "far cell": lambda: xlsx({"A": '<row><c><v>1</v></c><c r="XFD1048576"><v>1</v></c></row>'}),
    "shared string": lambda: xlsx(
        {"A": '<row><c t="s"><v>0</v></c></row>' * 1_000},
        f"<sst><si><t>{'x' * 100_000}</t></si></sst>",
    ),
    "string count": lambda: xlsx({"A": ROWS}, '<sst uniqueCount="99999999999"/>'),
    "repeats": lambda: ods(ROWS, ods_rows(ods_cell("x", 16_000), 1_000_000)),
    "spaces": lambda: ods([['<text:s text:c="2000000000"/>']]),
    "packed": lambda: archive({"content.xml": " " * (65 * 2**20)}),
}


@pytest.mark.parametrize("bomb", BOMBS)
def test_a_workbook_that_would_blow_up_is_refused_unopened(bomb):
    with pytest.raises(Refusal, match="too large when unpacked"):
        read_tables(BOMBS[bomb]())


def test_a_written_table_reads_back_the_same_and_holds_no_formula():
    random = Random(3)
    pieces = ["=1+1", "-", "@a", "'", '"', "|", ",", ";", "1-2", "Total", "# a", "**b**", "[[c]]"]
    pieces += ["Weight", "Night", "é", "---", "2d4", "Note: x", "//"]
    for _ in range(300):
        rows = [
            Prompt(
                text=random.choice(["", " "]).join(random.choices(pieces, k=random.randint(1, 3))),
                weight=random.choice([1, 2, 1_500, 45_294, 10**12]),
                kind=random.choice([None, "terrain"]),
                hostile=random.random() < 0.5,
                name=random.choice(["", "=Well"]),
                stealth=random.choice([None, 12]),
            )
            for _ in range(random.randint(1, 4))
        ]
        data = write_table(Table(rows=rows))
        assert [found.table.rows for found in read_tables(data).tables] == [rows]
        cells = [cell for row in csv.reader(data.decode().splitlines()) for cell in row]
        assert not any(cell.startswith(tuple("=+-@")) for cell in cells)


def test_a_row_for_any_biome_or_time_is_in_each_table():
    tables = read("Entry,Biome,Time\nElk,forest,day\nOwl,forest,night\nRain,,any").tables
    assert {found.name: faces(found) for found in tables} == {
        "forest: day": ["Elk", "Rain"],
        "forest: night": ["Owl", "Rain"],
    }


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("|Item|Price|\n|-|-|\n|Rope|1 gp|\n|Lamp|5 sp|", ["Price"]),
        ("Item,Price\nRope,1 gp\nLamp,5 sp", ["Price"]),
        ("Item,Cost (gp)\nRope,1\nLamp,5", ["Cost (gp)"]),
        ("|Wares|In town|\n|-|-|\n|Rope|$1|\n|Lamp|2d6 sp|", ["In town"]),
        ("d2,Find,CR,Source\n1,Rope,1/4,Core\n2,Lamp,1,Wilds", ["CR", "Source"]),
    ],
)
def test_a_column_about_the_entries_is_no_table_of_its_own(text, left_out):
    reading = read_tables(text.encode())
    assert [faces(found) for found in reading.tables] == [["Rope", "Lamp"]]
    assert reading.notes == [f"Column “{name}” is left out." for name in left_out]
