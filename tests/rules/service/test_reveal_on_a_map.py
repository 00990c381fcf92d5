import zlib

from pydantic import TypeAdapter

from rules.core.game import Plan
from rules.journey import day
from rules.maps.model import Place
from rules.service import pages
from rules.service.views import reveal
from rules.service.views.pictures.hexes import MapPicture
from tests.rules.journey.small_maps import go, hx, on, uniform


def revealed(hex_map):
    """Walk north for a day, and then stray for another without finding it out."""
    turn = on(hex_map, "0812")
    go(turn, "north")
    day.camp(turn)
    day.fudge(turn, "navigation lost")
    turn.dice.script["lost"] = 2
    day.play_through(turn, Plan())
    rows = [pages.to_row(page, n, undoable=True) for n, page in enumerate(turn.journal.pages)]
    return turn, reveal.draft(turn.game, turn.public, reveal.read_truth(rows)).card


def test_both_trails_are_drawn_from_where_the_party_began():
    turn, card = revealed(uniform("f"))

    picture = TypeAdapter(MapPicture).validate_json(zlib.decompress(card.picture.description))

    assert turn.chart.at != turn.bearings.at
    assert picture.trail == tuple(turn.chart.trail)
    assert picture.true_trail == tuple(turn.bearings.trail)
    assert picture.trail[0] == hx("0812")
    assert (picture.position, picture.true_position) == (turn.chart.at, turn.bearings.at)
    assert f"You ended day 2 in hex {turn.bearings.at}, not {turn.chart.at}." in card.lines[0]


def test_it_shows_nothing_else_that_the_party_has_not_seen():
    turn, plain = revealed(uniform("f"))
    unseen = set(turn.chart.layout.within(turn.bearings.at, 2)) - set(turn.bearings.trail)
    places = {at.label: [Place("Hidden Keep", "town")] for at in unseen}

    assert revealed(uniform("f", places=places))[1] == plain
