"""Old buttons hold party ids, so none may be given out twice, even by a rewound database."""

import time

from sqlalchemy import Connection, text

_NEW_YEAR_2026 = 1_767_225_600
# A button's id has room for nine digits.
_SPAN = 900_000_000


def last(connection: Connection) -> int:
    """Return the highest id that this database remembers giving out."""
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = 'parties'"
    else:
        query = "SELECT last_value FROM parties_id_seq"
    return connection.scalar(text(query)) or 0


def skip_ahead(connection: Connection, known: int = 0) -> None:
    """Move past `known`, and past whatever a newer database that is lost may have given out.

    Ids jump to a count of seconds, since parties are made far more slowly than one a second.
    """
    highest = max(known, (int(time.time()) - _NEW_YEAR_2026) % _SPAN)
    if highest <= last(connection):
        return
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = 'parties'"))
        move = "INSERT INTO sqlite_sequence VALUES ('parties', :highest)"
    else:
        move = "SELECT setval('parties_id_seq', :highest)"
    connection.execute(text(move), {"highest": highest})
