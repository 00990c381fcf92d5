"""Changing a map. The work on a large one is done before the transaction, and off the loop."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.maps.model import HexMap
from rules.service.answers import Caller
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.stored_maps import write_stored
from rules.store.maps import MapHead


@asynccontextmanager
async def editing(
    service: Service, caller: Caller, edit: Callable[[AnyTurn], HexMap]
) -> AsyncIterator[OpenParty]:
    """Open a GM's party to change it, with its map already as `edit` has made it."""
    async with service.look(caller, gm=True) as party:
        await service.maps.load(party)
        on, was, old = party.turn.bearings.map, party.map_stamp, party.turn.true_map
    edited = await asyncio.to_thread(edit, party.turn)
    document = "" if edited is old else await asyncio.to_thread(write_stored, edited)
    async with service.change(caller, gm=True) as party:
        if document:
            await rewrite(service, party, (on, was), edited, document)
        yield party


async def rewrite(
    service: Service, party: OpenParty, was: tuple[int, str], edited: HexMap, document: str
) -> None:
    """Put an edited map in the place of the one with this id and stamp."""
    bearings, stamp = party.state.secret.course.bearings, secrets.token_hex(8)
    if not (
        bearings
        and bearings.map == was[0]
        and await party.store.maps.rewrite(*was, stamp, document)
    ):
        raise Refusal("The map has changed in the meantime, so nothing was done. Try that again.")
    service.maps.keep(stamp, edited)
    await service.maps.load(party)


def new_head(key: str) -> MapHead:
    return MapHead(key, secrets.token_hex(8))
