"""The players' estimate of the turns left: one of the forecast's runs, with even luck."""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import ceil
from random import Random
from statistics import median_high
from typing import Any, NamedTuple

from rules.core.dice import Faces, FreshDice
from rules.core.game import AnyGame, Plan
from rules.core.ledgers import STEP
from rules.core.state import Public
from rules.core.tables import NO_TABLES
from rules.forecast.belief import as_believed
from rules.forecast.trial import Run, Trial, cost_of_a_turn
from rules.text import counted

# Cards wait for this, so a long journey is judged by its start: 16 turns for a party of four.
_WORK = 144
_RUNS_NEAR_COLLAPSE = 7
_FAIR_CHANCE = 0.25
_GOLDEN_RATIO = (5**0.5 - 1) / 2
_MOST_THROWS_LISTED = 400


class _EvenDice:
    """Each roll starts middling, and then goes well and badly as often as its odds say."""

    def __init__(self) -> None:
        self._thrown: Counter[tuple[str, int]] = Counter()

    def on(self, day: int, salt: int = 0) -> "_EvenDice":
        return self

    def roll(self, count: int, sides: int, purpose: str, who: int = 0, nth: int = 0) -> Faces:
        if sides**count > _MOST_THROWS_LISTED:
            return tuple((sides + 1 + index % 2) // 2 for index in range(count))
        # Steps of the golden ratio spread out evenly, however few are taken.
        luck = (0.5 + self._thrown[purpose, who] * _GOLDEN_RATIO) % 1
        self._thrown[purpose, who] += 1
        throws = _throws(count, sides)
        return throws[int(luck * len(throws))]


@lru_cache(maxsize=64)
def _throws(count: int, sides: int) -> list[Faces]:
    return sorted(product(range(1, sides + 1), repeat=count), key=sum)


class Estimate(NamedTuple):
    # None if the party is unlikely to get there on its standing orders.
    turns: int | None
    in_doubt: bool = False


def turns_to_go(game: AnyGame, public: Public[Any]) -> Estimate:
    party = as_believed(game, public)
    if (left := party.public.reckoning.miles_left) is None:
        return Estimate(None)
    horizon = max(1, _WORK // cost_of_a_turn(party))
    trial = Trial(game, party, NO_TABLES, Plan(), horizon)
    runs = [trial.run(_EvenDice())]
    if runs[0].obstacle or any(mark.down for mark in runs[0].marks):
        # Near collapse one roll decides the run, so a single run says little.
        dice = FreshDice(Random(0))
        runs = [trial.run(dice) for _ in range(_RUNS_NEAR_COLLAPSE)]
    arrivals = [turns for run in runs if (turns := _turns_in_all(run, left))]
    if len(arrivals) < _FAIR_CHANCE * len(runs):
        return Estimate(None)
    return Estimate(median_high(arrivals), len(runs) > 1)


def _turns_in_all(run: Run, miles_left: float) -> int | None:
    if run.arrived:
        return run.turns
    if run.obstacle or run.gained < STEP or run.marks[-1].down:
        return None
    return max(run.turns + 1, ceil(run.turns * miles_left / run.gained - STEP))


def time_to_go(game: AnyGame, public: Public[Any]) -> list[str]:
    """Return a line for a card, or none if there is no journey."""
    if not (public.reckoning.miles_left and public.members) or public.paused:
        return []
    turns, in_doubt = turns_to_go(game, public)
    if turns is None:
        return ["As things stand, you are unlikely to get there. /forecast says why."]
    land = "by your map" if public.reckoning.chart else "if the land stays as it is"
    doubt = ". The party may not last that long: see /forecast." * in_doubt
    return [f"About {counted(turns, game.words.turn)} of travel to go, {land}{doubt}"]
