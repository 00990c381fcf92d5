"""Connections and transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, event, make_url
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.ext.asyncio import create_async_engine

from rules.core.errors import Refusal
from rules.store import migrate
from rules.store.transaction import Transaction

log = logging.getLogger(__name__)

_BUSY_SECONDS = 5


class StoreUnavailable(Refusal):
    """The database is locked, full or out of reach."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = make_url(url)
        self._turnstile: AbstractAsyncContextManager[object] = nullcontext()
        # Parameters hold dice keys and secrets, which must stay out of tracebacks in the log.
        options: dict[str, Any] = {"hide_parameters": True, "pool_reset_on_return": None}
        if self.url.get_backend_name() == "sqlite":
            options["connect_args"] = {"isolation_level": None, "timeout": _BUSY_SECONDS}
            self._writer = create_async_engine(url, pool_size=1, max_overflow=0, **options)
            self._reader = create_async_engine(url, pool_size=2, max_overflow=0, **options)
            event.listen(self._writer.sync_engine, "connect", _configure_sqlite)
            event.listen(self._writer.sync_engine, "begin", _begin_immediately)
            # Writers queue here in order, rather than time out in the pool.
            self._turnstile = asyncio.Lock()
        else:
            self._writer = self._reader = create_async_engine(url, pool_pre_ping=True, **options)

    async def open(self) -> None:
        """Create the database if need be, and bring it up to date."""
        if self.url.get_backend_name() == "sqlite" and self.url.database:
            Path(self.url.database).parent.mkdir(parents=True, exist_ok=True)
        async with self._writer.begin() as connection:
            await connection.run_sync(migrate.upgrade)

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Commit everything in the block, or nothing."""
        try:
            async with self._turnstile, self._writer.begin() as connection:
                yield Transaction(connection, locking=True)
        except (OperationalError, InterfaceError, ConnectionError) as error:
            raise _unavailable(error) from error

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        try:
            async with self._reader.connect() as connection:
                yield Transaction(connection, locking=False)
        except (OperationalError, InterfaceError, ConnectionError) as error:
            raise _unavailable(error) from error


def _unavailable(error: Exception) -> StoreUnavailable:
    cause = getattr(error, "orig", error)
    log.error("The database is unavailable: %s", cause)
    code = getattr(cause, "sqlite_errorname", "")
    state = {"SQLITE_BUSY": "is locked", "SQLITE_FULL": "disk is full"}.get(code, "is out of reach")
    return StoreUnavailable(
        f"The bot's database {state}, so nothing was changed. "
        "Try again in a minute, and tell whoever hosts the bot if it goes on."
    )


def _configure_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _begin_immediately(connection: Connection) -> None:
    # A deferred transaction would read a party before it holds the write lock, and lose updates.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
