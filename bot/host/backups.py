"""Backups: on request, once a day, and before a migration."""

import asyncio
import logging
from datetime import UTC, date, datetime
from pathlib import Path

from bot.exits import Exit, Stop
from bot.host import checkup
from bot.host.config import Config
from rules.store import files
from rules.store.errors import Unusable

log = logging.getLogger(__name__)

_LOOK_EVERY_SECONDS = 3_600


def back_up(config: Config, target: Path) -> str:
    database = _file(config, f"pg_dump --format=custom --file={target} {config.database}")
    files.back_up(database, target)
    return f"Backed up {database} to {target}."


def restore(config: Config, backup: Path) -> str:
    command = f"pg_restore --clean --if-exists -1 --dbname={config.database} {backup}"
    database = _file(config, command).resolve()
    kept = database.with_stem(f"{database.stem}-before-restore-{_stamp()}")
    had_one = files.restore(backup, database, kept)
    done = f"Restored {backup}." + f" The database that it replaced is kept as {kept}." * had_one
    # One damaged party is no reason to withhold all the others, but it must not pass in silence.
    try:
        checkup.examine(config)
    except Stop as damage:
        raise Stop(f"{done} {damage}", damage.code) from None
    return done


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


def _file(config: Config, postgres_command: str) -> Path:
    if (file := config.database.file) is None:
        raise Stop(f"PostgreSQL has its own tool for that: {postgres_command}", Exit.SETUP)
    return file


def _stamp() -> str:
    return f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"
