"""Making a map's preview. A worker does all of it, so that a large map holds up nobody else."""

from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import NamedTuple

from rules.errors import Refusal
from rules.journey import own_terrain, placing
from rules.maps.model import HexMap
from rules.maps.region import generate
from rules.maps.settings import MapSettings
from rules.overland.encounters import built_in
from rules.service.buttons import digest
from rules.service.stored_maps import Preview, read_stored, write_stored
from rules.service.views.map_previews import Outline, outline
from rules.terrain import Biome
from rules.uploads.map_file import read_map
from rules.uploads.map_reading import to_map


class Proposal(NamedTuple):
    """A map as it is stored while the GM decides."""

    document: str
    preview: Preview


class Offer(NamedTuple):
    outline: Outline
    shown: Proposal
    # The same file as a map of its own, where it is shown as an update.
    alone: Proposal | None = None


class InUse(NamedTuple):
    """The map that the party is on, which a file may update."""

    map_id: int
    stamp: str
    document: str


def new_region(dice: Random, settings: MapSettings) -> Offer:
    region = generate(dice, _sites)
    hex_map = settings.applied_to(region.map)
    start = settings.start_on(hex_map) or region.start
    rumours = [at for at, _ in region.rumours]
    return _offer(hex_map, Preview(start, generated=True, rumours=rumours))


def from_file(
    data: bytes, name: str, in_use: InUse | None, settings: MapSettings, own: dict[str, Biome]
) -> Offer:
    old = read_stored(in_use.document) if in_use else None
    alone, updated, notes = _read(data, name, old, settings, own)
    if alone:
        start = settings.start_on(alone, must=not updated) or placing.usual_start(alone)
        as_new = Preview(start, notes=notes)
        if not updated:
            return _offer(alone, as_new)
    assert updated
    assert in_use
    update = Preview(settings.start_on(updated), updates=(in_use.map_id, in_use.stamp), notes=notes)
    offer = _offer(updated, update)
    return offer._replace(alone=Proposal(write_stored(alone), as_new)) if alone else offer


def revised(proposal: Proposal, change: Callable[[HexMap], HexMap] | None) -> Offer:
    hex_map = read_stored(proposal.document)
    return _offer(change(hex_map) if change else hex_map, proposal.preview)


def flipped(old: HexMap) -> HexMap:
    return replace(old, layout=old.layout.flipped)


def taught(word: str, biomes: list[Biome], old: HexMap) -> HexMap:
    """`word` is the digest of a terrain word."""
    words = [each for each in old.unknown_words if digest(each) == word]
    return old.with_words({each: biome for each in words for biome in biomes})


def _offer(hex_map: HexMap, preview: Preview) -> Offer:
    return Offer(outline(hex_map, preview), Proposal(write_stored(hex_map), preview))


def _sites(biome: Biome) -> list[tuple[str, str]]:
    return [(row.name, row.text) for row in built_in(biome)["discoveries"].rows if row.name]


def _read(
    data: bytes, name: str, old: HexMap | None, settings: MapSettings, own: dict[str, Biome]
) -> tuple[HexMap | None, HexMap | None, list[str]]:
    """Return the file as a map of its own, and as an update, where it can be each."""
    reading = read_map(data, (old.words if old else {}) | dict(settings.words))
    # The party's own terrains need no teaching. The map keeps only those that it uses.
    used = {own_terrain.among(own, word) for word in {c.word for c in reading.cells.values()}}
    if wanted := {word: own[word] for word in own if word in used and word not in reading.words}:
        reading = reading.taught(wanted)
    readings: list[HexMap | None] = []
    refusals = []
    for base in (None, old) if old else (None,):
        try:
            readings.append(settings.applied_to(to_map(reading, name, base)))
        except Refusal as refusal:
            readings.append(None)
            refusals.append(refusal)
    if not any(readings):
        raise refusals[-1]
    notes = reading.notes + [str(refusal) for refusal in refusals if readings[0]]
    return readings[0], readings[1] if old else None, notes
