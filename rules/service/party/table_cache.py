"""Parties' own encounter tables. They can be large, so they are stored apart, and cached."""

from rules import limits
from rules.core.tables import Tables
from rules.errors import Refusal
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import TABLES

_CACHED = 64


class TableCache:
    def __init__(self) -> None:
        # By party and version, least recently used first.
        self._cached: dict[tuple[int, int], Tables] = {}

    async def load(self, party: OpenParty) -> None:
        if not party.counters.tables_version:
            return
        key = (party.id, party.counters.tables_version)
        if (tables := self._cached.pop(key, None)) is None:
            tables = TABLES.load(await party.store.tables(party.id))
        self._cached[key] = tables
        party.use_tables(tables)
        if len(self._cached) > _CACHED:
            del self._cached[next(iter(self._cached))]


def save_tables(party: OpenParty, tables: Tables) -> None:
    rows = sum(len(table.rows) for table in tables.values())
    if len(tables) > limits.OWN_TABLES or rows > limits.OWN_TABLE_ROWS:
        raise Refusal(
            f"A party can have {limits.OWN_TABLES} tables, with {limits.OWN_TABLE_ROWS:,} rows in "
            "all, so nothing was changed. Leave some out, or remove some with /gm table."
        )
    party.use_tables(tables)
    party.counters.tables_version += 1
    party.store.save_tables(party.id, TABLES.dump(dict(tables)))
