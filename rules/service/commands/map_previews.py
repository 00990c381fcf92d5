"""Getting a map: from a file, or newly drawn. The GM sees it before the party is put on it."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from random import Random

from rules import limits
from rules.core.dice import new_key
from rules.errors import Refusal
from rules.journey import placing
from rules.journey.route_phrase import HEX_MILES
from rules.maps.model import HexMap
from rules.maps.settings import MapSettings
from rules.service import map_edits, map_jobs
from rules.service.actions.maps import SendMap
from rules.service.answers import Answer, Caller, File, Form, Input
from rules.service.buttons import Moment
from rules.service.forms import ask
from rules.service.map_jobs import Offer, Proposal
from rules.service.party import mapping
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.stored_maps import PREVIEW, Preview
from rules.service.views.map_previews import preview_card
from rules.service.views.own_tables import unserved_hexes
from rules.terrain import BIOMES
from rules.text import clean

_AS_IT_IS = MapSettings()


async def new_region(service: Service, caller: Caller, settings: MapSettings = _AS_IT_IS) -> Answer:
    async with service.look(caller, gm=True) as party:
        # A game that counts its distances in hexes gets hexes of that width.
        if party.game.phrases.unit != "mi" and not settings.miles:
            settings = replace(settings, miles=HEX_MILES)
    dice = Random(service.entropy.random())
    return await _show(
        service, caller, await asyncio.to_thread(map_jobs.new_region, dice, settings)
    )


async def from_file(
    service: Service, caller: Caller, file: File, settings: MapSettings = _AS_IT_IS
) -> Answer:
    async with service.look(caller, gm=True) as party:
        in_use = None
        if bearings := party.state.secret.course.bearings:
            head, document = await party.store.maps.document(bearings.map)
            in_use = map_jobs.InUse(bearings.map, head.stamp, document)
    name = clean(PurePath(file.name).stem)[: limits.NAME_LENGTH] or "Map"
    own = {word: terms["biome"] for word, terms in party.game.terrains.items() if "biome" in terms}
    offer = await service.workers.run(map_jobs.from_file, file.data, name, in_use, settings, own)
    return await _show(service, caller, offer)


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
    party_id, offer = await _revised(service, caller, preview)
    return Answer(
        preview_card(party_id, preview, offer.outline, offer.shown.preview), turns_page=True
    )


async def flip(service: Service, caller: Caller, preview: int) -> Answer:
    _, offer = await _revised(service, caller, preview, map_jobs.flipped)
    return await _show(service, caller, offer)


async def teach(service: Service, caller: Caller, preview: int, word: str) -> Answer:
    taught = partial(map_jobs.taught, word, [each for each in BIOMES if each in caller.chosen])
    _, offer = await _revised(service, caller, preview, taught)
    return await _show(service, caller, offer)


async def use(service: Service, caller: Caller, preview: int) -> Answer:
    # Reading a large map takes a moment, for which no other party's change should wait.
    async with service.look(caller, gm=True) as party:
        await _preview(party, preview)
        hex_map = await service.maps.read(party.store, preview)
    async with service.change(caller, gm=True) as party:
        shown = await _preview(party, preview)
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
        party.store.maps.unlink(party.id, previews)
        card.lines += unserved_hexes(hex_map, party.tables)
        return party.out.turn_page(card)


async def _previews(party: OpenParty) -> list[int]:
    links = await party.store.maps.links(party.id)
    return [map_id for map_id, preview in links.items() if preview]


async def _preview(party: OpenParty, map_id: int) -> Preview:
    if not (text := (await party.store.maps.links(party.id)).get(map_id)):
        raise Refusal("That preview has been used, or a newer one has replaced it. See /gm map.")
    return PREVIEW.load(text)


async def _proposal(party: OpenParty, map_id: int) -> Proposal:
    preview = await _preview(party, map_id)
    _, document = await party.store.maps.document(map_id)
    return Proposal(document, preview)


async def _revised(
    service: Service, caller: Caller, map_id: int, change: Callable[[HexMap], HexMap] | None = None
) -> tuple[int, Offer]:
    async with service.look(caller, gm=True) as party:
        shown = await _proposal(party, map_id)
        alone = await _proposal(party, shown.preview.alone) if shown.preview.alone else None
    offer = await service.workers.scaled(len(shown.document), map_jobs.revised, shown, change)
    return party.id, offer._replace(alone=alone)


async def _show(service: Service, caller: Caller, offer: Offer) -> Answer:
    """Keep a preview in place of the party's last, with any other reading of the same file."""
    async with service.change(caller, gm=True) as party:
        party.store.maps.unlink(party.id, await _previews(party))
        map_id = 0
        for document, preview in filter(None, (offer.alone, offer.shown)):
            preview.alone = map_id or None
            head = map_edits.new_head(new_key(service.entropy))
            map_id = await party.store.maps.add(party.id, head, document, PREVIEW.dump(preview))
    return party.out.turn_page(preview_card(party.id, map_id, offer.outline, offer.shown.preview))
