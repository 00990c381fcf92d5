import pytest

from tests.tabletop import Tabletop


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/test.db"


@pytest.fixture
async def table(database_url, tmp_path):
    """The real bot on a simulated server. Call it with script lines."""
    async with Tabletop(database_url, 1, tmp_path).running() as tabletop:
        yield tabletop
