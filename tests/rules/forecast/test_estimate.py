from copy import deepcopy

import pytest

from rules.core.game import Plan
from rules.forecast import estimate
from rules.games.registry import GAMES
from rules.journey import day, route, route_phrase
from tests.scripted import seat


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


@pytest.mark.parametrize("template", ["guide", "tenderfoot"])
def test_in_the_evening_it_counts_from_tomorrow(template):
    turn = bound_for("gurps", "36 mi forest", template)
    day.travel(turn, Plan())
    assert "About 2 days of" in estimate.time_to_go(turn.game, turn.public)[0]


def test_with_no_route_there_is_no_estimate():
    turn = seat(GAMES["gurps"], {"Ash": ""})
    assert estimate.time_to_go(turn.game, turn.public) == []
