"""Taking a party out of the bot and bringing it back: export, import, delete and restore."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from rules.core.dice import new_key
from rules.core.state import Party
from rules.core.tables import Table
from rules.errors import Refusal
from rules.formats.codec import Unreadable
from rules.games.registry import GAMES
from rules.service import export_file, map_edits, pages
from rules.service.actions.party import DeleteParty
from rules.service.answers import Answer, Caller, Card, File, line
from rules.service.buttons import Moment
from rules.service.party import day_card, founding, mapping
from rules.service.party.counters import Counters
from rules.service.party.founding import RESTORE_DAYS, own_channel
from rules.service.party.open_party import OpenParty, Unopenable, open_each
from rules.service.party.schedule import DAY_SECONDS
from rules.service.party.stored import COUNTERS, SEATS
from rules.service.party.table_cache import save_tables
from rules.service.service import Service
from rules.service.views import screen
from rules.store.rows import JournalRow, PartyRow
from rules.store.transaction import Transaction
from rules.text import file_stem

_ANSWER_SECONDS = 15 * 60
_OUT_OF_DATE = "That button is out of date, so nothing was deleted. "


async def export(service: Service, caller: Caller) -> Answer:
    note = "The whole party, secrets included. /party import brings it back, here or elsewhere."
    return Answer(Card(lines=[note], files=[await _file(service, caller)]))


async def import_party(service: Service, caller: Caller, data: bytes) -> Answer:
    async with service.database.read() as store:
        await founding.require_vacant(store, own_channel(caller))
    # However small the file, it may unpack to a great deal.
    unpacked = await service.workers.run(export_file.unpack, data)
    async with service.transaction(caller) as store:
        game, public = GAMES[unpacked.game_key], unpacked.party.public
        new = await founding.found(store, caller, own_channel(caller), game, unpacked.party)
        founding.change_the_dice(new, service.entropy)
        if unpacked.tables:
            save_tables(new, unpacked.tables)
        if unpacked.map:
            await mapping.require_room(new)
            (hex_map, document), head = unpacked.map, map_edits.new_head(new_key(service.entropy))
            service.maps.keep(head.stamp, hex_map)
            new.turn.bearings.map = await store.maps.add(new.id, head, document)
            await service.maps.load(new)
        if unpacked.journal:
            store.append_journal(new.id, unpacked.journal)
        new.counters.last_page = new.counters.last_page_recapped = len(unpacked.journal)
        today = f"{game.words.turn} {public.day}"
        day_card.post(new, line(f"{public.name} carries on here from {today}."))
        card = screen.briefing_card(new.id, new.turn)
        card.lines[:0] = ["You are its GM. Hand out the characters with /character give.", ""]
        return Answer(card, [await new.save()])


async def ask_to_delete(service: Service, caller: Caller) -> Answer:
    try:
        async with service.look(caller, gm=True) as party:
            return _ask(party)
    except Unopenable as wreck:
        return _ask_to_discard(caller, wreck.row)


async def delete(service: Service, caller: Caller, asked_at: int, last_post: int) -> Answer:
    try:
        return await _delete(service, caller, asked_at, last_post)
    except Unopenable as wreck:
        return await _discard(service, caller, wreck.row, asked_at)


async def _delete(service: Service, caller: Caller, asked_at: int, last_post: int) -> Answer:
    note = f"Deleted. /party restore in its channel brings it back for {RESTORE_DAYS} days."
    card = Card(lines=[note])
    async with service.look(caller, gm=True) as party:
        if abs(party.time - asked_at) > _ANSWER_SECONDS or party.counters.last_post != last_post:
            return _ask(party, _OUT_OF_DATE)
    no_export = "It is damaged, so there is no export."
    try:
        if party.damage:
            card.lines.append(no_export)
        else:
            card.files = [await _file(service, caller)]
    except export_file.TooLarge as refusal:
        card.lines.append(str(refusal))
    except Unreadable:
        card.lines.append(no_export)
    async with service.change(caller, gm=True, tables=False) as party:
        founding.retire(party.row, party.time)
        return party.out.reply(card)


def _ask(party: OpenParty, preface: str = "") -> Answer:
    what = "this damaged party?" if party.damage else f"{party.name}? You get its export, and"
    question = (
        f"{preface}Delete {what} /party restore brings it back for {RESTORE_DAYS} days. "
        "After that it is gone."
    )
    action = DeleteParty(party.time, party.counters.last_post)
    return Answer(line(question, Moment(party.id).button("Delete", action)))


def _ask_to_discard(caller: Caller, row: PartyRow, preface: str = "") -> Answer:
    back = "You get its export, if one can be made, and /party import brings that back."
    if not _require_say(caller, row):
        back = "I cannot tell who its GM is, so there is no export."
    question = f"{preface}Delete this damaged party? {back} /party restore will not work for it."
    action = DeleteParty(caller.time, 0)
    return Answer(line(question, Moment(row.id).button("Delete", action)))


async def _discard(service: Service, caller: Caller, row: PartyRow, asked_at: int) -> Answer:
    """Delete a party that cannot be opened."""
    if abs(caller.time - asked_at) > _ANSWER_SECONDS:
        return _ask_to_discard(caller, row, _OUT_OF_DATE)
    card = line("Deleted. The channel is free for another party.")
    if _require_say(caller, row):
        # An export holds no counters, so it loses nothing by their damage.
        readable = replace(row, pulse=COUNTERS.dump(Counters()))
        with suppress(Unreadable, export_file.TooLarge):
            async with service.database.read() as store:
                contents = await _gather(service, OpenParty(store, readable, caller.now))
            card.files = [await _pack(service, contents)]
    async with service.transaction(caller) as store:
        founding.retire_unopened(store, row, caller.time)
    return Answer(card)


def _require_say(caller: Caller, row: PartyRow) -> bool:
    """Refuse whoever may not delete a damaged party. Return whether they are known as its GM."""
    try:
        gms = SEATS.load(row.seats).gms
    except Unreadable:
        if caller.manages_server or (caller.may_host and caller.channel_id == row.channel_id):
            return False
        raise Refusal(
            "This party is damaged, and I cannot tell who its GM is. Deleting it takes Manage "
            "Messages in its channel, or owning its thread."
        ) from None
    if caller.user_id not in gms:
        raise Refusal("Only this party's GM can delete it. With Manage Server, use /party list.")
    return True


async def homes(service: Service, caller: Caller) -> list[int]:
    """Return the other channels that the caller's parties on this server call home."""
    async with service.database.read() as store:
        homes = (_home(party) for party in await _own_parties(store, caller))
        return [home for home in homes if home and home != caller.channel_id]


