"""What players get on a map depends on nothing that the party has not seen."""

from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from rules.core.adapters import adapter_for
from rules.errors import Refusal
from rules.forecast import estimate
from rules.games.registry import GAMES
from rules.journey import day, fog, steering
from rules.maps.grid import Hex
from rules.maps.model import Cell, HexMap, Place
from rules.service.views import charts
from tests.rules.journey.small_maps import go, on, uniform

LOW = ("plains", "plains", "forest", "hills", "swamp", "desert", "lake")
START = Hex(8, 8)
HEXES = [Hex(column, row) for column in range(3, 14) for row in range(3, 14)]
COMPASS = ["north", "northeast", "southeast", "south", "southwest", "northwest"]
ORDERS = st.lists(
    st.sampled_from([*COMPASS, "back", "camp", "on", "Town 0606"])
    | st.sampled_from([at.label for at in HEXES]),
    min_size=2,
    max_size=6,
)
QUICK = settings(max_examples=20, derandomize=True, deadline=None, phases=[Phase.generate])


def some_cell(random, at, *, stands_out=True):
    kinds = ["site", "secret", *["town", "landmark"] * stands_out]
    kind = random.choice(kinds)
    places = (Place(f"{kind.title()} {at}", kind, "A note"),) * (random.random() < 0.2)
    roads = frozenset(random.sample(range(6), 2) if random.random() < 0.2 else ())
    return Cell(random.choice(LOW + ("mountain",) * stands_out), roads=roads, places=places)


def some_map(random):
    cells = {at: some_cell(random, at) for at in HEXES}
    return HexMap("Test", miles=6, cells=cells | {START: Cell("plains")})


def unlike(hex_map, walked, seen, random):
    """Change all that the party has no way of knowing, including where the map ends."""
    near = {at for step in walked for at in hex_map.layout.within(step, 2)}
    cells = {}
    for at in (Hex(column, row) for column in range(17) for row in range(17)):
        if at not in near:
            cells |= {at: some_cell(random, at)} if random.random() < 0.8 else {}
        elif at not in seen:
            cells[at] = some_cell(random, at, stands_out=False)
        elif cell := hex_map.cells.get(at):
            # The notes of all places, and any number of places that nobody has come upon.
            places = [replace(place, note="Another note") for place in cell.places]
            extra = Place("Hidden", "secret" if at in walked else "site")
            cells[at] = replace(cell, places=(*places, extra))
    # A road that led into a hex in view would be in view itself.
    for at in cells.keys() - seen:
        beside = hex_map.layout.neighbours(at)
        roads = frozenset(way for way in cells[at].roads if beside[way] not in seen)
        cells[at] = replace(cells[at], roads=roads)
    return replace(hex_map, cells=cells)


@cache
def plain(letter):
    """Large enough that no party comes to the edge, which is not uniform land."""
    return uniform(letter, side=61)


def what_players_get(turn, refusal=""):
    """Every card is made from the public state and the public entries, so this covers them all."""
    game, public = turn.game, turn.public
    picture = charts.picture(game, public)
    return (
        refusal,
        adapter_for(type(public)).dump_python(public),
        [(list(page.public), page.mark) for page in turn.journal.pages],
        steering.choices(public),
        estimate.time_to_go(game, public),
        picture,
    )


def play(turn, order):
    """Play a day by one order, and yield what the players get after each command."""
    moves = [lambda: go(turn, None if order == "on" else order)] * (order != "camp")
    for move in (*moves, lambda: day.camp(turn)):
        try:
            move()
        except Refusal as refusal:
            yield what_players_get(turn, str(refusal))
        while turn.public.paused:
            day.resume(turn)
        yield what_players_get(turn)


def walker(hex_map, game, seed, start=START.label):
    turn = on(hex_map, start, game=game, stats="Navigation 9")
    turn.secret.key = f"{seed:032x}"
    return type(turn)(turn.game, turn.party, atlas=turn.atlas)


def explore(hex_map, game, seed, orders):
    turn = walker(hex_map, game, seed)
    got, walked, seen = [what_players_get(turn)], {START}, set()
    for order in orders:
        for output in play(turn, order):
            got.append(output)
            bearings = turn.bearings
            walked |= {*bearings.trail, *bearings.crossed}
            seen |= {at for at, _ in turn.chart.sights()} - set(bearings.misdrawn)
            seen |= set(bearings.glimpsed)
    return got, walked, seen


@QUICK
@given(st.sampled_from(list(GAMES)), st.integers(0, 2**32), ORDERS)
def unseen_land_makes_no_difference(game, seed, orders):
    random = Random(seed)
    got, walked, seen = explore(hex_map := some_map(random), game, seed, orders)
    assert explore(unlike(hex_map, walked, seen, random), game, seed, orders)[0] == got


@QUICK
@given(st.sampled_from(["gurps", "dnd5e"]), st.sampled_from(".fhs"), st.integers(0, 2**32), ORDERS)
def being_lost_makes_no_difference(game, letter, seed, orders):
    land = plain(letter)
    lost, on_course = (walker(land, game, seed, "3131") for _ in range(2))
    for order in orders:
        for turn, fudge in ((lost, "navigation lost"), (on_course, "navigation on course")):
            with suppress(Refusal):
                day.fudge(turn, fudge)
        for astray, steady in zip(play(lost, order), play(on_course, order), strict=False):
            if "realise" in str(astray[2]) + str(lost.public.news):
                return
            assert astray == steady


def test_maps_that_differ_only_in_what_is_unseen_give_players_the_same():
    unseen_land_makes_no_difference()


def test_a_lost_party_gets_what_one_on_course_gets_until_it_realises():
    being_lost_makes_no_difference()


def test_seeing_too_far_is_caught(monkeypatch):
    monkeypatch.setattr(fog, "_FAR", 3)
    with pytest.raises(AssertionError):
        unseen_land_makes_no_difference()


def test_drawing_hexes_where_they_really_are_is_caught(monkeypatch):
    monkeypatch.setattr(fog, "drawn_at", lambda turn, at: at)
    with pytest.raises(AssertionError):
        being_lost_makes_no_difference()
