import pytest

from rules.errors import Refusal
from rules.games.pf2e.game import GAME
from rules.journey import day
from tests.rules.games.pf2e.survivors import (
    TRAINED,
    forage,
    miles,
    order,
    party,
    said,
    sources,
    thrown,
)
from tests.scripted import Spare


def test_the_trained_need_no_roll_on_an_easy_site():
    turn = party(dice={"set camp": Spare(1)})
    assert (miles(turn), miles(turn), thrown(turn, "set camp")) == (20, 20, [])


@pytest.mark.parametrize(("face", "tomorrow"), [(20, 20), (10, 20), (9, 16), (1, 12)])
def test_the_untrained_set_camp_at_dc_10_and_failure_slows_one_day(face, tomorrow):
    turn = party("Survival +0", dice={"sense direction": 15, "set camp": [face, 10]})
    assert [miles(turn) for _ in range(3)] == [20, tomorrow, 20]


@pytest.mark.parametrize("land", ["rain", "snow", "bad weather", "temperature 20F", "difficult"])
def test_anyone_rolls_at_dc_15_on_a_hard_site(land):
    turn = party(land=land, dice={"set camp": 9})
    day.camp(turn)
    assert "Set Camp: Ash, 14 vs DC 15, failure" in said(turn, "summary")


def test_the_best_free_pc_sets_camp_and_the_other_pcs_are_awaited():
    turn = party("Survival +9, Forager", "Survival +7", TRAINED, "", npcs=3)
    order(turn, 3, "downtime mending nets")
    assert [m.name for m in GAME.day.foragers_to_roll(turn.public)] == ["Ash", "Cole"]
    forage(turn, 2)
    assert [m.name for m in GAME.day.foragers_to_roll(turn.public)] == ["Ash"]
    day.camp(turn)
    card = said(turn, "summary")
    assert "Camp set by Bryn\nSubsist: Ash 5 (auto) and Cole 0\n" in card
    assert "Downtime: Dara (mending nets)" in card


@pytest.mark.parametrize(
    ("stats", "face", "found"),
    [
        (TRAINED, 20, 2),
        (TRAINED, 10, 1),
        (TRAINED, 9, 0),
        (f"{TRAINED}, Forager", 1, 5),
        (f"{TRAINED}, Forager", 20, 9),
        ("Forager, expert", 2, 9),
        ("Forager, master", 2, 17),
        ("Forager, legendary", 20, 65),
    ],
)
def test_subsist_yields_by_degree_and_feat(stats, face, found):
    turn = party(stats, dice={"subsist": face}, rations=1)
    forage(turn)
    day.camp(turn)
    assert turn.public.stores.rations == found


def test_an_option_multiplies_yields():
    turn = party(TRAINED, TRAINED, dice={"subsist": 20}, rations=2, options="subsist 3")
    day.camp(turn)
    assert turn.public.stores.rations == 6


def test_a_critical_failure_at_subsist_costs_two_for_a_week():
    turn = party(TRAINED, TRAINED, dice={"subsist": [1]}, rations=100)
    found = []
    for _ in range(9):
        before = turn.public.stores.rations
        day.camp(turn)
        found.append(turn.public.stores.rations + 2 - before)
    assert found == [0] * 8 + [1]


def test_a_repeated_forage_shows_the_same_roll():
    turn = party(TRAINED, TRAINED, dice={"subsist": [12, 20]})
    forage(turn)
    with pytest.raises(Refusal, match="rolled 12"):
        forage(turn)


@pytest.mark.parametrize(("save", "after"), [(15, []), (14, ["overwork"])])
def test_a_second_activity_takes_a_fortitude_save(save, after):
    turn = party(TRAINED, TRAINED, dice={"subsist": 10, "overwork": save}, rations=2)
    forage(turn, hours=8)
    assert "a DC 15 Fortitude save" in said(turn, "warning")
    day.camp(turn)
    assert (turn.public.stores.rations, sources(turn), sources(turn, 1)) == (2, after, [])


def test_a_standing_second_activity_is_skipped_on_a_rest_day():
    turn = party()
    order(turn, 0, "second subsist")
    day.camp(turn)
    assert sources(turn) == ["overwork"]
    day.camp(turn, rest=True)
    assert (sources(turn), thrown(turn, "subsist")) == ([], [1])


def test_when_everyone_subsists_the_last_free_hand_sets_camp_too():
    turn = party("Survival +9", TRAINED)
    forage(turn, 0)
    forage(turn, 1)
    day.camp(turn)
    assert thrown(turn, "overwork") == [2]


def test_nobody_setting_camp_is_a_failure():
    turn = party(dice={"overwork": 20})
    forage(turn, hours=8)
    assert (miles(turn), miles(turn)) == (20, 16)


def test_the_gm_is_told_when_subsist_cannot_feed_half_the_party():
    assert "under half of the 16" in GAME.screen.briefing(party(*[TRAINED] * 5, npcs=11))[-1]
    with_forager = party("Forager, expert", TRAINED, npcs=14)
    assert "under half" not in GAME.screen.briefing(with_forager)[-1]
