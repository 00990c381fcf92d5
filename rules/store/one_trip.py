"""A cursor that makes one trip to aiosqlite's thread for a statement, where its own makes three.

Opening and closing a cursor are the other two, and those trips take a quarter of a command's time.
"""

from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class OneTripCursor:
    """As much of a cursor as SQLAlchemy uses. It always reads a result to its end."""

    description: Any = None
    rowcount = -1
    lastrowid: int | None = None

    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, parameters: Iterable[Any] = ()) -> None:
        self._take(await self._connection.execute(sql, parameters))

    async def executemany(self, sql: str, rows: Iterable[Iterable[Any]]) -> None:
        self._take(await self._connection.executemany(sql, rows))

    def _take(self, done: aiosqlite.Cursor) -> None:
        self.description, self.rowcount = done.description, done.rowcount
        self.lastrowid, self.fetchall = done.lastrowid, done.fetchall

    async def close(self) -> None:
        """A statement that has run to its end holds nothing."""


def use_one_trip_cursors(adapted: Any, _record: object) -> None:
    connection = adapted.driver_connection
    connection.cursor = lambda: OneTripCursor(connection)
