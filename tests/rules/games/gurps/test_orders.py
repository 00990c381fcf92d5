"""What is accepted is done, or the reply says when it will be."""

import pytest

from rules.core.game import Foraging
from rules.errors import Refusal
from rules.games.gurps import abilities
from rules.games.gurps.game import GAME
from rules.journey import day
from tests.rules.games.gurps.trail import (
    adjust,
    change,
    confided,
    member,
    order,
    party,
    play,
    text,
    walk,
)
from tests.scripted import Spare

NAVIGATOR = "Navigation 14"


def forage(turn, **how):
    day.forage(turn, member(turn), Foraging(**how))
    return text(turn, "roll")


@pytest.mark.parametrize(
    ("stats", "vocabulary", "phrase", "cause"),
    [
        ("", "options", "mph 2.5", "on foot"),
        ("", "options", "long-term 3", "hiking expanded"),
        ("", "orders", "pace forced", "slow, normal or fast"),
        ("Spear 16", "orders", "forage hunt", "no missile weapon"),
        ("", "orders", "using Naturalist", "no job"),
        ("", "orders", "job camper, using Zoology", "does not have that skill"),
        ("animal", "orders", "job scout", "is an animal"),
    ],
)
def test_what_can_have_no_effect_is_refused(stats, vocabulary, phrase, cause):
    with pytest.raises(Refusal, match=cause):
        change(party(stats, ""), vocabulary, phrase)


@pytest.mark.parametrize(
    ("vocabulary", "phrase", "note"),
    [
        ("options", "skis", "in snow"),
        ("options", "seats 4", "shelter none"),
        ("land", "ocean", "takes a boat"),
        ("orders", "floor 4", "hiking expanded"),
        ("orders", "full speed", "wagons or motor vehicles"),
        ("orders", "pace fast, forage fish", "at a fast pace"),
        ("land", "forks", "on a road"),
        ("land", "wet", "temperature"),
        ("land", "city abandoned", "urban"),
        ("stats", "Breath Control 12", "hiking expanded"),
        ("stats", "Move 7", "basic-move"),
    ],
)
def test_what_has_no_effect_yet_says_when_it_will(vocabulary, phrase, note):
    (said,) = change(party("", NAVIGATOR), vocabulary, phrase)
    assert note in said


@pytest.mark.parametrize(
    ("vocabulary", "phrase"),
    [
        ("options", "mounted, mph 5"),
        ("options", "hiking expanded, long-term 3"),
        ("orders", "job scout, pace slow"),
        ("land", "forest, forage 1, bad road, forks"),
        ("stats", "Hiking 12, Survival 12"),
    ],
)
def test_what_works_at_once_needs_no_note(vocabulary, phrase):
    assert change(party("", ""), vocabulary, phrase) == []


def test_a_second_scout_in_a_party_of_three_is_told_to_wait():
    turn = party("Per 9", "Per 12", "")
    order(turn, "job scout", 1)
    assert "Ash will scout once there is room" in change(turn, "orders", "job scout")[0]


def test_a_named_method_is_followed_with_full_packs_and_why_counts_the_shots():
    turn = party("Bow 18", NAVIGATOR)
    order(turn, "forage hunt")
    play(turn)
    assert "Meals: 42 + 2 found − 6 eaten = 38" in text(turn, "reason")
    assert "Ammunition: 40 − 1 shot = 39" in text(turn, "reason")


def test_a_hunter_with_no_arrows_is_told_why_and_gathers_when_food_is_low():
    turn = party("Bow 18, Survival 14", NAVIGATOR)
    order(turn, "forage hunt")
    adjust(turn, "ammo 0, meals 6")
    play(turn)
    assert "did not hunt. The ammunition is spent." in text(turn, "reason")
    assert "gathers (auto)" in text(turn, "reason")


