"""What an undo would take back, for the GM to confirm."""

from collections.abc import Sequence
from typing import Protocol

from rules.core.state import Phase
from rules.service.actions.screen import AskToUndo, ShowBriefing, Undo
from rules.service.answers import Card, Choice, Menu
from rules.service.buttons import Moment
from rules.service.views.panels import around
from rules.text import counted, sentence

_MOST_LISTED = 12
_PHASES = {
    "dawn": "the start of {}",
    "travelling": "{}, with the party on its way",
    "evening": "{}, with the travelling done",
    "night": "{}, with the party in camp",
}


class Step(Protocol):
    label: str
    public_label: str
    day: int
    phase: Phase


def undo_card(
    party_id: int,
    turn_word: str,
    history: Sequence[Step],
    undone: Sequence[Step],
    action: Undo,
    *,
    offer_dawn: bool,
) -> Card:
    button, first = Moment(party_id).button, history[-action.steps]
    lines = ["This takes back:", *(f"• {step.label}" for step in undone[::-1][:_MOST_LISTED])]
    if len(undone) > _MOST_LISTED:
        lines.append(f"• and {len(undone) - _MOST_LISTED} more")
    seen = any(step.public_label for step in undone)
    lines += [
        "",
        f"It will then be {when(turn_word, first.day, first.phase)}. "
        f"The party is {'' if seen else 'not '}told. Playing again throws the same dice.",
    ]
    buttons = [
        button("Take it back", action),
        *[button("Back to dawn", AskToUndo(to_dawn=True))] * offer_dawn,
        button("Cancel", ShowBriefing()),
    ]
    further = [
        Choice(
            counted(count, "step"), str(count), f"{sentence(turn_word)} {step.day}: {step.label}"
        )
        for count, step in enumerate(reversed(history), 1)
    ]
    listed = around(further, action.steps)
    if listed[-1] != further[-1]:
        lines.append("To see earlier steps, pick the last one under How far.")
    menus = [Menu(button("How far", AskToUndo()), listed)] * (len(history) > 1)
    return Card("Undo", lines, buttons, secret=True, menus=menus)


def when(turn_word: str, day: int, phase: Phase) -> str:
    return _PHASES[phase].format(f"{turn_word} {day}")
