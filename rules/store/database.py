"""Connections and transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, event
from sqlalchemy.exc import DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from rules.store import files, migrate, party_ids, transfer
from rules.store.address import Address
from rules.store.errors import StoreUnavailable, Unusable
from rules.store.transaction import Transaction

log = logging.getLogger(__name__)
T = TypeVar("T")

BUSY_SECONDS = 5.0
# By how SQLite's error name, or PostgreSQL's SQLSTATE, begins.
_TROUBLES = {
    "is locked": ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03", "40P01"),
    "disk is full": ("SQLITE_FULL", "53100"),
    "disk is full or failing": ("SQLITE_IOERR", "58"),
    "is damaged": ("SQLITE_CORRUPT", "SQLITE_NOTADB", "XX"),
    "is read-only": ("SQLITE_READONLY", "25006"),
    "is out of reach": ("SQLITE_CANTOPEN", "08", "53", "57"),
}


class Database:
    def __init__(self, url: str) -> None:
        self.address = Address(url)
        self._turnstile: AbstractAsyncContextManager[object] = nullcontext()
        self._log_holds_erased = False
        connect_args: dict[str, Any]
        if self.address.file:
            connect_args = {"isolation_level": None, "timeout": BUSY_SECONDS}
            self._writer = self._engine(connect_args, pool_size=1, max_overflow=0)
            self._reader = self._engine(connect_args, pool_size=2, max_overflow=0)
            event.listen(self._writer.sync_engine, "connect", _configure_sqlite)
            event.listen(self._writer.sync_engine, "begin", _begin_immediately)
            # Writers queue here in order, rather than time out in the pool.
            self._turnstile = asyncio.Lock()
        else:
            connect_args = {
                "server_settings": {"lock_timeout": f"{BUSY_SECONDS}s"},
                # No expiry timers, each of which the offline table would sit and wait for.
                "max_cached_statement_lifetime": 0,
            }
            self._writer = self._reader = self._engine(
                connect_args, pool_size=10, max_overflow=0, pool_pre_ping=True
            )

    def _engine(self, connect_args: dict[str, Any], **pool: object) -> AsyncEngine:
        return create_async_engine(
            self.address.url,
            connect_args=connect_args,
            # Parameters hold dice keys and secrets, which must stay out of tracebacks in the log.
            hide_parameters=True,
            pool_reset_on_return=None,
            **pool,
        )

    async def standing(self) -> migrate.Standing:
        """Tell whether `open` would migrate the database. This changes nothing."""
        if self.address.file and not self.address.file.exists():
            return "empty"
        return await self._administer(migrate.standing)

    async def open(self) -> None:
        """Create the database if need be, and bring it up to date."""
        if self.address.file:
            self.address.file.parent.mkdir(0o700, parents=True, exist_ok=True)
        await self._administer(migrate.upgrade)

    async def skip_party_ids(self) -> None:
        """Allow for a database that was rewound or replaced without `restore`."""
        async with self._turnstile, _connect(self._writer) as connection, connection.begin():
            await connection.run_sync(party_ids.skip_ahead)

    async def load(self, backup: Path) -> None:
        """Fill an empty PostgreSQL database from a SQLite backup."""
        await self._administer(partial(transfer.load, backup), "restore into")

    @asynccontextmanager
    async def trial_upgrade(self) -> AsyncIterator[Transaction]:
        """Show the database as `open` would leave it, and change nothing.

        SQLite is migrated on a temporary copy, and PostgreSQL in a transaction that is rolled back.
        """
        async with AsyncExitStack() as stack:
            database, behind = self, await self.standing() == "behind"
            if behind and self.address.file:
                copy = stack.enter_context(files.temporary_copy(self.address.file))
                database = Database(f"sqlite:///{copy}")
                stack.push_async_callback(database.close)
            connection = await stack.enter_async_context(_connect(database._reader))
            stack.push_async_callback(connection.rollback)
            if behind:
                try:
                    await connection.run_sync(migrate.apply, self.address)
                except Exception as error:
                    raise Unusable(f"Cannot upgrade {self.address}: {_cause(error)}.") from error
            yield Transaction(connection, locking=False)

    async def _administer(self, job: Callable[[Connection, object], T], verb: str = "open") -> T:
        # Not on the writer. Its pragmas would alter a file that is then refused, and with foreign
        # keys on, a migration that rebuilds `parties` would empty every table that refers to it.
        try:
            async with self._reader.connect() as connection:
                return await connection.run_sync(job, self.address)
        except Unusable:
            raise
        except Exception as error:
            sentence = f"Cannot {verb} the database {self.address}: {_cause(error)}."
            raise Unusable(sentence) from error

    async def close(self) -> None:
        await self._reader.dispose()
        await self._writer.dispose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Commit everything in the block, or nothing."""
        async with self._turnstile:
            async with _connect(self._writer) as connection, connection.begin():
                store = Transaction(connection, locking=True)
                yield store
            if self.address.file and (store.erased or self._log_holds_erased):
                emptied = await asyncio.to_thread(files.empty_log, self.address.file)
                # A reader, such as a backup, can be in the way. The next write tries again.
                self._log_holds_erased = not emptied

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        async with _connect(self._reader) as connection:
            yield Transaction(connection, locking=False)


@asynccontextmanager
async def _connect(engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
    async with AsyncExitStack() as stack:
        try:
            connection = await stack.enter_async_context(engine.connect())
        except Exception as error:
            raise _unavailable(error, _trouble(error) or "is out of reach") from error
        try:
            yield connection
        except DBAPIError as error:
            trouble = "is out of reach" if error.connection_invalidated else _trouble(error)
            # A failed COMMIT can leave its transaction open, so the connection is not used again.
            await connection.invalidate()
            if trouble is None:
                raise
            raise _unavailable(error, trouble) from error


def _cause(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0] or type(error).__name__


def _trouble(error: Exception) -> str | None:
    cause = getattr(error, "orig", error)
    code = getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None) or ""
    return next((words for words, codes in _TROUBLES.items() if code.startswith(codes)), None)


def _unavailable(error: Exception, trouble: str) -> StoreUnavailable:
    log.error("The database %s: %s", trouble, getattr(error, "orig", error))
    return StoreUnavailable(
        f"The bot's database {trouble}, so nothing was changed. "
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
