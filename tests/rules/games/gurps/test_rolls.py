from collections import Counter
from itertools import product

import pytest

from rules.games.gurps import abilities, rolls
from rules.games.gurps.game import GAME
from rules.games.gurps.rulebook import BOOK
from tests.rules.games.gurps.trail import member, party

THROWS = list(product(range(1, 7), repeat=3))


def by_the_book(total, skill):
    if total in (3, 4) or (total == 5 and skill >= 15) or (total == 6 and skill >= 16):
        return "critical success"
    if total == 18 or (total == 17 and skill <= 15) or total - skill >= 10:
        return "critical failure"
    return "failure" if total == 17 or total > skill else "success"


@pytest.mark.parametrize("skill", range(3, 22))
def test_every_throw_of_3d6_has_the_outcome_and_odds_of_the_book(skill):
    expected = [by_the_book(sum(faces), skill) for faces in THROWS]
    assert [rolls.score(faces, skill).outcome for faces in THROWS] == expected
    counts = Counter(expected)
    assert rolls.chance(skill) == (counts["success"] + counts["critical success"]) / 216


def test_no_roll_is_attempted_below_skill_3():
    roll = rolls.score((1, 1, 1), 2)
    assert (roll.outcome, roll.faces) == ("failure", ())


def test_automatic_results_have_a_margin_on_their_own_side():
    assert rolls.score((6, 6, 5), 20).margin == -1
    assert rolls.score((1, 1, 2), 3).margin == 0


def sheet(stats):
    return member(party(stats)).sheet


@pytest.mark.parametrize(
    ("name", "level"),
    [
        *[("hiking", 9), ("survival", 8), ("tracking", 8), ("fishing", 9)],
        *[("naturalist", 6), ("navigation", 7), ("traps", 7), ("stealth", 6)],
    ],
)
def test_skills_default_from_their_attributes(name, level):
    assert abilities.level_of(BOOK, sheet("DX 11, IQ 12, Per 13, HT 14"), name, "forest") == level


@pytest.mark.parametrize(
    ("stats", "level"),
    [
        ("Survival (Woodlands) 13", 13),
        ("Survival (Desert) 13", 10),
        ("Naturalist 14", 11),
        ("Survival-12", 12),
    ],
)
def test_survival_in_a_forest_depends_on_the_specialty(stats, level):
    assert abilities.survival(BOOK, sheet(stats), "forest") == level


@pytest.mark.parametrize(
    ("trait", "target"), [("Very Fit", 12), ("Fit", 11), ("Unfit", 9), ("Very Unfit", 8)]
)
def test_fitness_modifies_ht_rolls(trait, target):
    assert abilities.health(BOOK, sheet(trait)) == target


def test_loads_cut_move_by_fifths_down_to_1():
    loads = ["none", "light", "medium", "heavy", "x-heavy"]
    moves = [abilities.move(sheet(f"Basic Move 4, encumbrance {load}")) for load in loads]
    assert moves == [4, 3, 2, 1, 1]


def test_a_sheet_takes_the_names_that_people_use():
    read = sheet("Stamina 12, Orienteering 13, Bow 13, Broadsword-14, Doesn’t Eat or Drink")
    assert (read.fp, read.navigation, read.doesnt_eat) == (12, 13, True)
    assert (read.missile, read.melee) == ({"Bow": 13}, {"Broadsword": 14})


@pytest.mark.parametrize("name", ["scout", "hunter", "guide", "tenderfoot"])
def test_templates_have_hiking_and_a_survival_that_counts_everywhere(name):
    read = sheet(GAME.characters.templates[name].stats)
    assert read.hiking
    assert list(read.survival) == ["any"]


@pytest.mark.parametrize("which", ["stats", "orders", "options", "land", "fudges", "adjustments"])
def test_every_suggested_term_can_be_read_back(which):
    vocabulary = getattr(GAME.phrases, which)
    for slot in vocabulary.slots.values():
        for sample in slot.samples:
            assert slot.name in vocabulary.parse(sample), sample
