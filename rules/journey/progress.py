"""How a journey stands, in words, by each ledger."""

from collections.abc import Callable
from typing import Any

from rules.core.ledgers import STEP
from rules.core.state import Public
from rules.core.turn import AnyTurn
from rules.journey.straying import way_back
from rules.text import figure, in_miles, strong

# Distances are shown to a tenth of a mile.
SHOWN_ALIKE = 0.05
_BAR = 8


def progress(public: Public[Any], distance: Callable[[float], str] = in_miles) -> str:
    back = way_back(public)
    return _so_far(public, distance) + (f" · {distance(back.miles)} to retrace" if back else "")


def _so_far(public: Public[Any], distance: Callable[[float], str]) -> str:
    reckoning = public.reckoning
    left = reckoning.miles_left
    if left is None or reckoning.length is None:
        beyond = reckoning.position - (reckoning.length or 0.0)
        if not reckoning.arrived:
            return f"{distance(beyond)} in all"
        place = reckoning.destination
        return f"{distance(beyond)} on from {place}" if beyond > SHOWN_ALIKE else f"at {place}"
    done = min(_BAR - 1, max(0, round(_BAR * (1 - left / reckoning.length))))
    bar = "▰" * done + "▱" * (_BAR - done)
    return f"about {distance(left)} to {reckoning.destination} by your reckoning {bar}"


def true_progress(turn: AnyTurn) -> str:
    reckoning, course = turn.public.reckoning, turn.secret.course
    of = f" of {figure(reckoning.length)}" if reckoning.length and not reckoning.arrived else ""
    line = f"True position: mile {figure(course.position)}{of}"
    if abs(reckoning.position - course.position) > STEP:
        line += f"; they believe mile {figure(reckoning.position)}"
    return f"{line}. {strong('They are lost.')}" if course.lost else f"{line}."
