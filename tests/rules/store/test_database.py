import asyncio
import time

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError, IntegrityError

from rules.errors import Refusal
from rules.store.errors import StoreUnavailable, Unusable
from rules.store.rows import OutboxRow, PartyRow, Shards

# As wide as Discord's ids get.
GUILD = 2**62 + 12345


async def with_party(database, channel=10, guild=GUILD):
    await database.open()
    async with database.write() as store:
        row = PartyRow(guild_id=guild, channel_id=channel, system="x", document="0", recap_due=5)
        await store.add_party(row)
    return database


async def count_up(database):
    async with database.write() as store:
        row = await store.party(1)
        row.document = str(int(row.document) + 1)
        store.save_party(row, ["document"])


async def counted(database):
    async with database.read() as store:
        return int((await store.party(1)).document)


async def test_two_processes_lose_none_of_each_others_updates(connect, database_url):
    both = [await with_party(connect(database_url)), connect(database_url)]
    await asyncio.gather(*(count_up(database) for database in both * 25))
    assert await counted(both[0]) == 50


async def test_an_interaction_is_applied_once(connect, database_url):
    database = await with_party(connect(database_url))

    async def apply():
        async with database.write() as store:
            store.note_interaction(GUILD, 0)

    outcomes = await asyncio.gather(apply(), apply(), apply(), return_exceptions=True)
    assert sorted(isinstance(outcome, Refusal) for outcome in outcomes) == [False, True, True]


async def test_a_locked_database_says_so_and_works_again_after(impatient, connect, database_url):
    database = await with_party(connect(database_url))
    async with connect(database_url).write() as other:
        await other.party(1)
        with pytest.raises(StoreUnavailable, match="is locked, so nothing was changed"):
            await count_up(database)
        assert await counted(database) == 0
    await count_up(database)
    assert await counted(database) == 1


@pytest.mark.parametrize(
    ("pragma", "party", "error", "words"),
    [
        ("max_page_count = 1", 1, StoreUnavailable, "disk is full"),
        ("defer_foreign_keys = ON", 999, IntegrityError, "FOREIGN KEY"),
    ],
    ids=["full disk", "failed commit"],
)
async def test_a_failed_write_keeps_nothing_and_leaves_no_transaction_open(
    connect, sqlite_url, pragma, party, error, words
):
    database = await with_party(connect(sqlite_url))

    async def fail():
        async with database.write() as store:
            await store._session.write_now(text(f"PRAGMA {pragma}"))
            await store._session.write_now(text("UPDATE parties SET document = '7'"))
            store.add_snapshot(party, 1, "", "x" * 100_000)

    with pytest.raises(error, match=words):
        await fail()
    await count_up(database)
    assert await counted(database) == 1


async def test_a_cancelled_command_changes_nothing_and_holds_no_lock(connect, database_url):
    database = await with_party(connect(database_url))
    written = asyncio.Event()

    async def hang():
        async with database.write() as store:
            await store._session.write_now(text("UPDATE parties SET document = '7'"))
            written.set()
            await asyncio.Event().wait()

    task = asyncio.create_task(hang())
    await written.wait()
    task.cancel()
    await asyncio.wait([task])
    await count_up(database)
    assert await counted(database) == 1


@pytest.mark.parametrize("turns", range(16))
async def test_a_command_cancelled_as_a_query_returns_holds_no_lock(connect, database_url, turns):
    database = await with_party(connect(database_url))
    querying = asyncio.Event()

    async def query():
        async with database.write() as store:
            querying.set()
            await store._session.rows(text("SELECT document FROM parties"))
            await asyncio.Event().wait()

    task = asyncio.create_task(query())
    await querying.wait()
    for _ in range(turns):
        # The database's thread answers while the event loop cannot hear it.
        time.sleep(0.003)  # noqa: ASYNC251
        await asyncio.sleep(0)
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled()
    await count_up(database)
    assert await counted(database) == 1


async def test_a_dropped_connection_says_so_and_is_made_again(postgres_url, connect):
    database = await with_party(connect(postgres_url))
    with pytest.raises(StoreUnavailable, match="out of reach"):
        async with database.write() as store:
            await store._session.rows(text("SELECT pg_terminate_backend(pg_backend_pid())"))
    await count_up(database)
    assert await counted(database) == 1


async def test_a_database_that_the_server_lacks_is_one_sentence(postgres_url, connect):
    database = connect(postgres_url.replace("@", ":hunter2@") + "_not")
    with pytest.raises(Unusable, match=r"^Cannot open .* does not exist\.$") as refusal:
        await database.open()
    assert "hunter2" not in str(refusal.value)


async def test_a_process_sees_and_takes_back_only_the_work_of_its_own_shards(connect, database_url):
    database = connect(database_url)
    guilds = [GUILD + (n << 22) for n in range(6)]
    for party, guild in enumerate(guilds, 1):
        async with (await with_party(database, party, guild)).write() as store:
            store.add_posts(party, [OutboxRow(1, False, True, 0, 99, 99, "")])
    own = {party for party, guild in enumerate(guilds, 1) if (guild >> 22) % 3 == 2}
    async with database.write() as store:
        store.release_posts(Shards(3, (2,)), 5)
        assert set(await store.recaps_due(Shards(3, (2,)), 10)) == {(5, party) for party in own}
        assert set(await store.retries_due(Shards(3, (2,)), 10)) == {(5, party) for party in own}
        assert [time for time, _ in await store.retries_due(Shards(3, (0, 1)), 10)] == [99] * 4


async def test_a_refused_write_that_is_overlooked_still_stops_the_commit(connect, database_url):
    database = await with_party(connect(database_url))
    async with database.write() as store:
        store.note_interaction(GUILD, 0)

    async def overlook():
        async with database.write() as store:
            store.note_interaction(GUILD, 0)
            store.save_tables(1, "[]")
            with pytest.raises(Refusal, match="already been done"):
                await store.party(1)

    # PostgreSQL has by then given up the transaction, and says that instead.
    with pytest.raises((Refusal, DBAPIError)):
        await overlook()
    async with database.read() as store:
        assert await store.tables(1) == "{}"


async def test_a_read_sees_the_writes_before_it_and_a_refusal_takes_them_back(
    connect, database_url
):
    database = await with_party(connect(database_url))

    async def refuse():
        async with database.write() as store:
            store.save_tables(1, "[]")
            raise Refusal(await store.tables(1))

    with pytest.raises(Refusal, match=r"\[\]"):
        await refuse()
    async with database.write() as store:
        assert await store.tables(1) == "{}"
