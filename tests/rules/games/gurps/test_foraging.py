import pytest

from rules.core.game import Foraging
from rules.errors import Refusal
from rules.games.gurps.game import GAME
from rules.journey import day
from tests.rules.games.gurps.trail import adjust, hp, member, order, party, play, text, walk
from tests.scripted import Spare

NAVIGATOR = "Navigation 15"


def forager(stats, **setting):
    return party(stats, NAVIGATOR, **setting)


def forage(turn, method=None, hours=None, who=0):
    day.forage(turn, member(turn, who), Foraging(method, hours))


def found(turn, pace="slow"):
    before = turn.public.stores.meals
    play(turn, pace)
    return turn.public.stores.meals - before + 3 * len(turn.public.members)


@pytest.mark.parametrize(
    ("stats", "method", "purpose", "target", "meals"),
    [
        ("Survival 12", "gather", "forage plants", 12, 1),
        ("Naturalist 12", "gather", "forage plants", 12, 1),
        ("Bow 14", "hunt", "forage game", 10, 2),
        ("Spear 14", "hunt", "forage game", 10, 2),
        ("Fishing 12", "fish", "forage game", 10, 2),
        ("Fishing 12, fishing gear proper", "fish", "forage game", 12, 2),
        ("Traps 14", "trap", "forage traps", 9, 2),
        ("Survival 14", "trap", "forage traps", 9, 2),
    ],
)
def test_each_method_has_its_target_and_a_critical_doubles_its_yield(
    stats, method, purpose, target, meals
):
    for roll, expected in ((target, meals), (target + 1, 0), (4, 2 * meals)):
        turn = forager(stats, dice={purpose: roll})
        forage(turn, method)
        assert found(turn) == expected


@pytest.mark.parametrize(
    ("land", "pace", "target"),
    [("", "normal", 10), ("bountiful", "slow", 14), ("barren", "normal", 8)],
)
def test_land_and_pace_modify_the_roll(land, pace, target):
    for roll, meals in ((target, 1), (target + 1, 0)):
        turn = forager("Survival 12", land=land, dice={"forage plants": roll})
        forage(turn)
        assert found(turn, pace) == meals


def test_the_navigator_forages_at_minus_2():
    turn = forager("Survival 11")
    order(turn, "job navigator")
    forage(turn)
    assert found(turn) == 0


def test_the_card_says_when_the_real_pace_changed_a_roll():
    turn = forager("Survival 11")
    forage(turn)
    assert "At camp: nothing" in text(turn)
    assert found(turn, "slow") == 1
    assert "real pace changed a roll to 1 meal: Ash" in text(turn, "event")


def test_a_fast_day_voids_a_roll_made_at_dawn_and_allows_no_other():
    turn = forager("Survival 15")
    forage(turn)
    walk(turn, "fast")
    assert GAME.day.foragers_to_roll(turn.public) == []
    for hours in (None, 2):
        with pytest.raises(Refusal, match=r"pace|no free hours"):
            forage(turn, "fish", hours)
    assert found(turn) == 0


@pytest.mark.parametrize(("first", "second"), [(None, None), ("hunt", "fish"), ("gather", None)])
def test_a_repeat_shows_the_same_roll(first, second):
    turn = forager("Survival 12, Bow 15, Fishing 12")
    forage(turn, first)
    with pytest.raises(Refusal, match=r"already rolled.*4\+3\+3 = 10"):
        forage(turn, second)
    assert len(member(turn).condition.day.attempts) == 1


def test_one_gather_and_one_hunt_fit_in_a_day():
    turn = forager("Survival 12, Bow 15")
    forage(turn, "gather")
    forage(turn, "hunt")
    assert found(turn) == 3


def test_hours_at_dawn_buy_rolls_at_no_pace_penalty_and_shorten_the_walk():
    turn = forager("Survival 10")
    forage(turn, "gather", 4)
    with pytest.raises(Refusal, match="already rolled"):
        forage(turn, "gather", 4)
    assert walk(turn) == pytest.approx(12)
    assert found(turn) == 2


