"""One transaction's statements. Writes wait, and go along with the next read or with the commit.

Reaching the database takes longer than most statements do, so a command goes there only when it
needs an answer.
"""

from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Protocol, TypeVar

from sqlalchemy import Connection, CursorResult, Executable, Row
from sqlalchemy.exc import DBAPIError, IntegrityError

from rules.errors import Refusal

T = TypeVar("T")


class Run(Protocol):
    """Does a job on one connection, without holding up the event loop."""

    def __call__(self, job: Callable[[Connection], T], /) -> Awaitable[T]: ...


class Session:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._waiting: deque[tuple[Executable, Any, str]] = deque()

    def write(self, statement: Executable, values: Any = None, *, if_taken: str = "") -> None:
        """`if_taken` is the refusal for a value that must be unique and is not."""
        self._waiting.append((statement, values, if_taken))

    async def write_now(
        self, statement: Executable, values: Any = None, *, if_taken: str = ""
    ) -> CursorResult[*tuple[Any, ...]]:
        """Write at once, to learn a new id or the number of rows changed."""
        return await self.run(lambda connection: _write(connection, statement, values, if_taken))

    async def rows(self, query: Executable, values: Any = None) -> Sequence[Row[*tuple[Any, ...]]]:
        return await self.run(lambda connection: connection.execute(query, values).all())

    async def column(self, query: Executable) -> list[Any]:
        return [value for (value,) in await self.rows(query)]

    async def run(self, job: Callable[[Connection], T]) -> T:
        def after_the_writes(connection: Connection) -> T:
            try:
                while self._waiting:
                    # One that fails stays first in line, so nothing is committed without it.
                    _write(connection, *self._waiting[0])
                    self._waiting.popleft()
                return job(connection)
            except DBAPIError:
                # A failed COMMIT can leave its transaction open on the connection.
                connection.invalidate()
                raise

        return await self._run(after_the_writes)


def _write(
    connection: Connection, statement: Executable, values: Any, if_taken: str
) -> CursorResult[*tuple[Any, ...]]:
    try:
        return connection.execute(statement, values)
    except IntegrityError:
        if if_taken:
            raise Refusal(if_taken) from None
        raise
