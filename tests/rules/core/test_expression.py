from dataclasses import replace
from functools import partial
from random import Random

import pytest

from rules.core.dice import FreshDice
from rules.core.expression import NeedsSheet, Stat, roll
from rules.errors import Refusal
from rules.games.registry import GAMES
from tests.scripted import ScriptedDice, seat


def thrown(text, *throws):
    return roll(text, ScriptedDice({"roll": list(throws)} if throws else {}))


@pytest.mark.parametrize(
    ("text", "throws", "title", "lines"),
    [
        ("3d6", [(2, 5, 1)], "3d6: 8", ["3d6: 2, 5, 1"]),
        ("1d-2", [1], "1d6−2: −1", ["1d6: 1"]),
        ("d20", [17], "1d20: 17", ["1d20: 17"]),
        ("d%", [100], "1d100: 100", ["1d100: 100"]),
        ("2d20kh1+5", [(4, 17)], "2d20kh1+5: 22", ["2d20kh1: 17 · dropped 4"]),
        ("4d6kl3", [(6, 2, 6, 1)], "4d6kl3: 9", ["4d6kl3: 1, 2, 6 · dropped 6"]),
        ("2 + 2d8 - d4 + 1", [(3, 8), 2], "2d8−1d4+3: 12", ["2d8: 3, 8", "−1d4: 2"]),
    ],
)
def test_a_roll_gives_its_total_and_every_die(text, throws, title, lines):
    report = thrown(text, *throws)
    assert (report.title, report.lines) == (title, lines)


@pytest.mark.parametrize(
    ("text", "throw", "title"),
    [
        ("3d vs 12", 9, "3d6 vs 12: success by 3"),
        ("3d vs 12", 12, "3d6 vs 12: success by 0"),
        ("3d vs 12", 14, "3d6 vs 12: failure by 2"),
        ("3d vs 16", 6, "3d6 vs 16: critical success by 10"),
        ("3d vs 15", 17, "3d6 vs 15: critical failure by 2"),
        ("3d vs 14 - 3 + 1", 12, "3d6 vs 12: success by 0"),
        ("1d20+5 vs 15", 10, "1d20+5 vs 15: success by 0"),
        ("1d20+5 vs 15", 8, "1d20+5 vs 15: failure by 2"),
        ("d20+9 DC 15", 16, "1d20+9 vs 15: critical success by 10"),
        ("2d20kl1 vs DC 15", (20, 5), "2d20kl1 vs 15: critical failure by 10"),
    ],
)
def test_3d6_rolls_under_a_target_and_a_d20_rolls_over(text, throw, title):
    assert thrown(text, throw).title == title


@pytest.mark.parametrize(
    ("text", "throw", "outcome", "rule"),
    [
        ("3d vs 18", 17, "failure", "17 and 18 always fail."),
        ("3d vs 3", 4, "critical success", "3 and 4 always succeed."),
        ("d20 vs 25", 20, "success", "A natural 20 is one degree better."),
        ("d20+20 vs 15", 1, "failure", "A natural 1 is one degree worse."),
    ],
)
def test_a_throw_that_overrules_the_margin_says_why(text, throw, outcome, rule):
    report = thrown(text, throw)
    assert report.title.endswith(f": {outcome}")
    assert report.lines[-1] == rule


@pytest.mark.parametrize(
    "text", ["3D6 VS 12", "3dvs12", " 3 d6 vs. 12.", "“3d vs 14–2”", "３ｄ\u00a0vs 13−1"]
)
def test_what_a_phone_does_to_a_roll_changes_nothing(text):
    assert thrown(text, 9).title == "3d6 vs 12: success by 3"


