import pytest

from rules.core.game import Foraging, Plan
from rules.errors import Refusal
from rules.games.gurps.game import GAME
from rules.journey import day
from rules.text import STRONG
from tests.rules.games.gurps.trail import (
    adjust,
    charged,
    hp,
    left,
    member,
    order,
    party,
    play,
    said,
    set_land,
    set_route,
    text,
    walk,
)
from tests.scripted import Spare


def test_a_night_restores_4_and_a_rest_day_8_and_a_hit_point():
    turn = party("FP 20")
    adjust(turn, "Exhaustion 15, HP -3")
    day.camp(turn)
    assert (left(turn), hp(turn)) == (9, 7)
    day.camp(turn, rest=True)
    assert (left(turn), hp(turn)) == (17, 8)


def test_foraging_is_not_rest():
    turn = party("FP 20, Survival 12")
    adjust(turn, "Exhaustion 10")
    day.forage(turn, member(turn), Foraging("gather", None))
    day.camp(turn, rest=True)
    assert left(turn) == 14


def test_a_day_of_travel_cannot_be_a_rest_day():
    turn = party()
    walk(turn)
    with pytest.raises(Refusal, match="rest tomorrow"):
        day.camp(turn, rest=True)


@pytest.mark.parametrize(("rationing", "after"), [("weakest", [7, 8]), ("even", [8, 5])])
def test_short_rations_cost_a_point_a_meal_and_the_nights_recovery(rationing, after):
    turn = party("FP 11", "FP 8", options=f"rationing {rationing}")
    adjust(turn, "meals 4")
    play(turn)
    assert [left(turn, 0), left(turn, 1)] == after
    assert "no recovery (needs a full day's meals)" in text(turn, "reason")
    assert turn.public.stores.meals == 0


def test_nice_shelter_restores_1_even_on_an_empty_stomach():
    turn = party(options="nice shelter")
    adjust(turn, "meals 2")
    play(turn)
    assert left(turn) == 10 - 2 - 1 + 1


@pytest.mark.parametrize(
    ("land", "quarts"),
    [("scarce", 2), ("scarce, temp 90F", 2), ("water none, temp 91F", 3), ("desert", 5)],
)
def test_carried_water_goes_by_the_heat(land, quarts):
    turn = party(land=land)
    adjust(turn, "water 1")
    play(turn, stay=True)
    assert charged(turn, "missed quart") == quarts - 1
    assert "needs enough water" in text(turn, "reason")


def test_plentiful_water_fills_the_skins():
    turn = party(land="desert")
    play(turn, stay=True)
    assert turn.public.stores.water == 5
    set_land(turn, "plains")
    play(turn, stay=True)
    assert turn.public.stores.water == 10


def test_someone_who_does_not_eat_or_drink_takes_nothing_and_still_recovers():
    turn = party("Doesn't Eat or Drink", land="desert")
    play(turn)
    assert (left(turn), turn.public.stores.meals) == (10, 0)


@pytest.mark.parametrize(
    ("stats", "hours", "cost"),
    [
        *[("", 12, 0), ("", 13, 1), ("", 16, 1), ("", 17, 2), ("", 20, 3)],
        *[("Less Sleep 2", 14, 0), ("Extra Sleep 2", 10, 0), ("Extra Sleep 2", 11, 1)],
        *[("Extra Sleep 4", 17, 3), ("Doesn't Sleep", 24, 0)],
    ],
)
def test_hours_past_12_cut_into_sleep(stats, hours, cost):
    turn = party(f"FP 30, {stats}")
    play(turn, hours=hours)
    assert charged(turn, "of sleep") == cost
    assert ("needs a full sleep" in text(turn, "reason")) == bool(cost)


def test_the_gm_can_take_sleep_away():
    turn = party()
    assert adjust(turn, "sleep -5") == ["Ash: 3 of 8 h of sleep tonight"]
    play(turn, stay=True)
    assert left(turn) == 8


@pytest.mark.parametrize(
    ("roll", "options", "camp"),
    [
        (4, "", "comfort, sightline, concealment"),
        (12, "", "comfort, sightline"),
        (11, "no supplies", "comfort"),
        (18, "", "no comfort"),
        (12, "camp concealment, sightline", "concealment, sightline, no comfort"),
        (13, "sightline first", "sightline, no comfort"),
    ],
)
def test_the_best_survival_wins_camp_benefits_in_the_standing_order(roll, options, camp):
    turn = party("", "Survival 12", options=options, dice={"camp": roll})
    play(turn, stay=True)
    assert said(turn, "summary")[2].text == f"Camp: {camp}"
    assert charged(turn) == ("no comfort" in camp)


def test_a_named_camper_pitches_camp():
    turn = party("", "Survival 12")
    order(turn, "job camper")
    play(turn, stay=True)
    assert "Ash pitches" in text(turn, "reason")


def test_discomfort_doubles_without_bedding_and_stacks_with_no_shelter():
    turn = party(land="rain", options="no bedding, no shelter", dice={"camp": 18})
    play(turn, stay=True)
    assert (charged(turn, "no comfort"), charged(turn, "no shelter"), left(turn)) == (2, 2, 10)


