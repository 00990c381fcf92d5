from random import Random

import pytest

from rules.core.dice import FreshDice
from rules.core.expression import roll
from rules.errors import Refusal
from tests.scripted import ScriptedDice


def thrown(text, *throws):
    return roll(text, ScriptedDice({"roll": list(throws)}))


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
        ("2d6 x 10", "can't read “x 10”"),
        ("1d6+1.5", "can't read"),
        ("1d20 adv", "can't read"),
        ("1d6 fire + 1d4 cold", "can't read"),
        ("1d20+5 to hit vs 15", "can't read"),
        ("3d " + "a" * 200, "200 characters"),
    ],
)
def test_a_roll_that_cannot_be_thrown_as_meant_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        thrown(text)


def test_any_text_gives_a_roll_or_a_refusal():
    random = Random(2)
    pieces = [*"0136dd+-% #.²٣", "20", "3d", "d20", "kh", "kl", " vs ", "9" * 30, "\ud800"]
    outcomes = set()
    for _ in range(3_000):
        text = "".join(random.choices(pieces, k=random.randint(1, 7)))
        try:
            outcomes.add(bool(roll(text, FreshDice(random)).lines))
        except Refusal:
            outcomes.add(Refusal)
    assert outcomes == {True, Refusal}
