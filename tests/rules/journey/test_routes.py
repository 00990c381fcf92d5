import pytest

from rules.core.game import Plan
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.journey import day, land, route, straying
from rules.journey.route_phrase import read_legs
from tests.rules.journey.small_maps import told
from tests.rules.journey.test_journey import GURPS, journey
from tests.scripted import seat


def lose(turn, angle):
    turn.secret.navigated = True
    straying.stray(turn, angle)


@pytest.mark.parametrize(
    "typed",
    [
        "12 plains good road; 18 forest",
        "12 mi plains, good road, 18 mi forest",
        "12 plains, good road, 18 of forest",
    ],
)
def test_legs_read_as_people_type_them(typed):
    assert read_legs(GURPS, typed) == read_legs(GURPS, "12 mi plains, good road; 18 mi forest")


def test_a_bare_distance_is_in_the_games_own_unit():
    assert read_legs(GAMES["a5e"], "3 good")[0].end == 72


def test_a_temperature_is_not_taken_for_a_leg():
    (leg,) = read_legs(GURPS, "12 mi desert, 95 F")
    assert leg.terms["temperature"] == 95


def test_hills_after_desert_are_hills():
    assert read_legs(GURPS, "10 mi desert; 10 mi hills")[1].terms["biome"] == "hills"


@pytest.mark.parametrize(
    ("game", "first", "second"),
    [
        ("gurps", "90 mi arctic, snow knee", "90 mi desert"),
        ("pf2e", "90 mi arctic, snow knee, difficult", "90 mi desert"),
        ("a5e", "9 hexes standard, tier 2", "9 hexes best"),
    ],
)
def test_a_routes_terms_end_with_it(game, first, second):
    used, fresh = (seat(GAMES[game], {"Ash": ""}) for _ in range(2))
    for turn, routes in ((used, (first, second)), (fresh, (second,))):
        for legs in routes:
            route.set_route(turn, "Greyford", read_legs(turn.game, legs))
    assert used.public.land == fresh.public.land


def test_a_season_outlasts_its_leg_and_rain_does_not():
    turn = journey("3 mi plains, winter, rain; 90 mi forest")
    day.travel(turn, Plan())
    assert (turn.public.land.season, turn.public.land.rain) == ("winter", False)


@pytest.mark.parametrize(("level", "later"), [(0, 0), (3, 2)])
def test_danger_0_holds_for_the_whole_route_and_other_levels_until_a_leg_has_its_own(level, later):
    turn = journey("3 mi plains; 90 mi forest, danger 2")
    land.set_here(turn, {"danger": level})
    land.switch_off(turn, {"danger": level})
    day.travel(turn, Plan())
    assert turn.secret.ratings.danger == later


def test_ground_that_the_gm_changes_stays_on_its_leg():
    turn = journey("3 mi plains; 90 mi plains")
    land.set_here(turn, {"landmark": True, "rain": True})
    day.travel(turn, Plan())
    assert (turn.public.land.landmark, turn.public.land.rain) == (False, True)


def test_the_land_is_where_the_party_truly_is():
    turn = journey("10 mi plains; 90 mi swamp")
    lose(turn, 180)
    day.travel(turn, Plan())
    assert (turn.secret.course.position, turn.public.land.biome) == (pytest.approx(-30), "plains")


@pytest.mark.parametrize(("first", "realises"), [("forest", True), ("plains", False)])
def test_walking_back_into_other_land_makes_the_party_realise(first, realises):
    turn = journey(f"6 mi {first}; 900 mi plains")
    day.play_through(turn, Plan())
    lose(turn, 180)
    day.travel(turn, Plan())
    assert ("You realise" in told(turn), turn.secret.course.lost) == (realises, not realises)


def test_a_new_route_does_not_cure_being_lost():
    turn = journey("90 mi plains")
    lose(turn, 90)
    day.play_through(turn, Plan())
    route.set_route(turn, "Harrow", read_legs(GURPS, "50 mi plains"))
    assert (turn.secret.course.lost, turn.secret.course.position) == (True, pytest.approx(-30))


def test_wasted_hours_gain_nothing_and_the_rest_count_in_full():
    turn = journey("90 mi plains")
    turn.secret.navigated = True
    straying.stray(turn, 60, wasted=2)
    day.travel(turn, Plan())
    assert turn.secret.course.position == pytest.approx(6 * 3.75)


@pytest.mark.parametrize(
    "leg", ["15 mi plains to Ashby", "15 mi plains, town Ashby", "15 mi to Ashby, plains"]
)
def test_a_leg_can_end_at_a_town_where_the_party_may_stay_or_go_on(leg):
    turn = journey(f"{leg}; 90 mi plains")
    day.travel(turn, Plan())
    assert (turn.public.land.town, turn.public.paused) == (True, False)
    assert "The party reaches Ashby." in told(turn)
    staying = turn.copy()
    day.camp(staying)
    assert (staying.public.day, staying.public.land.town) == (2, True)
    day.travel(turn, Plan())
    assert (turn.public.land.town, turn.public.today.miles) == (False, pytest.approx(30))


def test_a_town_that_the_gm_declares_ends_when_the_party_walks_on():
    turn = journey("90 mi plains")
    land.set_here(turn, {"town": True})
    day.camp(turn)
    assert turn.public.land.town
    day.travel(turn, Plan())
    assert not turn.public.land.town


def test_travel_to_back_turns_the_party_round():
    turn = journey("6 mi forest; 90 mi plains")
    day.play_through(turn, Plan())
    day.travel(turn, Plan(to="back"))
    assert (turn.public.land.biome, turn.public.today.miles) == ("forest", pytest.approx(21))
    assert turn.secret.scenes[0].lines[0] == "They reach where you set out."


def test_off_a_map_no_other_destination_is_taken():
    with pytest.raises(Refusal, match="not on a map"):
        day.travel(journey("90 mi plains"), Plan(to="north"))


def test_amending_a_route_leaves_the_party_where_it_is():
    turn = journey("90 mi plains")
    day.play_through(turn, Plan())
    route.amend(turn, "Harrow", read_legs(GURPS, "20 mi plains; 20 mi swamp"))
    assert (turn.public.reckoning.miles_left, turn.public.land.biome) == (
        pytest.approx(10),
        "swamp",
    )
    with pytest.raises(Refusal, match="has come 30 mi"):
        route.amend(turn, "Harrow", read_legs(GURPS, "20 mi plains"))


def test_why_adds_up_the_miles_left():
    turn = journey("90 mi plains")
    day.travel(turn, Plan())
    assert "90 mi to go − 30 mi travelled = 60 mi" in told(turn)


def test_turning_round_twice_does_not_claim_to_head_for_the_start():
    turn = journey("200 mi plains")
    for to in (None, None, "back", "back"):
        day.travel(turn, Plan(to=to, hours=4 if to else 8))
        if not turn.public.paused:
            day.camp(turn)
    assert turn.public.reckoning.destination == "where you turned round"
