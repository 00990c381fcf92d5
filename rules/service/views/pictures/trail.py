"""The journey so far, by the players' ledger. It never reads the secret half of a page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from rules.core.game import AnyGame
from rules.core.journal import Mark
from rules.core.state import Public
from rules.service import pages
from rules.service.views.pictures import Chart, Lines, Series
from rules.store.rows import JournalRow
from rules.text import figure, sentence

MOST_TURNS = 60


def finished_turns(public: Public[Any]) -> tuple[int, int]:
    """Return the first and last to show: this journey's, or the latest if it has only begun."""
    last, start = public.day - 1, public.reckoning.first_day
    return max(start if start <= last else 1, last - MOST_TURNS + 1), last


def marks_in(rows: Sequence[JournalRow]) -> dict[int, Mark]:
    standing = (pages.public_half(row) for row in rows if not row.withdrawn)
    return {page.day: page.mark for page in standing if page.mark}


def chart(game: AnyGame, public: Public[Any], marks: dict[int, Mark]) -> Chart:
    turns, word, reckoning = tuple(marks), game.words.turn, public.reckoning
    goal = reckoning.length if reckoning.first_day <= turns[0] else None
    miles = Series("Distance by your reckoning", tuple(mark.position for mark in marks.values()))
    food = Series(f"{game.words.food.title()} left", tuple(mark.food for mark in marks.values()))
    vigour = Series(sentence(game.words.vigour), tuple(mark.vigour for mark in marks.values()))
    changes = ". ".join(
        f"{label}: from {show(values[0])} to {show(values[-1])}"
        for (label, values), show in (
            (miles, game.words.distance),
            (food, figure),
            (vigour, figure),
        )
    )
    ticks = milestones(game, max(goal or 0, *miles.values))
    return Chart(
        "journey.png",
        f"Three line charts of {public.name}, {word} {turns[0]} to {word} {turns[-1]}. {changes}.",
        "So far",
        public.name,
        f"End of {word}",
        (
            Lines(miles.label, turns, (miles,), ticks, fresh_starts(marks)),
            Lines(food.label, turns, (food,)),
            Lines(vigour.label, turns, (vigour,)),
        ),
    )


def fresh_starts(marks: dict[int, Mark]) -> tuple[int, ...]:
    """List the turns that begin another journey, whose miles count from its own start."""
    return tuple(b for a, b in pairwise(marks) if marks[a].journey != marks[b].journey)


def milestones(game: AnyGame, miles: float) -> tuple[tuple[float, str], ...]:
    """Label the start, the middle and the end of a way, in the game's own unit."""
    return tuple((mile, game.words.distance(mile)) for mile in (0, round(miles / 2), round(miles)))
