from dataclasses import replace

import pytest

from rules.errors import Refusal
from rules.games.gurps import survival
from rules.games.gurps.game import GAME
from tests.rules.games.gurps.trail import (
    adjust,
    charged,
    confided,
    hp,
    party,
    play,
    set_options,
    text,
)
from tests.scripted import Spare

HARMS = {
    "desert": {
        "cactus": -8,
        "mirage": -7,
        "scorpion": -6,
        "hypothermia": -4,
        "sunstroke": -2,
        "dehydration": -1,
    },
    "forest": {"insect": -5},
    "jungle": {
        "animal": -9,
        "hypothermia": -8,
        "thorns": -7,
        "stumble": -6,
        "insects": -5,
        "heat": -4,
        "infection": -3,
        "hard going": -1,
    },
    "mountain": {"frostbite": -7, "hypothermia": -5, "hard going": -1},
    "climbing": {"ice cave": -7, "crevasse": -6, "long slide": -4, "a slide": -2, "short": -1},
    "ocean": {"sunstroke": -6, "hypothermia": -5, "seasickness": -3, "sunburn": -1},
    "plains": {"heat": -4},
    "urban": {"smoke": -7, "disease": -6, "arrest": -5, "fall": -4},
    "underwater": {"no shelter": -1},
}
BENEFITS = {
    "beach": {"food": -4, "hunting": 0, "water": 1, "firewood": 2},
    "desert": {"distances": 0, "cactus water": 1, "firewood": 2, "food and water": 4},
    "forest": {"firewood": -6, "food and water": 0},
    "jungle": {"food": -2, "clearing": 0, "trail": 1, "water": 2, "fire": 3},
    "mountain": {"food and water": 0},
    "climbing": {"with climbing gear": 0, "without": 2},
    "ocean": {"ships": 0, "birds": 1, "fish": 2, "water": 4},
    "plains": {"distances": -1, "firewood": 0, "water": 1, "shelter": 2},
    "urban": {"a fire": -2, "shelter": -1, "free food": 0, "water": 1, "food": 4},
    "underwater": {"food": -1, "ready-made": 0, "air": 9, "spring": 10},
}


def cases(tables, step):
    return [(name, row, at, step) for name, rows in tables.items() for row, at in rows.items()]


@pytest.mark.parametrize(("table", "row", "at", "step"), cases(HARMS, 1) + cases(BENEFITS, -1))
def test_each_row_applies_at_its_margin_and_not_beyond(table, row, at, step):
    public = party(options="survival full").public
    public.today.pace, public.today.by_night = "normal", row == "stumble"
    public.land = replace(public.land, city="occupied" if row == "free food" else "abandoned")

    def applies(margin):
        return any(row in each.text for each in survival.rows_for(public, table, margin, False))

    assert applies(at)
    assert not applies(at + step)


def surviving(biome, margin, *others, options="", land="", dice=None, stats=""):
    """Ash guides, and the day's survival roll has this margin."""
    skill = 15 if margin > 0 else 6
    roll = Spare(skill - margin) if "survival off" in options else skill - margin
    script = {"survival": roll, "accident": Spare(1)} | (dice or {})
    return party(
        f"FP 20, HP 20, Survival {skill}, {stats}",
        *others,
        land=f"{biome}, {land}",
        options=options,
        dice=script,
        tables=True,
    )


@pytest.mark.parametrize(
    ("biome", "margin", "options", "lost"),
    [
        *[("desert", -2, "", 2), ("desert", -4, "", 3), ("desert", -8, "", 3)],
        *[("desert", -4, "night travel", 1), ("desert", -8, "night travel", 3)],
        *[("jungle", -5, "", 2), ("jungle", -8, "", 5), ("jungle", -6, "night travel", 6)],
        *[("mountain", -5, "", 1), ("mountain", -7, "", 4), ("plains", -4, "", 1)],
        *[("ocean", -1, "", 1), ("ocean", -3, "", 2), ("ocean", -5, "", 3), ("ocean", -6, "", 5)],
        ("plains", -4, "survival off", 0),
    ],
)
def test_harms_add_up_in_hit_points(biome, margin, options, lost):
    turn = surviving(biome, margin, options=options)
    play(turn)
    assert 20 - hp(turn) == lost


