"""Towns, water, snow, roads, and which survival table a day is rolled on."""

from itertools import product

import pytest

from rules.core.game import Ground, Plan
from rules.errors import Refusal
from rules.games.gurps.game import GAME
from rules.journey import day
from rules.journey.land import hex_terms, set_here
from rules.maps.model import Cell
from rules.terrain import BIOMES
from tests.rules.games.gurps.trail import (
    adjust,
    charged,
    confided,
    hp,
    party,
    play,
    said,
    set_land,
    set_options,
    set_route,
    text,
    walk,
)
from tests.rules.journey.small_maps import drawn, go, on, where
from tests.scripted import Spare

BOTCH = {"survival": 18}


def test_five_days_at_an_inn_cost_nothing_and_heal():
    turn = party(
        land="desert, town, 0F", options="no shelter", dice={"survival": Spare(18)}, tables=True
    )
    adjust(turn, "HP -6")
    assert [scene for _ in range(5) for scene in play(turn, stay=True)] == []
    assert (turn.public.stores.meals, turn.public.stores.water) == (21, 10)
    assert (charged(turn), hp(turn)) == (0, 9)


def test_provided_food_leaves_the_stores_alone_but_the_camp_is_still_pitched():
    turn = party(land="water none, food provided")
    adjust(turn, "meals 1")
    assert not GAME.views.outlook(turn.public, Plan()).last_of_the_food
    play(turn)
    assert (turn.public.stores.meals, turn.public.stores.water) == (1, 10)
    assert "pitches" in text(turn, "reason")


def test_stocking_up_tops_up_and_never_takes_away():
    turn = party("", "", land="town")
    adjust(turn, "meals 5, water 3, ammo 90")
    assert GAME.day.stock_up(turn, 10) == ["Meals: 5 → 60", "Water: 3 → 20"]
    assert GAME.day.stock_up(turn, 3) == []
    assert turn.public.stores.ammunition == 90


@pytest.mark.parametrize(
    ("land", "options", "miles"),
    [
        ("ocean, rain", "boat", 24),
        ("ocean, snow deep", "ship", 40),
        ("lake", "motor vehicles, mph 10", 80),
        ("jungle, river", "boat", 24),
        ("hills", "", 24),
        ("steep hills", "", 12),
        ("underground", "", 12),
        ("mountain, trail", "", 7.2),
        ("good road, snow ankle", "", 24),
        ("average road, snow ankle", "", 12),
        ("plains, snow deep", "", 4.8),
        ("forest, snow deep", "", 3),
        ("arctic", "", 12),
        ("arctic, snow none", "", 24),
    ],
)
def test_a_days_miles(land, options, miles):
    assert walk(party(land=land, options=options)) == pytest.approx(miles)


@pytest.mark.parametrize(
    ("land", "options", "remedy"),
    [
        ("ocean", "", '"boat"'),
        ("lake", "mounted", '"boat"'),
        ("plains", "boat", '"on foot"'),
        ("plains, river", "ship", '"on foot"'),
        ("good road, snow deep", "wagons", '"on foot"'),
    ],
)
def test_the_wrong_transport_is_refused_with_the_remedy(land, options, remedy):
    turn = party(land=land, options=options)
    assert GAME.day.speed(turn.public) == 0
    with pytest.raises(Refusal, match=remedy):
        walk(turn)


def test_walkers_stop_at_the_shore_and_pay_only_for_the_way_there():
    turn = party()
    set_route(turn, "6 mi hills; 30 mi lake")
    assert walk(turn) == pytest.approx(6)
    assert day.resume(turn).title == "The way is barred"
    assert turn.public.today.miles == pytest.approx(6)
    assert text(turn, "event").count("With no boat, the party stops on the shore.") == 1
    assert charged(turn, "hiking") == 1


def test_a_worse_road_is_never_faster():
    for terrain, weather, transport in product(
        ("good", "average", "bad", "very bad"),
        ("dry", "rain", "snow ankle", "snow deep", "rain, snow deep"),
        ("on foot", "mounted", "wagons", "motor vehicles, mph 80"),
    ):
        turn, speeds = party(land=f"terrain {terrain}, {weather}", options=transport), []
        for road in ("none", "very bad", "bad", "average", "good"):
            set_land(turn, f"road {road}")
            speeds.append(round(GAME.day.speed(turn.public), 6))
        assert speeds == sorted(speeds), (terrain, weather, transport)


@pytest.mark.parametrize(("throw", "miles"), [(10, 7.2), (14, 0)])
def test_a_jungle_trail_lets_wheels_through(throw, miles):
    turn = party(
        "Survival 12", land="jungle", options="wagons", dice={"survival": throw}, tables=True
    )
    assert walk(turn) == pytest.approx(miles)


