import pytest

from rules.core.game import Plan
from rules.core.tables import Prompt, Table
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.journey import day, land, route, route_phrase
from tests.scripted import ScriptedDice, Spare, seat

GURPS = GAMES["gurps"]


def journey(legs, script=None, options="survival off"):
    turn = seat(GURPS, {"Ash": "Navigation 14"}, options=options, dice=ScriptedDice(script))
    route.set_route(turn, "Greyford", route_phrase.read_legs(GURPS, legs))
    return turn


def test_hours_are_spent_leg_by_leg():
    turn = journey("15 mi plains; 40 mi forest")
    day.travel(turn, Plan())
    assert turn.public.today.miles == pytest.approx(4 * 3.75 + 4 * 1.5)
    assert turn.public.land.biome == "forest"


def test_a_legs_ratings_and_road_end_with_the_leg():
    turn = journey("6 mi forest, average road, danger 3; 40 mi plains")
    assert turn.secret.ratings.danger == 3
    day.travel(turn, Plan())
    assert (turn.secret.ratings.danger, turn.public.land.road) == (1, "none")


def test_what_the_gm_sets_outlasts_the_leg_unless_the_next_says_otherwise():
    turn = journey("6 mi forest, danger 3; 40 mi plains")
    land.set_here(turn, GURPS.phrases.land.parse("danger 0, swamp"))
    day.travel(turn, Plan(hours=12))
    assert (turn.secret.ratings.danger, turn.public.land.biome) == (0, "plains")


def test_a_leg_that_names_no_biome_continues_the_last():
    assert (
        route_phrase.read_legs(GURPS, "5 mi forest; 5 mi, danger 2")[1].terms["biome"] == "forest"
    )


@pytest.mark.parametrize(
    ("legs", "miles"),
    [("12mi plains", 12), ("plains, 12 miles", 12), ("12,5 mi of forest", 12.5), ("2 hexes;", 48)],
)
def test_a_distance_reads_as_people_write_it(legs, miles):
    assert route_phrase.read_legs(GURPS, legs)[-1].end == miles


@pytest.mark.parametrize(
    ("legs", "cause"),
    [
        ("forest", "needs one distance"),
        ("forest, 5 mi, plains, 5 mi", "semicolon"),
        ("5 mi; 0 mi", "Leg 2"),
        ("-5 mi", "from 0.1"),
        ("5 mi forrest", "Did you mean"),
        ("1 mi;" * 101, "100 legs"),
    ],
)
def test_a_bad_route_is_refused_with_its_cause(legs, cause):
    with pytest.raises(Refusal, match=cause):
        route_phrase.read_legs(GURPS, legs)


def test_arrival_stops_for_the_gm_and_ends_the_journey():
    turn = journey("10 mi plains")
    day.travel(turn, Plan())
    assert turn.secret.scenes[0].title == "Arrival"
    day.resume(turn)
    assert turn.public.reckoning.arrived
    assert (turn.public.phase, turn.public.today.miles) == ("evening", pytest.approx(10))


def test_a_lost_party_that_reaches_the_believed_end_is_overdue_and_realises():
    turn = journey("20 mi plains")
    turn.secret.course.position = -15
    day.travel(turn, Plan(hours=16 / 3))
    assert turn.secret.scenes[0].title == "Overdue"
    day.resume(turn)
    assert not turn.public.reckoning.arrived
    assert turn.public.reckoning.position == pytest.approx(5)


@pytest.mark.parametrize(
    ("ending", "miles"),
    [({}, 30), ({"hours": 2}, 22.5), ({"hours": 20}, 15), ({"halt": True}, 15)],
)
def test_a_scene_freezes_the_day_and_its_hours_come_out_of_the_walk(ending, miles):
    turn = journey("99 mi plains", {"danger noon": 1})
    day.travel(turn, Plan())
    assert (turn.public.paused, turn.public.today.miles) == (True, pytest.approx(15))
    day.resume(turn, **ending)
    assert (turn.public.paused, turn.public.today.miles) == (False, pytest.approx(miles))


@pytest.mark.parametrize(("skip", "miles"), [(False, 15), (True, 30)])
def test_exploring_a_discovery_takes_four_walking_hours(skip, miles):
    turn = journey("99 mi plains", {"discovery": 1})
    day.travel(turn, Plan())
    day.resume(turn, skip=skip)
    assert turn.public.today.miles == pytest.approx(miles)


def test_danger_is_rolled_for_all_six_blocks_even_on_a_day_in_place():
    blocks = ("morning", "noon", "afternoon", "evening", "midnight", "predawn")
    turn = journey("99 mi", {f"danger {block}": 1 for block in blocks} | {"discovery": Spare(1)})
    turn.public.options.scenes = "all"
    scenes = day.play_through(turn, Plan(stay=True))
    assert {"Morning encounter", "Noon encounter", "Afternoon encounter"} <= {
        s.title for s in scenes
    }
    assert [purpose for purpose, *_ in turn.dice.thrown if purpose.startswith("danger")] == [
        f"danger {block}" for block in blocks
    ]
    assert all(scene.kind == "encounter" for scene in scenes)


def test_option_scenes_turns_the_rest_into_signs_and_tracks():
    turn = journey("99 mi", {"danger morning": 1, "danger noon": 1}, "survival off, scenes 1")
    assert [scene.title for scene in day.play_through(turn, Plan())] == ["Morning encounter"]
    assert any("signs and tracks" in entry.text for entry in turn.journal.pages[0].secret)


@pytest.mark.parametrize(
    ("fudge", "titles"),
    [
        ("noon skip", []),
        ("add morning", ["Morning encounter", "Noon encounter"]),
        ("move noon to afternoon", ["Afternoon encounter"]),
        ("noon to morning", ["Morning encounter"]),
    ],
)
def test_the_gm_can_skip_add_or_move_an_encounter(fudge, titles):
    turn = journey("99 mi", {"danger noon": Spare(1)})
    day.fudge(turn, fudge)
    assert [scene.title for scene in day.play_through(turn, Plan())] == titles


@pytest.mark.parametrize("fudge", ["noon skip", "navigation lost", "evening to morning"])
def test_what_has_already_happened_cannot_be_fudged(fudge):
    turn = journey("99 mi", {"danger evening": Spare(1)})
    day.travel(turn, Plan())
    with pytest.raises(Refusal, match="/gm undo"):
        day.fudge(turn, fudge)


def test_a_day_that_ends_on_a_legs_last_mile_is_spent_on_that_leg():
    turn = journey("30 mi plains; 40 mi forest")
    day.travel(turn, Plan())
    assert turn.public.land.biome == "plains"
    day.camp(turn)
    assert turn.public.land.biome == "forest"


def test_the_gm_can_turn_an_overdue_party_into_one_that_arrives():
    turn = journey("20 mi plains", {"navigation": 18})
    day.travel(turn, Plan())
    assert turn.secret.scenes[0].title == "Overdue"
    day.fudge(turn, "position 20")
    assert turn.secret.scenes[0].title == "Arrival"
    day.resume(turn)
    assert turn.public.reckoning.arrived


def test_a_row_that_says_nothing_happens_stops_no_day():
    turn = journey("99 mi", {"danger noon": 1, "discovery": 1})
    blank = Table(rows=[Prompt(text="No encounter.")])
    turn.tables = {"encounters/all": blank, "discoveries/all": blank}
    assert day.play_through(turn, Plan()) == []
