"""The database as the service sees it: opening it, and its transactions."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from rules.store import files, migrate, party_ids, sqlite, transfer
from rules.store.address import Address
from rules.store.errors import StoreUnavailable, Unusable
from rules.store.session import Run, Session, T
from rules.store.transaction import Transaction

log = logging.getLogger(__name__)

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


class _Pool(Protocol):
    def connect(self) -> AbstractAsyncContextManager[Run]:
        """Lend a connection. Whatever is not committed by the end is rolled back."""

    async def close(self) -> None: ...


class Database:
    def __init__(self, url: str) -> None:
        self.address = Address(url)
        self._log_holds_erased = False
        self._writer: _Pool
        self._reader: _Pool
        if self.address.file:
            self._writer = sqlite.Pool(self.address.url, BUSY_SECONDS, writing=True)
            self._reader = sqlite.Pool(self.address.url, BUSY_SECONDS, writing=False)
        else:
            # It needs the postgres extra.
            from rules.store import postgres

            self._writer = self._reader = postgres.Pool(self.address.url, BUSY_SECONDS)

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
        async with _session(self._writer) as session:
            await session.run(party_ids.skip_ahead)
            await session.run(Connection.commit)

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
            session = await stack.enter_async_context(_session(database._reader))
            if behind:
                try:
                    await session.run(partial(migrate.apply, name=self.address))
                except Exception as error:
                    raise Unusable(f"Cannot upgrade {self.address}: {_cause(error)}.") from error
            yield Transaction(session, locking=False)

    async def _administer(self, job: Callable[[Connection, object], T], verb: str = "open") -> T:
        # Not on the writer. Its pragmas would alter a file that is then refused, and with foreign
        # keys on, a migration that rebuilds `parties` would empty every table that refers to it.
        try:
            async with self._reader.connect() as run:
                return await run(lambda connection: job(connection, self.address))
        except Unusable:
            raise
        except Exception as error:
            sentence = f"Cannot {verb} the database {self.address}: {_cause(error)}."
            raise Unusable(sentence) from error

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Transaction]:
        """Commit everything in the block, or nothing."""
        file = self.address.file
        async with _session(self._writer) as session:
            # On SQLite a writer already has the whole database to itself.
            yield (store := Transaction(session, locking=file is None))
            await session.run(Connection.commit)
            if file and (store.erased or self._log_holds_erased):
                emptied = await asyncio.to_thread(files.empty_log, file)
                # A reader, such as a backup, can be in the way. The next write tries again.
                self._log_holds_erased = not emptied

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Transaction]:
        async with _session(self._reader) as session:
            yield Transaction(session, locking=False)


@asynccontextmanager
async def _session(pool: _Pool) -> AsyncIterator[Session]:
    async with AsyncExitStack() as stack:
        try:
            run = await stack.enter_async_context(pool.connect())
        except Exception as error:
            raise _unavailable(error, _trouble(error) or "is out of reach") from error
        try:
            yield Session(run)
        except DBAPIError as error:
            trouble = "is out of reach" if error.connection_invalidated else _trouble(error)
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
