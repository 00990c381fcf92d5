"""What players can do next, as buttons, menus and a line that explains them."""

from dataclasses import dataclass
from typing import Any

from rules.core.chart import Chart, KnownPlace
from rules.core.game import AnyGame
from rules.core.state import Public
from rules.journey import pathfinding, steering
from rules.phrases.forms import CHOICES
from rules.phrases.vocabulary import Changes
from rules.service.actions import Action
from rules.service.actions.day import (
    Camp,
    Forage,
    GoOn,
    Join,
    OpenScreen,
    SetCourse,
    SetPace,
    ShowOrders,
    Stay,
    StockUp,
    Travel,
    Why,
)
from rules.service.actions.maps import ShowChart
from rules.service.answers import Button, Card, Choice, Menu
from rules.service.buttons import Moment
from rules.service.views import charts
from rules.text import sentence, strong

# The value of the choice that opens a form. No name can hold it.
ELSEWHERE = "\N{HORIZONTAL ELLIPSIS}" * 2


@dataclass(slots=True)
class Possible:
    """What a card's readers could do now without being refused."""

    join: bool = False
    orders: bool = False
    screen: bool = False
    move: bool = False
    travel: bool = False
    # Why the party cannot travel, though it has somewhere to go.
    obstacle: str = ""
    pace: bool = False
    forage: bool = False
    stock_up: bool = False
    # The first and last days that Why? explains.
    why: tuple[int, int] | None = None


def add_controls(
    card: Card, party_id: int, game: AnyGame, public: Public[Any], can: Possible
) -> None:
    button, chart = Moment(party_id, public).button, public.reckoning.chart
    offered: list[tuple[object, str, Action]] = [
        (can.join, "Join", Join()),
        (can.travel, game.words.go, onward(public)),
        (can.forage, "Forage", Forage()),
        (can.move and public.phase == "dawn", game.words.stay, Stay()),
        (can.move and public.phase != "dawn", "Camp", Camp()),
        (can.stock_up, "Stock up", StockUp()),
        (can.orders, "Orders", ShowOrders()),
        (chart and not public.paused, "Map", ShowChart()),
        (can.why, "Why?", Why(*can.why or (0, 0))),
    ]
    card.buttons[:0] = [button(label, action) for holds, label, action in offered if holds]
    card.buttons += [screen_button(party_id)] * can.screen
    if can.move and chart:
        card.menus.append(Menu(button("Where to", SetCourse()), _ways(game, public, chart)))
    if can.pace and len(choices := _pace_choices(game, public)) > 1:
        card.menus.append(Menu(button("Pace", SetPace()), choices))


def screen_button(party_id: int) -> Button:
    return Moment(party_id).button("GM screen", OpenScreen())


def onward(public: Public[Any]) -> Action:
    return GoOn(round(public.today.clock * 60)) if public.today.halted else Travel()


def prompt(game: AnyGame, public: Public[Any], can: Possible) -> str:
    """Say what the buttons that move the party would do."""
    words, reckoning = game.words, public.reckoning
    go, dawn = strong(words.go), public.phase == "dawn"
    if not public.may_walk:
        ends = f"{strong('Camp')} ends the {words.turn}."
        if not reckoning.chart:
            return ends
        if reckoning.has_a_course:
            return f"{ends} After that, the party goes{_whither(public)}."
        return f"{ends} {strong('Where to')} sets the course for the next."
    stay = f"{strong('Camp')} ends the {words.turn} here."
    if dawn:
        stay = f"{strong(words.stay)} spends the {words.turn} here."
    if can.travel and not dawn:
        return f"{go} goes on{_whither(public)}. {stay}"
    if can.travel:
        pace = standing_pace(game, public)
        return f"{go} sets out{_whither(public)}{f' (pace: {pace})' if pace else ''}. {stay}"
    if not reckoning.has_a_course:
        return f"To move on, pick from {strong('Where to')} and then press {go}. {stay}"
    return f"{can.obstacle} {stay}"


def paces(game: AnyGame, public: Public[Any]) -> dict[str, Changes]:
    """Return each way of travelling as the standing orders that give it, by its label."""
    orders = {
        label: {term: value for term in ("pace", "hours") if (value := getattr(plan, term))}
        for label, plan in game.day.plans(public).items()
    }
    return {label: changes for label, changes in orders.items() if changes}


def standing_pace(game: AnyGame, public: Public[Any]) -> str:
    held = game.phrases.orders.values(public.orders).items()
    return next(
        (label.lower() for label, c in paces(game, public).items() if c.items() <= held), ""
    )


def _pace_choices(game: AnyGame, public: Public[Any]) -> list[Choice]:
    # A menu with a default would show that in place of its name.
    standing, change = standing_pace(game, public), f"From now on. Then press {game.words.go}."
    return [
        Choice(label, label, "The pace now." if label.lower() == standing else change)
        for label in paces(game, public)
    ]


def _whither(public: Public[Any]) -> str:
    reckoning = public.reckoning
    if reckoning.arrived or not reckoning.destination:
        return ""
    return f" {'' if reckoning.by_compass else 'towards '}{reckoning.destination}"


def _ways(game: AnyGame, public: Public[Any], chart: Chart) -> list[Choice]:
    """List places first. If they do not all fit, sites already visited give way."""
    going, compass = pathfinding.Going(game, public), chart.layout.compass
    known = {key: place for place in chart.places for key in (place.at.label, place.name)}
    places, others = [], []
    for way in dict.fromkeys(steering.choices(public)):
        if way in known:
            places.append((way, known[way]))
        elif way == steering.BACK:
            others.append(Choice("Back", way, "To where the party set out from."))
        elif any(pathfinding.straight(chart, going, chart.at, compass.index(way), 1)):
            others.append(Choice(sentence(way), way, "Keep to this compass point."))
    others.append(Choice("Somewhere else", ELSEWHERE, "Give a hex, or a place by name."))
    places.sort(key=lambda pair: pair[1].state == "visited" and pair[1].kind != "town")
    room = CHOICES - len(others)
    return [*(_place(chart, way, place) for way, place in places[:room]), *others]


def _place(chart: Chart, way: str, place: KnownPlace) -> Choice:
    label = way if way == place.name else f"{place.name or sentence(place.kind)} ({way})"
    return Choice(label, way, f"{sentence(place.state)}, {charts.how_far(chart, place.at)}.")
