"""What has been walked or rolled stands, whatever is changed afterwards."""

import pytest

from rules.core import roster
from rules.core.game import Foraging
from rules.games.gurps.game import GAME
from rules.journey import day
from tests.rules.games.gurps.trail import (
    charged,
    hp,
    member,
    order,
    party,
    play,
    set_options,
    text,
    walk,
)


def test_an_order_to_travel_by_night_does_not_undo_the_days_heat():
    turn = party(land="115F", dice={"heat by day": 12})
    walk(turn)
    order(turn, "night travel")
    day.camp(turn)
    assert charged(turn, "heat") == 2


def test_the_guides_survival_roll_holds_when_the_guide_leaves():
    turn = party("Survival 12", "", land="desert", dice={"survival": 14}, tables=True)
    walk(turn)
    roster.dismiss(GAME, turn.public, [member(turn)])
    day.camp(turn)
    assert charged(turn, "sunstroke", "HP", "Bryn") == 2


def test_announced_poison_is_not_dodged_by_hurrying():
    turn = party("Survival 14", dice={"forage plants": 17})
    day.forage(turn, member(turn), Foraging("gather", None))
    play(turn, "fast")
    assert hp(turn) == 9


def test_hours_on_foot_are_paid_for_after_mounting_up():
    turn = party("load heavy", dice={"danger noon": 1})
    walk(turn, "fast")
    set_options(turn, "mounted")
    day.resume(turn)
    assert charged(turn, "hiking") == 4  # half of a day that costs 7, rounded up


def test_nothing_public_tells_a_fall_into_cactus_from_a_margin_with_no_mirage():
    told = []
    for total in (13, 15):
        turn = party("Survival 7", land="desert", dice={"survival": total}, tables=True)
        scenes = play(turn)
        told.append(text(turn))
    assert told[0] == told[1]
    assert "cactus" in scenes[0].lines[0]


def test_the_arctic_is_cold_even_when_the_tables_own_the_weather():
    turn = party(land="arctic, -40F", options="survival full", dice={"cold by day": 12})
    play(turn)
    assert charged(turn, "cold") == 2


@pytest.mark.parametrize(
    ("phrase", "biome", "terrain"),
    [("dense forest", "forest", "very bad"), ("abandoned city, rain", "urban", "average")],
)
def test_a_terrain_that_names_a_biome_sets_it(phrase, biome, terrain):
    changes = GAME.phrases.land.parse(phrase)
    assert (changes["biome"], changes["terrain"]) == (biome, terrain)


def test_a_specialty_that_makes_no_difference_is_accepted():
    changes, _ = roster.read_stats(GAME, "Area Knowledge (Greyford) 13, Recover Energy-15")
    assert changes == {"area_knowledge": 13, "recover_energy": True}


def test_horses_do_not_inherit_a_cars_speed_and_open_ground_is_no_faster_than_a_road():
    turn = party(land="terrain good", options="motor vehicles, mph 60")
    assert walk(turn) == pytest.approx(8 * 50)
    day.camp(turn)
    set_options(turn, "mounted")
    assert walk(turn) == pytest.approx(30)
