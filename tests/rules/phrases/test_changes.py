import re
from dataclasses import replace

import pytest

from rules.core.options import Options
from rules.errors import Refusal
from rules.formats.codec import Stored
from rules.games.gurps.sheet import Sheet
from rules.games.registry import GAMES

GURPS, PF2E = GAMES["gurps"].phrases, GAMES["pf2e"].phrases


def archer():
    return Sheet(ht=11, missile={"Bow": 12}, survival={"forest": 14}, tracking=12)


@pytest.mark.parametrize(
    ("phrase", "lines", "after"),
    [
        ("Bow +1", ["Bow 12 → 13"], {"missile": {"Bow": 13}}),
        ("Bow+1", ["Bow 12 → 13"], {"missile": {"Bow": 13}}),
        ("+1 Bow", ["Bow 12 → 13"], {"missile": {"Bow": 13}}),
        ("Tracking −2", ["Tracking 12 → 10"], {"tracking": 10}),
        ("Tracking-13", ["Tracking 12 → 13"], {"tracking": 13}),
        ("Tracking - 13", ["Tracking 12 → 13"], {"tracking": 13}),
        ("Tracking 12", ["Tracking stays 12"], {}),
        ("Tracking none", ["Tracking 12 → none"], {"tracking": None}),
        ("Survival (Woodlands) +1", ["Survival (forest) 14 → 15"], {"survival": {"forest": 15}}),
        ("Hiking +1, HT 13", ["HT 11 → 13", "Hiking 8 (default) → 9"], {"ht": 13, "hiking": 9}),
        ("HP 12", ["HP 10 (default) → 12"], {"hp": 12}),
        ("DR-2", ["DR 0 → 2"], {"dr": 2}),
        ("Less Sleep +1", ["Less Sleep none → 1"], {"less_sleep": 1}),
    ],
)
def test_a_spaced_sign_changes_a_level_and_each_change_shows_old_and_new(phrase, lines, after):
    sheet = archer()
    assert GURPS.stats.apply(GURPS.stats.parse(phrase), sheet) == lines
    assert sheet == replace(archer(), **after)


@pytest.mark.parametrize(
    ("phrase", "remedy"),
    [
        ("HP -3", '/gm adjust change:"HP -3"'),
        ("HP-3", '/gm adjust change:"HP -3"'),
        ("FP +2", '/gm adjust change:"Stamina +2"'),
        ("Bow-1", "Write “Bow 1” to set it"),
        ("Bow +13", "Write “Bow 13” to set it"),
        ("Tracking -11", "Write “Tracking 11” to set it"),
        ("HT 12, Sling +1", "“Sling” has no value of its own"),
        ("Survival +1", "“Survival” has no value of its own"),
        ("DR -1", "is 0, so -1 would make it -1"),
    ],
)
def test_an_unclear_sign_is_refused_with_its_remedy_and_nothing_changes(phrase, remedy):
    sheet = archer()
    with pytest.raises(Refusal, match=re.escape(remedy)):
        GURPS.stats.apply(GURPS.stats.parse(phrase), sheet)
    assert sheet == archer()


@pytest.mark.parametrize(
    ("vocabulary", "phrase"),
    [(GURPS.land, "danger -1"), (GURPS.orders, "hours -2"), (PF2E.stats, "speed -5")],
)
def test_elsewhere_a_minus_is_never_dropped(vocabulary, phrase):
    with pytest.raises(Refusal, match="set, not added to or taken from"):
        vocabulary.parse(phrase)


def test_a_d20_modifier_keeps_its_own_sign():
    changes = PF2E.stats.parse("Survival +5")
    assert PF2E.stats.differences(changes, {"survival": 3}) == ["Survival +3 → +5"]


@pytest.mark.parametrize(
    ("typo", "nearest"),
    [("Survial 13", "Survival"), ("Nav 12", "Navigation"), ("Stelth-12", "Stealth")],
)
def test_a_typo_brings_the_nearest_terms_and_no_others(typo, nearest):
    with pytest.raises(Refusal, match=f"Did you mean “{nearest}”") as refusal:
        GURPS.stats.parse(typo)
    assert str(refusal.value).count("“") <= 4


@pytest.mark.parametrize(
    ("zone", "city"),
    [
        ("EST", "America/New_York"),
        ("pst", "America/Los_Angeles"),
        ("GMT", "Europe/London"),
        ("CET", "Europe/Berlin"),
        ("UTC+5:30", "Asia/Kolkata"),
        ("Etc/GMT-3", "America/Halifax"),
    ],
)
def test_a_zone_that_is_not_a_place_is_refused_with_a_city(zone, city):
    with pytest.raises(Refusal, match=city):
        GURPS.options.parse(f"timezone {zone}")


@pytest.mark.parametrize(
    ("typed", "zone"), [("new york", "America/New_York"), ("utc", "UTC"), ("Japan", "Japan")]
)
def test_a_place_names_its_zone(typed, zone):
    assert GURPS.options.parse(f"timezone {typed}") == {"timezone": zone}


def test_a_party_stored_with_an_abbreviated_zone_still_loads():
    stored = Stored("options", Options)
    assert stored.load(stored.dump(Options(timezone="EST"))).timezone == "EST"
