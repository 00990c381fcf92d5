"""The outbox, delivery and the clock together, with channels that stall and fail on cue."""

import asyncio
from collections import defaultdict
from itertools import count
from random import Random
from types import SimpleNamespace

import discord
import pytest
from sqlalchemy import text

from bot.clock import Clock
from bot.delivery import Delivery, Replied
from rules.service.answers import Caller, Card, WhichParty, line
from rules.service.commands import outbox, parties, recaps
from rules.service.service import Service
from rules.store.errors import StoreUnavailable
from rules.store.rows import Shards
from tests.bot.test_edits import day_map
from tests.process.standin import until

GM = 1


def refusal(status, code):
    return discord.HTTPException(SimpleNamespace(status=status, reason=""), {"code": code})


class Channel:
    def __init__(self):
        self.texts, self.errors, self.tries = [], [], 0
        self.files = []
        # Each of these holds up one message until it is set.
        self.stalls = []

    async def send(self, content, embed=None, files=(), **_):
        self.tries += 1
        if self.stalls:
            await self.stalls.pop().wait()
        if self.errors:
            raise self.errors.pop(0)
        self.texts.append(embed.title if embed else content)
        self.files.append([file.filename for file in files])
        return SimpleNamespace(id=len(self.texts))

    def get_partial_message(self, message_id):
        async def edit(content, **_):
            if self.stalls:
                await self.stalls.pop().wait()
            self.texts[message_id - 1] = content

        return SimpleNamespace(edit=edit)


class Bench(discord.Client):
    """A client that never logs in, with a real service, delivery and clock."""

    def __init__(self, service):
        super().__init__(intents=discord.Intents.none())
        self.service = service
        self.channels = defaultdict(Channel)
        self.clock = Clock(self, service, Shards())
        self.delivery = Delivery(self, service, self.clock.wake)
        self._numbers = count(1)

    def get_partial_messageable(self, channel_id):
        return self.channels[channel_id]

    def gm(self, channel):
        return Caller(
            user_id=GM,
            interaction_id=next(self._numbers),
            now=discord.utils.utcnow(),
            guild_id=1,
            channel_id=channel,
            may_host=True,
        )

    async def announce(self, words, channel=10):
        return await self.commit(lambda out: out.announce(line(words)), channel)

    async def commit(self, write, channel=10):
        async with self.service.change(self.gm(channel)) as opened:
            write(opened.out)
        return opened.out.answer.batches[0]

    async def sql(self, statement):
        async with self.service.database.write() as store:
            if statement.startswith("SELECT"):
                return await store._session.rows(text(statement))
            return store._session.write(text(statement))

    async def tick(self):
        await self.clock._tick(self.delivery)
        await asyncio.gather(*self.clock.sending)

    async def is_idle(self):
        due = await outbox.due(self.service, Shards())
        now = discord.utils.utcnow().timestamp()
        return all(time > now for time, _ in due.retries + due.recaps)


@pytest.fixture
async def bench(database_url):
    """Parties 1 and 2, in channels 10 and 11."""
    service = Service(database_url, Random(1))
    await service.open()
    async with Bench(service) as bench:
        for channel in (10, 11):
            await parties.create(service, bench.gm(channel), f"Party {channel}", "pf2e")
            # Or each command would also edit the day's card.
            async with service.change(bench.gm(channel)) as party:
                party.counters.day_card = None
        await bench.sql("DELETE FROM outbox")
        yield bench
    await service.close()


async def test_a_post_waits_for_a_slow_one_ahead_of_it_and_then_goes_at_once(bench):
    channel = bench.channels[10]
    channel.stalls.append(stall := asyncio.Event())
    first = asyncio.create_task(bench.delivery.deliver(await bench.announce("one")))
    await until(lambda: channel.tries)
    await bench.delivery.deliver(await bench.announce("two"))
    await bench.tick()
    assert channel.texts == []
    assert await bench.is_idle()
    stall.set()
    await first
    assert channel.texts == ["one", "two"]


async def test_simultaneous_commands_post_once_each_in_the_order_of_their_commits(bench):
    committed = {}

    async def command(words):
        batch = await bench.announce(words)
        committed[batch.posts[0].number] = words
        await bench.delivery.deliver(batch)

    await asyncio.gather(*(command(f"post {n}") for n in range(30)))
    assert bench.channels[10].texts == [committed[number] for number in sorted(committed)]


async def test_a_command_that_waited_for_the_lock_sees_the_posts_of_the_one_ahead(bench):
    batches = await asyncio.gather(*(bench.announce("post") for _ in range(8)))
    assert sum(not batch.backlog for batch in batches) == 1


async def test_only_one_of_two_processes_gets_a_due_post_or_recap(bench, database_url):
    other = Service(database_url, Random(2))
    await bench.announce("one")
    await bench.sql("UPDATE parties SET recap_due = 1")
    now = discord.utils.utcnow()
    await outbox.recover(other, Shards(), now)
    both = [bench.service, other] * 3
    leases = await asyncio.gather(*(outbox.lease(service, 1, now) for service in both))
    posted = await asyncio.gather(*(recaps.post_due(service, 2, now) for service in both))
    await other.close()
    assert sum(map(bool, leases)) == sum(map(bool, posted)) == 1


