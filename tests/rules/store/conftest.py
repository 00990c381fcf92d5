import pytest

from rules.store import database as module
from rules.store.database import Database


@pytest.fixture
async def connect():
    """Make a Database, as another process would, and close it after the test."""
    made = []

    def connect(url):
        made.append(Database(url))
        return made[-1]

    yield connect
    for database in made:
        await database.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(module, "BUSY_SECONDS", 0.05)
