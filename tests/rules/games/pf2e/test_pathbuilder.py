from copy import deepcopy
from random import Random

import pytest

from rules.core import roster
from rules.errors import Refusal
from rules.games.pf2e.game import GAME
from rules.games.pf2e.survivor import Sheet
from tests.scripted import seat

BUILD = {
    "name": " Wren ",
    "ancestry": "Elf",
    "level": 5,
    "attributes": {"speed": 30, "speedBonus": -5},
    "abilities": {"con": 9, "wis": 19, "breakdown": {}},
    "proficiencies": {"fortitude": 2, "survival": 4},
    "mods": {"Survival": {"Item Bonus": 1}, "Arcana": {"Item Bonus": 2}},
    "feats": [["Forager", None, "Skill Feat", 2]],
    "specials": ["Low-Light Vision"],
    "equipment": [["Rope", 1]],
}
WREN = Sheet(speed=25, survival=14, rank="expert", fortitude=6, forager=True)


def read(**changes):
    build = {key: value for key, value in (BUILD | changes).items() if value is not None}
    return GAME.characters.file.read({"success": True, "build": build})


def test_a_total_is_proficiency_level_ability_and_bonuses():
    reading = read()
    assert (reading.name, reading.sheet) == ("Wren", WREN)
    assert reading.notes[0].startswith("Survival +14 at level 5: +9 expert, +4 Wis, +1 items")


def test_the_untrained_do_not_add_their_level():
    sheet = read(proficiencies={"fortitude": 2, "survival": 0}, mods=None, feats=[]).sheet
    assert (sheet.survival, sheet.trained, sheet.forager) == (4, False, False)


@pytest.mark.parametrize(
    ("feat", "level", "bonus"),
    [
        ("Untrained Improvisation", 3, 1),
        ("Untrained Improvisation", 5, 4),
        ("Untrained Improvisation", 7, 7),
        ("Clever Improviser", 6, 5),
        ("Eclectic Skill", 8, 8),
    ],
)
def test_improvising_adds_to_untrained_survival_and_leaves_it_untrained(feat, level, bonus):
    untrained = {"fortitude": 2, "survival": 0}
    sheet = read(proficiencies=untrained, level=level, mods=None, feats=[[feat]]).sheet
    assert (sheet.survival, sheet.trained) == (4 + bonus, False)
    assert read(level=level, mods=None, feats=[[feat]]).sheet.survival == 4 + 4 + level


def test_stray_spaces_inside_keys_change_nothing():
    reading = read(
        attributes={"speed": 30, "speedBonus ": -5}, proficiencies={"f ortitude": 2, " survival": 4}
    )
    assert reading.sheet == WREN


def test_a_build_saved_without_its_wrapper_is_read():
    assert GAME.characters.file.recognises(BUILD)
    assert GAME.characters.file.read(BUILD).sheet == WREN


@pytest.mark.parametrize(
    ("changes", "note"),
    [
        ({"attributes": {"speed": 25}}, "no speedBonus"),
        ({"attributes": {"speed": 0, "speedBonus": 0}}, "Speed 0"),
        ({"proficiencies": {"fortitude": 2}}, "no Survival"),
        ({"feats": None}, "no feats"),
        ({"mods": None}, "no mods"),
        ({"equipment": [["Rations", 2]]}, "Rations carried"),
        (
            {"feats": [["Untrained Improvisation"]], "proficiencies": {"fortitude": 2}},
            "+4 untrained (improvised)",
        ),
    ],
)
def test_every_default_and_omission_is_named(changes, note):
    assert note in " ".join(read(**changes).notes)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"level": None}, "no “level”"),
        ({"abilities": {"con": 10}}, "no “abilities.wis”"),
        ({"abilities": {"con": 10, "wis": 0}}, "unusable “abilities.wis”"),
        ({"proficiencies": {"fortitude": 3}}, "unusable “proficiencies.fortitude”"),
        ({"mods": {"Survival": {"Item Bonus": 500}}}, "Survival \\+513"),
    ],
)
def test_a_missing_or_impossible_value_is_refused_by_name(changes, cause):
    with pytest.raises(Refusal, match=cause):
        read(**changes)


@pytest.mark.parametrize("document", [None, [], {"success": False}, {"version": 5, "skills": []}])
def test_other_files_are_neither_recognised_nor_read(document):
    assert not GAME.characters.file.recognises(document)
    with pytest.raises(Refusal, match="no Pathbuilder 2e character"):
        GAME.characters.file.read(document)


def test_any_damage_gives_a_sheet_that_can_be_saved_or_a_refusal():
    rng, outcomes = Random(1), set()
    junk = [None, True, -1, 7, 10**400, 1.5, float("nan"), "", "8", "\ud800", [], [[]], {"": {}}]
    for _ in range(1500):
        document = node = {"build": deepcopy(BUILD)}
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key] and rng.random() < 0.8):
                break
            node = node[key]
        node[key] = rng.choice(junk)
        try:
            reading = GAME.characters.file.read(document)
        except Refusal:
            outcomes.add("refused")
            continue
        outcomes.add("read")
        turn = seat(GAME, {})
        roster.admit(GAME, turn.public, roster.enlist(GAME, 1, "Wren", reading.sheet, 1, False))
        assert turn.copy().party == turn.party
    assert outcomes == {"read", "refused"}
