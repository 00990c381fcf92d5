"""Opens every stored party, for `trailwarden check`."""

from datetime import datetime

from rules.service.party.campaign import Campaign
from rules.service.party.desk import DAMAGE
from rules.service.party.shelf import Shelf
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
                    campaign = Campaign(store, row, now)
                    campaign.system.load(row.document)
                    await Shelf().load(campaign)
                except DAMAGE:
                    damaged.append(row)
    return count, damaged
