import asyncio
import shutil
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from bot.host import running
from bot.host.config import Config
from rules.store import migrate
from rules.store.errors import Unusable
from rules.store.rows import PartyRow
from rules.store.schema import metadata

REBUILD = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9999", "{head}"

def upgrade():
    with op.batch_alter_table("parties") as parties:
        parties.alter_column("system", type_=sa.String(40))
    {ending}
"""


@pytest.fixture
def next_version(tmp_path, monkeypatch):
    """Become a later Trailwarden, with a migration that makes SQLite rebuild `parties`."""

    def upgrade(ending=""):
        head = migrate.revisions()[-1]
        scripts = shutil.copytree(migrate.SCRIPTS, tmp_path / "migrations")
        (scripts / "versions/9999_next.py").write_text(REBUILD.format(head=head, ending=ending))
        monkeypatch.setattr(migrate, "SCRIPTS", scripts)

    return upgrade


def test_the_migrations_file_names_give_alembics_own_order():
    walked = [script.revision for script in ScriptDirectory(migrate.SCRIPTS).walk_revisions()]
    assert migrate.revisions() == walked[::-1]


async def fill(database):
    await database.open()
    async with database.write() as store:
        await store.add_party(row := PartyRow(guild_id=1, channel_id=1, system="x", document="{}"))
        store.add_snapshot(row.id, 1, "a step", "{}")
    await database.close()


async def drift(database):
    def compare(connection, _):
        return compare_metadata(MigrationContext.configure(connection), metadata)

    return await database._administer(compare)


async def test_the_migrations_build_exactly_the_tables_of_the_schema(connect, database_url):
    database = connect(database_url)
    assert await database.standing() == "empty"
    await database.open()
    assert await database.standing() == "current"
    assert await drift(database) == []


async def test_processes_that_start_together_migrate_once(connect, database_url):
    databases = [connect(database_url) for _ in range(3)]
    await asyncio.gather(*(database.open() for database in databases))
    assert await drift(databases[0]) == []


async def test_a_migration_keeps_the_rows_that_hang_from_a_party(
    connect, database_url, next_version
):
    await fill(database := connect(database_url))
    next_version()
    assert await database.standing() == "behind"
    await database.open()
    assert await drift(database) != []
    async with database.read() as store:
        assert await store.steps_between(1, 0, 999) == ["a step"]


async def test_a_migration_that_fails_changes_nothing(connect, database_url, next_version):
    await fill(database := connect(database_url))
    next_version("raise RuntimeError('half way')")
    with pytest.raises(Unusable, match="half way"):
        await database.open()
    assert await database.standing() == "behind"
    assert await drift(database) == []


async def test_a_database_from_a_newer_version_is_refused(
    connect, database_url, next_version, monkeypatch
):
    ours = migrate.SCRIPTS
    next_version()
    await fill(database := connect(database_url))
    monkeypatch.setattr(migrate, "SCRIPTS", ours)
    with pytest.raises(Unusable, match="newer Trailwarden"):
        await database.open()


async def test_a_backup_is_made_before_a_migration_and_only_then(
    connect, sqlite_url, next_version, tmp_path
):
    async def start():
        async with AsyncExitStack() as stack:
            await running._open(Config(database_url=sqlite_url, backups_kept=0), stack)
        return list(tmp_path.glob("backups/*"))

    assert await start() == []
    await fill(connect(sqlite_url))
    assert await start() == []
    next_version()
    (backup,) = await start()
    assert await connect(sqlite_url).standing() == "current"
    assert await connect(f"sqlite:///{backup}").standing() == "behind"
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT step FROM snapshots").fetchall() == [("a step",)]
