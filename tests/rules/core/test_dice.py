from collections import Counter
from itertools import product
from random import Random

import pytest

from rules.core.dice import FreshDice, KeyedDice, derived_key
from rules.core.success import degree
from tests.scripted import KEY


def throws(dice, purpose="hiking", who=1):
    return [dice.roll(3, 6, purpose, who, nth) for nth in range(10)]


def test_the_same_throw_always_shows_the_same_faces():
    assert throws(KeyedDice(KEY).on(3)) == throws(KeyedDice(KEY).on(3))


def test_the_key_the_day_the_salt_the_purpose_and_the_member_each_change_the_throw():
    dice = KeyedDice(KEY)
    variations = [
        throws(dice.on(3)),
        throws(KeyedDice(derived_key(KEY, "split")).on(3)),
        throws(dice.on(4)),
        throws(dice.on(3, salt=1)),
        throws(dice.on(3), purpose="camp"),
        throws(dice.on(3), who=2),
    ]
    assert len({tuple(variation) for variation in variations}) == len(variations)


@pytest.mark.parametrize("dice", [KeyedDice(KEY), FreshDice(Random(1))], ids=["keyed", "fresh"])
def test_totals_follow_the_exact_odds_of_3d6(dice):
    trials = 21_600
    seen = Counter(sum(dice.roll(3, 6, "test", nth=nth)) for nth in range(trials))
    exact = Counter(map(sum, product(range(1, 7), repeat=3)))
    chi_squared = sum((seen[t] - n * 100) ** 2 / (n * 100) for t, n in exact.items())
    assert chi_squared < 37.7  # 15 degrees of freedom, one chance in a thousand


def test_fresh_dice_show_every_face_and_no_other():
    dice = FreshDice(Random(1))
    assert {dice.roll(1, 20, "test")[0] for _ in range(5_000)} == set(range(1, 21))


@pytest.mark.parametrize(
    ("face", "total", "expected"),
    [
        (10, 25, "critical success"),
        (10, 24, "success"),
        (10, 15, "success"),
        (10, 14, "failure"),
        (10, 6, "failure"),
        (10, 5, "critical failure"),
        (20, 14, "success"),
        (20, 30, "critical success"),
        (1, 15, "failure"),
        (1, 2, "critical failure"),
    ],
)
def test_a_d20_check_has_four_degrees(face, total, expected):
    assert degree(face, total, 15) == expected


def test_the_hash_throws_what_every_release_has_thrown():
    key = "0123456789abcdef" * 2
    dice = KeyedDice(key)
    assert [
        dice.on(1).roll(3, 6, "hiking", 1),
        dice.on(7, 1).roll(1, 20, "feast", 0, 1),
        dice.on(365, 2).roll(4, 100, "danger noon"),
    ] == [(2, 5, 2), (8,), (29, 51, 10, 96)]
    assert derived_key(key, "split 3") == "8d13d20923da917801ab2de6ec0c94c0"
