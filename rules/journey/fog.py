"""What the party sees of the true map, and how that gets onto its own."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from rules import limits
from rules.core.chart import Acquaintance, Chart, KnownPlace, Sight
from rules.core.ledgers import Misplaced
from rules.core.turn import AnyTurn
from rules.journey import own_terrain
from rules.maps.grid import Hex
from rules.maps.model import HexMap, Place
from rules.terrain import Biome

# How many hexes off the party sees from each biome, if that is not one.
_VIEW: dict[Biome | None, int] = {
    "forest": 0,
    "jungle": 0,
    "swamp": 0,
    "underground": 0,
    "underwater": 0,
    "mountain": 2,
}
_FAR = 2
_WIDEST_HEX_IN_VIEW = 12
PROMINENT = ("town", "landmark")
_STATES = get_args(Acquaintance)


def true_sight(hex_map: HexMap, at: Hex) -> Sight:
    cell = hex_map.cells.get(at)
    return Sight(cell.biome or "plains", cell.roads, cell.rivers) if cell else Sight(None)


def terrain_at(turn: AnyTurn, at: Hex) -> str:
    cell = turn.true_map.cells.get(at)
    return own_terrain.named_in(turn.game, cell.word) if cell else ""


def places_at(hex_map: HexMap, at: Hex) -> tuple[Place, ...]:
    return cell.places if (cell := hex_map.cells.get(at)) else ()


def is_astray(turn: AnyTurn) -> bool:
    bearings = turn.bearings
    return turn.chart.at != bearings.at or bool(bearings.glimpsed)


def look(turn: AnyTurn, *, around: bool = True) -> bool:
    """Draw what is in view. Return False, drawing nothing, if it contradicts the party's map."""
    chart, at = turn.chart, turn.bearings.at
    layout, hex_map = chart.layout, turn.true_map
    reach = _VIEW.get(true_sight(hex_map, at).biome, 1)
    hidden = turn.public.land.hides_the_view or turn.public.orders.in_the_dark
    if hidden or not around or chart.miles > _WIDEST_HEX_IN_VIEW:
        reach = 0
    scanned = layout.within(at, _FAR if reach else 0)
    in_view = [h for h in scanned if layout.distance(at, h) <= reach or _stands_out(hex_map, h)]
    if is_astray(turn) and _contradicted(turn, scanned, in_view):
        return False
    see(turn, in_view)
    return True


def look_again(turn: AnyTurn) -> None:
    """Take in an edit to the map. A party that is astray would draw it in the wrong place."""
    if not is_astray(turn):
        look(turn, around=not turn.chart.owed)


def see(turn: AnyTurn, hexes: Iterable[Hex]) -> None:
    """Draw true hexes round the place where the party believes it is."""
    chart, bearings, astray = turn.chart, turn.bearings, is_astray(turn)
    for at in hexes:
        drawn = drawn_at(turn, at)
        if astray and at not in bearings.glimpsed and len(bearings.glimpsed) < limits.GLIMPSES:
            bearings.glimpsed.append(at)
        if astray and chart.sight(drawn) is None:
            if len(bearings.misdrawn) >= limits.GLIMPSES:
                continue
            bearings.misdrawn.append(drawn)
        chart.draw(drawn, true_sight(turn.true_map, at), terrain_at(turn, at))
        for place in places_at(turn.true_map, at):
            if place.kind in PROMINENT:
                learn(turn, at, place, "seen")


def drawn_at(turn: AnyTurn, at: Hex) -> Hex:
    return turn.chart.layout.shift(at, turn.bearings.at, turn.chart.at)


def known(turn: AnyTurn, at: Hex, place: Place) -> KnownPlace | None:
    """Find a true place on the party's map, wherever it was drawn."""
    for wrong in turn.bearings.misplaced:
        if (wrong.really, wrong.name) == (at, place.name):
            at = wrong.drawn
            break
    return next((p for p in turn.chart.places if (p.at, p.name) == (at, place.name)), None)


def learn(turn: AnyTurn, at: Hex, place: Place, state: Acquaintance) -> None:
    """Put a place on the party's map. A rumour gives its true hex; a sighting may not."""
    chart = turn.chart
    if entry := known(turn, at, place):
        entry.state = max(entry.state, state, key=_STATES.index)
        return
    drawn = at if state == "rumoured" else drawn_at(turn, at)
    if drawn != at:
        turn.bearings.misplaced = [*turn.bearings.misplaced, Misplaced(drawn, place.name, at)][
            -limits.KNOWN_PLACES :
        ]
    kind = "site" if place.kind == "secret" else place.kind
    _add(chart, KnownPlace(drawn, place.name, kind, state))


def redraw(turn: AnyTurn) -> None:
    """Correct the party's position, and move what it drew astray to where it belongs."""
    chart, bearings = turn.chart, turn.bearings
    for at in bearings.misdrawn:
        chart.draw(at, None)
    for at in bearings.glimpsed:
        chart.draw(at, true_sight(turn.true_map, at), terrain_at(turn, at))
    really = {(wrong.drawn, wrong.name): wrong.really for wrong in bearings.misplaced}
    for place in chart.places:
        if moved := really.get((place.at, place.name)):
            if (chart.goal, turn.public.reckoning.destination) == (place.at, place.name):
                chart.goal = moved
            place.at = moved
    chart.at, chart.trail = bearings.at, list(bearings.trail)
    bearings.misdrawn, bearings.glimpsed, bearings.misplaced, bearings.lag = [], [], [], 0.0
    look(turn, around=not chart.owed)


def share(source: AnyTurn, target: AnyTurn) -> None:
    """Give one party what another knows, less what that one drew while astray."""
    theirs, ours, astray = source.chart, target.chart, set(source.bearings.misdrawn)
    for at, sight in theirs.sights():
        if at not in astray:
            ours.draw(at, sight, theirs.terrains.get(at, ""))
    wrong = {(each.drawn, each.name) for each in source.bearings.misplaced}
    for place in theirs.places:
        if (place.at, place.name) in wrong:
            continue
        if entry := known(target, place.at, Place(place.name)):
            entry.state = max(entry.state, place.state, key=_STATES.index)
        else:
            _add(ours, replace(place))
    ours.pins = dict([*(theirs.pins | ours.pins).items()][-limits.PINS :])


def _add(chart: Chart, place: KnownPlace) -> None:
    """A full list makes room by forgetting the place that is furthest off."""
    if len(chart.places) >= limits.KNOWN_PLACES:
        chart.places.remove(max(chart.places, key=lambda p: chart.layout.distance(p.at, chart.at)))
    chart.places.append(place)


def _stands_out(hex_map: HexMap, at: Hex) -> bool:
    prominent = any(place.kind in PROMINENT for place in places_at(hex_map, at))
    return prominent or true_sight(hex_map, at).biome == "mountain"


def _contradicted(turn: AnyTurn, scanned: list[Hex], in_view: list[Hex]) -> bool:
    """Look for land that differs, a known place where it is not, or none where one should be."""
    chart, hex_map = turn.chart, turn.true_map
    for at in scanned:
        drawn = drawn_at(turn, at)
        expected = chart.sight(drawn)
        visible = at in in_view or (expected and expected.biome == "mountain")
        if visible and expected not in (None, true_sight(hex_map, at)):
            return True
        there = [place for place in places_at(hex_map, at) if place.kind in PROMINENT]
        if any((entry := known(turn, at, place)) and entry.at != drawn for place in there):
            return True
        names = {place.name for place in there}
        if any(p.kind in PROMINENT and p.name not in names for p in chart.places_at(drawn)):
            return True
    return False