@pytest.mark.parametrize(
    ("text", "comment"),
    [
        ("1d+2 damage", "damage"),
        ("1d+2, Ash’s \x02knife", "Ash’s knife"),
        ("1d+2 # 2d6 +1 next time", "2d6 +1 next time"),
    ],
)
def test_a_comment_comes_first_and_is_not_rolled(text, comment):
    report = thrown(text, 3)
    assert (report.title, report.lines) == ("1d6+2: 5", [comment, "1d6: 3"])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no dice"),
        ("12", "no dice"),
        ("0d6", "throws no dice"),
        ("60d6+41d6", "100 dice"),
        ("d0", "sides"),
        ("d1001", "1,000 sides"),
        ("2d20kh3", "keeps 3 of 2"),
        ("2d6 vs 8", "leave it out"),
        ("3d+2 vs 12", "on the skill"),
        ("3d vs", "can't read"),
        ("2d6+1 x 10", "can't read “x 10”"),
        ("4d6kh3 x6", "multiply the roll or repeat"),
        ("3d6 e6", "can't read “e6”"),
        ("4d6 r2", "can't read “r2”"),
        ("6d10 t7", "can't read “t7”"),
        ("4d6 drop lowest", "can't read"),
        ("3d6 >= 12", "leave it out"),
        ("-1d20+3", "For disadvantage"),
        ("1d20+5 vs Goblin 2", "write DC 2"),
        ("3d6 < 12", "can't read"),
        ("1d6+1.5", "can't read"),
        ("3d6 adv", "a single d20"),
        ("1d20 no advantage", "can't read"),
        ("1d20 to take advantage of him", "can't read"),
        ("1d6 fire + 1d4 cold", "can't read"),
        ("1d20+5 vs 15 or vs 12", "can't read"),
        ("3d " + "a" * 200, "200 characters"),
    ],
)
def test_a_roll_that_cannot_be_thrown_as_meant_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        thrown(text)


@pytest.mark.parametrize(
    ("text", "throw", "title", "comment"),
    [
        ("+d20 + 1", (4, 17), "2d20kh1+1: 18", None),
        ("-d20", (4, 17), "2d20kl1: 4", None),
        ("1d20+5 adv", (4, 17), "2d20kh1+5: 22", None),
        ("1d20+5 Stealth adv", (4, 17), "2d20kh1+5: 22", "Stealth"),
        ("d20+5 with disadvantage, Stealth", (4, 17), "2d20kl1+5: 9", "Stealth"),
        ("d20 Stealth (dis) DC 12", (4, 17), "2d20kl1 vs 12: failure by 8", "Stealth"),
        ("d20 adv dis", 4, "1d20: 4", None),
        ("d20 keep watch", 4, "1d20: 4", "keep watch"),
        ("d20 # adv", 4, "1d20: 4", "adv"),
        ("1d20+7 Survival DC 15", 9, "1d20+7 vs 15: success by 1", "Survival"),
        ("1d20+5 to hit vs AC 15", 9, "1d20+5 vs 15: failure by 1", "to hit"),
        ("1d20+5 >= 14", 9, "1d20+5 vs 14: success by 0", None),
        ("3d vs Hiking-12", 9, "3d6 vs 12: success by 3", "Hiking"),
        ("3d vs Survival (Swamp) 12-2", 9, "3d6 vs 10: success by 1", "Survival (Swamp)"),
        ("3d6 <= 12", 9, "3d6 vs 12: success by 3", None),
        ("1d20+5[Survival]", 9, "1d20+5: 14", "Survival"),
        ("2d6*10", 7, "2d6×10: 70", None),
        ("2d x 10 + 5", 7, "2d6×10+5: 75", None),
        ("d66", (3, 5), "1d66: 35", None),
    ],
)
def test_the_notations_of_other_rollers_are_thrown_as_meant(text, throw, title, comment):
    report = thrown(text, throw)
    assert report.title == title
    assert [line for line in report.lines[:1] if ": " not in line] == [comment] * bool(comment)


SHEETS = {
    "gurps": "HT 12, Hiking 13, Survival (Woodlands) 14, Bow 15",
    "pf2e": "Survival +7",
    "dnd5e": "Wisdom +2, Stealth +4, advantage on Stealth, armor heavy, advantage on Perception",
}


def from_sheet(game, text, throw, **condition):
    public = seat(GAMES[game], {"Ash": SHEETS[game]}, land="forest").public
    (ash,) = public.members
    ash.condition = replace(ash.condition, **condition)
    stat = partial(GAMES[game].characters.stat, public, ash)
    dice = ScriptedDice({"roll": [throw]} if throw else {})
    return roll(text, dice, stat, graded=GAMES[game].graded)


