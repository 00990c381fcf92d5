"""Marking, in Why?, the house numbers that a day uses.

What the real day reads would give secrets away: a number for being lost is read only when the party
is. So each move is first played on a copy that knows only what the players do.
"""

from collections.abc import Callable
from contextlib import suppress
from copy import copy
from typing import Any

from rules.core.game import AnyGame
from rules.core.ledgers import Reckoning
from rules.core.numbers import numbers_in
from rules.core.state import Public
from rules.core.turn import AnyTurn, Turn
from rules.core.watching import watching
from rules.errors import Refusal
from rules.journey import land
from rules.text import sentence

HEADING = "House rules"


def as_players_know(game: AnyGame, public: Public[Any], reckoning: Reckoning) -> AnyTurn:
    """Return a copy of the party on the land that it sees, with no way before it."""
    party = game.new_party(public.name, "0" * 32)
    party.public = copy(public)
    party.public.reckoning = reckoning
    turn: AnyTurn = Turn(game, game.copy(party), reported=False)
    vocabulary = turn.game.phrases.land
    # Every rating is 0, except those that anyone could tell from the land that they see.
    calm = dict.fromkeys(vocabulary.values(turn.secret.ratings), 0)
    land.set_here(turn, calm | vocabulary.with_presets(vocabulary.values(public.land)))
    return turn


def mark_terrain(turn: AnyTurn) -> None:
    """List the party's own terrain, if it is in one."""
    public, name = turn.public, turn.public.land.called
    if name in public.house.terrains and name not in public.today.marked:
        public.today.marked.append(name)
        turn.journal.explain(HEADING, sentence(name), " = ", public.house.terrains[name])


def mark(turn: AnyTurn, move: Callable[[AnyTurn], object]) -> None:
    """List the house numbers that a move reads, each once a day."""
    public = turn.public
    mark_terrain(turn)
    if turn.is_a_trial or not (unmarked := public.house.numbers.keys() - public.today.marked):
        return
    rehearsal = as_players_know(turn.game, public, Reckoning())
    rehearsal.dice, rehearsal.public.today.halted = turn.dice, False
    with suppress(Refusal):
        fudges = turn.game.phrases.fudges
        fudges.apply(fudges.parse("navigation on course"), rehearsal.secret.fudges)
    try:
        with watching(public.rules, unmarked) as read:
            move(rehearsal)
    except Refusal:
        return
    # The land took its presets from the book before the day began.
    with watching(public.rules, unmarked) as preset:
        turn.game.phrases.presets(public.rules)
    here = getattr(public.land, turn.game.phrases.kind)
    read |= {path for path in preset if here in path.split(".")}
    for path, number in numbers_in(public.TEXT).items():
        if path in read:
            public.today.marked.append(path)
            value = public.house.numbers[path]
            turn.journal.explain(HEADING, sentence(number.beside_the_text(value)))
