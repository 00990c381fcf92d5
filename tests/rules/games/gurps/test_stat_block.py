from random import Random

import pytest
from pydantic import TypeAdapter

from rules.errors import Refusal
from rules.games.gurps.sheet import STATS, Sheet
from rules.games.gurps.sheets.stat_block import read_stats

SCOUT = """Wren the Scout
125 points
ST 11 [10]; DX 13 [60]; IQ 10 [0]; HT 12 [20].
Damage 1d–1/1d+1; HP 11 [0]; Per 13 [15]; FP 12 [0].
Basic Speed 6.25 [0]; Move 4; Basic Move 6 [0].
Advantages
Absolute Direction [5]; Very Fit [15]; Racial Modifiers: ST-1 [-10].
Skills
Bow (A) DX+1 [4]-14; Hiking (A) HT [2]-12; Navigation/TL3 (Land) (A) IQ+1 [4]-11†;
Survival (Island/Beach) (A) Per [2]-13; Cooking (A) IQ-1 [1]-9."""
MONSTER = """Bog Thing
ST: 16 HP: 18 Speed: 6.00
DX: 12 Will: 11 Move: 9
IQ: 4 Per: 14
HT: 12 FP: N/A DR: 2
Traits: Doesn’t Sleep, Temperature Tolerance 2 (Cold), Fit, Very, Striking ST 2, Less Sleep.
Skills: Stealth-12. Encumbrance: Light (1)"""
OLD = "(10) ST 11\n(20) DX 12\nAdvantages (5 points):\nFit.\nRiding (Horse)-12 (0.5), Traps-9 (1)"


def test_an_ordinary_phrase_is_read_as_a_phrase():
    assert read_stats("HT 12, Survival-13") == ({"ht": 12, "survival": {"any": 13}}, [])


@pytest.mark.parametrize("phrase", ["HT 12, Hikng 12", "HT 12, Will 11", "HT 12, HT 13"])
def test_a_mistake_in_an_ordinary_phrase_is_refused(phrase):
    with pytest.raises(Refusal):
        read_stats(phrase)


def test_a_stat_block_gives_its_travel_stats_and_lists_the_rest():
    changes, unused = read_stats(
        "ST 11 [10]; Will 12 [10]; HT 12 [20]. "
        "Skills: Hiking-12 [2]; Survival (Woodlands)-13 [4]; Singing-14"
    )
    assert changes == {"st": 11, "ht": 12, "hiking": 12, "survival": {"forest": 13}}
    assert unused == ["Will 12", "Singing-14"]


@pytest.mark.parametrize("line_break", ["\n", "\r\n", " "])
@pytest.mark.parametrize(
    ("block", "phrase"),
    [
        (
            SCOUT,
            "ST 11, DX 13, IQ 10, HT 12, HP 11, Per 13, FP 12, Move 6, Absolute Direction, "
            "Very Fit, Bow 14, Hiking 12, Navigation 11, Survival (beach) 13",
        ),
        (
            MONSTER,
            "ST 16, HP 18, DX 12, Move 9, IQ 4, Per 14, HT 12, FP 0, DR 2, Doesnt Sleep, "
            "Temperature Tolerance (cold) 2, Very Fit, Less Sleep 1, Stealth 12, load light",
        ),
        (OLD, "ST 11, DX 12, Fit, Riding 12, Traps 9"),
        ("ST 9; HT 12\nHiking-12, Brawling-12", "ST 9, HT 12, Hiking 12"),
    ],
    ids=["character", "monster", "third edition", "no costs"],
)
def test_each_printed_layout_is_read_even_with_its_line_breaks_lost(block, phrase, line_break):
    assert read_stats(block.replace("\n", line_break))[0] == STATS.parse(phrase)


def test_the_better_of_two_specialties_is_kept():
    assert read_stats("Skills: Riding (Camel)-14; Riding (Horse)-11")[0] == {"riding": 14}


def test_what_only_looks_like_a_travel_stat_is_listed_and_not_taken():
    changes, unused = read_stats(
        "HT 11 [10]; Poor [-15]; Light [1]; Navigation (Sea)-15; Survival (Radioactive)-12; "
        "Hiking [2]"
    )
    assert changes == {"ht": 11}
    assert unused == [
        *("Poor", "Light", "Navigation (Sea)-15", "Survival (Radioactive)-12"),
        "Hiking (no level given)",
    ]


