"""Every game can be played under any house rules that it accepts."""

from contextlib import suppress
from random import Random

import pytest

from rules.core.game import Foraging, Plan
from rules.core.numbers import numbers_in, with_numbers
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.house.draft import Draft
from rules.journey import day, house, land, steering
from rules.maps.model import Cell
from rules.service.party.stored import PARTIES
from rules.terrain import BIOMES, OPEN_WATER
from tests.rules.house.playing import party_of, put_on, set_route

DRY = [biome for biome in BIOMES if biome not in OPEN_WATER]
SEEDS = range(6)
DAYS = 4


def random_rules(game, chance):
    """Take most numbers to one of their bounds, where trouble is likeliest."""
    draft, share = Draft(game, house.in_force(game.new_party("Test", "0" * 32))), chance.random()
    for number in numbers_in(game.book).values():
        if chance.random() < share:
            between = chance.uniform(number.low, number.high)
            value = chance.choice([number.low, number.high, between])
            draft.set(number, number.show(round(value) if number.whole else value))
    while draft.numbers:
        with suppress(ValueError):
            with_numbers(game.book, draft.numbers)
            break
        for path in chance.sample(sorted(draft.numbers), 1 + len(draft.numbers) // 10):
            del draft.numbers[path]
    for name in ("mire wood", "glass waste"):
        draft.define(name, f"{chance.choice(DRY)}, speed {chance.choice([5, 40, 300])}%")
    return draft.finished()


def say_something(vocabulary, chance, apply):
    slots = [slot for slot in vocabulary.slots.values() if slot.name not in ("date", "town")]
    with suppress(Refusal):
        apply(vocabulary.parse(chance.choice(chance.choice(slots).samples)))


def upset(turn, chance):
    """Change an option, an order, a sheet and the land, as a table does."""
    public, phrases, member = turn.public, turn.game.phrases, chance.choice(turn.public.members)
    for vocabulary, targets in (
        (phrases.options, (public.options, public.orders)),
        (phrases.orders, (member.orders, public.orders)),
        (phrases.stats, (member.sheet,)),
    ):
        say_something(vocabulary, chance, lambda c, v=vocabulary, t=targets: v.apply(c, *t))
    turn.game.characters.reconcile(public, member)
    say_something(phrases.land, chance, lambda changes: land.set_here(turn, changes))


def look_around(turn, chance):
    game, public = turn.game, turn.public
    game.views.status(public)
    game.views.outlook(public, Plan())
    game.views.character(public, chance.choice(public.members))
    game.screen.briefing(turn)
    game.screen.advice(turn)
    if game.screen.check:
        with suppress(Refusal):
            game.screen.check(turn.copy(), chance.choice(game.screen.checks), public.members[:1])


def play(game, way, seed):
    chance = Random(f"{game.key} {way} {seed}")
    turn = party_of(game, chance.sample(sorted(game.characters.templates), 3), seed)
    house.adopt(turn, random_rules(game, chance))
    if way == "route":
        set_route(turn, "3 mi mire wood; 20 mi glass waste; 4000 mi mire wood")
    else:
        words = ["", "", "mire wood", "Glass Waste"]
        put_on(turn, lambda at: Cell(chance.choice(DRY), chance.choice(words)))
        steering.steer(turn, "1212")
    for today in range(1, DAYS + 1):
        upset(turn, chance)
        look_around(turn, chance)
        with suppress(Refusal):
            day.forage(turn, chance.choice(turn.public.members), Foraging())
        if today == DAYS // 2:
            house.put_off(turn.party, random_rules(game, chance))
        day.play_through(turn, chance.choice([*game.day.plans(turn.public).values()]))
        assert turn.public.day == today + 1
        assert PARTIES[game.key].load(PARTIES[game.key].dump(turn.party)) == turn.party
    assert all(entry.text for page in turn.journal.pages for entry in page.public)
    return turn


@pytest.mark.parametrize("way", ["route", "map"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_turn_ends_and_can_be_stored(game, way):
    turns = [play(game, way, seed) for seed in SEEDS]

    assert any(turn.public.reckoning.position for turn in turns)