def test_behind_a_guide_exposure_hits_all_and_an_accident_one_through_armour():
    turn = surviving("desert", -8, "DR 1", dice={"accident": 2}, options="night travel")
    play(turn)
    assert (20 - hp(turn), 10 - hp(turn, 1)) == (1, 2)


def test_each_may_roll_for_themselves():
    turn = surviving("plains", 5, "", options="survivalist each")
    play(turn)
    assert (hp(turn), hp(turn, 1)) == (20, 9)


@pytest.mark.parametrize(("save", "lost"), [(10, 0), (11, 4)])
def test_only_the_worst_urban_harm_applies_and_a_roll_avoids_it(save, lost):
    turn = surviving("urban", -7, dice={"survival save": save})
    assert play(turn) == []
    assert 20 - hp(turn) == lost


@pytest.mark.parametrize(
    ("biome", "peril"),
    [
        *[("desert", "sandstorm"), ("forest", "wild animal"), ("jungle", "illness")],
        *[("ocean", "shark"), ("plains", "stampede"), ("urban", "attack")],
    ],
)
def test_a_critical_failure_is_one_scene_for_everyone_and_gives_no_benefit(biome, peril):
    stats = ["Survival 18"] * 3
    turn = party(*stats, land=biome, options="each", dice={"survival": 18}, tables=True)
    assert [scene.title for scene in play(turn)] == [f"Survival: {peril}"]
    assert "finds" not in text(turn, "reason")


def test_infection_needs_a_wound():
    turn = surviving("jungle", -3)
    assert play(turn) == []
    adjust(turn, "HP -1")
    assert [scene.title for scene in play(turn)] == ["Survival: infection"]


@pytest.mark.parametrize(
    ("options", "land", "rows", "rolls"),
    [("", "", 1, 0), ("", "temp 95F", 0, 2), ("survival full", "temp 95F", 0, 2)],
)
def test_heat_is_charged_by_the_table_or_by_its_rolls_but_never_both(options, land, rows, rolls):
    turn = surviving("plains", -4, options=options, land=land, dice={"heat by day": Spare(11)})
    play(turn)
    assert (charged(turn, "heat", "HP"), charged(turn, "heat")) == (rows, rolls)


@pytest.mark.parametrize(
    ("options", "margin", "water", "stamina", "lost"),
    [
        ("", -1, 0, 5, 0),
        ("survival full", 0, 0, 0, 2),
        ("survival full", -1, 0, 3, 3),
        ("survival full", -1, 4, 3, 3),
        ("survival full", -1, 5, 0, 0),
    ],
)
def test_thirst_is_charged_once(options, margin, water, stamina, lost):
    turn = surviving("desert", margin, options=options)
    adjust(turn, f"water {water}")
    play(turn, stay=True)
    assert (charged(turn), 20 - hp(turn)) == (stamina, lost)


def test_in_full_mode_hunger_costs_only_hp_and_from_the_fifth_day():
    turn = surviving("plains", 0, options="survival full")
    turn.public.members[0].orders.forage = "none"
    adjust(turn, "meals 0")
    history = []
    for _ in range(6):
        play(turn, stay=True)
        history.append(hp(turn))
    assert (history, charged(turn)) == ([20, 20, 20, 20, 17, 14], 0)


@pytest.mark.parametrize(("options", "tired"), [("", 0), ("survival full", 10)])
def test_exhausting_travel_counts_only_in_full_mode(options, tired):
    turn = surviving("mountain", -1, options=options)
    play(turn)
    assert charged(turn, "hard going") == tired


def test_an_insect_nest_replaces_discomfort_and_leaves_the_nights_recovery():
    turn = surviving("forest", -5, dice={"camp": 18})
    play(turn, stay=True)
    assert (charged(turn), turn.public.members[0].condition.exhaustion) == (3, 0)


@pytest.mark.parametrize(
    ("biome", "margin", "options", "bird", "eaten"),
    [
        ("forest", 0, "", 10, 4),
        ("forest", 0, "survival full", 10, 0),
        ("ocean", 1, "survival full", 10, 0),
        ("ocean", 1, "survival full", 11, 6),
    ],
)
def test_found_food_is_a_meal_each_or_in_full_mode_the_whole_day(
    biome, margin, options, bird, eaten
):
    turn = surviving(biome, margin, "", options=options, dice={"birds": Spare(bird)})
    play(turn)
    assert turn.public.stores.meals == 42 - eaten


