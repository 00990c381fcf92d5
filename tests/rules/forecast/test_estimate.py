from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest

from rules.core.dice import FreshDice
from rules.core.game import Plan
from rules.forecast import estimate, runs
from rules.forecast.belief import as_believed
from rules.games.registry import GAMES
from rules.journey import day, route, route_phrase
from tests.scripted import forecast, seat


def bound_for(game, legs, template="guide"):
    game = GAMES[game]
    turn = seat(game, {"Ash": game.characters.templates[template].stats})
    route.set_route(turn, "Greyford", route_phrase.read_legs(game, legs))
    return turn


@pytest.mark.parametrize(
    ("game", "legs", "expected"),
    [
        ("gurps", "36 mi forest", "3 days"),
        ("gurps", "37 mi forest", "4 days"),
        ("gurps", "1 mi forest; 35 mi plains", "3 days"),
        ("pf2e", "15 mi", "1 day"),
        ("a5e", "61 hexes", "3 months"),
    ],
)
def test_the_estimate_takes_the_land_as_it_is_and_changes_nothing(game, legs, expected):
    turn = bound_for(game, legs)
    before = deepcopy(turn.party)
    assert f"About {expected} of" in estimate.time_to_go(turn.game, turn.public)[0]
    assert turn.party == before


def forecast_of(turn, label):
    effort = runs.THOROUGH._replace(most_runs=15, rough=True)
    result = forecast(turn.game, as_believed(turn.game, turn.public), effort=effort)
    return next(prospect for prospect in result.prospects if prospect.label == label)


def test_in_the_evening_it_counts_from_tomorrow_as_the_forecast_does():
    turn = bound_for("gurps", "36 mi forest")
    day.travel(turn, Plan())
    assert "About 2 days of" in estimate.time_to_go(turn.game, turn.public)[0]
    assert forecast_of(turn, "Normal").typical == 2


def test_a_party_that_the_forecast_has_stuck_is_promised_no_day():
    turn = bound_for("gurps", "60 mi swamp", "tenderfoot")

    assert forecast_of(turn, "Normal").typical is None
    assert "unlikely to get there" in estimate.time_to_go(turn.game, turn.public)[0]


@pytest.mark.parametrize(
    ("game", "legs", "label"),
    [
        ("gurps", "100 mi forest", "Normal"),
        ("dnd5e", "200 mi forest", "Normal"),
        ("pf2e", "200 mi forest", "Travel once"),
        ("a5e", "200 hexes", "Normal"),
    ],
)
def test_it_agrees_with_the_forecast_and_counts_down_steadily(game, legs, label):
    game = GAMES[game]
    four = {name: each.stats for name, each in list(game.characters.templates.items())[:4]}
    turn = seat(game, four, dice=FreshDice(Random(3)))
    route.set_route(turn, "Greyford", route_phrase.read_legs(game, legs))
    typical, estimates = forecast_of(turn, label).typical, []

    while not turn.public.reckoning.arrived:
        estimates.append(estimate.turns_to_go(game, turn.public).turns)
        day.play_through(turn, Plan())

    assert estimates[0] == pytest.approx(typical, abs=1)
    assert len(estimates) > 5
    assert all(-1 <= before - after <= 2 for before, after in pairwise(estimates)), estimates


def test_with_no_route_there_is_no_estimate():
    turn = seat(GAMES["gurps"], {"Ash": ""})
    assert estimate.time_to_go(turn.game, turn.public) == []


def test_a_journey_that_the_party_may_not_survive_gets_its_days_and_a_warning():
    game = GAMES["gurps"]
    names = ("guide", "hunter", "scout", "tenderfoot")
    turn = seat(game, {name: game.characters.templates[name].stats for name in names})
    route.set_route(turn, "Greyford", route_phrase.read_legs(game, "300 mi plains"))

    assert 9 <= estimate.turns_to_go(game, turn.public).turns <= 13
    assert "may not last" in estimate.time_to_go(game, turn.public)[0]
    route.set_route(turn, "Greyford", route_phrase.read_legs(game, "30 mi plains"))
    assert "may not last" not in estimate.time_to_go(game, turn.public)[0]