def test_a_mild_night_needs_no_shelter():
    turn = party(options="no shelter")
    play(turn, stay=True)
    assert charged(turn) == 0


def test_a_vehicle_shelters_half_its_seats():
    turn = party("", "FP 8", land="rain", options="no shelter, seats 3")
    play(turn, stay=True)
    assert (charged(turn), charged(turn, who="Bryn")) == (1, 0)


@pytest.mark.parametrize(("roll", "cost"), [(10, 0), (11, 2), (14, 2), (15, 4), (17, 6)])
def test_heat_is_rolled_twice_for_a_days_walk(roll, cost):
    turn = party("FP 20", land="temp 35C", dice={"heat by day": roll})
    play(turn)
    assert charged(turn, "heat") == cost


@pytest.mark.parametrize(
    ("stats", "land", "options", "cost"),
    [
        ("", "temp 35F", "", 0),
        ("", "temp 34F", "blankets", 4),
        ("", "temp 34F", "", 2),
        ("", "temp 34F", "arctic clothing", 0),
        ("Survival (Arctic) 12", "temp 34F", "blankets", 0),
        ("HT 16", "temp 34F, wet", "blankets, inadequate clothing", 4),
        ("HT 17", "temp 34F, wet", "blankets, inadequate clothing", 0),
        ("HT 12", "temp 34F, wind -1", "blankets", 4),
        ("Temperature Tolerance 1", "temp 30F", "blankets", 0),
        ("Temperature Tolerance 1", "temp 29F", "blankets", 4),
        ("Temperature Tolerance (Cold) 1", "temp 25F", "blankets", 0),
    ],
)
def test_cold_is_rolled_twice_by_day_and_twice_by_night(stats, land, options, cost):
    dice = {"cold by day": Spare(12), "cold by night": Spare(12)}
    turn = party(f"FP 20, {stats}", land=land, options=options, dice=dice)
    play(turn)
    assert charged(turn, "cold") == cost


def test_a_short_hike_in_the_heat_costs_1_and_no_roll():
    turn = party(land="temp 95F", dice={"heat by hour": Spare(18), "heat by day": Spare(18)})
    play(turn, hours=3)
    assert charged(turn, "heat") == 1


def test_a_short_ride_in_the_heat_is_rolled_hourly_for_fatigue():
    turn = party("load light", land="temp 95F", options="mounted", dice={"heat by hour": [11, 11]})
    play(turn, hours=3)
    assert charged(turn, "heat, as Fatigue") == 4


def test_the_bot_stops_at_0_hp_and_takes_nobody_lower():
    turn = party("HP 1, FP 4, load heavy")
    (scene,) = play(turn)
    assert (scene.kind, hp(turn)) == ("hardship", 0)


def test_the_day_card_reads_like_this():
    turn = party("FP 12, Survival 14, load light", "load medium", land="forest, rain")
    set_route(turn, "30 mi")
    adjust(turn, "meals 3")
    walk(turn)
    turn.journal.page.public.clear()
    day.camp(turn)
    card = [e.text.replace(STRONG, "") for e in said(turn) if e.kind != "reason"]
    assert card == [
        "Day 1 ends · Forest, rain",
        "6 mi walked · about 24 mi to Greyford by your reckoning ▰▰▱▱▱▱▱▱",
        "Found 1 meal, ate 4, 0 left",
        "Standing orders rolled the foraging for Ash.",
        "Camp: comfort, sightline",
        "Stamina: Ash 7/12 · Bryn 10/10",
        "Short of food: Ash",
        "Another day like this and Ash starts losing HP.",
        "Food is short: 0 meals, and a day takes 6. "
        "A slow pace, or stopping with /forage hours, finds more.",
    ]


def test_the_warning_comes_the_day_before_anyone_loses_hp():
    turn = party("load medium")
    adjust(turn, "meals 0")
    assert GAME.views.outlook(turn.public, Plan()).at_risk == []
    assert GAME.views.outlook(turn.public, Plan("fast")).at_risk == turn.public.members
    play(turn)
    assert hp(turn) == 10
    assert "Another day like this and Ash starts losing HP." in text(turn, "warning")


def test_adjustments_add_take_away_and_set():
    turn = party()
    assert adjust(turn, "meals +6, HP -3, FP -4") == [
        "Meals: 21 → 27",
        "Ash: HP 10 → 7 and Stamina 10 → 6",
    ]
    adjust(turn, "Exhaustion +2")
    adjust(turn, "Stamina 9, HP +20")
    assert (left(turn), hp(turn), member(turn).condition.exhaustion) == (9, 10, 1)


def test_an_adjustment_below_nothing_is_refused_whole():
    turn = party()
    with pytest.raises(Refusal, match="21 meals"):
        adjust(turn, "ammo +1, meals -22, HP -1")
    assert (turn.public.stores.ammunition, hp(turn)) == (20, 10)


@pytest.mark.parametrize(
    ("land", "warned"), [("temperature 60F", False), ("temperature 0F, exposure -6", True)]
)
def test_the_warning_counts_the_likely_cost_of_the_cold(land, warned):
    turn = party("HT 10", land=land)
    assert bool(GAME.views.outlook(turn.public, Plan()).at_risk) == warned
