"""Every number in every book has a name, bounds, and a rule that reads it."""

import ast
from importlib.resources import files
from pathlib import Path

import pytest

from rules.core.house import House
from rules.core.numbers import is_record, numbers_in
from rules.core.watching import watching
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house import phrase, rules_file
from rules.house.draft import Draft
from rules.journey import house
from rules.phrases.forms import CHOICES
from rules.service.views.house_rules import chapters
from tests.rules.house.playing import drafted, party_of

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
GURPS = GAMES["gurps"]


def blank(game=GURPS):
    return Draft(game, house.in_force(party_of(game).party))


def fields_on(book, path):
    """The names of the fields on the way to a number, without the keys of tables."""
    part, names = book, []
    for step in path.split("."):
        if is_record(part):
            names.append(step)
            part = getattr(part, step)
        else:
            rows = part.items() if hasattr(part, "items") else enumerate(part)
            part = next(row for key, row in rows if str(key) == step)
    return names


def read_by_rules(game):
    """Every attribute that a function reads, other than in a rulebook or from the text's own."""
    folders = [Path(files("rules.games")) / game.key, Path(files("rules.overland"))]
    sources = [path for folder in folders for path in folder.rglob("*.py")]
    trees = [ast.parse(path.read_text("utf-8")) for path in sources]
    functions = [
        node
        for tree in trees
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef) and node.name != "conflicts"
    ]
    return {
        node.attr
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Attribute) and not ast.unparse(node).startswith("BOOK.")
    }


@every_game
def test_every_number_is_read_by_some_rule(game):
    numbers, read = numbers_in(game.book), read_by_rules(game)
    with watching(game.book, numbers) as preset:
        game.phrases.presets(party_of(game).public.rules)

    unread = [path for path in numbers if not read.issuperset(fields_on(game.book, path))]

    assert len(numbers) > 30
    assert [path for path in unread if path not in preset] == []


@every_game
def test_each_name_sets_its_own_number_and_no_other(game):
    draft = blank(game)
    for path, number in numbers_in(game.book).items():
        value = number.high if number.text == number.low else number.low
        draft.clear()

        phrase.apply(draft, f"{number.name} {number.show(value)}")

        assert number.allows(number.text)
        assert draft.numbers == {path: value}


@every_game
def test_the_panel_reaches_every_number(game):
    found = chapters(game.book)

    assert [n for chapter in found for n in chapter.numbers] == [*numbers_in(game.book).values()]
    assert max(len(found), *(len(chapter.forms) for chapter in found)) <= CHOICES


@every_game
def test_a_file_lists_every_number_and_carries_the_rules_whole(game):
    mine, theirs, untouched = blank(game), blank(game), blank(game)
    for number in mine.names.numbers[::2]:
        mine.set(number, number.show(number.high))
    mine.define("Bois d'été", "forest, speed 40%")
    uncommented = rules_file.write(untouched).split("[numbers]")[1].replace('\n# "', '\n"')
    every_number = rules_file.parse(uncommented.encode())

    rules_file.apply(theirs, rules_file.parse(rules_file.write(mine).encode()))
    rules_file.apply(untouched, every_number)

    assert (theirs.numbers, theirs.terrains) == (mine.numbers, mine.terrains)
    assert len(every_number) == len(mine.names.numbers)
    assert untouched.numbers == {}


@pytest.mark.parametrize(
    ("typed", "numbers"),
    [
        ("normal pace 2.5, night recovery 3", {"paces.normal.mph": 2.5, "camp.night_recovery": 3}),
        ("Pace normal = 2,5 mph", {"paces.normal.mph": 2.5}),
        ("meals per day: 2", {"body.meals_a_day": 2}),
        ("camp night_recovery 3", {"camp.night_recovery": 3}),
        ("bad terrain 40%", {"terrain.bad.legs": 0.4}),
        ("rain speed 75", {"march.rain_speed": 0.75}),
        ("rain speed 0.75", {"march.rain_speed": 0.75}),
        ("hunting penalty –2", {"forage.hunting_penalty": -2}),
        ("hot above 100F", {"climate.hot_above": 100}),
        ("reduced consumption level 2 4", {"body.reduced_consumption.1": 4}),
        ("night recovery 4", {}),
        ("travel hours 6, reset all, night recovery default", {}),
    ],
)
def test_a_phrase_is_read_as_people_type_it(typed, numbers):
    assert drafted(party_of(GURPS), typed).public.numbers == numbers


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("normal pace 0", "“normal pace mph” takes a number from 0.1 to 30, not “0”."),
        ("night recovery 2.5", "a whole number from 0 to 50"),
        ("night recovery lots", "a whole number from 0 to 50"),
        ("night recovery 50%", "a whole number from 0 to 50"),
        ("rain speed 0%", "a percentage from 1% to 100%"),
        ("rain speed 1", "could mean 1% or 100%"),
        ("night recovery +1", "is set, not added to"),
        ("night recovery", "It is 4 now"),
        ("nite recovery 3", "Did you mean “night recovery”"),
        ("recovery 3", "could mean “night recovery”"),
        ("xyzzy 3", "no number called “xyzzy”"),
        ("normal pace 2, pace normal 4", "a second time"),
        ("cold below 95", "at most “hot above”, which is 90"),
        ("desert table mirage margin -2", "must be below"),
        (" , ", "empty"),
    ],
)
def test_a_bad_phrase_is_refused_with_its_cause(typed, cause):
    with pytest.raises(Refusal) as refusal:
        drafted(party_of(GURPS), typed)

    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('game = "pf2e"', "That file is for “pf2e”, and this party plays GURPS."),
        ("[numbers]\nnight recovery = 3", "line 2"),
        ('"night recovery" = [3]', "not a single number"),
        ('"night recovery" = nan', "from 0 to 50"),
        ('"night recovery" = 3\nnight_recovery = 2', "twice"),
        ("# nothing", "holds no rules"),
        ("[terrain]\nmire2 = 3", "each line must be like"),
        ("a = " + "[" * 9_000, "not valid TOML"),
        ("#" * 300_000, "256 KiB"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        rules_file.apply(blank(), rules_file.parse(text.encode()))

    assert cause in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_is_read_as_people_save_it(encoding):
    draft, text = blank(), "[Camp]\r\nnight_recovery = 3\r\n[numbers]\r\n“Rain speed” = “75 %”\r\n"

    rules_file.apply(draft, rules_file.parse(text.encode(encoding)))

    assert draft.numbers == {"camp.night_recovery": 3, "march.rain_speed": 0.75}


def test_names_are_suggested_with_their_present_values():
    draft = blank()
    phrase.apply(draft, "night recovery 3")

    assert phrase.suggest(draft, "normal pace 2, night rec") == [
        "normal pace 2, night recovery 3",
        "normal pace 2, night recovery default",
    ]
    assert phrase.suggest(draft, "normal pace 2.5")[0] == "normal pace 2.5"
    assert "mire wood = forest" in phrase.suggest(draft, "mire wood = fores")


def test_parties_with_the_same_numbers_share_a_book_and_leave_the_text_alone():
    one, other = (House(numbers={"camp.night_recovery": 3.0}) for _ in range(2))

    assert one.amend(GURPS.book) is other.amend(GURPS.book)
    assert (one.amend(GURPS.book).camp.night_recovery, GURPS.book.camp.night_recovery) == (3, 4)
