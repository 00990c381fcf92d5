import pytest

from rules.core.dice import KeyedDice
from rules.core.tables import PROMPT_LENGTH, Prompt, Table
from rules.overland.entries import by_name, draw, missing_links, roll_dice
from tests.scripted import KEY, ScriptedDice


def table(text, **known):
    return Table(rows=[Prompt(text=text, **known)])


@pytest.mark.parametrize(
    ("text", "rolled"),
    [
        ("2d4 wolves", "8 (2d4) wolves"),
        ("Wolves (1d6 + 1)", "Wolves (7 on 1d6 + 1)"),
        ("d4-1 elk, 2d6 x 10 feet off", "3 (d4-1) elk, 120 (2d6 x 10) feet off"),
        ("A pit: 2d6 fire damage, or roll 1d8", "A pit: 2d6 fire damage, or roll 1d8"),
        ("999d6 ants, 0d4 elk, a 3d map, Ad20", "999d6 ants, 0d4 elk, a 3d map, Ad20"),
    ],
)
def test_dice_in_an_entry_are_rolled(text, rolled):
    assert roll_dice(text, ScriptedDice(), "noon") == rolled


def test_keyed_dice_give_the_same_entry_twice_and_each_roll_its_own_throw():
    first, again = (draw(table("d1000/ d1000"), by_name({}), KeyedDice(KEY), "noon") for _ in "ab")
    assert first == again
    assert len(set(first.text.split("/ "))) == 2


def test_a_link_is_followed_and_brings_its_foes():
    lookup = by_name({"The Undead": table("1d4 ghouls", hostile=True, stealth=13)})
    drawn = draw(table("Fog, and [[Fen#the-undead]]", stealth=9), lookup, ScriptedDice(), "noon")
    assert drawn == Prompt(text="Fog, and 4 (1d4) ghouls", hostile=True, stealth=9)


def test_a_circle_of_links_ends():
    tables = {"A": table("a [[B]]"), "B": table("b [[A]]")}
    assert draw(tables["A"], by_name(tables), ScriptedDice(), "noon").text == "a b A"


def test_links_that_multiply_are_bounded():
    tables = {f"t{n}": table(f"[[t{n + 1}]] " * 100) for n in range(9)}
    dice = ScriptedDice()
    assert len(draw(tables["t0"], by_name(tables), dice, "noon").text) <= PROMPT_LENGTH
    assert len(dice.thrown) <= 21


def test_links_that_lead_nowhere_are_named():
    lookup = by_name({"Fen": table("Heron")})
    assert missing_links(table("[[fen]] or [[Fen#undead]]"), lookup) == ["Fen#undead"]
