"""A SQLite database as a file: holding it, copying it, and putting a copy in its place."""

import logging
import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from rules.store import migrate, party_ids
from rules.store.errors import Unusable

log = logging.getLogger(__name__)

# Recent commits are in the log beside a database, so these always move together.
_PARTS = ("", "-wal", "-shm")
_PARTIAL = ".partial-"
_HEADER = b"SQLite format 3\0"
# Every command queues behind this wait.
_READER_WAIT_MS = 250


@contextmanager
def held(database: Path) -> Iterator[None]:
    """Keep any other bot, and any restore, away. The lock cannot outlive the process."""
    try:
        database.parent.mkdir(0o700, parents=True, exist_ok=True)
        lock = sqlite3.connect(f"{database.resolve()}-lock", timeout=0, isolation_level=None)
        lock.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
    except (OSError, sqlite3.Error) as error:
        if getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY":
            raise Unusable(f"A running Trailwarden has {database} open: stop it first.") from None
        raise Unusable(f"Cannot write in {database.parent}: {_cause(error)}.") from None
    with closing(lock):
        yield


def back_up(database: Path, target: Path) -> None:
    """Copy the database as it stood at one moment, even while the bot writes to it."""
    if target.exists():
        raise Unusable(f"{target} already exists: give a new file name.")
    with _sound_copy(database, target.parent) as copy:
        copy.replace(target)


def temporary_copy(database: Path) -> AbstractContextManager[Path]:
    return _sound_copy(database, Path(tempfile.gettempdir()))


def sweep(folder: Path) -> None:
    """Remove the copies that a crash cut short."""
    for partial in folder.glob(f"{_PARTIAL}*"):
        shutil.rmtree(partial)


def restore(backup: Path, database: Path, keep_as: Path) -> bool:
    """Put a backup in the database's place. Return whether there was one to keep."""
    with held(database), _sound_copy(backup, database.parent) as copy:
        with connected(copy) as connection:
            require_ours(connection, backup)
            party_ids.skip_ahead(connection, _last_party_id(database))
            connection.commit()
        parts = [part for part in _PARTS if Path(f"{database}{part}").exists()]
        for part in parts:
            Path(f"{database}{part}").rename(f"{keep_as}{part}")
        copy.replace(database)
    return bool(parts)


def _last_party_id(database: Path) -> int:
    """A database that is being replaced may well be missing or ruined."""
    try:
        # Read-only, since closing a writer would fold in or discard the log that is to be kept.
        with connected(database, "ro") as connection:
            return party_ids.last(connection)
    except DBAPIError:
        return 0


def empty_log(database: Path) -> bool:
    """Try to empty the write-ahead log, which keeps old copies of whatever was erased."""
    try:
        with closing(_open(database)) as connection:
            connection.execute(f"PRAGMA busy_timeout = {_READER_WAIT_MS}")
            busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    except sqlite3.Error as error:
        log.error("Cannot empty the database's log: %s", error)
        return False
    return not busy


def connected(database: Path, mode: str = "rw") -> Connection:
    engine = create_engine("sqlite://", creator=lambda: _open(database, mode), poolclass=NullPool)
    return engine.connect()


def is_sqlite(file: Path) -> bool:
    with file.open("rb") as opened:
        return opened.read(len(_HEADER)) == _HEADER


def require_recent_sqlite() -> None:
    # Backups are made with VACUUM INTO.
    if sqlite3.sqlite_version_info < (3, 27):
        raise Unusable(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Trailwarden needs 3.27 or "
            "later: install it with a newer Python, as docs/hosting.md describes."
        )


def require_ours(connection: Connection, backup: Path) -> None:
    if migrate.standing(connection, backup) == "empty":
        raise Unusable(f"{backup} is empty, so nothing was restored.")


def require_sound(database: Path) -> None:
    if not database.is_file():
        raise Unusable(f"There is no database at {database}.")
    try:
        with closing(_open(database)) as connection:
            (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.Error as error:
        verdict = str(error)
    if verdict != "ok":
        raise Unusable(f"{database} is not a sound database: {verdict.splitlines()[-1]}.")


@contextmanager
def _sound_copy(source: Path, folder: Path) -> Iterator[Path]:
    """Make a private copy under a passing name, so that half a file is never taken for a whole."""
    require_recent_sqlite()
    require_sound(source)
    try:
        with tempfile.TemporaryDirectory(prefix=_PARTIAL, dir=folder) as scratch:
            copy = Path(scratch, "copy.db")
            copy.touch(0o600)
            with closing(_open(source)) as connection:
                connection.execute("VACUUM INTO ?", [str(copy.resolve())])
            with copy.open("rb+") as file:
                os.fsync(file.fileno())
            yield copy
    except (OSError, sqlite3.Error) as error:
        raise Unusable(f"Cannot copy {source} into {folder}: {_cause(error)}.") from None


def _open(database: Path, mode: str = "rw") -> sqlite3.Connection:
    return sqlite3.connect(f"{database.resolve().as_uri()}?mode={mode}", uri=True)


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
