"""The players' estimate of the turns left: one middling turn, played from the public state."""

from math import ceil
from typing import Any

from rules.core.dice import Faces
from rules.core.game import AnyGame, Plan
from rules.core.ledgers import STEP
from rules.core.state import Public
from rules.core.turn import AnyTurn, Turn
from rules.forecast.belief import as_believed
from rules.journey import day
from rules.text import counted


class _MiddlingDice:
    def on(self, day: int, salt: int = 0) -> "_MiddlingDice":
        return self

    def roll(self, count: int, sides: int, purpose: str, who: int = 0, nth: int = 0) -> Faces:
        return tuple((sides + 1 + index % 2) // 2 for index in range(count))


def time_to_go(game: AnyGame, public: Public[Any]) -> list[str]:
    """Return a line for a card, or none if there is no journey or no way to judge it."""
    left = public.reckoning.miles_left
    if not (left and public.members) or public.paused:
        return []
    party = as_believed(game, public)
    # With no end to stop at, the turn shows how far a whole one goes.
    party.secret.course.legs = []
    turn: AnyTurn = Turn(game, party, dice=_MiddlingDice(), reported=False)
    if public.phase != "dawn":
        day.play_through(turn, Plan())
    # A middling navigator may have strayed, and realising it would move the reckoning.
    party.secret.course.lost = False
    before = party.public.reckoning.position
    day.play_through(turn, Plan())
    if (miles := party.public.reckoning.position - before) < STEP:
        return []
    turns = counted(ceil(left / miles - STEP), game.words.turn)
    return [f"About {turns} of travel to go, if the land stays as it is"]
