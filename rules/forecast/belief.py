"""A party as its players suppose it to be, made from the public state alone."""

from contextlib import suppress
from itertools import dropwhile
from typing import Any

from rules.core.game import AnyGame, Plan
from rules.core.ledgers import STEP, Leg
from rules.core.state import Party, Public, Scene
from rules.core.turn import AnyTurn, Turn
from rules.errors import Refusal
from rules.journey import land
from rules.journey.arrival import ARRIVE


def as_believed(game: AnyGame, public: Public[Any]) -> Party:
    party = game.new_party(public.name, "0" * 32)
    party.public = public
    turn: AnyTurn = Turn(game, game.copy(party))
    secret, reckoning, vocabulary = turn.secret, public.reckoning, game.phrases.land
    # Every rating is 0, except those that anyone could tell from the land that they see.
    calm = dict.fromkeys(vocabulary.values(secret.ratings), 0)
    land.set_here(turn, calm | vocabulary.with_presets(vocabulary.values(public.land)))
    secret.course.position = reckoning.position
    if reckoning.length:
        secret.course.legs = [Leg(end=reckoning.length, terms={})]
    if public.paused:
        secret.scenes = [Scene(0, "pause", "", [])]
        secret.agenda = _likely_agenda(turn.copy())
    return turn.party


def _likely_agenda(scratch: AnyTurn) -> list[str]:
    """The real agenda is secret: suppose that the rest of the walk, or the night, is to come."""
    day, public = scratch.game.day, scratch.public
    arriving, whole = [], []
    if public.phase == "night":
        whole = day.make_camp(scratch, False)
    elif public.phase == "travelling":
        left = public.reckoning.miles_left
        arriving = [ARRIVE] if left is not None and left < STEP else []
        with suppress(Refusal):
            whole = day.set_out(scratch, Plan())
    return arriving + list(dropwhile(lambda step: step not in day.scene_steps, whole))
