"""The GM's changes to today's secrets."""

from typing import NamedTuple

from rules.core.turn import AnyTurn
from rules.phrases.vocabulary import Changes


class FudgeOffer(NamedTuple):
    """A button on the GM's screen, and the /gm fudge phrase that it stands for."""

    label: str
    phrase: str
    prominent: bool = False


REROLL = FudgeOffer("Reroll", "reroll", prominent=True)


def apply(turn: AnyTurn, changes: Changes) -> None:
    fudges = turn.secret.fudges
    turn.game.phrases.fudges.apply(changes, fudges)
    if fudges.reroll:
        fudges.reroll = False
        fudges.salt += 1
        turn.take_up_dice()
