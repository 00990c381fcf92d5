import asyncio
import gc
import os
import pickle
import shutil
import uuid

import pytest

from rules.service.commands import forecasts
from rules.service.workers import Workers
from rules.store.address import Address
from rules.store.database import Database
from tests.bot.workshop import Workshop
from tests.scripted import ScriptedDice
from tests.tabletop import Tabletop

# Names a server, as postgresql://user@host:port, on which each test gets a database of its own.
POSTGRES = os.environ.get("TEST_POSTGRES")


def pytest_collection_finish():
    # As the running bot does, so that no collection walks through all the imported code.
    gc.freeze()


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


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("migrated") / "empty.db"
    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        runner.run((database := Database(f"sqlite:///{path}")).open())
        runner.run(database.close())
    return path


@pytest.fixture
def migrated_url(database_url, migrated_file):
    """Spare a SQLite database its migrations, which take longer than most tests do."""
    if file := Address(database_url).file:
        shutil.copy(migrated_file, file)
    return database_url


@pytest.fixture
def no_workers(monkeypatch):
    """Do the workers' jobs in this process, since starting one takes longer than most tests.

    The tests of the service, of the demo and of the running program use real workers.
    """

    async def run(_workers, job, *arguments):
        job, arguments = pickle.loads(pickle.dumps((job, arguments)))
        return pickle.loads(pickle.dumps(job(*arguments)))

    monkeypatch.setattr(Workers, "run", run)


@pytest.fixture
def few_runs(monkeypatch):
    monkeypatch.setattr(forecasts, "FIRST_LOOK", forecasts.FIRST_LOOK._replace(most_runs=5))
    monkeypatch.setattr(forecasts, "THOROUGH", forecasts.THOROUGH._replace(most_runs=20))


@pytest.fixture
async def table(migrated_url, tmp_path, no_workers):
    """The real bot on a simulated server. Call it with script lines."""
    async with Tabletop(migrated_url, 1, tmp_path).running() as tabletop:
        yield tabletop


@pytest.fixture
async def shop(table, monkeypatch):
    await table.quiet_party()
    return Workshop(table, monkeypatch)
