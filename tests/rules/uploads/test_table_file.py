from random import Random

import pytest

from rules import limits
from rules.errors import Refusal
from rules.uploads.table_file import describe, read_tables

ECHO = ["3 in 6 · Elk, wary and thin", "1 in 6 · Doña Inés’s hut", "2 in 6 · Rockfall"]
FORMS = {
    "csv": 'Roll,Encounter\n1-3,"{a}"\n4,{b}\n5-6,{c}\n',
    "no header": '1-3,"{a}"\n4,{b}\n5-6,{c}',
    "commas not quoted": "Roll, Encounter\n1-3, {a}\n4, {b}\n5-6, {c}",
    "no header, commas not quoted": "1-3,{a}\n4,{b}\n5-6,{c}",
    "semicolons": "sep=;\r\nROLL;ENCOUNTER\r\n1-3;{a}\r\n4;{b}\r\n5-6;{c}\r\n",
    "markdown, then prose": "|d6|Entry|\n|-|-|\n|1-3|{a}|\n|4|{b}|\n|5-6|{c}|\n\nRoll at dusk.",
    "tabs": "d6\tResult\r1 - 3\t{a}\r4\t{b}\r5 to 6\t{c}",
    "title and total": 'Pass,,\n,,\n,Roll,Entry\n,1-3,"{a}"\n,,\n,4,{b}\n,5-6,{c}\n,Total,3',
    "a title with a year": "Revised;2024\nRoll;Entry\n1-3;{a}\n4;{b}\n5-6;{c}",
    "guarded from dates": 'Roll;Encounter\n="1-3";{a}\n4.0;{b}\n\'5-6;{c}',
    "a line break in a cell": 'Roll,Encounter\n1-3,"Elk, wary\nand thin"\n4,{b}\n5-6,{c}',
    "from and to": "Min;Max;Encounter\n1;3;{a}\n4;;{b}\n5;6;{c}",
    "open ends": "d6;Encounter\n3 or less;{a}\n4;{b}\n5+;{c}",
    "roll last": "{a};1-3\n{b};4\n{c};5-6",
    "result is the roll": "Result;Encounter\n1-3;{a}\n4;{b}\n5-6;{c}",
    "another language": "Wurf;Begegnung\n1-3;{a}\n4;{b}\n5-6;{c}",
    "other columns": "ID;Roll;Encounter;Page\n7;1-3;{a};12\n8;4;{b};\n9;5-6;{c};40",
    "a description": "d6;Name;Description\n1-3;Elk;wary and thin\n4;{b}\n5-6;;{c}",
    "weights": 'Encounter,Weight\n"{a}",3\n{b},1\nRetired,0\n{c},2',
    "decimal weights": "Weight;Encounter\n1,5;{a}\n0,5;{b}\n1;{c}",
    "computed shares": "Chance;Entry\n0.5;{a}\n0.166666666666667;{b}\n0.333333333333333;{c}",
    "rolls and their percentages": "d6;%;Entry\n1-3;50%;{a}\n4;17%;{b}\n5-6;33%;{c}",
    "markdown": "# Pass\n\n| 1d6 | Encounter |\n|:-:|---|\n| **1-3** | {a} |\n|4|{b}|\n|5-6|{c}|",
    "aligned with spaces": "Encounter      Weight\n{a}   3\n{b}   1\n{c}   2",
    "pasted": "1–3 {a}\n4. {b}\n5—6: {c}",
    "pasted and wrapped": "Pass\nd6 Encounter\n1–3 Elk, wary\nand thin\n4 {b}\n5–6 {c}\nPage 12",
    "pasted a cell a line": "d6\nEncounter\n1–3\n{a}\n4\n{b}\n5–6\n{c}",
    "bulleted": "- 1-3 - {a}\n- (4) {b}\n- 5-6) {c}",
    "in halves": "d6;Entry;d6;Entry\n1-3;{a};5-6;{c}\n4;{b}",
    "rolls with commas": "|dice: 1d6|Entry|\n|-|-|\n|1,2, 3|{a}|\n|4|{b}|\n|5 or 6|{c}|\n^pass",
    "in a code fence": "```\n|d6|Entry|\n|-|-|\n|1-3|{a}|\n|4|{b}|\n|5-6|{c}|\n```",
    "markup": "|d6|Entry|\n|-|-|\n|1-3|**{a}**|\n|4|[{b}](hut.md)|\n|5-6|[[Rocks|{c}]]|",
    "our own echo": "\n".join(ECHO),
}


