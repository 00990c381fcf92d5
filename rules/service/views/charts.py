"""The players' map, in a picture and in words. It is made from the public state alone."""

from typing import Any

from rules.core.chart import Chart, KnownPlace
from rules.core.game import AnyGame
from rules.core.state import Public
from rules.journey.progress import progress
from rules.maps.grid import Hex
from rules.service.actions.maps import PinNote
from rules.service.answers import Card, Picture
from rules.service.buttons import Moment
from rules.service.views.pictures.attaching import describe
from rules.service.views.pictures.hexes import MapPicture, Mark, Tile, frame_round
from rules.text import counted, sentence, strong

_PLACES_LISTED = 30


def picture(game: AnyGame, public: Public[Any], at: Hex | None = None) -> Picture | None:
    """Describe the map round the party, or round another hex. Off a map there is none."""
    if not (chart := public.reckoning.chart):
        return None
    frame = frame_round(chart.layout, at or chart.at)
    marks = [*known_marks(chart), *(Mark(at, "note", note) for at, note in chart.pins.items())]
    if chart.goal and chart.goal != chart.at and not chart.places_at(chart.goal):
        marks.append(Mark(chart.goal, "destination"))
    in_frame = set(frame)
    described = MapPicture(
        f"{game.words.turn.title()} {public.day} · by your reckoning",
        chart.miles,
        chart.layout,
        tuple(known_tile(chart, at) for at in frame),
        tuple(mark for mark in marks if mark.at in in_frame),
        tuple(chart.trail),
        chart.at,
        course(chart),
    )
    return describe(described, f"The party's map. It is {progress(public)}.")


def chart_card(
    party_id: int, game: AnyGame, public: Public[Any], chart: Chart, at: Hex | None
) -> Card:
    lines = [f"The party is {progress(public)}. Each hex is {counted(chart.miles, 'mile')} wide."]
    if at:
        sight = chart.sight(at)
        ground = "not on your map yet" if not sight else sight.biome or "off the edge of the map"
        lines.append(f"Hex {at} is {ground}, {how_far(chart, at)}.")
    nearest = sorted(
        chart.places, key=lambda place: chart.layout.distance(at or chart.at, place.at)
    )
    if nearest:
        lines += [
            "",
            strong("Places"),
            *(_place(chart, place) for place in nearest[:_PLACES_LISTED]),
        ]
    if len(nearest) > _PLACES_LISTED:
        lines.append(
            f"{len(nearest) - _PLACES_LISTED} more lie further off. /map at shows those near a hex."
        )
    if chart.pins:
        lines += ["", strong("Your notes"), *(f"• {at}: {note}" for at, note in chart.pins.items())]
    card = Card(f"{public.name} · map", lines, [Moment(party_id).button("Pin a note", PinNote())])
    card.picture = picture(game, public, at)
    return card


def known_tile(chart: Chart, at: Hex) -> Tile:
    sight = chart.sight(at)
    return Tile(at, sight.biome or "void", sight.roads, sight.rivers) if sight else Tile(at)


def known_marks(chart: Chart) -> list[Mark]:
    return [Mark(p.at, "rumour" if p.state == "rumoured" else p.kind, p.name) for p in chart.places]


def course(chart: Chart) -> tuple[Hex, ...]:
    return (chart.at, *chart.plan) if chart.plan else ()


def _place(chart: Chart, place: KnownPlace) -> str:
    what = "rumoured" if place.state == "rumoured" else f"{place.state} {place.kind}"
    return (
        f"• {sentence(place.name or 'a place')} ({what}): hex {place.at}, "
        f"{how_far(chart, place.at)}"
    )


def how_far(chart: Chart, at: Hex) -> str:
    if at == chart.at:
        return "here"
    layout = chart.layout
    (x, y), (to_x, to_y) = layout.centre(chart.at), layout.centre(at)
    east, south = to_x - x, to_y - y
    # Within about 22° of a compass point, it takes that point's name alone.
    up = ("south" if south > 0 else "north") * (abs(south) > 0.41 * abs(east))
    across = ("east" if east > 0 else "west") * (abs(east) > 0.41 * abs(south))
    return f"{counted(layout.distance(chart.at, at), 'hex', 'hexes')} {up}{across}"
