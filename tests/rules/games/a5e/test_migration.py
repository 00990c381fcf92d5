import pytest

from rules.core.game import Foraging, Ground, Plan
from rules.errors import Refusal
from rules.games.a5e.game import GAME
from rules.journey import day, route, route_phrase
from tests.rules.games.a5e.test_month import adjust, people, said, standing
from tests.scripted import Spare


def bound(legs, stats="", **setting):
    turn = people(stats, **{"supply": 400} | setting)
    route.set_route(turn, "Home", route_phrase.read_legs(GAME, legs))
    return turn


@pytest.mark.parametrize(
    ("legs", "supply"),
    [
        ("29 hexes best; 9 hexes no hunt", 400 + 50 - 75),
        ("15 hexes standard; 15 hexes best; 9 hexes good", 0),
        ("15 hexes best; 15 hexes best, tier 1; 9 hexes good", 400 + 50 - 150),
        ("9 hexes best; 12 hexes standard; 90 hexes best", 400 + 50 - 75),
    ],
)
def test_a_month_is_priced_by_the_land_with_most_of_its_days_and_the_worse_on_a_tie(legs, supply):
    turn = bound(legs)
    day.play_through(turn, Plan())
    assert turn.public.stores.supply == supply


def test_the_card_names_the_land_that_priced_the_month_and_warns_of_the_next():
    turn = bound("29 hexes best; 9 hexes no hunt")
    day.play_through(turn, Plan())
    assert (
        "This month's supply comes from the land where the party spent 29 days: Best land."
        in said(turn, "summary")
    )
    assert said(turn, "warning")[-1].endswith(" That would leave Pilgrims Doomed.")


def test_knowledge_stays_behind_until_it_is_given_again():
    turn = people("knowledge", supply=100)
    day.play_through(turn, Plan())
    day.camp(turn)
    assert standing(turn) == (25, 0)
    GAME.phrases.vet(turn.public, {"knowledge": True}, turn.public.members)
    day.camp(turn)
    assert standing(turn) == (175, 0)


def test_a_legs_depletion_holds_on_that_leg():
    turn = bound("5 hexes good; 90 hexes good, capacity 1, depleted 1", feast=11)
    day.play_through(turn, Plan())
    assert turn.public.land.capacity_now == 0
    assert "−2 over capacity vs DC 10, failure" in " ".join(said(turn, "summary"))


def test_other_parties_in_the_hex_count_toward_its_capacity():
    turn = people(land="capacity 2", feast=Spare(11))
    turn.public.land = type(turn.public.land)(capacity=2, crowd=3)
    assert "−4 over capacity" in GAME.views.status(turn.public).lines[-1]


def test_supply_given_in_the_doomed_scene_is_on_the_card():
    turn = people(land="no hunt")
    day.camp(turn)
    assert GAME.views.mark(turn.public).down
    adjust(turn, "supply +300")
    day.resume(turn)
    assert said(turn, "summary")[0] == "Supply 0 → \x02300\x02 for 1 group"
    assert "+300 from the GM" in said(turn, "summary")


def test_a_month_in_a_town_costs_nothing_and_the_party_can_fill_its_stores():
    turn = people(land="no hunt, town", supply=10, count=2)
    adjust(turn, "fatigue 2")
    day.camp(turn)
    assert standing(turn) == (10, 1)
    GAME.day.stock_up(turn, 1)
    assert standing(turn) == (1000, 1)


def test_open_water_takes_boats():
    turn = people(land="open water")
    with pytest.raises(Refusal, match='options:"boat"'):
        day.travel(turn, Plan())
    turn.public.options.boat = True
    day.travel(turn, Plan())
    assert turn.public.today.miles == pytest.approx(30 * 24)


def test_a_forest_by_a_river_is_the_best_land():
    qualities = [
        GAME.phrases.ground(Ground("forest", river=wet))["quality"] for wet in (False, True)
    ]
    assert qualities == ["good", "best"]


@pytest.mark.parametrize(
    ("land", "how", "shown"),
    [
        ("good", Foraging(bonus=2), "rolled 8 +2 bonus vs DC 10, success"),
        ("good", Foraging(edge="advantage"), "rolled 15 (advantage: 15, 8) vs DC 10, success"),
        ("standard", Foraging(edge="advantage"), "rolled 8 vs DC 10, failure"),
        ("best", Foraging(thrown=20), "natural 20 (thrown elsewhere), critical success"),
    ],
)
def test_a_players_own_feast_roll_is_on_the_months_card(land, how, shown):
    turn = people(land=land, supply=400, feast=Spare([8, 15]))
    day.forage(turn, turn.public.members[0], how)
    day.camp(turn)
    assert f"feast: {shown}" in " ".join(said(turn, "summary"))


@pytest.mark.parametrize(
    ("changes", "options", "when"),
    [
        ({"depleted": 1}, "", "has a capacity"),
        ({"pace": "slow"}, "", "when the party migrates"),
        ({"snares": 2}, "migrate", "when the party stays"),
        ({"proficient": True}, "no hunt", "when the party hunts"),
    ],
)
def test_a_term_that_has_no_effect_yet_says_when_it_will(changes, options, when):
    (note,) = GAME.phrases.vet(people(options=options).public, changes, [])
    assert when in note
