"""A SQLite database as a file: holding it, copying it, and putting a copy in its place."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from sqlalchemy import NullPool, create_engine

from rules.store import migrate
from rules.store.errors import Unusable

# Recent commits are in the log beside a database, so these always move together.
_PARTS = ("", "-wal", "-shm")
_PARTIAL = ".partial-"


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
        engine = create_engine("sqlite://", creator=lambda: _open(copy), poolclass=NullPool)
        with engine.connect() as connection:
            if migrate.standing(connection, backup) == "empty":
                raise Unusable(f"{backup} is empty, so nothing was restored.")
        parts = [part for part in _PARTS if Path(f"{database}{part}").exists()]
        for part in parts:
            Path(f"{database}{part}").rename(f"{keep_as}{part}")
        copy.replace(database)
    return bool(parts)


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


def _open(database: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", uri=True)


def _cause(error: Exception) -> object:
    return getattr(error, "strerror", None) or error
