import sqlite3
from contextlib import closing

import pytest


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def files_naming(table, person):
    user, database = table.person(person).id, table.bot.service.database.address.file
    forms = (str(user).encode(), user.to_bytes(8))
    parts = database.parent.glob(f"{database.name}*")
    return [part.name for part in parts if any(form in part.read_bytes() for form in forms)]


async def test_forget_me_leaves_the_id_in_no_file_of_the_database(table):
    await table.quiet_party()
    await table("ash: /travel\nash: /forage\ngm: /camp")
    assert files_naming(table, "ash")
    await table("ash: /party forget-me")
    assert not files_naming(table, "ash")


async def test_an_erasure_that_a_backup_holds_up_is_finished_by_the_next_command(table):
    await table.quiet_party()
    with closing(sqlite3.connect(table.bot.service.database.address.file)) as reader:
        reader.executescript("BEGIN; SELECT * FROM parties")
        assert "erased" in (await table("ash: /party forget-me")).text
    assert files_naming(table, "ash")
    await table("bryn: /travel")
    assert not files_naming(table, "ash")
