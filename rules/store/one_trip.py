"""Runs a statement to its end in one trip to aiosqlite's thread, where SQLAlchemy makes four.

The other trips take a quarter of a command's time. Worse, a task that is cancelled before the trip
that fetches leaves its statement open, and SQLite then keeps the write lock of a closed connection.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any, Self, cast

import aiosqlite


class _Result(list[Any]):
    """The rows of a finished statement, and what its cursor said of it."""

    def __init__(self, cursor: sqlite3.Cursor) -> None:
        super().__init__(cursor.fetchall())
        self.about = cursor.description, cursor.rowcount, cursor.lastrowid

    def fetchall(self) -> Self:
        return self


class FinishingConnection(sqlite3.Connection):
    """Lives on aiosqlite's thread, and lets no open statement leave it."""

    def execute(self, sql: str, parameters: Any = (), /) -> Any:
        return _Result(super().execute(sql, parameters))


class OneTripCursor:
    """As much of a cursor as SQLAlchemy uses."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._rows = cast(_Result, await self._connection.execute_fetchall(sql, parameters))
        self.description, self.rowcount, self.lastrowid = self._rows.about

    async def executemany(self, sql: str, rows: Iterable[Iterable[Any]]) -> None:
        done = await self._connection.executemany(sql, rows)
        self.description, self.rowcount = None, done.rowcount

    async def fetchall(self) -> _Result:
        return self._rows

    async def close(self) -> None:
        """A statement that has run to its end holds nothing."""


def use_one_trip_cursors(adapted: Any, _record: object) -> None:
    connection = adapted.driver_connection
    connection.cursor = lambda: OneTripCursor(connection)