@pytest.mark.parametrize(
    ("game", "text", "throw", "title", "source"),
    [
        ("gurps", "survival", 9, "3d6 vs 14: success by 5", "Survival (forest) 14"),
        ("gurps", "Survival (Woodlands)+1", 9, "3d6 vs 15: success by 6", "Survival (forest) 14"),
        ("gurps", "3d vs Hiking", 9, "3d6 vs 13: success by 4", "Hiking 13"),
        ("gurps", "3d vs Hiking-2", 9, "3d6 vs 11: success by 2", "Hiking 13"),
        ("gurps", "Hiking-10", 9, "3d6 vs 10: success by 1", "Hiking"),
        ("gurps", "Stealth -2", 9, "3d6 vs 3: failure by 6", "Stealth 5"),
        ("gurps", "Bow at the deer", 9, "3d6 vs 15: success by 6", "Bow 15"),
        ("gurps", "DX", 9, "3d6 vs 10: success by 1", "DX 10"),
        ("pf2e", "Survival", 9, "1d20+7: 16", "Survival +7"),
        ("pf2e", "d20+Survival-2 DC 15", 9, "1d20+5 vs 15: failure by 1", "Survival +7"),
        ("pf2e", "Survival adv", (4, 17), "2d20kh1+7: 24", "Survival +7"),
    ],
)
def test_a_stat_is_taken_from_the_sheet(game, text, throw, title, source):
    report = from_sheet(game, text, throw)
    assert (report.title, report.lines[0]) == (title, source)


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("gurps", "Singing", "nothing to roll for “Singing”"),
        ("gurps", "Sling", "nothing to roll"),
        ("gurps", "Survival (Moon)", "nothing to roll"),
        ("gurps", "Hiking adv", "a single d20"),
        ("gurps", "Hiking -12", "write 3d vs 12"),
        ("pf2e", "speed", "nothing to roll"),
        ("pf2e", "3d vs Survival", "other dice"),
    ],
)
def test_a_stat_that_cannot_be_rolled_so_is_refused(game, text, cause):
    with pytest.raises(Refusal, match=cause):
        from_sheet(game, text, None)


def test_a_stat_with_no_sheet_asks_for_one_before_anything_is_thrown():
    dice = ScriptedDice()
    with pytest.raises(NeedsSheet):
        roll("3d vs Hiking", dice)
    assert not dice.thrown


def test_a_stat_brings_its_own_advantage_and_its_games_degrees_of_success():
    assert from_sheet("dnd5e", "Perception DC 5", (4, 17)).title == "2d20kh1+2 vs 5: success by 14"
    assert from_sheet("dnd5e", "Perception dis", 4).title == "1d20+2: 6"
    assert from_sheet("dnd5e", "Stealth adv", 4).title == "1d20+4: 8"


def test_a_stat_is_rolled_with_the_conditions_that_bear_on_it():
    tired = from_sheet("dnd5e", "Survival", 9, exhaustion=2)
    assert (tired.title, tired.lines[0]) == ("1d20−2: 7", "Wisdom (Exhaustion −4) −2")
    assert from_sheet("pf2e", "Fort", 9, sources=["food"]).title == "1d20+3: 12"


def test_any_text_gives_a_roll_or_a_refusal():
    random = Random(2)
    pieces = [*"0136dd+-% #.²٣", "20", "3d", "d20", "kh", "kl", " vs ", "9" * 30, "\ud800"]
    pieces += ["*", "x", "[", "]", " adv", "<=", "Bow", "66"]
    outcomes = set()
    for _ in range(3_000):
        text = "".join(random.choices(pieces, k=random.randint(1, 7)))
        try:
            outcomes.add(
                bool(roll(text, FreshDice(random), {"Bow": Stat("Bow", 9, True)}.get).lines)
            )
        except Refusal:
            outcomes.add(Refusal)
    assert outcomes == {True, Refusal}