def test_the_evening_has_four_free_hours():
    turn = forager("Survival 10")
    walk(turn)
    with pytest.raises(Refusal, match="4 hours"):
        forage(turn, "gather", 6)
    forage(turn, "gather", 4)
    assert found(turn) == 2


@pytest.mark.parametrize(("tracking", "meals", "shots"), [(12, 4, 1), (13, 0, 0)])
def test_a_stopped_hunt_tracks_first_and_shoots_only_then(tracking, meals, shots):
    turn = forager("Tracking 12, Bow 14", dice={"tracking": tracking, "game": Spare(3)})
    forage(turn, "hunt", 2)
    assert (found(turn), turn.public.stores.ammunition) == (meals, 40 - shots)


@pytest.mark.parametrize(
    ("roll", "health", "after"),
    [(16, 10, [10, 10]), (17, 10, [9, 10]), (17, 11, [4, 10]), (18, 10, [9, 9])],
)
def test_a_natural_17_poisons_the_gatherer_and_18_everyone(roll, health, after):
    turn = forager("", dice={"forage plants": roll, "poison 1 0": Spare(health)})
    forage(turn, "gather")
    assert found(turn) == 0
    assert [hp(turn, 0), hp(turn, 1)] == after


def test_critical_failures_cost_a_second_shot_a_wound_or_the_trap():
    turn = party("Bow 14, Traps 14", "Spear 14", dice={"forage game": 18, "forage traps": 18})
    forage(turn, "hunt")
    forage(turn, "trap")
    forage(turn, "hunt", who=1)
    play(turn)
    assert (turn.public.stores.ammunition, turn.public.stores.traps, hp(turn, 1)) == (38, 1, 4)


def test_damage_to_fishing_gear_stacks_until_it_is_repaired():
    turn = forager("Fishing 16", dice={"forage game": 18})
    for _ in range(2):
        forage(turn, "fish")
        play(turn)
    forage(turn, "fish")
    assert "−4 damaged gear" in text(turn)
    adjust(turn, "repair")
    assert member(turn).condition.tackle_damage == 0


@pytest.mark.parametrize(
    ("stats", "land", "method", "hours", "message"),
    [
        ("", "", "hunt", None, "weapon skill"),
        ("Fishing 14", "desert", "fish", None, "no water"),
        ("", "", "fish", None, "below 3"),
        ("", "", "dig", None, "gather, hunt, fish or trap"),
        ("", "", "gather", 3, "Every 2 hours"),
        ("Traps 14", "", "trap", 2, "overnight"),
    ],
)
def test_what_cannot_be_tried_is_refused(stats, land, method, hours, message):
    with pytest.raises(Refusal, match=message):
        forage(forager(stats, land=land), method, hours)


@pytest.mark.parametrize(
    ("stats", "orders", "meals", "haul"),
    [
        ("Survival 12, Bow 14", "", 18, 0),
        ("Survival 12, Bow 14", "", 17, 3),
        ("Survival 12, Bow 14", "forage gather", 17, 1),
        ("Survival 15", "forage trap", 17, 2),
        ("Survival 12, Bow 14", "forage none", 17, 0),
        ("Survival 12, Bow 14", "job scout", 17, 0),
        ("Spear 18", "", 17, 0),
    ],
)
def test_standing_orders_forage_only_when_food_is_low(stats, orders, meals, haul):
    turn = forager(stats)
    order(turn, orders)
    adjust(turn, f"meals {meals}")
    assert found(turn) == haul


def test_the_card_marks_as_auto_only_those_who_rolled_nothing_themselves():
    turn = party("Survival 12, Fishing 14", "Survival 12", NAVIGATOR)
    adjust(turn, "meals 9")
    forage(turn, "gather")
    play(turn, "slow")
    assert "Standing orders rolled the foraging for Bryn." in text(turn)
    assert "fishes (auto)" not in text(turn, "reason")


def test_those_still_to_roll_are_able_willing_and_skilled_enough():
    turn = party("Survival 8", "Survival 7", "Survival 12", "Survival 12", "Survival 12", NAVIGATOR)
    order(turn, "job scout", 2)
    order(turn, "forage none", 3)
    forage(turn, who=4)
    assert GAME.day.foragers_to_roll(turn.public) == [member(turn)]