def test_a_level_out_of_range_in_a_block_is_refused():
    with pytest.raises(Refusal, match=r"HT.*1 to 99"):
        read_stats("ST 10 [0]; HT 120 [20]")


def test_a_block_with_nothing_for_travel_is_refused():
    with pytest.raises(Refusal, match="Cooking"):
        read_stats("Skills: Cooking-12 [2]")


def test_a_garbled_block_gives_valid_stats_or_a_refusal():
    random = Random(3)
    sheets = TypeAdapter(Sheet)
    outcomes = set()
    for _ in range(300):
        text = list(random.choice([SCOUT, MONSTER, OLD]))
        for _ in range(6):
            text[random.randrange(len(text))] = random.choice("0199-+[]();:,. /²٣\x02")
        try:
            changes, _ = read_stats("".join(text))
        except Refusal:
            outcomes.add("refused")
        else:
            assert STATS.values(sheets.validate_python(changes)).items() >= changes.items()
            outcomes.add("read")
    assert outcomes == {"read", "refused"}


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("Skills: Hiking HT/A - HT+1 13 [4]", {"hiking": 13}),
        ("Skills: Hiking (HT/A) [4] 13; Climbing [2] 12", {"hiking": 13, "climbing": 12}),
        ("[B]HT[/B] 13 [30]", {"ht": 13}),
        ("Encumbrance: Light (Move 4)", {"load": "light"}),
        ("Basic Speed 7.00 [20]", {"move": 7}),
    ],
)
def test_the_forms_that_forums_print_are_read(tail, expected):
    assert read_stats(f"ST 11 [10]; {tail}")[0] == {"st": 11, **expected}


def test_two_skills_in_one_item_are_refused_rather_than_left_at_default():
    with pytest.raises(Refusal, match="Give each alone"):
        read_stats("ST 11 [10]; Skills: Tracking and Traps, both (A) Per+1 [4]-14")


@pytest.mark.parametrize(
    ("tail", "expected"),
    [
        ("Skills: - Sling-11 - Fishing - 12", {"missile": {"Sling": 11}, "fishing": 12}),
        ("Skills:\n+ Traps-11\n* Fishing-12", {"traps": 11, "fishing": 12}),
        (
            "Arctic Survival (A) Per+1 [4]-11; Urban Survival-9",
            {"survival": {"arctic": 11, "urban": 9}},
        ),
        ("Basic Move 5; Gear: 70 lbs (Medium encumbrance)", {"move": 5, "load": "medium"}),
        ("Speed 6.25; Move 4; Encumbrance: Light (1)", {"move": 6, "load": "light"}),
        ("Move 6; Flight (no more than with light encumbrance) [30]", {"move": 6}),
        ("Affliction 2 (Gift, Fit, DR 4 (Tough Skin, -40%), HT 14) [30]", {}),
        ("Traps-9. Notes: Chiefs are old, Traps-15, with Hiking and Stealth.", {"traps": 9}),
        ("Notes: Shy. Skills: Traps-9", {"traps": 9}),
        ("Fishing (M/E) [2] 12 (14 at sea); Hiking (P/A) [2] 11", {"fishing": 12, "hiking": 11}),
        ("DR: 4,2 Skills: Traps-9", {"dr": 4, "traps": 9}),
        ("Reduced Consumption 2 [4]; Animal [0]", {"reduced_consumption": 2}),
        ("Reduced Consumption 2 (Cast-Iron Stomach) [2]", {}),
    ],
)
def test_lists_asides_and_notes_are_read_for_what_they_are(tail, expected):
    assert read_stats(f"ST 11 [10]; {tail}")[0] == {"st": 11, **expected}


@pytest.mark.parametrize("escape", ["\x1b", ""])
def test_a_terminals_colour_codes_change_nothing(escape):
    coloured = SCOUT.replace("ST 11", f"{escape}[1;31mST{escape}[0m 11")
    assert read_stats(coloured) == read_stats(SCOUT)
