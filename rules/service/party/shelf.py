"""Parties' own encounter tables. They can be large, so they are stored apart, and cached."""

from pydantic import TypeAdapter

from rules.overland.encounters import Table, Tables
from rules.service.party.campaign import Campaign

_TABLES = TypeAdapter(dict[str, Table])
_CACHED = 64


class Shelf:
    def __init__(self) -> None:
        # By party and version, least recently used first.
        self._cached: dict[tuple[int, int], Tables] = {}

    async def load(self, campaign: Campaign) -> None:
        if not campaign.pulse.tables_version:
            return
        key = (campaign.row.id, campaign.pulse.tables_version)
        if (tables := self._cached.pop(key, None)) is None:
            tables = _TABLES.validate_json(await campaign.store.tables(campaign.row.id))
        campaign.tables = self._cached[key] = tables
        if len(self._cached) > _CACHED:
            del self._cached[next(iter(self._cached))]


async def save_tables(campaign: Campaign, tables: Tables) -> None:
    campaign.tables = tables
    campaign.pulse.tables_version += 1
    await campaign.store.save_tables(campaign.row.id, _TABLES.dump_json(dict(tables)).decode())
