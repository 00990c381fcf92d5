from random import Random

import pytest

from rules.core import roster
from rules.core.dice import KeyedDice, new_key
from rules.core.game import Foraging, Plan
from rules.errors import Refusal
from rules.games.pf2e.game import GAME
from rules.journey import day, route, route_phrase
from tests.rules.games.pf2e.survivors import (
    TRAINED,
    add_npcs,
    adjust,
    forage,
    order,
    party,
    said,
)
from tests.scripted import seat


@pytest.mark.parametrize(
    ("stats", "survival", "rank"),
    [
        ("Survival +8", 8, "trained"),
        ("survival: −1", -1, "untrained"),
        ("Survival +4, untrained", 4, "untrained"),
        ("Survival +12 (expert)", 12, "expert"),
        ("master in Survival, Survival 17", 17, "master"),
    ],
)
def test_survival_reads_with_or_without_a_rank(stats, survival, rank):
    sheet = party(stats).public.members[0].sheet
    assert (sheet.survival, sheet.proficiency) == (survival, rank)


def test_a_downtime_order_is_cleaned_and_can_be_withdrawn():
    assert GAME.phrases.orders.parse("downtime: \x02brew  tea, away")["downtime"] == "brew tea"
    assert GAME.phrases.orders.parse("no downtime") == {"downtime": None}


@pytest.mark.parametrize(
    ("attempt", "hint"),
    [
        (lambda turn: day.travel(turn, Plan("fast")), "slowest Speed"),
        (lambda turn: day.travel(turn, Plan(hours=17)), "up to 16"),
        (
            lambda turn: day.forage(turn, turn.public.members[0], Foraging("fish", None)),
            "only Subsist",
        ),
        (lambda turn: forage(turn, hours=2), "hours:4"),
        (lambda turn: order(turn, 0, "job scout"), "navigator, camper, forager"),
        (lambda turn: order(turn, 0, "downtime " + "x" * 101), "100 characters"),
        (lambda turn: roster.read_stats(GAME, "HT 12"), "speed"),
    ],
)
def test_what_this_game_lacks_is_refused_with_what_it_takes(attempt, hint):
    turn = party()
    before = GAME.copy(turn.party)
    with pytest.raises(Refusal, match=hint):
        attempt(turn)
    assert turn.party == before


def test_a_card_for_two_hundred_fits_a_phone():
    turn = seat(GAME, {f"Wanderer {n}": TRAINED for n in range(90)}, dice=KeyedDice("2" * 32))
    add_npcs(turn, "Survivor", 110)
    for index in range(40):
        order(turn, index, "downtime whittling, second subsist")
    adjust(turn, "rations 100")
    day.camp(turn)
    card = said(turn, "headline", "summary", "event", "warning")
    assert len(card.splitlines()) <= 14
    assert len(card) < 1000


@pytest.mark.parametrize("seed", range(15))
def test_random_parties_keep_their_rations_and_ledgers_through_saves_and_loads(seed):
    rng = Random(seed)
    sheets = {
        f"PC {n}": rng.choice([*(t.stats for t in GAME.characters.templates.values())])
        for n in range(rng.randint(1, 6))
    }
    turn = seat(GAME, sheets, options="weather auto", dice=KeyedDice(new_key(rng)))
    add_npcs(turn, "Survivor", rng.randint(1, 12))
    legs = "60 mi forest, danger 1; 40 mi swamp, difficult, discovery 2; 90 mi arctic, DC 25"
    route.set_route(turn, "Home", route_phrase.read_legs(GAME, legs))
    orders = ["camper", "forager", "navigator", "second subsist", "second none", "downtime naps"]
    for today in range(1, 31):
        public, index = turn.public, rng.randrange(len(turn.public.members))
        order(turn, index, f"{rng.choice(orders)}, give up {rng.choice(['camp', 'rest'])}")
        adjust(turn, rng.choice(["packs +2", "fatigued", "fatigued off"]), slice(index, index + 1))
        if rng.random() < 0.5:
            forage(turn, index, rng.choice([None, 4, 8]))
        assert GAME.views.status(public).lines
        assert GAME.views.character(public, public.members[index])
        opening, played = public.stores.rations, public.today
        day.play_through(turn, rng.choice([Plan(), Plan(hours=16), Plan(hours=3), Plan(stay=True)]))
        assert public.stores.rations == opening + played.found - played.eaten >= 0
        assert played.eaten + played.unfed == len(public.members)
        assert turn.secret.course.position <= public.reckoning.position + 1e-6
        assert public.day == today + 1
        reloaded = turn.copy()
        assert reloaded.party == turn.party
        turn = reloaded
