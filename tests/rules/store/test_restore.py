import asyncio
import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.host import backups
from bot.host.config import Config
from rules.store import files
from rules.store.errors import Unusable
from rules.store.maps import MapHead
from rules.store.rows import PartyRow
from rules.store.schema import metadata

STORED = Path(__file__).parents[2] / "stored/format-1-schema-0001-scenes/parties.db"


async def new_party(database, channel):
    async with database.write() as store:
        row = PartyRow(guild_id=1, channel_id=channel, system="x", document="{}")
        await store.add_party(row)
    return row.id


@pytest.mark.parametrize("newer", ["kept", "lost", "ruined"])
async def test_no_party_id_is_given_out_again_after_a_restore(
    connect, sqlite_url, tmp_path, monkeypatch, newer
):
    database, backup = connect(sqlite_url), tmp_path / "backup.db"
    file, now = database.address.file, time.time()
    await database.open()
    files.back_up(file, backup)
    given = []
    for restores in range(3):
        given += [await new_party(database, channel) for channel in range(3)]
        await database.close()
        if newer == "lost":
            file.unlink()
        elif newer == "ruined":
            file.write_text("a shopping list\n" * 100)
        # While the newer database can be read, even a clock that runs backwards does no harm.
        minutes = -restores if newer == "kept" else restores
        monkeypatch.setattr(time, "time", lambda minutes=minutes: now + 60 * minutes)
        files.restore(backup, file, tmp_path / f"kept-{restores}.db")
    assert given == sorted(set(given))
    assert given[-1] < 10**9


async def test_skipping_party_ids_never_goes_back(connect, database_url, monkeypatch):
    database, now = connect(database_url), time.time()
    await database.open()
    await database.skip_party_ids()
    first = await new_party(database, 1)
    assert first > 1
    monkeypatch.setattr(time, "time", lambda: now - 60)
    await database.skip_party_ids()
    assert await new_party(database, 2) == first + 1


async def everything(database):
    async with database.read() as store:
        return {
            table.name: await store._session.rows(select(table).order_by(*table.primary_key))
            for table in metadata.sorted_tables
        }


@pytest.mark.parametrize("started_once", [False, True])
async def test_a_released_sqlite_backup_moves_whole_into_an_empty_postgresql(
    connect, postgres_url, tmp_path, started_once
):
    backup = shutil.copy(STORED, tmp_path / "backup.db")
    source = connect(f"sqlite:///{shutil.copy(STORED, tmp_path / 'source.db')}")
    target, config = connect(postgres_url), Config(database_url=postgres_url)
    await source.open()
    if started_once:
        await target.open()
    assert "Restored" in await asyncio.to_thread(backups.restore, config, backup)
    assert backup.read_bytes() == STORED.read_bytes()
    with pytest.raises(Unusable, match="already has parties"):
        await asyncio.to_thread(backups.restore, config, backup)
    moved = await everything(target)
    assert moved == await everything(source)
    assert await new_party(target, 1) > moved["parties"][-1].id + 1000


async def test_after_a_move_to_postgresql_new_maps_get_new_ids(connect, postgres_url, sqlite_url):
    async def new_map(database):
        async with database.write() as store:
            return await store.maps.add(party, MapHead("key", "stamp"), "{}")

    source, target = connect(sqlite_url), connect(postgres_url)
    await source.open()
    party = await new_party(source, 1)
    before = [await new_map(source) for _ in range(2)]
    await source.close()

    await target.load(source.address.file)

    assert await new_map(target) > max(before)


async def test_a_move_that_fails_leaves_postgresql_empty(connect, postgres_url, tmp_path):
    backup = shutil.copy(STORED, tmp_path / "backup.db")
    with closing(sqlite3.connect(backup, isolation_level=None)) as connection:
        connection.execute("INSERT INTO snapshots VALUES (999, 1, '', '')")
    with pytest.raises(Unusable, match="Cannot restore into"):
        await connect(postgres_url).load(backup)
    assert await connect(postgres_url).standing() == "empty"
