import pytest

from rules.core import roster
from rules.core.game import Plan
from rules.errors import Refusal
from rules.games.pf2e.game import GAME
from rules.journey import day
from tests.rules.games.pf2e.survivors import TRAINED, adjust, miles, party, said, sources
from tests.scripted import Spare


@pytest.mark.parametrize(
    ("headcount", "rations", "left", "face", "fatigued"),
    [
        (16, 17, 1, 1, False),
        (16, 15, 7, 10, False),
        (16, 8, 0, 9, True),
        (16, 7, 3, 12, False),
        (16, 4, 0, 11, True),
        (16, 3, 3, 20, True),
        (5, 3, 0, 10, False),
        (5, 2, 0, 10, True),
        (5, 1, 1, 20, True),
    ],
)
def test_the_highest_tier_in_reach_is_eaten(headcount, rations, left, face, fatigued):
    turn = party(npcs=headcount - 1, rations=rations, dice={"hunger": Spare(face)})
    day.camp(turn)
    assert (turn.public.stores.rations, sources(turn) == ["food"]) == (left, fatigued)


def test_the_dc_rises_with_short_days_of_travel_until_a_full_meal():
    turn = party(npcs=1, dice={"hunger": 19})
    for rations, stay in [
        (1, False),
        (1, True),
        (1, False),
        (1, False),
        (2, False),
        (1, False),
    ]:
        adjust(turn, f"rations {rations}")
        miles(turn, stay=stay)
    dcs = [line[21:23] for line in said(turn).splitlines() if line.startswith("Hunger")]
    assert dcs == ["10", "11", "11", "12", "10"]


def test_the_fatigued_save_at_minus_one():
    turn = party(TRAINED, TRAINED, rations=1)
    adjust(turn, "food fatigue")
    day.camp(turn)
    assert (sources(turn, 0), sources(turn, 1)) == (["food"], [])


@pytest.mark.parametrize(("npcs", "walked"), [(0, [20] * 6), (1, [20, 16, 16, 16, 12, 12])])
def test_hungry_npcs_slow_the_party_until_they_are_fed(npcs, walked):
    turn = party(npcs=npcs, rations=0, dice={"flat": 11})
    assert [miles(turn) for _ in walked] == walked
    adjust(turn, "packs +1")
    miles(turn)
    assert (sources(turn), miles(turn)) == ([], 20)


@pytest.mark.parametrize(
    ("phrase", "after"),
    [("rations +16", 23), ("packs +1", 14), ("packs 2, rations 3", 17)],
)
def test_a_pack_is_seven_rations(phrase, after):
    turn = party()
    adjust(turn, phrase)
    assert turn.public.stores.rations == after


def test_two_sources_encumber():
    turn = party(TRAINED, TRAINED)
    adjust(turn, "food fatigue, sleep fatigue")
    assert miles(turn) == 12


def test_three_sources_stop_for_the_gm_who_alone_may_leave_someone_behind():
    turn = party(TRAINED, TRAINED, rations=0, options="hours 16, give up rest")
    ash, bryn = turn.public.members
    adjust(turn, "fatigued")
    assert GAME.views.outlook(turn.public, Plan()).at_risk == turn.public.members[:1]
    assert [scene.title for scene in day.play_through(turn, Plan())] == ["Unable to travel"]
    assert [GAME.characters.may_leave(turn.public, member) for member in (ash, bryn)] == [
        False,
        True,
    ]
    with pytest.raises(Refusal, match="Ash cannot travel"):
        day.travel(turn, Plan())
    roster.dismiss(GAME, turn.public, [ash])
    assert miles(turn, hours=8) == 8


def test_too_much_bulk_counts_towards_the_three():
    turn = party(f"{TRAINED}, Encumbered")
    assert miles(turn) == 12
    assert adjust(turn, "hunger, overwork") == ["Unable to travel (food, overwork, Bulk): Ash"]


def test_a_third_source_in_a_scene_ends_the_days_walk():
    turn = party(land="danger 1", dice={"danger noon": 1})
    day.travel(turn, Plan())
    adjust(turn, "hunger, overwork, fatigued")
    day.resume(turn)
    assert turn.public.today.miles == 10


def test_sleep_lost_in_a_night_scene_tells_tomorrow():
    turn = party(land="danger 1", dice={"danger midnight": 1})
    day.camp(turn)
    adjust(turn, "sleep fatigue")
    day.resume(turn)
    assert sources(turn) == ["sleep"]


def test_the_gms_own_source_lasts_until_they_end_it():
    turn = party()
    adjust(turn, "fatigue +1")
    day.camp(turn)
    assert sources(turn) == ["other"]
    assert adjust(turn, "fatigue 0") == ["Not Fatigued: Ash"]


def test_hunger_follows_the_rulebook_in_force(monkeypatch):
    turn = party(npcs=1, rations=1, dice={"hunger": 11})
    house = turn.public.rules.model_copy(update={"hunger_dc": 12})
    monkeypatch.setattr(type(turn.public), "rules", house)
    day.camp(turn)
    assert sources(turn) == ["food"]
    assert "Fortitude DC 12" in said(turn)


def test_taking_more_rations_than_there_are_is_refused():
    turn = party()
    with pytest.raises(Refusal, match="has 7 rations"):
        adjust(turn, "rations -50")
    assert turn.public.stores.rations == 7