def test_the_arctic_is_cold_until_the_party_leaves_it():
    turn = party(land="arctic", dice={"cold by day": 12})
    play(turn)
    assert charged(turn, "cold") == 2
    set_land(turn, "desert")
    assert str(turn.public.land) == "Desert"


def test_a_freezing_forest_is_rolled_under_survival_full():
    turn = party(land="forest, -40F", options="survival full", dice={"cold by day": 12})
    play(turn)
    assert charged(turn, "cold") == 2


@pytest.mark.parametrize("biome", BIOMES)
def test_a_maps_ground_brings_its_biomes_terms(biome):
    terms = hex_terms(GAME, Cell(biome), False, None)
    assert terms.items() >= GAME.phrases.land.parse(f"{biome}, road none").items()


@pytest.mark.parametrize(
    ("ground", "rolled"),
    [
        (Ground("desert"), True),
        (Ground("desert", road=True, following="plain"), False),
        (Ground("desert", river=True, following="plain"), False),
        (Ground("desert", river=True, following="forks"), True),
    ],
)
def test_a_followed_way_needs_no_navigation_unless_it_forks(ground, rolled):
    turn = party(lost=True)
    set_here(turn, GAME.phrases.land.with_presets(GAME.phrases.ground(ground)))
    walk(turn)
    assert ("navigates" in confided(turn)) == rolled
    assert (turn.public.land.water == "plentiful") == ground.river


def test_stretches_that_change_nothing_add_nothing_to_why():
    turn = party()
    set_route(turn, "; ".join(["2 mi hills"] * 15))
    walk(turn)
    assert sum("mph" in entry.text for entry in said(turn, "reason")) == 1


@pytest.mark.parametrize(("miles", "titles"), [(20, ["Arrival"]), (90, ["Survival: stampede"])])
def test_the_table_is_that_of_most_of_the_day_and_none_after_arriving(miles, titles):
    turn = party(options="motor vehicles", dice=BOTCH, tables=True)
    set_route(turn, f"1 mi ocean; {miles} mi plains, good road")
    assert [scene.title for scene in play(turn)] == titles


def test_night_rows_come_from_the_camp():
    turn = party("Survival 7", dice={"survival": 12}, tables=True)
    set_route(turn, "25 mi plains; 50 mi forest")
    play(turn)
    assert (charged(turn, "heat exhaustion", "HP"), charged(turn, "insect nest")) == (1, 3)


@pytest.mark.parametrize(
    ("land", "row", "lost"),
    [
        ("plains", "heat", 1),
        ("plains, snow ankle", "heat", 0),
        ("plains, winter", "heat", 0),
        ("ocean", "sunburn", 1),
        ("ocean, rain", "sunburn", 0),
    ],
)
def test_rows_respect_the_weather(land, row, lost):
    turn = party("Survival 6", land=land, tables=True)
    play(turn, stay=True)
    assert charged(turn, row, "HP") == lost


def test_why_lists_only_finds_that_gave_something_and_adds_up_the_stores():
    turn = party("Survival 14", "", land="forest", tables=True)
    play(turn)
    assert "made by 4; finds 2 meals\n" in text(turn, "reason")
    assert "Meals: 42 + 2 found − 6 eaten = 38" in text(turn, "reason")
    set_land(turn, "water none")
    play(turn)
    assert "Quarts: 20 − 4 drunk = 16" in text(turn, "reason")


@pytest.mark.parametrize(
    ("land", "quarts"),
    [("ocean, rain", 10), ("ocean", 2), ("underground, rain", 2), ("water none, rain", 2)],
)
def test_rain_fills_the_skins_where_water_is_scarce(land, quarts):
    turn = party(land=land)
    adjust(turn, "water 4")
    play(turn, stay=True)
    assert turn.public.stores.water == quarts


def test_a_pool_can_be_found_underground():
    turn = party("Survival 12", land="underground", tables=True)
    play(turn)
    assert "finds water for all" in text(turn, "reason")
    assert turn.public.stores.water == 10


@pytest.mark.parametrize(("row", "transport"), [(".~", "ship"), ("~.", "on foot")])
def test_on_a_map_a_ship_leaves_port_and_walkers_step_ashore(row, transport):
    turn = on(drawn(row), "0101")
    set_options(turn, transport)
    go(turn, "0201")
    assert where(turn) == ("0201", "0201")
    assert "no further" not in text(turn)


def test_on_a_map_a_ship_far_from_water_is_refused_with_the_remedy():
    turn = on(drawn("..~"), "0101")
    set_options(turn, "ship")
    with pytest.raises(Refusal, match="on foot"):
        go(turn, "0301")