async def test_a_message_that_discord_rejects_does_not_block_its_channel(bench):
    bench.channels[10].errors.append(refusal(400, 200000))
    for words in ("filtered", "two"):
        await bench.delivery.deliver(await bench.announce(words))
    assert bench.channels[10].texts == ["two"]
    assert await bench.sql("SELECT id FROM parties WHERE recap_due IS NULL") == []


@pytest.mark.parametrize(("status", "code"), [(404, 10003), (403, 50001)], ids=["gone", "removed"])
async def test_losing_a_channel_stops_its_posts_and_keeps_its_data(bench, status, code):
    dead = bench.channels[10]
    dead.errors.append(refusal(status, code))
    await bench.delivery.deliver(await bench.announce("kept"))
    await bench.sql("UPDATE parties SET recap_due = 1 WHERE recap_due IS NOT NULL")
    await bench.tick()
    assert (dead.tries, len(bench.channels[11].texts)) == (1, 1)
    assert await bench.is_idle()
    await bench.delivery.deliver(await bench.announce("back"))
    assert dead.texts == ["kept", "back"]


async def test_a_channel_that_hangs_holds_up_no_other_recap(bench):
    bench.channels[10].stalls.append(stall := asyncio.Event())
    await bench.sql("UPDATE parties SET recap_due = id")
    ticking = asyncio.create_task(bench.tick())
    await until(lambda: bench.channels[11].texts)
    stall.set()
    await ticking
    assert len(bench.channels[10].texts) == 1


@pytest.mark.parametrize(
    "damage",
    [
        "parties SET document = '{' WHERE id = 1",
        "parties SET seats = '{' WHERE id = 1",
        "parties SET system = 'chess' WHERE id = 1",
        "outbox SET card = '{' WHERE party_id = 1",
    ],
)
async def test_a_damaged_party_stops_no_other_and_does_not_keep_the_clock_busy(bench, damage):
    for channel in (10, 11):
        await bench.announce("pending", channel)
    await outbox.recover(bench.service, Shards(), discord.utils.utcnow())
    await bench.sql("UPDATE parties SET recap_due = id")
    await bench.sql(f"UPDATE {damage}")
    await bench.tick()
    await bench.tick()
    assert bench.channels[11].texts[0] == "pending"
    assert len(bench.channels[11].texts) == 2
    assert await bench.is_idle()


async def test_a_damaged_party_does_not_close_the_gm_channel_that_it_shares(bench):
    await bench.sql("UPDATE parties SET gm_channel_id = 20")
    await bench.sql("UPDATE parties SET document = '{' WHERE id = 1")
    with pytest.raises(WhichParty) as question:
        await bench.announce("which?", 20)
    assert question.value.names == {1: "A damaged party", 2: "Party 11"}


async def test_a_post_is_not_sent_again_because_its_fate_could_not_be_saved(bench, monkeypatch):
    async def unavailable(*_):
        raise StoreUnavailable

    batch = await bench.announce("once")
    with monkeypatch.context() as patch:
        patch.setattr(outbox, "settle", unavailable)
        await bench.delivery.deliver(batch)
    await bench.sql("UPDATE outbox SET leased_until = 1, retry_at = 1")
    await bench.tick()
    assert bench.channels[10].texts == ["once"]
    assert await bench.sql("SELECT number FROM outbox") == []


async def test_simultaneous_edits_leave_the_newest_content(bench):
    await bench.delivery.deliver(await bench.commit(lambda o: o.announce(line("0"), slot="day")))
    bench.channels[10].stalls.append(stall := asyncio.Event())
    rolls = count(1)

    async def roll():
        batch = await bench.commit(lambda out: out.edit("day", line(str(next(rolls)))))
        if batch.backlog:
            stall.set()
        await bench.delivery.deliver(batch)

    await asyncio.gather(*(roll() for _ in range(8)))
    assert bench.channels[10].texts == ["8"]


async def test_a_waiting_edit_finds_its_own_card_though_a_reply_has_taken_the_slot(bench):
    channel, deliver = bench.channels[10], bench.delivery.deliver
    await deliver(await bench.commit(lambda out: out.announce(line("day 1"), slot="day")))
    late = await bench.commit(lambda out: out.edit("day", line("day 1, foraged")))
    dawn = await bench.commit(lambda out: out.announce(line("day 2"), slot="day"))
    await deliver(dawn, Replied(dawn.posts[0], 10, (await channel.send("day 2")).id))
    await deliver(late)
    await deliver(await bench.commit(lambda out: out.edit("day", line("day 2, foraged"))))
    assert channel.texts == ["day 1, foraged", "day 2, foraged"]
    assert await bench.sql("SELECT message_id FROM slots") == [(2,)]


async def test_a_picture_outlives_a_crash_and_takes_little_room(bench):
    await bench.commit(lambda out: out.announce(Card("Day 1", picture=day_map())))
    assert (await bench.sql("SELECT length(card) FROM outbox"))[0][0] < 1_500
    await outbox.recover(bench.service, Shards(), discord.utils.utcnow())
    await bench.tick()
    assert bench.channels[10].files == [["map.png"]]
