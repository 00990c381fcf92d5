"""What each format has stored still holds the values that were read when it was written."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from functools import partial

import discord
import pytest
import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from rules.service.stored_check import read_everything
from rules.store import migrate
from rules.store.database import Database
from tests.stored import generate
from tests.stored.generate import HERE, gather, reading
from tests.stored.shapes import shapes
from tests.tabletop import Messages, Tabletop


@pytest.fixture(params=sorted(HERE.glob("*/values.json")), ids=lambda path: path.parent.name)
def folder(request):
    return request.param.parent


@pytest.fixture
def values(folder):
    return json.loads((folder / "values.json").read_text())


def moved(shift, value):
    return re.sub(r"\b\d{19}\b", lambda found: str(int(found[0]) + shift), str(value))


def copy_rows(target, source):
    with sa.create_engine(f"sqlite:///{source}", poolclass=sa.NullPool).connect() as sample:
        config = Config(attributes={"connection": target})
        config.set_main_option("script_location", str(migrate.SCRIPTS))
        command.upgrade(config, sample.scalar(sa.text("SELECT * FROM alembic_version")))
        (tables := sa.MetaData()).reflect(sample)
        for table in tables.sorted_tables:
            rows = sample.execute(table.select()).mappings().all()
            if rows and table.name != "alembic_version":
                target.execute(table.insert(), rows)


@pytest.fixture
async def server(folder, tmp_path):
    """The sample's server, whose channels must be there before the bot starts on its database."""
    async with Tabletop(f"sqlite:///{tmp_path}/empty.db", 1, folder).running() as table:
        gather(table)
        yield table


@pytest.fixture
async def sample_url(folder, server, database_url, tmp_path):
    copy = shutil.copy(folder / "parties.db", tmp_path)
    # The simulator numbers the bot's commands first, so each new command moves every id on by one.
    with closing(sqlite3.connect(copy)) as database, database:
        shift = server.guild.id - database.execute("SELECT guild_id FROM parties").fetchone()[0]
        database.create_function("moved", 1, partial(moved, shift))
        for (party,) in database.execute("SELECT id FROM parties ORDER BY -channel_id").fetchall():
            database.execute(
                "UPDATE parties SET guild_id = moved(guild_id), channel_id = moved(channel_id), "
                "seats = moved(seats) WHERE id = ?",
                [party],
            )
    if database_url.startswith("sqlite"):
        return f"sqlite:///{copy}"
    from sqlalchemy.ext.asyncio import create_async_engine

    engine = create_async_engine(database_url.replace(":", "+asyncpg:", 1), poolclass=sa.NullPool)
    async with engine.begin() as connection:
        await connection.run_sync(copy_rows, copy)
    return database_url


@pytest.fixture
async def table(server, sample_url):
    server._database_url = sample_url
    server.on_starting = Messages([*await server("restart"), *await server("wait 2m")])
    return server


def assert_holds(now, then, path=""):
    """A later format may add to a value."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key], f"{path}.{key}")
    else:
        assert now == then, path


async def test_parties_keep_their_values_and_undo_into_their_snapshots(table, values):
    for channel, noted in values.items():
        assert_holds(await reading(table, channel), noted["now"], channel)
        assert (await table(f"gm in #{channel}: /journal")).text == noted["journal"]
        await table(f"gm in #{channel}: /gm undo")
        assert_holds(await reading(table, channel), noted["undone"], channel)


async def test_waiting_posts_go_out_and_old_buttons_and_own_tables_work(table, values):
    assert "Recap · lost" in table.on_starting.public.text
    assert "secret roll by Ash" in table.on_starting.to("gm").text
    assert "ferryman" in (await table("gm in #gurps: /gm table")).text
    for channel in ("gurps", "pf2e", "a5e"):
        view = discord.ui.View(timeout=None)
        view.add_item(
            discord.ui.Button(label="Old", custom_id=values[channel]["buttons"]["Resume"])
        )
        view.stop()
        await table.bot.get_partial_messageable(table.channel(channel).id).send("Old", view=view)
        table.collect()
        assert "Resumed" in (await table(f"gm in #{channel}: [Old]")).to("gm").text


async def test_exports_keep_their_values(folder, values, sqlite_url):
    async with Tabletop(sqlite_url, 1, folder).running() as table:
        for channel, noted in values.items():
            await table(f"gm in #{channel}: /party import file:{channel}.trailwarden.json.gz")
            assert_holds(await reading(table, channel), noted["now"], channel)


async def test_a_trial_upgrade_reads_everything_and_changes_nothing(sample_url, values):
    database = Database(sample_url)
    before = await database.standing()
    async with database.trial_upgrade() as store:
        assert await read_everything(store) == (len(values), [])
    assert await database.standing() == before
    await database.close()


def test_no_stored_shape_changes_unless_the_format_does():
    stored, today = json.loads((generate.todays_folder() / "schemas.json").read_text()), shapes()
    changed = [name for name in stored | today if stored.get(name) != today.get(name)]
    assert not changed, "Write the upgrade step in rules/formats, then run make stored-data."


def test_a_released_format_is_never_made_again(monkeypatch):
    monkeypatch.setattr(generate, "LAST_RELEASED", generate.FORMAT)
    with pytest.raises(SystemExit, match="is released"):
        generate.main()
