"""How a journey stands, in words, by each ledger."""

from collections.abc import Callable
from typing import Any

from rules.core.chart import Chart
from rules.core.ledgers import STEP, Reckoning
from rules.core.state import Public
from rules.core.turn import AnyTurn
from rules.journey.straying import way_back
from rules.text import figure, in_miles, strong

# Distances are shown to a tenth of a mile.
SHOWN_ALIKE = 0.05
_BAR = 8


def progress(public: Public[Any], distance: Callable[[float], str] = in_miles) -> str:
    if chart := public.reckoning.chart:
        return _on_the_map(public.reckoning, chart)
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


def _on_the_map(reckoning: Reckoning, chart: Chart) -> str:
    places = (place.name for place in chart.places_at(chart.at) if place.state != "rumoured")
    here = f"at {name}, hex {chart.at}" if (name := next(places, "")) else f"in hex {chart.at}"
    if left := reckoning.miles_left:
        if chart.goal == chart.at:
            goal = reckoning.destination if name else "its middle"
            return f"in hex {chart.at} by your reckoning, about {in_miles(left)} from {goal}"
        return f"{here} by your reckoning, about {in_miles(left)} from {reckoning.destination}"
    return here + (
        f" by your reckoning, heading {reckoning.destination}" if chart.heading is not None else ""
    )


def true_progress(turn: AnyTurn) -> str:
    reckoning, course = turn.public.reckoning, turn.secret.course
    of = f" of {figure(reckoning.length)}" if reckoning.length and not reckoning.arrived else ""
    line = f"True position: mile {figure(course.position)}{of}"
    if turn.game.phrases.unit != "mi":
        line = f"True position: {turn.game.words.distance(course.position)} along"
    if course.bearings:
        line = f"True position: hex {course.bearings.at}"
        line += f"; they believe {turn.chart.at}" * (turn.chart.at != course.bearings.at)
    elif abs(reckoning.position - course.position) > STEP:
        line += f"; they believe mile {figure(reckoning.position)}"
    return f"{line}. {strong('They are lost.')}" if course.lost else f"{line}."


def account_for_the_miles(turn: AnyTurn) -> None:
    """Add up the miles left, for Why?."""
    today, left, shown = (
        turn.public.today,
        turn.public.reckoning.miles_left,
        turn.game.words.distance,
    )
    if today.to_go is None or not turn.reported:
        return
    left = left or 0.0
    sum_so_far = f"{shown(today.to_go)} to go − {shown(today.miles)} travelled"
    if abs(change := left - (today.to_go - today.miles)) >= SHOWN_ALIKE:
        sum_so_far += f" {'+' if change > 0 else '−'} {shown(abs(change))} as the way changed"
    turn.journal.explain("Travel", f"{sum_so_far} = {shown(left)}")
