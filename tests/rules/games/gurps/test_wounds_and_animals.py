"""The wounded, pack animals, the weight of the stores, and unusual appetites."""

import pytest

from rules.core.game import Foraging, Plan
from rules.errors import Refusal
from rules.games.gurps import abilities, jobs
from rules.games.gurps.game import GAME
from rules.journey import day
from tests.rules.games.gurps.trail import (
    adjust,
    change,
    charged,
    hp,
    left,
    member,
    order,
    party,
    play,
    text,
    walk,
)

MULE = GAME.characters.templates["mule"].stats


def hurt(turn, phrase, who=0):
    GAME.screen.adjust(turn, GAME.phrases.adjustments.parse(phrase), [member(turn, who)])


@pytest.mark.parametrize(
    ("wound", "others", "options", "miles"),
    [
        ("HP 4", [""], "", 24),
        ("HP 3", [""], "", 12),
        ("HP -39", [""], "", 12),
        ("HP 0", ["", MULE], "", 24),
        ("HP 0", [""], "wagons", 24),
    ],
)
def test_the_wounded_are_slow_and_the_fallen_are_carried(wound, others, options, miles):
    turn = party("", *others, options=options)
    hurt(turn, wound)
    assert walk(turn) == pytest.approx(miles)


def test_a_party_that_is_all_down_cannot_travel_but_heals_where_it_lies():
    turn = party("", MULE)
    hurt(turn, "HP 0")
    assert GAME.day.speed(turn.public) == 0
    with pytest.raises(Refusal, match="Too few are on their feet"):
        walk(turn)
    play(turn, stay=True)
    assert hp(turn) == 1


def test_the_fallen_hold_no_job_do_not_forage_and_pay_nothing_for_the_march():
    turn = party("Navigation 18, Survival 18", "")
    hurt(turn, "HP 0")
    with pytest.raises(Refusal, match="at 0 HP"):
        day.forage(turn, member(turn), Foraging())
    play(turn)
    assert "Bryn navigates" in text(turn)
    assert "Bryn pitches" in text(turn)
    assert charged(turn, "hiking") == 0
    assert turn.journal.marks[0].down


def test_reaching_0_hp_is_one_scene_however_long_the_hunger_lasts():
    turn = party("Survival 3, Fishing 3")
    adjust(turn, "meals 0")
    scenes = [scene.title for _ in range(12) for scene in play(turn, stay=True)]
    assert scenes == ["Down to 0 HP"]
    assert not turn.journal.marks[0].down


@pytest.mark.parametrize("stat", ["FP", "HP"])
def test_lowering_and_raising_a_stat_heals_nothing(stat):
    turn = party("HT 11")
    adjust(turn, "Exhaustion +5, Fatigue +2, HP -6")
    change(turn, "stats", "FP 0" if stat == "FP" else "HP 1")
    assert left(turn) >= 0
    change(turn, "stats", "FP 11" if stat == "FP" else "HP 10")
    assert (left(turn), hp(turn)) == (4, 4)


def test_an_animal_brings_no_food_holds_no_job_and_grazes():
    turn = party("IQ 3", MULE)
    play(turn)
    assert turn.public.stores.meals == 21 - 3
    assert jobs.camper(turn.public) is member(turn)
    assert "Ash navigates" in text(turn)


@pytest.mark.parametrize("rationing", ["weakest", "even"])
def test_on_barren_land_an_animal_eats_last_even_if_it_is_the_weakest(rationing):
    turn = party("HT 14", MULE, land="barren")
    order(turn, f"rationing {rationing}, forage none")
    adjust(turn, "meals 4")
    play(turn, stay=True)
    assert (charged(turn, "missed"), charged(turn, "missed", who="Bryn")) == (0, 5)


@pytest.mark.parametrize(
    ("others", "options", "cost"), [([], "", 2), ([], "load on", 4), ([MULE], "load on", 2)]
)
def test_stores_weigh_on_walkers_unless_an_animal_takes_them(others, options, cost):
    # 21 meals and 10 quarts are 30.5 lb, on top of 10 lb of gear: just over twice Basic Lift.
    turn = party("", *others, land="water scarce", options=options)
    walk(turn)
    assert charged(turn, "hiking") == cost


def test_the_stronger_carry_more_and_plentiful_water_is_carried_for_a_day_only():
    turn = party("ST 10", "ST 20", options="load on")
    walk(turn)
    assert "carries 5.8 lb" in text(turn, "reason")
    assert "carries 23.2 lb" in text(turn, "reason")


@pytest.mark.parametrize(
    ("trait", "meals", "quarts"),
    [
        ("", 63, 42),
        ("Reduced Consumption 1", 42, 28),
        ("Reduced Consumption 2", 21, 14),
        ("Reduced Consumption 3", 3, 2),
        ("Increased Consumption 1", 126, 42),
    ],
)
def test_appetite_sets_what_three_weeks_take(trait, meals, quarts):
    turn = party(trait, land="water none")
    adjust(turn, "meals 500, water 500")
    for _ in range(21):
        play(turn, stay=True)
    assert (500 - turn.public.stores.meals, 500 - turn.public.stores.water) == (meals, quarts)
    assert charged(turn, "missed") == 0


@pytest.mark.parametrize(
    ("stats", "level"),
    [("Unencumbered Stealth 14, load medium", 12), ("Stealth 14, load medium", 14)],
)
def test_only_unencumbered_stealth_follows_the_load(stats, level):
    turn = party(stats)
    assert abilities.skill(turn.public.rules, member(turn).sheet, "stealth") == level


def test_short_rations_save_a_meal_and_lessen_the_nights_recovery():
    turn = party("load light")
    order(turn, "short rations")
    play(turn)
    assert (turn.public.stores.meals, left(turn)) == (19, 10 - 3 - 1 + 3)
    assert turn.journal.marks[0].shortfall == 0
    assert "9 days" in GAME.views.outlook(turn.public, Plan()).food
