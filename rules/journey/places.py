"""Finding the places on a map, and which of them stop play."""

from collections.abc import Iterable

from rules.core.fudges import FudgeOffer
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import fog, pathfinding
from rules.maps.grid import Hex
from rules.maps.model import Cell, Place
from rules.text import strong

SEARCH = "search"


def save_the_scene(turn: AnyTurn) -> None:
    """A day that should end at a place has its scene there, so nothing on the way stops it."""
    chart = turn.public.reckoning.chart
    if not (chart and chart.goal and chart.places_at(chart.goal)):
        return
    if pathfinding.hours_to_go(turn.game, turn.public, chart) <= turn.public.today.hours_left:
        turn.secret.stops_today = max(1, turn.secret.stops_today)


def come_upon(turn: AnyTurn, *, destination: bool) -> None:
    """Deal with the places in a hex that the party has walked into the middle of."""
    bearings, sought = turn.bearings, turn.public.reckoning.destination
    at, found = bearings.at, []
    staged = at.label in turn.secret.fudges.site
    for place in fog.places_at(turn.true_map, at):
        entry = fog.known(turn, at, place)
        new = not entry or entry.state != "visited"
        if destination and entry and (new or place.name == sought):
            found.append(place)
        elif new and place.kind in fog.PROMINENT:
            if turn.secret.stops_today:
                _pass_by(turn, at, place)
            else:
                found.append(place)
        elif new and place.kind == "site":
            if staged or (bearings.keen and not (turn.secret.stops_today or found)):
                bearings.keen = False
                found.append(place)
            else:
                turn.journal.note(f"They pass {_name(place)} in hex {at} without finding it.")
    if found:
        visit(turn, at, found)


def visit(turn: AnyTurn, at: Hex, places: list[Place]) -> None:
    """Make one scene of some places in a hex. Players learn their names, and never the notes."""
    lines = []
    for place in places:
        verb = "reaches" if place.kind in fog.PROMINENT or fog.known(turn, at, place) else "finds"
        fog.learn(turn, at, place, "visited")
        turn.tell(strong(f"The party {verb} {_name(place)}, in hex {fog.drawn_at(turn, at)}."))
        lines += [f"The party {verb} {_name(place)}, in hex {at}.", *filter(None, [place.note])]
    turn.secret.stops_today += 1
    turn.stop("place", places[0].name or f"Hex {at}", lines)


def discover(turn: AnyTurn) -> bool:
    """Spend a Discovery die's hit on the sites in today's hexes. Return False off a map."""
    if not (bearings := turn.secret.course.bearings):
        return False
    crossed = _unfound(turn, dict.fromkeys(bearings.crossed))
    if crossed and not turn.secret.stops_today:
        at, place = crossed[turn.secret_dice.roll(1, len(crossed), "site")[0] - 1]
        visit(turn, at, [place])
    else:
        bearings.keen = True
    return True


def gave_up(turn: AnyTurn) -> bool:
    """Tell, once, that a hit met no site all day, so that a table should supply the discovery."""
    if not ((bearings := turn.secret.course.bearings) and bearings.keen):
        return False
    bearings.keen = False
    return True


def search(turn: AnyTurn) -> None:
    """A day spent in place finds one of the hex's sites."""
    if turn.secret.course.bearings and not turn.public.land.town:
        searching = f"You spend the {turn.game.words.turn} searching hex {turn.chart.at}"
        # Rolled whether or not there is anything to find, in case the roll is shown.
        succeeds = turn.game.day.search(turn)
        sites = _unfound(turn, [turn.bearings.at])
        if sites and (succeeds or turn.bearings.at.label in turn.secret.fudges.site):
            turn.tell(f"{searching}.")
            visit(turn, sites[0][0], [sites[0][1]])
        else:
            turn.tell(f"{searching}, and discover nothing new.")


def offers(turn: AnyTurn, rehearsal: AnyTurn) -> list[FudgeOffer]:
    """Offer as scenes the sites that a rehearsed day passed without finding."""
    if not turn.secret.course.bearings:
        return []
    ahead = rehearsal.journal.pages[0].true_trail[len(turn.bearings.crossed) :]
    passed = dict(_unfound(rehearsal, ahead))
    return [
        FudgeOffer(f"Scene: {_name(place)}"[:40], f"site {at}", prominent=True)
        for at, place in passed.items()
    ]


def require_a_site(turn: AnyTurn, at: Hex) -> None:
    if not _unfound(turn, [at]):
        raise Refusal(f"Hex {at} has no site left to find. /gm hex shows what is there.")


def table_here(turn: AnyTurn) -> str:
    """Return the name of the encounter table that the party's hex asks for, if any."""
    bearings = turn.secret.course.bearings
    return turn.true_map.cells.get(bearings.at, Cell()).table if bearings else ""


def _unfound(turn: AnyTurn, hexes: Iterable[Hex]) -> list[tuple[Hex, Place]]:
    return [
        (at, place)
        for at in hexes
        for place in fog.places_at(turn.true_map, at)
        if place.kind == "site"
        and not ((entry := fog.known(turn, at, place)) and entry.state == "visited")
    ]


def _pass_by(turn: AnyTurn, at: Hex, place: Place) -> None:
    """The day has had its scene. The place keeps its own until the party comes again."""
    turn.tell(f"You pass {_name(place)}, in hex {turn.chart.at}.")
    turn.journal.alert(f"They pass {_name(place)} in hex {at}, with no scene. {place.note}".strip())


def _name(place: Place) -> str:
    return place.name or f"a {place.kind if place.kind in fog.PROMINENT else 'place of note'}"
