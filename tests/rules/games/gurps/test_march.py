import pytest

from rules.errors import Refusal
from rules.games.gurps.game import GAME
from rules.journey import day
from tests.rules.games.gurps.trail import (
    adjust,
    charged,
    hp,
    left,
    order,
    party,
    play,
    set_options,
    set_route,
    text,
    walk,
)
from tests.scripted import Spare

MILES = {"fast": (40, 32, 16, 6.4), "normal": (30, 24, 12, 4.8), "slow": (20, 16, 8, 3.2)}
COSTS = {"fast": (4, 5, 6, 7, 8), "normal": (2, 3, 4, 5, 6), "slow": (1, 2, 3, 4, 5)}


@pytest.mark.parametrize("pace", MILES)
@pytest.mark.parametrize(("n", "terrain"), list(enumerate(["good", "average", "bad", "very bad"])))
def test_the_pace_table_gives_the_miles(pace, n, terrain):
    assert walk(party(land=f"terrain {terrain}"), pace) == pytest.approx(MILES[pace][n])


@pytest.mark.parametrize("pace", COSTS)
@pytest.mark.parametrize(
    ("n", "load"), list(enumerate(["none", "light", "medium", "heavy", "extra-heavy"]))
)
def test_the_pace_table_gives_the_cost(pace, n, load):
    turn = party(f"FP 20, load {load}")
    walk(turn, pace)
    assert 20 - left(turn) == COSTS[pace][n]


@pytest.mark.parametrize(
    ("land", "options", "miles"),
    [
        ("forest, rain", "", 6),
        ("jungle, very bad road", "", 7.2),
        ("forest, very bad road", "", 12),
        ("jungle, very bad road, rain", "", 3.6),
        ("forest, bad road", "", 24),
        ("plains, bad road", "", 30),
        ("jungle, bad road, rain", "", 4.8),
        ("forest, bad road, rain", "", 6),
        ("mountain, average road, rain", "", 24),
        ("plains, good road, rain", "", 30),
        ("snow ankle", "", 12),
        ("snow knee", "", 6),
        ("snow deep", "", 4.8),
        ("snow deep", "snowshoes", 12),
        ("snow deep", "skis", 24),
        ("snow deep, uphill", "skis", 12),
        ("snow deep, downhill", "skis", 96),
        ("forest", "mounted, 6 mph", 24),
        ("rain", "mounted, 6 mph", 24),
        ("forest", "wagons, 4 mph", 8),
        ("rain", "wagons, 4 mph", 28.8),
        ("rain", "wagons, 4 mph, full speed", 32),
        ("plains, rain", "wagons, 4 mph", 40),
        ("jungle, very bad road", "wagons, 4 mph", 9.6),
        ("forest, bad road, rain", "wagons, 4 mph", 7.2),
        ("average road, rain", "wagons, 4 mph", 32),
        ("average road, rain", "motor, 10 mph", 72),
        ("average road", "motor, 70 mph", 400),
        ("good road", "motor, 70 mph", 560),
    ],
)
def test_roads_weather_and_transport_shape_a_normal_day(land, options, miles):
    assert walk(party(land=land, options=options)) == pytest.approx(miles)


def test_wheels_cannot_set_out_across_very_bad_terrain():
    turn = party(land="swamp", options="wagons")
    with pytest.raises(Refusal, match="Wheels"):
        walk(turn)
    assert turn.public.phase == "dawn"


def test_riders_pay_no_hiking_cost():
    turn = party("load heavy", options="mounted")
    walk(turn, "fast", 10)
    assert left(turn) == 10


def test_unrolled_modifiers_are_notes_in_the_briefing():
    turn = party(land="snow knee, rain, good road", options="wagons, full speed")
    briefing = " ".join(GAME.screen.briefing(turn))
    assert all(note in briefing for note in ("legs", "Driving", "half their weight"))


def test_hours_are_spent_leg_by_leg():
    turn = party()
    set_route(turn, "15 mi plains, good road; 18 mi forest")
    assert walk(turn) == pytest.approx(15 + 4 * 1.5)


@pytest.mark.parametrize(("hours", "cost"), [(1, 1), (4, 2), (5, 3), (8.5, 5), (10, 5), (11, 6)])
def test_a_part_day_costs_pro_rata_and_a_forced_march_more(hours, cost):
    turn = party("FP 20, load medium")
    assert walk(turn, hours=hours) == pytest.approx(3 * hours)
    assert 20 - left(turn) == cost


def test_hiking_lightens_the_load_but_not_the_forced_march():
    turn = party("Hiking 12, load medium")
    assert walk(turn, hours=12) == pytest.approx(36)
    assert (charged(turn, "hiking"), charged(turn, "forced")) == (3, 2)


def test_hiking_for_speed_works_when_it_speeds_the_whole_party():
    turn = party("Hiking 12, load light", "Hiking 12")
    order(turn, "hiking faster", 0)
    order(turn, "hiking faster", 1)
    assert walk(turn) == pytest.approx(28.8)
    assert charged(turn) == 3


def test_speed_that_would_not_help_the_party_is_taken_as_a_lighter_load():
    turn = party("Hiking 12, load light", "")
    order(turn, "hiking faster")
    assert walk(turn) == pytest.approx(24)
    assert charged(turn) == 2


def test_a_critical_hiking_success_gives_both_benefits():
    turn = party("load light", dice={"hiking": 4})
    assert walk(turn) == pytest.approx(28.8)
    assert charged(turn) == 2


