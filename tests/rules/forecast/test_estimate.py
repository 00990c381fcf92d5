from copy import deepcopy

import pytest

from rules.core import day
from rules.core.system import Plan
from rules.forecast import estimate
from rules.games.registry import SYSTEMS
from rules.journey import route
from tests.scripted import seat


def bound_for(game, legs, template="guide"):
    system = SYSTEMS[game]
    turn = seat(system, {"Ash": system.templates[template]})
    route.set_route(turn, "Greyford", route.read_legs(system, legs))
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
    assert f"About {expected} of" in estimate.time_to_go(turn.system, turn.public)[0]
    assert turn.party == before


@pytest.mark.parametrize("template", ["guide", "tenderfoot"])
def test_in_the_evening_it_counts_from_tomorrow(template):
    turn = bound_for("gurps", "36 mi forest", template)
    day.travel(turn, Plan())
    assert "About 2 days of" in estimate.time_to_go(turn.system, turn.public)[0]


def test_with_no_route_there_is_no_estimate():
    turn = seat(SYSTEMS["gurps"], {"Ash": ""})
    assert estimate.time_to_go(turn.system, turn.public) == []
