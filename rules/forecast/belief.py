"""A party as its players suppose it to be, made from the public state alone."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile, pairwise
from typing import Any

from rules.core.chart import Chart
from rules.core.game import AnyGame, Plan
from rules.core.ledgers import STEP, Leg
from rules.core.state import Party, Public, Scene
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import land, on_map, pathfinding
from rules.journey.arrival import ARRIVE
from rules.journey.house_marks import as_players_know
from rules.maps.grid import Hex
from rules.maps.model import Cell

_HEXES_ON_A_HEADING = 100
_NO_END = 1e12


def as_believed(game: AnyGame, public: Public[Any]) -> Party:
    """On a map, the hexes that the party plans to cross become the legs of a route."""
    turn = as_players_know(game, public, replace(public.reckoning, chart=None))
    secret, reckoning = turn.secret, public.reckoning
    secret.course.position = reckoning.position
    if chart := reckoning.chart:
        unknown = pathfinding.assumed(chart, pathfinding.Going(game, public))

        def known(at: Hex) -> Cell:
            sight = chart.sight(at) or unknown
            return Cell(sight.biome, chart.terrains.get(at, ""), sight.roads, sight.rivers)

        _lay_out(turn, public, chart, chart.at, known)
    elif reckoning.length:
        secret.course.legs = [Leg(end=reckoning.length, terms={})]
    if public.paused:
        secret.scenes = [Scene(0, "pause", "", [])]
    if public.paused or public.today.halted:
        secret.agenda = _likely_agenda(turn.copy())
    return turn.party


def as_it_is(source: AnyTurn) -> Party:
    """Return the party for the GM's forecast: on a map, with the true hexes as a route."""
    turn = source.copy()
    if chart := source.public.reckoning.chart:
        cells, course = source.true_map.cells, turn.secret.course
        course.in_town = source.public.land.town
        turn.public.reckoning.chart = course.bearings = None
        turn.secret.fudges.site = []
        _lay_out(
            turn, source.public, chart, source.bearings.at, lambda at: cells.get(at, Cell("ocean"))
        )
    return turn.party


def _lay_out(
    turn: AnyTurn, public: Public[Any], chart: Chart, start: Hex, cell_at: Callable[[Hex], Cell]
) -> None:
    """Give a turn the legs that lead from a hex to the party's aim, by the way that it knows."""
    game, reckoning, course = turn.game, turn.public.reckoning, turn.secret.course
    going, hexes = pathfinding.Going(game, public), [start]
    if chart.goal:
        hexes += pathfinding.quickest(chart, going, start, chart.goal)
    elif chart.heading is not None:
        hexes += pathfinding.straight(chart, going, start, chart.heading, _HEXES_ON_A_HEADING)
    end = reckoning.position + chart.owed
    # A leg of no length would put a party that stays where it is on the land of the next hex.
    here_until = max(end, reckoning.position + 4 * STEP)
    course.legs = [Leg(end=here_until, terms=land.hex_terms(game, cell_at(start), False, None))]
    for here, there in pairwise(hexes):
        left, direction = cell_at(here), chart.layout.towards(here, there)
        terms = land.hex_terms(
            game, cell_at(there), *on_map.line_of(left.roads, left.rivers, direction)
        )
        end += chart.miles
        if terms == course.legs[-1].terms:
            course.legs[-1].end = end
        else:
            course.legs.append(Leg(end=end, terms=terms))
    bound = hexes[-1] == chart.goal and end > reckoning.position + STEP
    reckoning.length, reckoning.arrived = (end if bound else None), False
    if not bound:
        course.legs[-1].end = _NO_END
    course.leg = 0
    land.compute(turn)


def _likely_agenda(scratch: AnyTurn) -> list[str]:
    """The real agenda is secret: suppose that the rest of the walk, or the night, is to come."""
    day, public = scratch.game.day, scratch.public
    arriving, whole = [], []
    if public.phase == "night":
        whole = day.make_camp(scratch, False)
    elif public.phase == "travelling" or public.today.halted:
        left = public.reckoning.miles_left
        arriving = [ARRIVE] if left is not None and left < STEP else []
        with suppress(Refusal):
            whole = day.set_out(scratch, Plan())
    return arriving + list(dropwhile(lambda step: step not in day.scene_steps, whole))
