"""What the GM is shown of a map before using it."""

from dataclasses import replace
from typing import NamedTuple

from rules.journey import fog
from rules.maps.model import HexMap
from rules.service.actions import maps as actions
from rules.service.actions.screen import ShowChecklist
from rules.service.answers import Card, Choice, Menu, Picture
from rules.service.buttons import Moment, digest
from rules.service.stored_maps import Preview
from rules.service.views.maps import size_line
from rules.service.views.pictures.attaching import describe
from rules.service.views.pictures.hexes import (
    overview,
)
from rules.terrain import BIOMES
from rules.text import counted, listing, quoted, strong

_WORD_MENUS = 3


class Outline(NamedTuple):
    """All that the card takes from the map itself."""

    name: str
    lines: list[str]
    picture: Picture
    unknown_words: list[str]
    # Roads and rivers fix which columns are the lower ones.
    may_flip: bool


def outline(hex_map: HexMap, preview: Preview) -> Outline:
    unknown = hex_map.unknown_words
    lines = [size_line(hex_map), *_places(hex_map)]
    if not preview.generated and any(place.kind == "site" for _, place in hex_map.places):
        lines.append(
            "The party can walk past a site without finding it. A town or a landmark is seen at "
            "once, so mark those in a Kind column, or afterwards with Change a hex."
        )
    if preview.start:
        where = next((f"{p.name}, " for p in fog.places_at(hex_map, preview.start) if p.name), "")
        lines.append(f"The party starts in {where}hex {preview.start}.")
    if preview.updates:
        lines.append("This updates the party's map, and keeps all that has been found.")
    if unknown:
        words = listing(
            f"{quoted(word)} ({counted(len(at), 'hex', 'hexes')})" for word, at in unknown.items()
        )
        how = (
            "Pick the land for each below, or send the file again with a list such as "
            'terrain:"fin = swamp, moss bed = plains".'
        )
        lines += ["", f"⚠ I don't know the terrain {words}. {how}"]
    if blank := sum(cell.biome is None for cell in hex_map.cells.values()):
        lines.append(
            f"As things stand, {counted(blank, 'hex', 'hexes')} with no terrain that I know would "
            "be walked as plains."
        )
    if preview.notes:
        lines += ["", *(f"• {note}" for note in preview.notes)]
    described = replace(overview(hex_map), position=preview.start)
    picture = describe(described, f"All of {hex_map.name}.")
    may_flip = not any(cell.roads or cell.rivers for cell in hex_map.cells.values())
    return Outline(hex_map.name, lines, picture, list(unknown)[:_WORD_MENUS], may_flip)


def preview_card(party_id: int, preview_id: int, seen: Outline, preview: Preview) -> Card:
    now = Moment(party_id)
    card = Card(f"Preview · {seen.name}", seen.lines, secret=True, picture=seen.picture)
    card.buttons = [now.button("Use this map", actions.UseMap(preview_id))]
    if preview.generated:
        card.buttons.append(now.button("Another", actions.NewRegion()))
    elif seen.may_flip:
        card.buttons.append(now.button("Flip the stagger", actions.FlipMap(preview_id)))
    if preview.alone:
        card.buttons.append(now.button("As a new map", actions.ShowPreview(preview.alone)))
    card.buttons.append(now.button("Checklist", ShowChecklist()))
    biomes = [Choice(biome.title(), biome) for biome in BIOMES]
    for word in seen.unknown_words:
        card.menus.append(
            Menu(now.button(word, actions.TeachWord(preview_id, digest(word))), biomes)
        )
    return card


def _places(hex_map: HexMap) -> list[str]:
    by_kind: dict[str, list[str]] = {}
    for at, place in hex_map.places:
        by_kind.setdefault(place.kind, []).append(
            f"{place.name} ({at})" if place.name else at.label
        )
    return [
        f"{strong(counted(len(names), kind))}: {listing(names, most=8)}"
        for kind, names in by_kind.items()
    ]
