"""The GM puts a party on a map, moves it there, or takes it off."""

from rules.core.chart import Chart
from rules.core.ledgers import Bearings, Course, Reckoning
from rules.core.turn import AnyTurn
from rules.journey import fog, land, own_terrain, pathfinding, straying
from rules.maps.grid import Hex
from rules.maps.model import HexMap
from rules.terrain import OPEN_WATER


def put_on_map(turn: AnyTurn, map_id: int, start: Hex) -> None:
    """Begin on the map that `turn.atlas` holds, knowing only what is in view."""
    hex_map, public = turn.true_map, turn.public
    chart = Chart(layout=hex_map.layout, miles=hex_map.miles, at=start, set_out_from=start)
    public.reckoning = Reckoning(first_day=public.day, chart=chart)
    public.today.arrived = False
    turn.secret.course = Course(bearings=Bearings(map=map_id, at=start))
    move_to(turn, start)
    for place in fog.places_at(hex_map, start):
        if place.kind in fog.PROMINENT:
            fog.learn(turn, start, place, "visited")


def move_to(turn: AnyTurn, at: Hex) -> None:
    """Put the party in a hex, knowing where it is."""
    turn.true_map.require(at)
    chart, bearings = turn.chart, turn.bearings
    if bearings.trail[-1:] != [at]:
        bearings.trail = [at]
        turn.public.reckoning.arrived = False
    bearings.at, bearings.road, bearings.following = at, False, None
    chart.owed, chart.turning_back, chart.detour = 0.0, False, None
    straying.steady(turn)
    land.enter(turn)
    fog.redraw(turn)
    pathfinding.replan(turn.game, turn.public)


def catch_up(turn: AnyTurn) -> None:
    """Follow a map that has been edited, or that other parties have moved on."""
    chart, hex_map = turn.chart, turn.true_map
    chart.layout, chart.miles = hex_map.layout, hex_map.miles
    chart.owed = min(chart.owed, chart.miles)
    land.compute(turn)


def take_off_map(turn: AnyTurn) -> None:
    """Leave the map. The party stands on the same kind of ground, with no way before it."""
    keep_the_biome(turn)
    turn.public.reckoning = Reckoning(first_day=turn.public.day)
    turn.secret.course = Course(in_town=turn.public.land.town)
    land.compute(turn)


def keep_the_biome(turn: AnyTurn) -> None:
    """Let whatever way comes next continue the biome that the party stands in."""
    vocabulary = turn.game.phrases.land
    biome = vocabulary.values(turn.public.land).get("biome")
    if biome and biome != turn.secret.land.get(
        "biome", vocabulary.values(type(turn.public.land)())["biome"]
    ):
        turn.secret.land |= vocabulary.with_presets({"biome": biome})
    own_terrain.keep(turn)


def usual_start(hex_map: HexMap) -> Hex:
    """Pick the first town, or else the dry hex nearest the middle."""
    if town := next((at for at, place in hex_map.places if place.kind == "town"), None):
        return town
    cells, count = hex_map.cells, len(hex_map.cells)
    middle = Hex(sum(at.column for at in cells) // count, sum(at.row for at in cells) // count)
    return min(
        cells, key=lambda at: (cells[at].biome in OPEN_WATER, hex_map.layout.distance(at, middle))
    )