@pytest.mark.parametrize(
    ("margin", "land", "water"), [(0, "", 2), (1, "", 7), (4, "", 20), (4, "water none", 2)]
)
def test_cactus_serves_the_finder_and_a_source_fills_the_skins(margin, land, water):
    turn = surviving("desert", margin, "", land=land)
    adjust(turn, "water 12")
    play(turn)
    assert turn.public.stores.water == water


@pytest.mark.parametrize(("margin", "cost"), [(1, 1), (2, 0)])
def test_a_sod_shelter_is_basic_shelter(margin, cost):
    turn = surviving("plains", margin, land="rain", options="no shelter")
    play(turn)
    assert charged(turn, "no shelter") == cost


def test_a_jungle_trail_is_a_very_bad_road_for_the_day():
    turn = surviving("jungle", 1)
    play(turn)
    assert turn.public.reckoning.position == pytest.approx(7.2)


def test_a_mirage_halves_true_progress_and_only_the_gm_can_tell():
    fooled, not_fooled = surviving("desert", -7), surviving("desert", -6)
    play(fooled)
    play(not_fooled)
    assert fooled.secret.course.position == pytest.approx(15)
    assert "mirage" in confided(fooled)
    assert text(fooled) == text(not_fooled)


def check(what, stats="", **dice):
    turn = party(stats, "", dice={name.replace("_", " "): n for name, n in dice.items()})
    set_options(turn, "no tents")
    report = GAME.screen.check(turn, what, turn.public.members[:1])
    assert (hp(turn, 1), turn.public.today.happenings) == (10, {})
    return 10 - hp(turn), " ".join(report.lines)


@pytest.mark.parametrize(("roll", "lost"), [(8, 0), (9, 1), (10, 3), (12, 5), (14, 10), (15, 0)])
def test_a_climb_takes_only_the_worst_fall(roll, lost):
    assert check("climb", "Climbing 8", survival=roll)[0] == lost


def test_a_botched_climb_brings_an_avalanche_which_is_rolled_on_request():
    assert "avalanche" in check("climbing", survival=18)[1]
    assert check("avalanche", peril=7)[0] == 7
    assert check("avalanche", "DX 11")[0] == 0


def test_a_stampede_is_rolled_until_it_is_made():
    assert check("stampede", get_clear=[11, 11, 10], peril=2)[0] == 6


def test_a_sandstorm_is_harder_without_a_tent():
    assert check("sandstorm", "Survival (Desert) 11")[0] == 1
    assert check("sandstorm", "Survival (Desert) 12")[0] == 0


def test_sharks_are_driven_off_by_any_of_three_skills():
    assert check("shark", "Zoology 10")[0] == 0
    assert check("shark", peril=3)[0] == 4


def test_a_table_can_be_checked_by_its_biome():
    assert check("mountain survival")[0] == 1
    assert "Plains table" in check("survival")[1]


@pytest.mark.parametrize(
    ("what", "target"),
    [
        *[("Tracking -2", 10), ("ht+1", 12), ("Perception", 10), ("Lockpicking 14", 14)],
        *[("Survival (Desert)", 13), ("Survival skill", 10), ("Bow", 15)],
    ],
)
def test_any_skill_can_be_checked(what, target):
    stats = "Tracking 12, Fit, Survival (Desert) 13, Bow 15"
    assert f"vs {target}," in check(what, stats)[1]


@pytest.mark.parametrize("what", ["", "Lockpicking", "HP", "load", "arrest"])
def test_an_unknown_check_says_what_can_be_checked(what):
    with pytest.raises(Refusal, match="with its level"):
        check(what)


@pytest.mark.parametrize("what", GAME.screen.checks)
def test_every_suggested_check_rolls_something(what):
    assert check(what)[1].startswith("Ash: ")


@pytest.mark.parametrize(
    ("what", "target"),
    [("Lockpicking 12 -2", 10), ("Lockpicking-12", 12), ("Stealth-14", 14), ("Stealth-2", 3)],
)
def test_a_check_tells_a_level_from_a_modifier(what, target):
    assert f"vs {target}," in check(what)[1]
