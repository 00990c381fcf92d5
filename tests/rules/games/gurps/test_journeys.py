"""Random parties, lands and options, played for a month."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rules.core import roster
from rules.core.dice import FreshDice, KeyedDice, new_key
from rules.core.game import Foraging, Plan
from rules.core.turn import Turn
from rules.errors import Refusal
from rules.games.gurps import abilities, stamina
from rules.games.gurps.game import GAME
from rules.journey import day
from rules.terrain import BIOMES
from tests.rules.games.gurps.trail import adjust, order, said, set_land, set_options, set_route
from tests.scripted import seat


def any_terms(chance, vocabulary, most):
    slots = chance.sample(list(vocabulary.slots.values()), chance.randint(0, most))
    return ", ".join(chance.choice(slot.samples) for slot in slots)


def any_party(chance):
    turn = seat(
        GAME,
        {
            f"Hiker {n}": chance.choice(
                ["", *(t.stats for t in GAME.characters.templates.values())]
            )
            for n in range(chance.randint(1, 6))
        },
        dice=KeyedDice(new_key(chance)),
    )
    for hiker in turn.public.members:
        GAME.phrases.stats.apply(
            GAME.phrases.stats.parse(any_terms(chance, GAME.phrases.stats, 12)), hiker.sheet
        )
        hiker.sheet.fp = chance.choice([None, None, None, 0, 2, 20])
    set_options(turn, any_terms(chance, GAME.phrases.options, 12))
    set_route(turn, "; ".join(f"{chance.randint(1, 60)} mi {b}" for b in chance.sample(BIOMES, 4)))
    return turn


def meddle(chance, turn):
    members = turn.public.members
    who = chance.randrange(len(members))
    actions = [
        lambda: set_land(turn, any_terms(chance, GAME.phrases.land, 4)),
        lambda: set_options(turn, any_terms(chance, GAME.phrases.options, 3)),
        lambda: order(turn, any_terms(chance, GAME.phrases.orders, 4), who),
        lambda: adjust(turn, chance.choice(["HP 10", "FP -9", "Stamina 20", "Exhaustion +3"])),
        lambda: GAME.screen.check(turn, chance.choice(GAME.screen.checks), members),
        lambda: day.fudge(turn, chance.choice(GAME.screen.fudge_offers(turn, turn, [])).phrase),
        lambda: day.forage(
            turn,
            members[who],
            Foraging(chance.choice([None, *GAME.day.forage_methods]), chance.choice([None, 2])),
        ),
    ]
    for action in chance.sample(actions, 2):
        with suppress(Refusal):
            action()


def vitals(turn):
    return Counter(
        {(hiker.name, "Stamina"): stamina.current(hiker) for hiker in turn.public.members}
        | {(hiker.name, "HP"): stamina.hit_points(hiker) for hiker in turn.public.members}
    )


def play_a_day(chance, turn):
    """Play to the next dawn through a stored copy at every stop. Return what it left."""
    date, entries = turn.public.day, []
    while turn.public.day == date:
        meddle(chance, turn)
        today = turn.public.today
        if turn.public.paused:
            day.resume(turn, hours=chance.choice([None, 1]), halt=chance.random() < 0.1)
        elif turn.public.phase == "dawn" and chance.random() < 0.8:
            with suppress(Refusal):
                day.travel(
                    turn,
                    Plan(
                        chance.choice([None, *GAME.day.paces]), chance.choice([None, None, 3, 15])
                    ),
                )
        else:
            day.camp(turn, rest=turn.public.phase == "dawn" and chance.random() < 0.5)
        GAME.views.status(turn.public)
        GAME.screen.briefing(turn)
        GAME.day.foragers_to_roll(turn.public)
        entries += said(turn, "reason")
        stored = turn.copy()
        assert stored.party == turn.party
        turn = stored
    return turn, entries, today


@pytest.mark.parametrize("seed", range(25))
def test_a_month_on_the_trail_keeps_its_books(seed):
    chance = Random(seed)
    turn = any_party(chance)
    for _ in range(30):
        expected, meals = vitals(turn), turn.public.stores.meals
        turn, entries, today = play_a_day(chance, turn)
        for entry in entries:
            if entry.stat:
                expected[entry.who, entry.stat] += entry.amount
        assert vitals(turn) == expected
        assert turn.public.stores.meals == meals + today.found - today.eaten
        for hiker in turn.public.members:
            assert 0 <= stamina.current(hiker) <= abilities.full_stamina(hiker.sheet)
            assert 0 <= stamina.hit_points(hiker) <= abilities.full_hp(hiker.sheet)


@pytest.mark.parametrize("seed", range(10))
def test_a_forecast_with_no_journal_plays_the_same_days(seed):
    start = any_party(Random(seed))
    ends = []
    for reported in (True, False):
        turn = Turn(GAME, start.copy().party, dice=FreshDice(Random(seed)), reported=reported)
        # An expanded hike throws extra dice for the text of a scene, which a forecast skips.
        turn.public.options.hiking = "table"
        for _ in range(15):
            day.play_through(turn, Plan())
        ends.append((vitals(turn), turn.public.stores, turn.secret.course))
    assert ends[0] == ends[1]


def test_cards_stay_short_for_200_members():
    turn = seat(GAME, {}, land="jungle", options="survivalist each", dice=KeyedDice("1" * 32))
    roster.admit(
        GAME, turn.public, roster.enlist(GAME, 1, "Porter", roster.new_sheet(GAME), 200, npc=True)
    )
    adjust(turn, "meals 100")
    scenes = day.play_through(turn, Plan())
    assert sum(len(entry.text) for entry in said(turn) if entry.kind != "reason") < 1_800
    assert all(len(" ".join(scene.lines)) < 1_000 for scene in scenes)
    assert len(GAME.screen.check(turn, "HT", turn.public.members).lines) == 13