async def restore(service: Service, caller: Caller, lost_channels: Collection[int] = ()) -> Answer:
    """Bring back the party last deleted from this channel, or else one whose own is lost."""
    async with service.transaction(caller) as store:
        own = await _own_parties(store, caller)
        here = [c for c in own if c.row.former_channel_id == caller.channel_id]
        if caller.manages_server and caller.guild_id is not None and not here:
            rows = await store.parties_on(caller.guild_id)
            gone = [r for r in rows if r.former_channel_id == caller.channel_id]
            here = open_each(store, (r for r in gone if _can_return(r, caller)), caller.now)
        stranded = [c for c in own if _home(c) in lost_channels]
        if not (here or stranded):
            raise Refusal(
                f"No party of yours was deleted here in the last {RESTORE_DAYS} days, or has "
                "lost its channel. If you have an export, use /party import."
            )
        party = max(here or stranded, key=lambda c: c.row.deleted_at or caller.now.timestamp())
        row, venue = party.row, own_channel(caller)
        await founding.require_vacant(store, venue._replace(may_host=venue.may_host or bool(here)))
        if row.channel_id is None:
            await founding.require_space(store, row.guild_id)
        await founding.take_venue(party, venue)
        party.counters.active_at = party.time
        row.channel_id, row.former_channel_id, row.deleted_at = caller.channel_id, None, None
        back = line(f"{party.name} is back.")
        if party.damage:
            party.out.announce(back)
        else:
            day_card.post(party, back)
        return Answer(line("Restored, just as it was."), [await party.save()])


class _Contents(NamedTuple):
    """What `export_file.pack` takes."""

    game_key: str
    state: Party
    tables: dict[str, Table]
    journal: list[JournalRow]
    map_document: str


async def _file(service: Service, caller: Caller) -> File:
    async with service.look(caller, gm=True) as party:
        contents = await _gather(service, party)
    return await _pack(service, contents)


async def _gather(service: Service, party: OpenParty) -> _Contents:
    await service.tables.load(party)
    journal = await party.read_journal()
    bearings = party.state.secret.course.bearings
    document = (await party.store.maps.document(bearings.map))[1] if bearings else ""
    return _Contents(party.row.system, party.state, dict(party.tables), journal, document)


async def _pack(service: Service, contents: _Contents) -> File:
    entries = sum(len(row.text) for table in contents.tables.values() for row in table.rows)
    size = pages.size_of(contents.journal) + len(contents.map_document) + entries
    data = await service.workers.scaled(size, export_file.pack, *contents)
    return File(f"{file_stem(contents.state.public.name, 'party')}.trailwarden.json.gz", data)


async def _own_parties(store: Transaction, caller: Caller) -> list[OpenParty]:
    """Return the parties on this server that the caller runs, and that are not past restoring."""
    rows = (
        row
        for row in await store.parties_seating(caller.user_id)
        if row.guild_id == caller.guild_id and _can_return(row, caller)
    )
    return [party for party in open_each(store, rows, caller.now, caller.user_id) if party.is_gm]


def _can_return(row: PartyRow, caller: Caller) -> bool:
    oldest = caller.now.timestamp() - RESTORE_DAYS * DAY_SECONDS
    return row.deleted_at is None or row.deleted_at > oldest


def _home(party: OpenParty) -> int | None:
    return party.row.channel_id or party.row.former_channel_id
