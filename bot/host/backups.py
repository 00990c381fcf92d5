"""Backups: on request, once a day, and before a migration."""

import asyncio
import logging
from datetime import UTC, date, datetime
from pathlib import Path

from bot.exits import Exit, Stop
from bot.host import checkup
from bot.host.config import Config
from rules.store import files
from rules.store.database import Database
from rules.store.errors import Unusable

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 3_600


def back_up(config: Config, target: Path) -> str:
    if (database := config.database.file) is None:
        command = f"pg_dump --format=custom --file={target} {config.database}"
        raise Stop(f"PostgreSQL has its own tool for that: {command}", Exit.SETUP)
    files.back_up(database, target)
    return f"Backed up {database} to {target}."


def restore(config: Config, backup: Path) -> str:
    if database := config.database.file:
        done = _replace(database.resolve(), backup)
    else:
        done = _load_into_postgres(config, backup)
    # One damaged party is no reason to withhold all the others, but it must not pass in silence.
    try:
        checkup.examine(config)
    except Stop as damage:
        raise Stop(f"{done} {damage}", damage.code) from None
    return done


def _replace(database: Path, backup: Path) -> str:
    kept = database.with_stem(f"{database.stem}-before-restore-{_stamp()}")
    had_one = files.restore(backup, database, kept)
    return f"Restored {backup}." + f" The database that it replaced is kept as {kept}." * had_one


def _load_into_postgres(config: Config, backup: Path) -> str:
    if not files.is_sqlite(backup):
        command = f"pg_restore --clean --if-exists -1 --dbname={config.database} {backup}"
        raise Stop(f"{backup} is not a SQLite backup. For a dump, use: {command}", Exit.SETUP)

    async def load() -> None:
        database = Database(config.database_url)
        try:
            await database.load(backup)
        finally:
            await database.close()

    asyncio.run(load())
    return f"Restored {backup} into {config.database}."


class Automatic:
    """The backups that a running bot makes of its SQLite file."""

    def __init__(self, config: Config, database: Path) -> None:
        self._database = database
        self._folder = config.backup_folder or database.parent / "backups"
        self._kept = config.backups_kept

    def before_migration(self) -> None:
        self._make(f"before-upgrade-{_stamp()}")

    async def keep_up(self) -> None:
        while self._kept:
            try:
                await asyncio.to_thread(self.daily, datetime.now(UTC).date())
            except (Unusable, OSError) as error:
                log.error("The daily backup failed, and will be tried in an hour. %s", error)
            await asyncio.sleep(_LOOK_EVERY_SECONDS)

    def daily(self, today: date) -> None:
        """Make today's backup if it is missing. Old ones go only once that has worked."""
        if not self._path(today.isoformat()).exists():
            files.sweep(self._folder)
            self._make(today.isoformat())
        dailies = sorted(self._folder.glob(self._path("????-??-??").name))
        for old in dailies[: -self._kept]:
            old.unlink()

    def _make(self, label: str) -> None:
        self._folder.mkdir(0o700, parents=True, exist_ok=True)
        files.back_up(self._database, self._path(label))
        log.info("Backed up the database to %s", self._path(label))

    def _path(self, label: str) -> Path:
        return self._folder / f"{self._database.stem}-{label}.db"


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
