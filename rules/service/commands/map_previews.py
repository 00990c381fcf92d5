"""Getting a map: from a file, or newly drawn. The GM sees it before the party is put on it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePath
from random import Random

from rules import limits
from rules.core.dice import new_key
from rules.errors import Refusal
from rules.journey import own_terrain, placing
from rules.journey.route_phrase import HEX_MILES
from rules.maps.model import HexMap
from rules.maps.region import generate
from rules.maps.settings import MapSettings
from rules.overland.encounters import built_in
from rules.service import map_edits
from rules.service.actions.maps import SendMap
from rules.service.answers import Answer, Caller, File
from rules.service.buttons import Moment, digest
from rules.service.forms import Form, Input, ask
from rules.service.party import mapping
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.stored_maps import PREVIEW, Preview, write_stored
from rules.service.views import maps
from rules.service.views.own_tables import unserved_hexes
from rules.terrain import BIOMES, Biome
from rules.text import clean
from rules.uploads.map_file import read_map
from rules.uploads.map_reading import to_map

_AS_IT_IS = MapSettings()


async def new_region(service: Service, caller: Caller, settings: MapSettings = _AS_IT_IS) -> Answer:
    async with service.look(caller, gm=True) as party:
        # A game that counts its distances in hexes gets hexes of that width.
        if party.game.phrases.unit != "mi" and not settings.miles:
            settings = replace(settings, miles=HEX_MILES)
    region = await asyncio.to_thread(generate, Random(service.entropy.random()), _sites)
    hex_map = settings.applied_to(region.map)
    start = settings.start_on(hex_map) or region.start
    rumours = [at for at, _ in region.rumours]
    return await _show(service, caller, hex_map, Preview(start, generated=True, rumours=rumours))


async def from_file(
    service: Service, caller: Caller, file: File, settings: MapSettings = _AS_IT_IS
) -> Answer:
    async with service.look(caller, gm=True) as party:
        await service.maps.load(party)
    old = party.turn.atlas and party.turn.atlas.map
    name = clean(PurePath(file.name).stem)[: limits.NAME_LENGTH] or "Map"
    own = {word: terms["biome"] for word, terms in party.game.terrains.items() if "biome" in terms}
    alone, updated, notes = await service.workers.run(_read, file.data, name, old, settings, own)
    other = None
    if alone:
        other = (
            alone,
            Preview(
                settings.start_on(alone, must=not updated) or placing.usual_start(alone),
                notes=notes,
            ),
        )
    if other and not updated:
        return await _show(service, caller, *other)
    assert updated is not None
    update = Preview(
        settings.start_on(updated), updates=(party.turn.bearings.map, party.map_stamp), notes=notes
    )
    return await _show(service, caller, updated, update, other)


async def by_form(service: Service, caller: Caller) -> Answer:
    async with service.look(caller, gm=True) as party:
        inputs = [
            Input(
                "file",
                "File",
                "file",
                "A hex key, or a Text Mapper or Worldographer file.",
                required=True,
            ),
            Input(
                "start",
                "Start",
                hint="A hex or a place. Leave it empty for the first town.",
                length=limits.NAME_LENGTH,
            ),
            Input(
                "scale",
                "Scale",
                hint="The width of a hex, if it is not 6 mi.",
                length=limits.NAME_LENGTH,
            ),
        ]
        answers = ask(caller, Form(Moment(party.id).button("Send a map", SendMap()), inputs))
    with answers.about("scale"):
        settings = MapSettings.read(answers.text("start"), answers.text("scale"), "")
    return await from_file(service, caller, answers.file("file") or File("", b""), settings)


async def show(service: Service, caller: Caller, preview: int) -> Answer:
    async with service.look(caller, gm=True) as party:
        hex_map, shown = await _open(service, party, preview)
    card = await asyncio.to_thread(maps.preview_card, party.id, preview, hex_map, shown)
    return Answer(card, turns_page=True)


async def flip(service: Service, caller: Caller, preview: int) -> Answer:
    return await _revise(
        service, caller, preview, lambda old: replace(old, layout=old.layout.flipped)
    )


async def teach(service: Service, caller: Caller, preview: int, word: str) -> Answer:
    def taught(old: HexMap) -> HexMap:
        words = [each for each in old.unknown_words if digest(each) == word]
        return old.with_words(
            {each: biome for each in words for biome in BIOMES if biome in caller.chosen}
        )

    return await _revise(service, caller, preview, taught)


async def use(service: Service, caller: Caller, preview: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        hex_map, shown = await _open(service, party, preview)
        previews = await _previews(party)
        if shown.updates:
            _, document = await party.store.maps.document(preview)
            await map_edits.rewrite(service, party, shown.updates, hex_map, document)
            card = mapping.take_the_update(party, shown.start)
        else:
            previews.remove(preview)
            await mapping.require_room(party)
            start = shown.start or placing.usual_start(hex_map)
            card = await mapping.put_on(service.maps, party, preview, start, shown.rumours)
        await party.store.maps.unlink(party.id, previews)
        card.lines += unserved_hexes(hex_map, party.tables)
        return party.out.turn_page(card)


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


async def _previews(party: OpenParty) -> list[int]:
    links = await party.store.maps.links(party.id)
    return [map_id for map_id, preview in links.items() if preview]


async def _open(service: Service, party: OpenParty, preview: int) -> tuple[HexMap, Preview]:
    if not (text := (await party.store.maps.links(party.id)).get(preview)):
        raise Refusal("That preview has been used, or a newer one has replaced it. See /gm map.")
    return await service.maps.read(party.store, preview), PREVIEW.load(text)


async def _revise(
    service: Service, caller: Caller, preview: int, change: Callable[[HexMap], HexMap]
) -> Answer:
    async with service.look(caller, gm=True) as party:
        hex_map, shown = await _open(service, party, preview)
        other = await _open(service, party, shown.alone) if shown.alone else None
    return await _show(service, caller, await asyncio.to_thread(change, hex_map), shown, other)


async def _show(
    service: Service,
    caller: Caller,
    hex_map: HexMap,
    preview: Preview,
    other: tuple[HexMap, Preview] | None = None,
) -> Answer:
    """Keep a preview in place of the party's last, with any other reading of the same file."""
    kept = [*filter(None, [other]), (hex_map, preview)]
    documents = [await asyncio.to_thread(write_stored, each) for each, _ in kept]
    async with service.change(caller, gm=True) as party:
        await party.store.maps.unlink(party.id, await _previews(party))
        map_id = 0
        for (each, shown), document in zip(kept, documents, strict=True):
            shown.alone = map_id or None
            map_id = await map_edits.add(
                service, party, each, document, new_key(service.entropy), PREVIEW.dump(shown)
            )
    return party.out.turn_page(
        await asyncio.to_thread(maps.preview_card, party.id, map_id, hex_map, preview)
    )
