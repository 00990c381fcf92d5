from datetime import time
from random import Random

import pytest

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.phrases.terms import Change

GURPS, PF2E = GAMES["gurps"], GAMES["pf2e"]
TOPICS = ("stats", "orders", "options", "land", "fudges", "adjustments")
VOCABULARIES = {
    f"{key} {t}": getattr(game.phrases, t) for key, game in GAMES.items() for t in TOPICS
}


@pytest.mark.parametrize(
    "phrase",
    [
        "HT 12",
        "HT: 12",
        "ht=12",
        "HT12",
        "HT-12",
        "HT – 12",
        "“HT 12”",
        " ht  12 ,",
        "12 HT",
        "ＨＴ 12",
    ],
)
def test_a_term_reads_the_same_however_it_is_typed(phrase):
    assert GURPS.phrases.stats.parse(phrase) == {"ht": 12}


def test_a_dash_is_a_minus_only_where_the_value_can_be_negative():
    assert GURPS.phrases.stats.parse("Survival-13") == GURPS.phrases.stats.parse("Survival 13")
    assert PF2E.phrases.stats.parse("Survival −1") == {"survival": -1}
    assert PF2E.phrases.stats.parse("Survival +8") == {"survival": 8}


def test_a_biome_sets_its_presets_and_other_terms_override_them_in_any_order():
    assert GURPS.phrases.land.parse("forest")["terrain"] == "bad"
    assert GURPS.phrases.land.parse("terrain good, forest") == GURPS.phrases.land.parse(
        "forest, good terrain"
    )
    assert GURPS.phrases.land.parse("terrain good, forest")["terrain"] == "good"


def test_a_signed_adjustment_is_relative_and_an_unsigned_one_sets():
    assert GURPS.phrases.adjustments.parse("meals +6") == {"meals": Change(6, relative=True)}
    assert GURPS.phrases.adjustments.parse("meals 1,000") == {"meals": Change(1000, relative=False)}


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("recap 9pm", time(21)),
        ("recap 12am", time(0)),
        ("recap 7.30", time(7, 30)),
        ("recap off", None),
    ],
)
def test_the_recap_time_reads_as_people_write_times(phrase, expected):
    assert GURPS.phrases.options.parse(phrase) == {"recap": expected}


@pytest.mark.parametrize(
    ("topic", "phrase", "cause"),
    [
        ("stats", "HT 12, Survial 13", "Did you mean “Survival”"),
        ("stats", "HT 12, ht 11", "second time"),
        ("stats", "HT 9999", "“HT” takes a whole number from"),
        ("stats", "HT 11.5", "whole number"),
        ("stats", "HT " + "9" * 5_000, "whole number"),
        ("stats", "x" * 6_001, "6,000 characters"),
        ("land", "danger +1", "set, not added to"),
        ("land", "average", "could mean"),
        ("land", "temperature 30", "with their scale"),
        ("land", "quality best", "this game takes"),
        ("options", "recap 25:00", "a time such as"),
        ("options", "timezone Narnia", "IANA zone"),
        ("adjustments", "meals none", "a whole number"),
    ],
    ids=lambda value: value[:24],
)
def test_one_bad_term_refuses_the_phrase_and_names_the_cause(topic, phrase, cause):
    with pytest.raises(Refusal, match=cause.replace("+", r"\+")):
        getattr(GURPS.phrases, topic).parse(phrase)


def test_a_suggestion_completes_the_last_term_and_keeps_the_rest():
    assert "forest, rain" in GURPS.phrases.land.suggest("forest, ra")
    assert "forest, plains" not in GURPS.phrases.land.suggest("forest, pl")
    assert GURPS.phrases.land.suggest("danger 2")[0] == "danger 2"
    assert GURPS.phrases.land.suggest("forest," + " " * 100) == []


@pytest.mark.parametrize("name", VOCABULARIES)
def test_every_suggestion_reads_back_as_its_own_field(name):
    vocabulary = VOCABULARIES[name]
    for slot in vocabulary.slots.values():
        for sample in slot.samples:
            changes = vocabulary.parse(sample)
            assert slot.name in changes, sample
            assert vocabulary.parse(vocabulary.show(changes)) == changes, sample


@pytest.mark.parametrize("name", VOCABULARIES)
def test_any_text_gives_changes_or_a_refusal(name):
    vocabulary, random = VOCABULARIES[name], Random(name)
    parts = [word for slot in vocabulary.slots.values() for s in slot.samples for word in s.split()]
    parts += [*",,,;()-+:=.İſ٣²\x02", "none", "off", "1e9", "nan", "0"]
    for _ in range(400):
        phrase = random.choice(["", " "]).join(random.choices(parts, k=random.randint(1, 4)))
        assert all(len(text) <= 100 for text in vocabulary.suggest(phrase))
        try:
            changes = vocabulary.parse(phrase)
        except Refusal:
            continue
        assert changes.keys() <= vocabulary.slots.keys()


def test_a_phrase_that_unfolds_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="6,000 characters"):
        GURPS.phrases.stats.parse("Survival " + "⩶" * 3_000)