def read_table(data):
    (found,) = read_tables(data).tables
    return found.table


def written(form):
    return FORMS[form].format(a="Elk, wary and thin", b="Doña Inés’s hut", c="Rockfall")


def echo(text):
    return describe(read_table(text.encode()))


def weights(text):
    return [row.weight for row in read_table(text.encode()).rows]


@pytest.mark.parametrize("form", FORMS)
def test_every_way_of_writing_a_table_gives_the_same_table(form):
    assert echo(written(form)) == ECHO


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_is_read_as_excel_saves_it(encoding):
    assert describe(read_table(written("semicolons").encode(encoding))) == ECHO


@pytest.mark.parametrize(
    "text",
    [
        "Elk, wary\n2 bears\nHut; empty\n",
        'Encounter\n"Elk, wary"\n2 bears\nHut; empty',
        'Encounter,,\n"Elk, wary",,\n,,\n2 bears,,\nHut; empty,,\n',
        "## The pass\n* Elk, wary\n* 2 bears\n* Hut; empty",
        "Mountain Encounters\nElk, wary\n2 bears\nHut; empty",
        "The pass\nEncounter\nElk, wary\n2 bears\nHut; empty",
        "The pass\n\nElk, wary\n2 bears\nHut; empty",
        "| Encounter |\n|---|\n| Elk, wary |\n| 2 bears |\n| Hut; empty |",
        "---\ntags: pass\n---\nElk, wary\n2 bears\nHut; empty",
        "**Roll 1d6 a day. On a 6, roll 1d3:**\n\n1. Elk, wary\n2. 2 bears\n3. Hut; empty",
        "1. Elk, wary\n2. 2 bears\n3. Hut; empty",
    ],
)
def test_a_plain_list_has_equal_chances(text):
    assert echo(text) == ["1 in 3 · Elk, wary", "1 in 3 · 2 bears", "1 in 3 · Hut; empty"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d6,Encounter\n2,Ogre\n3-6,Elk\n7,Hut\n8-12,Bog", [1, 14, 6, 15]),
        ("Roll (3d),Encounter\n3-4,Ogre\n5-10,Elk\n11-18,Bog", [4, 104, 108]),
        ("The pass (2d4)\n2-4 Elk\n5-8 Bog", [6, 10]),
        ("d4+d6,Encounter\n2,Elk\n3-10,Bog", [1, 23]),
        ("2d2\nElk\nBog\nHut", [1, 2, 1]),
        ("d66,Encounter\n11-26,Elk\n31-66,Bog", [12, 24]),
        ("d100,Encounter\n01-60,Elk\n61-00,Bog", [60, 40]),
        ("d%,Encounter\n01-60,Elk\n61-99,Bog\n00,Ogre", [60, 39, 1]),
        ("00-59 Elk\n60-99 Bog", [60, 40]),
        ("Check on 1d6 daily\n1-7 Elk\n8 Bog", [7, 1]),
        ("3 elk\nHut\nEvent\n4 bears\nBog", [1] * 5),
        ("Elk,75%\nBog,25%", [3, 1]),
    ],
)
def test_chances_follow_the_dice(text, expected):
    assert weights(text) == expected


def test_kinds_and_skills_are_read_and_echoed():
    assert echo("Encounter,Kind,Perception,Stealth\nElk,Creature,13,9\nBog,terrain feature,-,") == [
        "1 in 2 · Elk · creatures · Perception 13 · Stealth 9",
        "1 in 2 · Bog · terrain",
    ]


