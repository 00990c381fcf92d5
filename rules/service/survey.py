"""Opens every stored party, for `trailwarden check`."""

from datetime import datetime

from rules.service.party.open_party import OpenParty
from rules.service.party.stored import DAMAGE
from rules.service.party.table_cache import TableCache
from rules.store.database import Database
from rules.store.rows import PartyRow

_SURVEYED_AT_ONCE = 100


async def survey(database: Database, now: datetime) -> tuple[int, list[PartyRow]]:
    """Return how many parties there are, and those that are damaged."""
    count, last, damaged = 0, 0, []
    async with database.read() as store:
        while rows := await store.parties_after(last, _SURVEYED_AT_ONCE):
            count, last = count + len(rows), rows[-1].id
            for row in rows:
                try:
                    party = OpenParty(store, row, now)
                    if party.damage:
                        raise party.damage
                    await TableCache().load(party)
                except DAMAGE:
                    damaged.append(row)
    return count, damaged
