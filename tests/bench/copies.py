"""Copies played parties between database files, so that every lap starts from the same state."""

import sqlite3
from contextlib import closing, contextmanager

from rules.store.schema import metadata, parties
from tests.bench.standins import Guild, snowflake

# The parties that only fill a database play in channels that are numbered from 1.
_LAST_FILLER = 10**6
_A_SERVER = 50


@contextmanager
def opened(database):
    with closing(sqlite3.connect(database, timeout=30)) as connection:
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA synchronous=OFF")
        with connection:
            yield connection
        # Otherwise the next command to commit would pay for moving all this out of the log.
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA wal_checkpoint(PASSIVE)")


def fill(database, save, channels):
    """Put a copy of a save in each of these numbered channels, fifty to a server."""
    with opened(database) as connection:
        connection.execute("ATTACH ? AS save", [str(save)])
        for channel in channels:
            _copy(connection, (1 + channel // _A_SERVER) << 22, channel)


def reset(database, save, guild_id=Guild.id, channel_id=None):
    """Leave only the fillers, and one copy of a save: in #party, unless told otherwise."""
    with opened(database) as connection:
        connection.execute("ATTACH ? AS save", [str(save)])
        connection.execute(
            "DELETE FROM main.parties WHERE channel_id IS NULL OR channel_id > ?", [_LAST_FILLER]
        )
        _copy(connection, guild_id, channel_id or snowflake("party"))


def _copy(connection, guild_id, channel_id):
    party_id = _insert(connection, parties, id=None, guild_id=guild_id, channel_id=channel_id)
    for table in metadata.sorted_tables:
        if "party_id" in table.c:
            _insert(connection, table, party_id=party_id)


def _insert(connection, table, **changed):
    names = table.c.keys()
    values = ", ".join(f":{name}" if name in changed else f'"{name}"' for name in names)
    columns = ", ".join(f'"{name}"' for name in names)
    query = f"INSERT INTO main.{table.name} ({columns}) SELECT {values} FROM save.{table.name}"
    return connection.execute(query, changed).lastrowid
