import os
import uuid

import pytest

from tests.bot.workshop import Workshop
from tests.scripted import ScriptedDice
from tests.tabletop import Tabletop

# Names a server, as postgresql://user@host:port, on which each test gets a database of its own.
POSTGRES = os.environ.get("TEST_POSTGRES")


@pytest.fixture(autouse=True)
def _no_real_settings(monkeypatch):
    """Keep a developer's own token and database away from the tests."""
    for name in list(os.environ):
        if name.upper().startswith(("DISCORD_TOKEN", "TRAILWARDEN_")):
            monkeypatch.delenv(name)


@pytest.fixture(autouse=True)
def _every_scripted_die_is_thrown():
    ScriptedDice.made.clear()
    yield
    unthrown = [key for dice in ScriptedDice.made for key in dice.unthrown]
    assert not unthrown, f"scripted, and never thrown: {unthrown}"


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path}/test.db"


@pytest.fixture
async def postgres_url():
    if not POSTGRES:
        pytest.skip("needs PostgreSQL: make test-postgres")
    import asyncpg

    name = f"test_{uuid.uuid4().hex}"
    server = await asyncpg.connect(f"{POSTGRES}/postgres")
    await server.execute(f"CREATE DATABASE {name}")
    yield f"{POSTGRES}/{name}"
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture
def database_url(request, sqlite_url):
    return request.getfixturevalue("postgres_url") if POSTGRES else sqlite_url


@pytest.fixture
async def table(database_url, tmp_path):
    """The real bot on a simulated server. Call it with script lines."""
    async with Tabletop(database_url, 1, tmp_path).running() as tabletop:
        yield tabletop


@pytest.fixture
async def shop(table, monkeypatch):
    await table.quiet_party()
    return Workshop(table, monkeypatch)
