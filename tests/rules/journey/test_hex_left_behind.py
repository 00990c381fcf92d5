"""A day on a map is walked at the speed of the hexes entered, not of the one that is left."""

import pytest

from rules.journey import day
from tests.rules.journey.small_maps import drawn, go, on


def explained(turn):
    entries = (entry for page in turn.journal.pages for entry in page.public)
    return [entry.text for entry in entries if " mph" in entry.text]


@pytest.mark.parametrize("game", ["gurps", "dnd5e"])
def test_why_gives_one_speed_for_a_day_in_the_mountains(game):
    turn, same = (on(drawn(first, *"MMMMMMM"), "0101", game=game) for first in ".M")
    for each in (turn, same):
        day.fudge(each, "navigation on course")
        go(each, "south", hours=1)

    assert len(explained(turn)) == 1
    assert explained(turn) == explained(same)


def test_a_fast_pace_that_the_land_never_allowed_does_not_count_as_kept():
    turn = on(drawn(*".MMMMMMM"), "0101", game="dnd5e")

    go(turn, "south", pace="fast")

    assert turn.public.today.fastest == "slow"
