from rules.core.game import Foraging
from rules.games.registry import GAMES
from rules.journey import day
from tests.rules.house.playing import rule
from tests.scripted import seat


def test_a_gather_that_succeeds_on_a_poisonous_total_says_so():
    turn = seat(GAMES["gurps"], {"Ash": "Survival 14"})
    rule(turn, "poison one on 10")

    day.forage(turn, turn.public.members[0], Foraging(method="gather"))

    told = [entry.text for page in turn.journal.pages for entry in page.public]
    assert any("1 meal and something poisonous" in text for text in told)