def test_text_stays_text():
    assert echo('1,"Big" \x02elk\u202e @everyone\n2,=1+1') == [
        '1 in 2 · "Big" elk @everyone',
        "1 in 2 · =1+1",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Roll,Encounter\n03-Jan,Elk\n4,Hut", "Row 2: “03-Jan” is a date"),
        ("1/3/2024,Elk\n4,Hut", "Row 1: .* is a date"),
        ("Roll,Encounter\n45294,Elk\n4,Hut", "Row 2: .* is a date"),
        ("Roll,Encounter\n1-2,Elk\n\n4,Hut", "Row 4: nothing is listed for 3"),
        ("d6,Encounter\n1-4,Elk", "Row 2: nothing is listed for 5"),
        ("d6,Encounter\n1-6,Elk\n7,Hut", "Row 3: d6 can't throw that"),
        ("1-3 Elk\n3-6 Hut", "Row 2: its roll overlaps row 1"),
        ("1 Elk\n6-2 Hut", "Row 2: .* runs backwards"),
        ("2-6 Elk\n7-12 Hut", "Row 1: .* no dice are named"),
        ("1 Elk\nHut\n2 Bog", "Row 2: it has no roll"),
        ("2d6\nElk\nHut", "2d6 has 11 results, but this list has 2"),
        ("10d100,Encounter\n10+,Elk", "rolled on “10d100”"),
        ("Roll,Encounter\n1,Elk\n2,", "Row 3: it has no entry"),
        ('Roll,Encounter\n1,Hut\n2,"Elk, wa', "Row 3: its quotation mark never closes"),
        ("Elk,1\nHut,2", "Row 1: I can't tell what the numbers"),
        ("Roll,Dice,Entry\n1,2,Hut", "Row 1: .* both hold the roll"),
        ("Roll,Weight,Entry\n1,5,Elk\n2,1,Hut", "Row 2: its roll and its weight disagree"),
        ("Entry,Weight\nElk,-1", "Row 2: “-1” is not a weight"),
        ("Entry;Weight\nElk;1,500\nHut;2", "Row 2: .* thousands or a decimal"),
        ("Entry,Weight\nElk,0", "Every weight"),
        ("Entry,Chance\nElk,40%\nHut,30%", "add up to 70%"),
        ("Entry,Kind\nElk,dinner", "Row 2: “dinner” is not a kind"),
        ("Entry,Stealth\nElk,99", "Row 2: Stealth takes"),
        ("Roll,Encounter\n", "no entries"),
        ('{"rows": []}', "not a RollTable"),
        ('// exported\n{"results": []}', "not JSON"),
        ("output\n  You meet [beast]\nbeast\n  an elk ^3", "Perchance"),
        ("Elk\n" + "x" * 1_001, "Row 2: an entry can have 1,000"),
    ],
    ids=lambda value: value[:24],
)
def test_an_ambiguous_table_is_refused_with_the_row_and_the_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        echo(text)


def test_a_table_is_read_up_to_the_row_limit_and_no_further():
    rows = "".join(f"{n},Elk {n}\n" for n in range(1, limits.TABLE_ROWS + 1))
    assert weights("Roll,Encounter\n" + rows + ",\n" * 50_000) == [1] * limits.TABLE_ROWS
    with pytest.raises(Refusal, match="1,000 rows"):
        echo(rows + "1001,Hut")


def test_a_damaged_table_gives_a_table_or_a_refusal():
    random = Random(5)
    pieces = [*"0169-+,;|\t\n\"'%/.²٣\x02 ", "", "d", "00", "2d6", "Weight", "\n\n", "e9"]
    outcomes = set()
    for _ in range(1_000):
        text = list(written(random.choice(list(FORMS))))
        for _ in range(random.randint(1, 5)):
            start = random.randrange(len(text))
            text[start : start + random.choice([0, 1, 1, 9])] = [random.choice(pieces)]
        try:
            for found in read_tables("".join(text).encode()).tables:
                assert all(line.isprintable() for line in describe(found.table))
            outcomes.add("read")
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        ("- Wolves\n  - hungry\n  - 2d4 of them\n- Bear", ["Wolves; hungry; 2d4 of them", "Bear"]),
        ("2 wolves\n3 bandits\n1 troll\n5 imps", ["2 wolves", "3 bandits", "1 troll", "5 imps"]),
        ("2 wolves\n3 bandits\n1 troll\n4 imps", ["2 wolves", "3 bandits", "1 troll", "4 imps"]),
        ("1. Wolves\n1. Bear\n1. Elk", ["Wolves", "Bear", "Elk"]),
    ],
)
def test_a_list_keeps_its_details_and_its_counts(text, entries):
    assert [row.text for row in read_table(text.encode()).rows] == entries
