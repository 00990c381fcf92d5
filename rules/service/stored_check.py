"""Reads every stored value, for `trailwarden check`."""

from typing import NamedTuple

from rules.formats.codec import Newer, Unreadable
from rules.service.party import stored
from rules.service.stored_maps import read_stored
from rules.store.rows import PartyRow
from rules.store.transaction import Transaction

_PARTIES_AT_ONCE = 100


class Fault(NamedTuple):
    row: PartyRow
    part: str
    newer: bool = False

    def __str__(self) -> str:
        return f"party {self.row.id} (channel {self.row.channel_id or 'deleted'}, {self.part})"


async def read_everything(store: Transaction) -> tuple[int, list[Fault]]:
    """Return how many parties there are, and the first fault in each that has one."""
    count, last, faults = 0, 0, []
    while rows := await store.parties_after(last, _PARTIES_AT_ONCE):
        count, last = count + len(rows), rows[-1].id
        faults += [fault for row in rows if (fault := await _read(store, row))]
    return count, faults


async def _read(store: Transaction, row: PartyRow) -> Fault | None:
    if (party := stored.PARTIES.get(row.system)) is None:
        return Fault(row, "its game is unknown", newer=True)
    try:
        part = "its state"
        everyone = party.load(row.document).public.everyone
        part = "its seats or counters"
        stored.SEATS.load(row.seats)
        stored.COUNTERS.load(row.pulse, lambda: everyone)
        part = "its own tables"
        stored.TABLES.load(await store.tables(row.id))
        part = "its maps"
        for map_id, preview in (await store.maps.links(row.id)).items():
            read_stored((await store.maps.document(map_id))[1])
            stored.PREVIEW.load(preview or "{}")
            for whereabouts in (await store.maps.head_and_parties(map_id))[1].values():
                stored.WHEREABOUTS.load(whereabouts)
        part = "its undo history"
        for step, document in await store.snapshots(row.id):
            stored.UNDO_STEP.load(step)
            party.load(document)
        part = "its journal"
        for page in await store.journal_days(row.id):
            stored.PUBLIC_PAGE.load(page.public, lambda: everyone)
            stored.SECRET_PAGE.load(page.secret)
        part = "its waiting posts"
        for post in await store.posts(row.id):
            stored.CARD.load(post.card)
    except Unreadable as error:
        return Fault(row, f"in {part}", isinstance(error, Newer))
    return None
