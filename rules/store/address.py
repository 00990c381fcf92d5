"""Where the database is."""

from pathlib import Path

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

_SQLITE, _POSTGRES = "sqlite", "postgresql+asyncpg"
_DRIVERS = {_SQLITE: _SQLITE, **dict.fromkeys(("postgres", "postgresql", _POSTGRES), _POSTGRES)}


class Address:
    """A database URL. Printing it shows no password."""

    def __init__(self, text: str) -> None:
        try:
            url = make_url(text)
            url = url.set(drivername=_DRIVERS[url.drivername])
        except (ArgumentError, KeyError, ValueError):
            raise ValueError(
                "should look like sqlite:///data/trailwarden.db or postgresql://user@host/name"
            ) from None
        if not url.database or url.database == ":memory:":
            raise ValueError("should end with the name of a file or a database")
        if url.drivername == _SQLITE:
            if url.host or url.username:
                raise ValueError("takes three slashes before a file's path: sqlite:///data/my.db")
            url = url.set(database=str(Path(url.database).expanduser()))
        # asyncpg has its own name for PostgreSQL's `sslmode`.
        query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
        self.url = url.set(query=query)
        # None on PostgreSQL.
        self.file = Path(url.database or "") if url.drivername == _SQLITE else None

    def __str__(self) -> str:
        bare = self.url._replace(password=None).set(drivername="postgresql", query={})
        return str(self.file or bare)
