from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Annotated, Literal

import pytest

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.phrases.forms import BadAnswer, field, panel, read_answers
from rules.phrases.terms import Term
from rules.phrases.vocabulary import Vocabulary

VOCABULARIES = {
    f"{key} {topic}": (game, vocabulary)
    for key, game in GAMES.items()
    for topic, vocabulary in vars(game.phrases).items()
    if isinstance(vocabulary, Vocabulary)
}
STATS = GAMES["gurps"].phrases.stats
every_vocabulary = pytest.mark.parametrize(
    ("game", "vocabulary"), VOCABULARIES.values(), ids=VOCABULARIES
)


def defaults(vocabulary):
    return vocabulary.values(*(model() for model in {s.model for s in vocabulary.slots.values()}))


def after(vocabulary, values, changes):
    merged = dict(values)
    for name, value in changes.items():
        if vocabulary.slots[name].is_map:
            value = {k: v for k, v in (values[name] | value).items() if v is not None}
        merged[name] = value
    return merged


def as_submitted(shown):
    """What Discord sends for a field that nobody touched."""
    if shown.kind == "tick":
        return shown.value == "on"
    return shown.value if shown.kind == "text" else shown.picked


@every_vocabulary
def test_every_term_that_applies_is_on_one_page_that_discord_can_show(game, vocabulary):
    public = game.new_party("Test", "0" * 32).public
    pages = panel(vocabulary, defaults(vocabulary), public).pages
    fields = [each for page in pages for each in page.fields]
    applying = [name for name, slot in vocabulary.slots.items() if slot.term.applies(public)]
    assert sorted(each.name for each in fields) == sorted(applying)
    assert all(slot.term.group for slot in vocabulary.slots.values())
    assert len({page.key for page in pages}) == len(pages) <= 25
    assert all(1 <= len(page.fields) <= 5 and len(page.title) <= 45 for page in pages)
    for each in fields:
        assert 0 < len(each.label) <= 45
        assert max(len(each.hint), len(each.placeholder)) <= 100
        assert set(each.picked) <= {option.value for option in each.options}
        assert len(each.options) <= 25


@every_vocabulary
def test_form_phrase_and_autocomplete_agree(game, vocabulary):
    """Walk through values by suggested phrases. A form must take the same steps."""
    random, now = Random(game.key), defaults(vocabulary)
    slots = list(vocabulary.slots.values())
    for slot in random.sample(slots * 4, len(slots) * 4):
        offered = [text for text in vocabulary.suggest(slot.key) if text in slot.samples]
        by_phrase = vocabulary.parse(random.choice(offered))
        then = after(vocabulary, now, by_phrase)
        answer = as_submitted(field(slot, then))
        by_form = read_answers(vocabulary, {slot.name: answer}, now)
        if then[slot.name] == now[slot.name]:
            assert by_form == {}
        else:
            assert by_form == by_phrase, answer
        now = then
        untouched = {each.name: as_submitted(field(each, now)) for each in slots}
        assert read_answers(vocabulary, untouched, now) == {}


@every_vocabulary
def test_every_option_is_a_phrase_and_any_answer_is_read_or_names_its_field(game, vocabulary):
    random, now = Random(game.key), defaults(vocabulary)
    for slot in vocabulary.slots.values():
        shown = field(slot, now)
        for value in {option.value for option in shown.options} - set(shown.picked):
            by_phrase = vocabulary.parse(f"{slot.key} {value}")
            assert read_answers(vocabulary, {slot.name: [value]}, now) == by_phrase
        for _ in range(10):
            text = "".join(random.choices([*"19-+,( x", "none", slot.key], k=random.randint(0, 4)))
            with suppress(BadAnswer):
                changes = read_answers(vocabulary, {slot.name: text}, now)
                assert slot.name in changes or not changes


def test_a_map_is_one_box_and_what_is_deleted_from_it_is_cleared():
    now = {"survival": {"any": 11, "forest": 13, "desert": 9}, "missile": {"Bow": 12}}
    assert field(STATS.slots["survival"], now).value == "11, forest 13, desert 9"
    answers = {"survival": "11, Survival (Woodlands)-14\nswamp 10", "missile": ""}
    assert read_answers(STATS, answers, now) == {
        "survival": {"forest": 14, "desert": None, "swamp": 10},
        "missile": {"Bow": None},
    }


def test_picking_none_differs_from_leaving_a_field_unset():
    now = defaults(STATS)
    assert field(STATS.slots["bedding"], now).picked == ()
    changes = read_answers(STATS, {"bedding": ["none"], "fitness": ["none"]}, now)
    assert STATS.differences(changes, now) == ["bedding unset → none"]


def test_a_sign_in_a_box_means_what_it_does_in_a_phrase():
    now = defaults(STATS) | {"missile": {"Bow": 12}}
    answers = {"missile": "Bow +1", "ht": "-1"}
    assert read_answers(STATS, answers, now) == STATS.parse("Bow +1, HT -1")


@pytest.mark.parametrize(
    ("name", "answer", "message"),
    [
        ("ht", "lots", "HT: .* takes a whole number"),
        ("ht", "", "HT: This can't be left empty"),
        ("ht", "12, DX 14", "HT: This takes one value"),
        ("hp", "-3", "HP: .*/gm adjust"),
        ("survival", "moon 12", "Survival: .*arctic"),
    ],
)
def test_a_bad_answer_names_its_field(name, answer, message):
    with pytest.raises(BadAnswer, match=message) as refusal:
        read_answers(STATS, {"st": "12", name: answer}, defaults(STATS))
    assert refusal.value.name == name


def test_an_empty_box_changes_nothing_where_there_is_no_present_value():
    vocabulary = GAMES["gurps"].phrases.adjustments
    answers = {"meals": "+6", "water": "", "cure": False}
    assert read_answers(vocabulary, answers, {}) == vocabulary.parse("meals +6")


@dataclass
class Boat:
    name: Annotated[Literal["Ada", "Bee"], Term("Its name.")] = "Ada"
    oars: Annotated[bool, Term("Rowing.", group="Power", applies=lambda calm: calm)] = False
    sail: Annotated[Literal["up", "down"], Term("The sail.", group="Power", rank=1)] = "up"
    flags: Annotated[tuple[Literal["red", "blue"], ...], Term("Flown.", group="Power")] = ()


def test_a_panel_follows_group_rank_and_what_applies():
    vocabulary = Vocabulary(Boat)
    now = vocabulary.values(replace(Boat(), sail="down"))
    calm, windy = panel(vocabulary, now, True), panel(vocabulary, now, False)
    assert [(page.title, page.summary) for page in calm.pages] == [
        ("Power", "Sail, Oars, Flags"),
        ("More", "Name"),
    ]
    assert [each.kind for each in calm.pages[0].fields] == ["choice", "tick", "several"]
    assert windy.page(calm.pages[0].key).summary == "Sail, Flags"
    assert [(menu.label, menu.picked) for menu in calm.menus] == [("Sail", ("down",))]
    with pytest.raises(Refusal, match="no longer apply"):
        calm.page("Guns.1")
