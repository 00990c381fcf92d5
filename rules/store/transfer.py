"""The way from SQLite to PostgreSQL."""

from pathlib import Path

from sqlalchemy import Connection, insert, select, text

from rules.store import files, migrate, party_ids
from rules.store.errors import Unusable
from rules.store.schema import metadata, parties

_ROWS_AT_ONCE = 200


def load(backup: Path, target: Connection, name: object) -> None:
    """Copy all of a SQLite backup into a database that has no party, or else none of it."""
    with files.temporary_copy(backup) as copy, files.connected(copy) as source:
        files.require_ours(source, backup)
        migrate.upgrade(source, backup)
        migrate.apply(target, name)
        target.exec_driver_sql("LOCK TABLE parties")
        if target.execute(select(parties.c.id).limit(1)).first():
            raise Unusable(
                f"{name} already has parties, so nothing was restored: use an empty database."
            )
        for table in metadata.sorted_tables:
            # A bot that was started here once may have left its own bookkeeping.
            target.execute(table.delete())
            for rows in source.execute(select(table)).mappings().partitions(_ROWS_AT_ONCE):
                target.execute(insert(table), [dict(row) for row in rows])
        party_ids.skip_ahead(target, party_ids.last(source))
        # Rows that are copied with their ids do not move the sequence.
        if last_map := source.scalar(text("SELECT seq FROM sqlite_sequence WHERE name = 'maps'")):
            target.execute(text("SELECT setval('maps_id_seq', :last)"), {"last": last_map})
    target.commit()