def test_a_player_hunts_with_the_best_weapon_but_a_standing_order_never_in_melee():
    assert "Spear 16" in forage(party("Bow 12, Spear 16", NAVIGATOR), method="hunt")
    turn = party("Bow 12, Spear 16", NAVIGATOR)
    order(turn, "forage hunt")
    play(turn)
    assert "hunts (auto): Bow 12" in text(turn, "reason")


@pytest.mark.parametrize(("stay", "found"), [(True, 1), (False, 0)])
def test_a_scout_forages_only_on_a_day_spent_in_place(stay, found):
    turn = party("Survival 14", "")
    order(turn, "job scout")
    forage(turn)
    play(turn, stay=stay)
    assert turn.public.stores.meals == 42 - 6 + found


def test_nobody_picks_berries_at_sea():
    with pytest.raises(Refusal, match="only fish"):
        forage(party("Survival 14", land="ocean"), method="gather")


@pytest.mark.parametrize(
    ("how", "shown", "found"),
    [
        ({}, "= 11 vs 10", 0),
        ({"bonus": 1}, "+1 bonus", 1),
        ({"edge": "advantage"}, "The better of 11 and 8", 1),
        ({"edge": "disadvantage", "bonus": -1}, "The worse of 11 and 8", 0),
        ({"thrown": 4}, ": 4 vs 10", 2),
    ],
)
def test_a_roll_can_have_a_bonus_an_edge_or_dice_from_elsewhere(how, shown, found):
    turn = party(
        "Survival 12", NAVIGATOR, dice={"forage plants": Spare(11), "forage plants again": Spare(8)}
    )
    assert shown in forage(turn, method="gather", **how)
    play(turn)
    assert turn.public.stores.meals == 42 - 6 + found


@pytest.mark.parametrize(
    "how",
    [{"thrown": 2}, {"thrown": 19}, {"thrown": 9, "edge": "advantage"}, {"thrown": 9, "hours": 4}],
)
def test_an_impossible_throw_is_refused_and_spends_no_roll(how):
    turn = party("Survival 12")
    with pytest.raises(Refusal, match=r"3 to 18|your own throw"):
        forage(turn, **how)
    assert not member(turn).condition.day.attempts


@pytest.mark.parametrize(
    ("using", "rolled"), [("naturalist", "Naturalist 13"), ("Cartography-15", "Cartography 15")]
)
def test_a_job_can_use_another_skill_and_the_gm_is_told_once(using, rolled):
    turn = party("Naturalist 13", lost=True)
    change(turn, "orders", f"job navigator, using {using}")
    play(turn)
    play(turn)
    assert confided(turn).count(f"navigates ({rolled}") == 2
    assert confided(turn).count(f"works as navigator with {rolled}") == 1


@pytest.mark.parametrize(
    ("skill", "lore", "used"), [(14, 11, False), (5, 10, True), (12, 15, True)]
)
def test_area_knowledge_is_used_only_when_it_improves_the_odds(skill, lore, used):
    turn = party(f"Navigation {skill}, Area Knowledge {lore}", lost=True)
    walk(turn)
    assert ("Area Knowledge" in confided(turn)) == used


def test_a_named_survival_beats_the_general_one_in_its_own_biome():
    turn = party("Survival 12, Survival (Plains) 9")
    levels = [
        abilities.survival(turn.public.rules, member(turn).sheet, b) for b in ("plains", "forest")
    ]
    assert levels == [9, 12]


@pytest.mark.parametrize(
    ("stats", "land", "odds"),
    [("", "", ["5%"]), ("", "navigation 2", ["5%"]), ("", "bad road", []), (NAVIGATOR, "", [])],
)
def test_a_party_that_cannot_navigate_is_told_its_odds_but_not_the_secret_rating(stats, land, odds):
    warnings = GAME.views.status(party(stats, land=land, lost=True).public).warnings
    assert [word for line in warnings for word in line.split() if "%" in word] == odds


def test_instant_fatigue_has_no_hiking_discount():
    turn = party("Hiking 14, load medium", dice={"danger noon": 1})
    walk(turn)
    assert "Ash −4" in turn.secret.scenes[0].lines[-1]
