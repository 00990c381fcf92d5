"""`/travel to`: reading where the players want to go, by what they know."""

from difflib import get_close_matches
from typing import Any

from rules import limits
from rules.core.chart import Chart, KnownPlace
from rules.core.ledgers import STEP
from rules.core.state import Public
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import legs, pathfinding, route
from rules.maps.grid import Hex, read_hex
from rules.phrases.terms import squash
from rules.text import listing, quoted, unquoted

BACK = "back"
_HOW = "Give a compass point, a hex such as 0703, a place from /map, or back."
_ZIGZAGS = {"n": (0, -4), "e": (4, 0), "s": (0, 4), "w": (-4, 0)}


def steer(turn: AnyTurn, typed: str) -> None:
    """Make a destination the party's standing order."""
    public, wanted = turn.public, unquoted(typed)
    reckoning = public.reckoning
    if not (chart := reckoning.chart):
        _steer_on_a_route(turn, wanted)
        return
    goal, heading, name = _read(chart, wanted)
    if goal == chart.at and chart.owed < STEP and not _unvisited(chart, goal):
        raise Refusal(f"The party is already in hex {goal}. /camp spends a day searching it.")
    if goal and chart.layout.distance(chart.at, goal) > limits.PLAN_HEXES // 2:
        raise Refusal(f"Hex {goal} is over {limits.PLAN_HEXES // 2} hexes off. Pick a nearer one.")
    if (goal, heading) != (chart.goal, chart.heading) or reckoning.arrived:
        chart.set_out_from = chart.at
    chart.goal, chart.heading, chart.detour = goal, heading, None
    reckoning.destination, reckoning.arrived = name, False
    require_a_course(turn)
    if chart.owed > STEP and not chart.turning_back and chart.plan[:1] == chart.trail[-2:-1]:
        chart.owed, chart.turning_back = chart.miles - chart.owed, True
        pathfinding.replan(turn.game, public)


def require_a_course(turn: AnyTurn) -> None:
    """On a map, plan the day's hexes, or say why there are none."""
    reckoning = turn.public.reckoning
    if not (chart := reckoning.chart):
        # A party that has been given a boat on the shore sets out from the water.
        legs.follow(turn)
        if legs.at_the_shore(turn):
            raise Refusal(
                "Open water lies ahead, and the party has no boat. Ask the GM for a boat or "
                "another route. To turn round, press Orders, More and Turn back, or use "
                "/travel to:back."
            )
        return
    if not reckoning.has_a_course:
        raise Refusal(f"Say where to go, with /travel to. {_HOW}")
    pathfinding.replan(turn.game, turn.public)
    if chart.plan or chart.goal == chart.at:
        return
    if chart.goal:
        raise Refusal(f"The party knows of no way to {reckoning.destination}. See /map.")
    raise Refusal(f"By your map there is no way {reckoning.destination} from here. See /map.")


def why_at_a_stand(turn: AnyTurn) -> str:
    """Tell the GM why the party has no way to set out on, if it has none."""
    if not turn.public.reckoning.has_a_course:
        return "The party has not chosen where to go."
    if legs.at_the_shore(turn):
        return "Open water lies ahead. The party needs a boat, from /party set, or another route."
    return ""


def choices(public: Public[Any]) -> list[str]:
    """List what a menu can offer: the nearest known places, the compass points, and back."""
    if not (chart := public.reckoning.chart):
        return [BACK] if public.reckoning.length and public.reckoning.position > STEP else []
    return [*chart.layout.compass, *[BACK] * (len(chart.trail) > 1), *place_names(chart)]


def place_names(chart: Chart) -> list[str]:
    """Name the places that the party could go to, nearest first."""
    elsewhere = (p for p in chart.places if p.at != chart.at or p.state != "visited")
    nearest = sorted(elsewhere, key=lambda place: chart.layout.distance(chart.at, place.at))
    names = [place.name for place in chart.places]
    typed = (p.name if p.name and names.count(p.name) == 1 else p.at.label for p in nearest)
    return list(dict.fromkeys(typed))


def find_hex(chart: Chart, typed: str) -> Hex:
    """Read a hex's number, or the name of a place that the party knows."""
    if (at := _read(chart, unquoted(typed))[0]) is None:
        raise Refusal("Give a hex such as 0703, or a place from /map.")
    return at


def _steer_on_a_route(turn: AnyTurn, wanted: str) -> None:
    reckoning = turn.public.reckoning
    if squash(wanted) == BACK or (squash(wanted) == squash(reckoning.origin) != ""):
        route.turn_round(turn)
    elif reckoning.arrived or squash(wanted) != squash(reckoning.destination):
        raise Refusal(
            "This party is not on a map, so it can only go on, with a plain /travel, or turn "
            "round, with /travel to:back. The GM can put it on a map with /gm map."
        )


def _read(chart: Chart, wanted: str) -> tuple[Hex | None, int | None, str]:
    """Return a goal or a heading, and what to call it."""
    if exact := [place for place in chart.places if squash(place.name) == squash(wanted) != ""]:
        return _only(exact, wanted)
    if squash(wanted) == BACK:
        if len(chart.trail) < 2:
            raise Refusal(f"The party has not left this hex yet, so there is no way back. {_HOW}")
        return _named(
            chart, chart.set_out_from if chart.set_out_from != chart.at else chart.trail[-2]
        )
    if (heading := _heading(chart, wanted)) is not None:
        return None, heading, chart.layout.compass[heading]
    if at := read_hex(wanted):
        return _named(chart, at)
    start = squash(wanted.casefold().removeprefix("the "))
    if len(start) >= 3 and (alike := [p for p in chart.places if start in squash(p.name)]):
        return _only(alike, wanted)
    close = get_close_matches(wanted[:80], [place.name for place in chart.places], n=1)
    hint = f"Did you mean {close[0]}?" if close else _HOW
    raise Refusal(f"The party knows of no place called {quoted(wanted)}. {hint}")


def _heading(chart: Chart, wanted: str) -> int | None:
    try:
        return chart.layout.read_direction(wanted)
    except Refusal as refusal:
        # The point is one that only a zigzag follows, and a goal on that line brings one about.
        columns, rows = _ZIGZAGS[squash(wanted)[0]]
        goal = Hex(max(0, chart.at.column + columns), max(0, chart.at.row + rows))
        raise Refusal(f"{refusal} Or give a hex that lies that way, such as {goal}.") from None


def _only(places: list[KnownPlace], wanted: str) -> tuple[Hex, None, str]:
    if len({place.at for place in places}) > 1:
        which = listing((f"{place.name} ({place.at})" for place in places), "or", most=5)
        raise Refusal(f"{quoted(wanted)} could be {which}. Give the hex.")
    return places[0].at, None, places[0].name


def _named(chart: Chart, at: Hex) -> tuple[Hex, None, str]:
    return at, None, next((p.name for p in chart.places_at(at) if p.name), f"hex {at}")


def _unvisited(chart: Chart, at: Hex | None) -> bool:
    return any(place.at == at and place.state != "visited" for place in chart.places)
