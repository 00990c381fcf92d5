"""A way back for a party whose document cannot be read."""

from typing import NamedTuple

from rules.core.state import Party
from rules.errors import Refusal
from rules.formats.codec import Newer, Unreadable
from rules.service.actions.party import Repair
from rules.service.buttons import Moment
from rules.service.party.counters import UndoStep
from rules.service.party.open_party import OpenParty
from rules.service.party.questions import Question
from rules.service.party.stored import PARTIES, UNDO_STEP

_DAMAGED = "Some of this party's saved data is damaged, so nothing was changed."


class Snapshot(NamedTuple):
    number: int
    step: UndoStep
    state: Party


async def newest_sound(party: OpenParty) -> Snapshot | None:
    for number in range(party.counters.last_step, party.counters.undo_floor, -1):
        if not (stored := await party.store.snapshot(party.id, number)):
            continue
        try:
            return Snapshot(
                number, UNDO_STEP.load(stored[0]), PARTIES[party.game.key].load(stored[1])
            )
        except Newer:
            raise
        except Unreadable:
            continue
    return None


async def refusal(party: OpenParty) -> Refusal:
    """Say what the caller can do about it."""
    if not party.is_gm:
        return Refusal(f"{_DAMAGED} The GM can bring back an earlier copy with /gm undo.")
    if not (sound := await newest_sound(party)):
        return Refusal(
            f"{_DAMAGED} I have no sound copy of it. Ask whoever hosts the bot to run trailwarden "
            "check and restore a backup, or free the channel with /party delete."
        )
    return Question(
        f"{_DAMAGED} The newest sound copy is from {party.game.words.turn} {sound.step.day}, just "
        f"before {sound.step.label}. Go back to it? Changes since then must be made again.",
        Moment(party.id).button("Go back", Repair()),
    )
