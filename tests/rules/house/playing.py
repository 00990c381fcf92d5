"""Parties of any game under house rules, on a route or on a map."""

from random import Random

from rules.core.atlas import Atlas
from rules.core.dice import new_key
from rules.core.turn import Turn
from rules.house import phrase
from rules.house.draft import Draft
from rules.journey import house, placing, route, route_phrase
from rules.maps.grid import Hex
from rules.maps.model import Cell, HexMap
from tests.scripted import KEY, seat


def party_of(game, templates=None, seed=None):
    """With no seed, the dice are scripted and uneventful."""
    known = game.characters.templates
    turn = seat(game, {name.title(): known[name].stats for name in templates or ["guide"]})
    if seed is not None:
        turn.secret.key = new_key(Random(seed))
        turn = Turn(game, turn.party)
    return turn


def drafted(turn, typed):
    draft = Draft(turn.game, house.wanted(turn.party))
    phrase.apply(draft, typed)
    return draft.finished()


def rule(turn, typed):
    house.adopt(turn, drafted(turn, typed))


def set_route(turn, legs):
    route.set_route(turn, "Greyford", route_phrase.read_legs(turn.game, legs))


def put_on(turn, cell_at, size=12, miles=6):
    """Start in hex 0101 of a square map."""
    hexes = [Hex(column, row) for column in range(1, size + 1) for row in range(1, size + 1)]
    cells = {at: cell_at(at) or Cell("plains") for at in hexes}
    turn.atlas = Atlas(HexMap("Test", miles=miles, cells=cells), KEY)
    placing.put_on_map(turn, 1, Hex(1, 1))
