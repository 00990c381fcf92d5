import pytest

from rules.core.game import Plan
from rules.errors import Refusal
from rules.games.pf2e.game import GAME
from rules.journey import day, route, route_phrase
from tests.rules.games.pf2e.survivors import (
    TRAINED,
    adjust,
    forage,
    miles,
    order,
    party,
    said,
    sources,
    thrown,
)
from tests.scripted import Spare


@pytest.mark.parametrize(("speed", "distance"), [(15, 12), (20, 16), (25, 20), (30, 24)])
def test_the_slowest_member_sets_the_miles(speed, distance):
    assert miles(party(f"speed 40, {TRAINED}", f"speed {speed}")) == distance


@pytest.mark.parametrize(
    ("land", "distance"), [("difficult terrain", 10), ("greater difficult terrain", 6.67)]
)
def test_difficult_terrain_divides_the_miles(land, distance):
    assert miles(party(land=land)) == distance


@pytest.mark.parametrize(
    ("face", "outcome", "distance"),
    [
        (20, "critical success", 24),
        (10, "success", 20),
        (9, "failure", 16),
        (1, "critical failure", 12),
    ],
)
def test_sense_direction_shifts_the_speed(face, outcome, distance):
    turn = party(dice={"sense direction": face})
    assert miles(turn) == distance
    assert f"vs DC 15, {outcome}" in said(turn, "summary")


def test_the_gm_can_set_the_dc():
    assert miles(party(land="DC 16")) == 16


def test_speed_never_falls_below_five_feet():
    assert miles(party("speed 10", dice={"sense direction": 1})) == 4


@pytest.mark.parametrize(
    ("helpers", "faces", "total"),
    [
        (["trained"], [15], 21),
        (["trained"], [14], 20),
        (["trained"], [5], 19),
        (["expert"], [20], 22),
        (["master"], [20], 23),
        (["legendary"], [20], 24),
        (["trained"] * 4, [15, 20, 2, 2], 21),
    ],
)
def test_only_the_best_aid_and_the_worst_count(helpers, faces, total):
    turn = party("Survival +10", *helpers, dice={"aid": faces})
    day.travel(turn, Plan())
    assert f"Ash, {total} vs DC 15" in said(turn, "summary")


def test_the_trained_aid_unless_their_orders_differ():
    turn = party("Survival +10", TRAINED, TRAINED, "", "", npcs=2)
    order(turn, 2, "no aid")
    order(turn, 3, "aid")
    day.travel(turn, Plan())
    assert thrown(turn, "aid") == [2, 4]


def test_the_named_navigator_leads_until_fatigued_and_then_the_best_does():
    turn = party(TRAINED, "Survival +9", "Survival +2")
    order(turn, 0, "job navigator")
    miles(turn)
    adjust(turn, "fatigued")
    miles(turn)
    entries = [entry for page in turn.journal.pages for entry in page.public]
    leaders = [entry.who for entry in entries if entry.who and "Sense Direction:" in entry.text]
    assert leaders == [member.name for member in turn.public.members[:2]]
    # The party's one throw is the same whoever makes it.
    assert (thrown(turn, "sense direction"), thrown(turn, "aid")) == ([0, 0], [2])


@pytest.mark.parametrize(("face", "distance"), [(20, 24), (11, 20), (10, 16), (1, 12)])
def test_a_wholly_fatigued_party_rolls_a_flat_check(face, distance):
    turn = party(dice={"flat": face})
    adjust(turn, "fatigued")
    assert miles(turn) == distance


def test_travelling_twice_gives_up_camp_by_default():
    turn = party(TRAINED, TRAINED, dice={"subsist": 20}, rations=10)
    forage(turn, 1)
    assert miles(turn, hours=16) == 40
    assert (turn.public.stores.rations, sources(turn)) == (8, [])
    assert miles(turn) == 16


def test_nobody_subsists_or_is_awaited_once_camp_is_given_up():
    turn = party(TRAINED, TRAINED)
    day.travel(turn, Plan(hours=16))
    assert GAME.day.foragers_to_roll(turn.public) == []
    with pytest.raises(Refusal, match="gave up Camp"):
        forage(turn, 1)


def test_giving_up_rest_fatigues_everyone_until_they_sleep():
    turn = party(options="hours 16, give up rest")
    assert (miles(turn), sources(turn)) == (40, ["sleep"])
    miles(turn, hours=8)
    assert sources(turn) == []


def test_arriving_within_eight_hours_gives_nothing_up():
    turn = party(options="give up rest")
    route.set_route(turn, "Home", route_phrase.read_legs(GAME, "10 mi; 5 mi difficult terrain"))
    assert (miles(turn, hours=16), sources(turn)) == (15, [])


def test_danger_stops_the_day_only_once_the_gm_sets_it():
    assert day.play_through(party(dice={"danger noon": Spare(1), "discovery": 1}), Plan()) == []
    scenes = day.play_through(party(dice={"danger noon": Spare(1)}, land="danger 1"), Plan())
    assert [scene.title for scene in scenes] == ["Noon encounter"]


def test_miles_gain_nothing_until_sense_direction_succeeds():
    turn = party(dice={"sense direction": [1, 9, 10], "hopelessly lost": 10})
    assert (miles(turn), miles(turn), turn.secret.course.position) == (12, 16, 0)
    assert "astray" not in said(turn)
    miles(turn)
    assert (turn.public.reckoning.position, turn.secret.course.position) == (20, 20)
    assert "28 mi further back" in said(turn)


def test_players_cannot_tell_how_the_flat_check_went():
    lost, safe = (party(dice={"sense direction": 1, "hopelessly lost": n}) for n in (10, 11))
    assert miles(lost) == miles(safe)
    assert (lost.secret.course.position, safe.secret.course.position) == (0, 12)
    assert (lost.public, said(lost)) == (safe.public, said(safe))


@pytest.mark.parametrize(
    ("fudge", "face", "progress"), [("lost", 10, 0), ("on course", 1, 12), ("lost", 20, 0)]
)
def test_a_navigation_fudge_changes_only_the_gms_ledger(fudge, face, progress):
    fudged, plain = (party(dice={"sense direction": face}) for _ in range(2))
    day.fudge(fudged, f"navigation {fudge}")
    assert miles(fudged) == miles(plain)
    assert fudged.secret.course.position == progress != plain.secret.course.position
    assert (fudged.public, said(fudged)) == (plain.public, said(plain))


def test_a_lost_party_put_on_course_goes_on_without_learning_of_it():
    turn = party(dice={"sense direction": [1, 9]})
    miles(turn)
    day.fudge(turn, "navigation on course")
    miles(turn)
    assert (turn.public.reckoning.position, turn.secret.course.position) == (28, 16)
    assert "astray" not in said(turn)