@pytest.mark.parametrize(
    ("die", "miles", "costs", "lost"),
    [(4, [24, 24, 24], [3, 2, 2], 0), (5, [19.2, 19.2, 24], [3, 3, 2], 0), (6, [19.2], [3], 4)],
)
def test_a_hiking_injury_lasts_through_tomorrow(die, miles, costs, lost):
    turn = party(dice={"hiking": [18], "hiking injury": die, "hiking damage": Spare(4)})
    for expected, cost in zip(miles, costs, strict=True):
        assert walk(turn) == pytest.approx(expected)
        assert 10 - left(turn) == cost
        day.camp(turn)
    assert hp(turn) == 10 - lost


@pytest.mark.parametrize(("pace", "mph"), [("slow", 4 / 3), ("normal", 2), ("fast", 8 / 3)])
def test_the_basic_move_rule_follows_the_slowest(pace, mph):
    turn = party("Move 6", "Move 4", options="hiking basic-move")
    assert walk(turn, pace) == pytest.approx(8 * mph)
    assert "slowest: Bryn" in text(turn, "summary")


def test_one_member_at_3_stamina_halves_the_miles_and_pays_in_hp():
    turn = party("", "FP 20")
    adjust(turn, "Exhaustion +7")
    assert walk(turn) == pytest.approx(12)
    assert (left(turn), hp(turn), hp(turn, 1)) == (3, 8, 10)


def test_the_party_waits_for_someone_who_has_passed_out():
    turn = party()
    assert "passed out" in adjust(turn, "FP 0")[0]
    assert walk(turn) == pytest.approx(3 * (8 - 40 / 60))


def test_someone_with_no_fp_never_tires():
    turn = party("no FP, load heavy")
    assert walk(turn, "fast") == pytest.approx(32)
    assert (hp(turn), charged(turn)) == (10, 0)


def test_a_scene_reports_instant_fatigue_without_charging_it():
    turn = party("load medium", "Fit", dice={"danger noon": 1})
    (scene,) = play(turn)
    assert "Ash −4 (6 left, 40 min)" in scene.lines[-1]
    assert "Bryn −2 (8 left, 10 min)" in scene.lines[-1]
    assert charged(turn) == 4


def test_standing_orders_set_pace_and_hours_and_a_plan_overrides_them_once():
    turn = party()
    order(turn, "pace slow, hours 4")
    assert walk(turn, "fast") == pytest.approx(16)
    day.camp(turn)
    assert walk(turn) == pytest.approx(8)


@pytest.mark.parametrize(
    ("pace", "hours"), [("gallop", None), ("forced", None), (None, 0), (None, 25)]
)
def test_an_impossible_plan_is_refused_and_changes_nothing(pace, hours):
    turn = party()
    before = GAME.copy(turn.party)
    with pytest.raises(Refusal):
        walk(turn, pace, hours)
    assert turn.party == before


def expanded(*stats, options="", dice=None):
    turn = party(*stats, options="hiking expanded", dice=dice)
    set_options(turn, options)
    return turn


@pytest.mark.parametrize(
    ("stats", "miles"),
    [
        ("load none", 50.4),
        ("load light", 35.84),
        ("load medium", 23.52),
        ("load heavy", 13.44),
        ("load extra-heavy", 5.6),
        ("Fit", 53.2),
        ("Very Fit", 54.6),
        ("Unfit", 44.8),
        ("Hiking 12", 60.48),
        ("Very Fit, load heavy, Breath Control 14", 1.6 * 14 * 0.98),
        ("load light, Breath Control 10", 3.2 * 14 * 0.88),
        ("load light, Breath Control 9", 35.84),
    ],
)
def test_an_expanded_day_is_14_hours_less_the_rests(stats, miles):
    turn = expanded(stats)
    assert walk(turn) == pytest.approx(miles)
    day.camp(turn)
    assert charged(turn) == 0


@pytest.mark.parametrize(
    ("load", "options", "pace", "hours", "miles", "fp"),
    [
        ("light", "", "forced", None, 25.6, 4),
        ("light", "", "normal", 6, 17.28, 12),
        ("light", "forced after 6", "forced", None, 42.88, 4),
        ("light", "floor 8", "forced", None, 12.8, 8),
        ("none", "", "forced", None, 56, 5),
    ],
)
def test_henry_hiker_marches_as_in_the_worked_examples(load, options, pace, hours, miles, fp):
    turn = expanded(f"FP 12, Move 5, Fit, load {load}", options=options)
    assert walk(turn, pace, hours) == pytest.approx(miles)
    assert left(turn) == fp


@pytest.mark.parametrize(("hours", "lasting"), [(6, 1), (14, 4)])
def test_long_term_fatigue_outlasts_the_night_and_a_rest_day_restores_3(hours, lasting):
    turn = expanded("", options="long-term 3")
    play(turn, hours=hours)
    assert left(turn) == 10 - lasting
    day.camp(turn, rest=True)
    assert left(turn) == min(10, 13 - lasting)


def test_expanded_hiking_names_the_slowest():
    turn = expanded("", "load heavy")
    assert walk(turn) == pytest.approx(13.44)
    assert "slowest: Bryn" in text(turn, "summary")


@pytest.mark.parametrize(("pace", "down"), [("normal", 2), ("forced", 4)])
def test_an_interruption_finds_a_hiker_half_a_die_down_or_at_the_real_figure(pace, down):
    turn = expanded("", dice={"danger noon": 1, "interruption": Spare(5)})
    assert f"Ash −{down} " in play(turn, pace)[0].lines[-1]


def test_the_travel_card_warns_when_tonights_long_term_fatigue_will_cost_hp():
    turn = expanded("load heavy", options="long-term 3")
    walk(turn)
    assert "tonight costs Ash HP" in text(turn, "warning")
