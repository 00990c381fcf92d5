"""The true map, for the GM alone: its pictures, previews, and one hex."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from rules.core.options import show_date
from rules.core.turn import AnyTurn
from rules.journey import fog, own_terrain
from rules.maps.grid import Hex
from rules.maps.model import Cell, HexMap
from rules.phrases.forms import CHOICES
from rules.service.actions import maps as actions
from rules.service.actions.screen import ShowBriefing, ShowChecklist
from rules.service.answers import Card, Choice, Menu, Picture
from rules.service.buttons import Moment
from rules.service.views import charts
from rules.service.views.pictures.attaching import describe
from rules.service.views.pictures.hexes import (
    MapPicture,
    Mark,
    Tile,
    frame_holding,
    frame_round,
    overview,
)
from rules.text import counted, listing, quoted, strong


def picture(turn: AnyTurn, at: Hex | None = None, others: Sequence[AnyTurn] = ()) -> Picture | None:
    """Describe the true hexes round the party, or round another hex, with both of its trails."""
    if not turn.secret.course.bearings:
        return None
    chart, bearings, hex_map = turn.chart, turn.bearings, turn.true_map
    frame = (
        frame_round(chart.layout, at)
        if at
        else frame_holding(chart.layout, {chart.at, bearings.at})
    )
    tiles = tuple(
        Tile.of(h, hex_map.cells[h]) if h in hex_map.cells else Tile(h, "void") for h in frame
    )
    marks = tuple(Mark(h, p.kind, p.name) for h in frame for p in fog.places_at(hex_map, h))
    title = f"{turn.game.words.turn.title()} {turn.public.day} · behind the screen"
    described = _with_parties(
        MapPicture(title, chart.miles, chart.layout, tiles, marks), turn, others
    )
    return describe(described, f"The true map round hex {at or bearings.at}.")


def whole_picture(hex_map: HexMap, turn: AnyTurn, others: Sequence[AnyTurn]) -> Picture:
    return describe(_with_parties(overview(hex_map), turn, others), f"All of {hex_map.name}.")


def map_card(party_id: int, turn: AnyTurn, others: dict[int, AnyTurn]) -> Card:
    """`others` are the reader's other parties on the map."""
    hex_map, now = turn.true_map, Moment(party_id)
    lines = [size_line(hex_map), "", *(_party_line(each) for each in (turn, *others.values()))]
    card = Card(
        hex_map.name, lines, secret=True, picture=picture(turn, others=list(others.values()))
    )
    card.buttons = [
        now.button("Whole map", actions.ShowWholeMap()),
        now.button("Change a hex", actions.EditHex()),
        now.button("Download", actions.DownloadMap()),
        now.button("Send a file", actions.SendMap()),
        now.button("New map", actions.NewRegion()),
        now.button("Checklist", ShowChecklist()),
        now.button("Briefing", ShowBriefing()),
    ]
    names = [Choice(other.public.name, str(other_id)) for other_id, other in others.items()]
    card.menus = [
        Menu(now.button("Share what it knows with", actions.ShareChart()), names[:CHOICES])
    ]
    if len(names) > CHOICES:
        card.lines.append(f"The menu has room for only the first {CHOICES} of your other parties.")
    return card


def no_map_card(party_id: int, mapped: dict[int, str]) -> Card:
    """`mapped` names the reader's other parties that are on a map."""
    now = Moment(party_id)
    lines = [
        "This party has no map. On one, the players choose where to go and see only what they "
        "pass.",
        "I can draw a new region, or read a hex key, a Text Mapper file or a Worldographer file.",
    ]
    buttons = [
        now.button("New map", actions.NewRegion()),
        now.button("Send a file", actions.SendMap()),
    ]
    names = [Choice(name, str(other_id)) for other_id, name in mapped.items()]
    menus = [Menu(now.button("Use the map of", actions.JoinMap()), names[:CHOICES])]
    if len(names) > CHOICES:
        lines.append("For the map of a party that is not listed, give its name to /gm map use.")
    return Card("Map", lines, buttons, secret=True, menus=menus)


def hex_card(party_id: int, turn: AnyTurn, at: Hex, said: Iterable[str] = ()) -> Card:
    hex_map = turn.true_map
    cell = hex_map.cells.get(at, Cell())
    lines = [
        *said,
        _land(hex_map, cell, own_terrain.named_in(turn.game, cell.word)),
        f"The party has {'' if turn.chart.sight(at) else 'not '}seen it.",
    ]
    for place in cell.places:
        entry = fog.known(turn, at, place)
        state = entry.state if entry else "unknown to the party"
        lines += [
            "",
            f"{strong(place.name or 'No name')} · {place.kind}, {state}",
            *filter(None, [place.note]),
        ]
    button = Moment(party_id).button("Change a hex", actions.EditHex())
    return Card(f"Hex {at}", lines, [button], secret=True, picture=picture(turn, at))


def _with_parties(described: MapPicture, turn: AnyTurn, others: Sequence[AnyTurn]) -> MapPicture:
    chart, bearings = turn.chart, turn.bearings
    parties = tuple(Mark(other.bearings.at, "party", other.public.name) for other in others)
    shared = len(
        list(
            takewhile(
                lambda pair: pair[0] == pair[1], zip(chart.trail, bearings.trail, strict=False)
            )
        )
    )
    astray = chart.at != bearings.at
    return replace(
        described,
        marks=described.marks + parties,
        trail=tuple(chart.trail),
        position=chart.at,
        course=charts.course(chart),
        true_trail=tuple(bearings.trail[max(0, shared - 1) :]) if astray else (),
        true_position=bearings.at if astray else None,
    )


def size_line(hex_map: HexMap) -> str:
    return (
        f"{counted(len(hex_map.cells), 'hex', 'hexes')}, each {counted(hex_map.miles, 'mile')} "
        "wide."
    )


def _land(hex_map: HexMap, cell: Cell, called: str) -> str:
    compass = hex_map.layout.compass
    parts = [(called or cell.biome or "no terrain, so plains").capitalize(), cell.terms]
    for name, ways in (("road", cell.roads), ("river", cell.rivers)):
        parts.append(f"{name} to the {listing(compass[way] for way in sorted(ways))}" * bool(ways))
    parts.append(f"encounters from {quoted(cell.table)}" * bool(cell.table))
    return " · ".join(filter(None, parts))


def _party_line(turn: AnyTurn) -> str:
    public, game, at = turn.public, turn.game, turn.bearings.at
    parts = [
        f"{game.words.turn} {public.day}" + (f", {show_date(public.date)}" if public.season else "")
    ]
    parts.append(f"hex {at}" + f", but believes {turn.chart.at}" * (turn.chart.at != at))
    if public.members:
        parts.append(game.views.outlook(public, game.day.standing_plan(public)).food)
    parts += [f"open scene: {scene.title}" for scene in turn.secret.scenes[:1]]
    return f"{strong(public.name)}: {' · '.join(parts)}"
