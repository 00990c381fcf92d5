"""The real `trailwarden run`, against the stand-in."""

import signal

import pytest

from bot.client import PERMISSIONS
from bot.exits import Exit
from tests.process.launch import stay_on_loopback
from tests.process.standin import BOT, GM, GUILDS, PLAYER, TOKEN, dm, until


async def test_a_token_alone_takes_the_bot_from_nothing_to_play_and_a_clean_stop(host, discord):
    bot = await host.run()
    assert {"travel", "party", "gm"} <= {command["name"] for command in discord.commands}
    assert f"client_id={BOT}" in bot.log
    assert f"permissions={PERMISSIONS.value}" in bot.log
    assert [identity["intents"] for identity in discord.identified] == [1]

    await host.party()
    assert (await discord.slash(PLAYER, "danger")).private
    assert not (await discord.slash(PLAYER, "travel")).private
    await until(lambda: list(host.folder.glob("data/backups/trailwarden-????-??-??.db")))

    bot.process.send_signal(signal.SIGTERM)
    assert await bot.ended() == Exit.DONE
    assert TOKEN not in bot.log
    assert {line.split()[2] for line in bot.log.splitlines()} == {"INFO"}
    assert not host.database.with_name("trailwarden.db-wal").exists()


async def test_play_goes_on_through_a_429_a_503_and_a_dropped_socket(host, discord):
    await host.run()
    await host.party()
    await host.all_sent()
    discord.messages.clear()

    posts = discord.faults["/channels/10/messages"]
    posts.append((429, {"retry_after": 0.2, "global": False}))
    await discord.slash(GM, "gm adjust", change="meals 71")
    await host.all_sent()
    posts += [(503, {"message": "Service Unavailable"})] * 2
    await discord.slash(GM, "gm adjust", change="meals 72")
    await discord.slash(GM, "gm adjust", change="meals 73")
    await host.all_sent()

    discord.connection.abort()
    await until(lambda: discord.resumed)
    # A public reply that comes too late for its interaction goes to the channel instead.
    discord.faults["/callback"].append((404, {"code": 10062, "message": "Unknown interaction"}))
    await discord.send(discord.interaction(PLAYER, "recap"))
    await until(lambda: len(discord.texts(10)) == 4)

    assert not posts
    for text, expected in zip(discord.texts(10), ("71", "72", "73", "Recap"), strict=True):
        assert expected in text
    assert len(discord.identified) == 1


async def test_sigterm_lets_a_command_finish_and_turns_new_ones_away(host, discord):
    bot = await host.run()
    await host.party()
    await host.all_sent()
    discord.flowing.clear()
    await discord.slash(PLAYER, "roll", dice="3d6", secret=True)
    bot.process.send_signal(signal.SIGTERM)
    await until(lambda: "Stopping" in bot.log)

    late = await discord.slash(GM, "gm adjust", change="meals 71")
    assert late.private
    assert "restarting" in late.text
    discord.flowing.set()
    assert await bot.ended() == Exit.DONE
    assert "secret roll" in discord.texts(dm(GM))[-1]
    assert not host.sql("SELECT 1 FROM outbox")


@pytest.mark.parametrize(("token", "close_code"), [("wrong.token", None), (TOKEN, 4004)])
async def test_a_rejected_token_is_one_sentence_and_one_try(host, discord, token, close_code):
    discord.close_code = close_code
    bot = await host.launch("run", DISCORD_TOKEN=token)
    assert await bot.ended() == Exit.TOKEN_REJECTED
    (sentence,) = [line for line in bot.log.splitlines() if " INFO " not in line]
    assert sentence.startswith("Discord rejected the token")
    assert token not in bot.log
    assert discord.requests.count("/api/users/@me") == 1
    assert len(discord.identified) == bool(close_code)


async def test_an_outage_at_start_up_has_its_own_exit_code(host, discord):
    discord.faults["/users/@me"].append((503, {"message": "Service Unavailable"}))
    bot = await host.launch("run")
    assert await bot.ended() == Exit.NO_DISCORD
    assert "Traceback" not in bot.log


async def test_sigterm_stops_a_bot_that_is_still_trying_to_connect(host, discord):
    discord.faults["/gateway"] += [(503, {})] * 100
    bot = await host.launch("run")
    await until(lambda: "/gateway" in discord.requests)
    bot.process.send_signal(signal.SIGTERM)
    assert await bot.ended() == Exit.DONE
    assert TOKEN not in bot.log


async def test_a_running_bot_can_be_backed_up_but_not_restored_over(host, discord):
    bot = await host.run()
    await host.party()
    assert await (await host.launch("backup", "copy.db")).ended() == Exit.DONE
    await discord.slash(PLAYER, "character add", name="Latecomer")
    refused = await host.launch("restore", "copy.db")
    assert await refused.ended() == Exit.DATABASE
    assert "stop it first" in refused.log

    await bot.kill()
    assert await (await host.launch("restore", "copy.db")).ended() == Exit.DONE
    ((document,),) = host.sql("SELECT document FROM parties")
    assert "Ash" in document
    assert "Latecomer" not in document
    # The kill left the last command in the write-ahead log, which must be kept too.
    (host.database,) = host.folder.glob("data/*-before-restore-*.db")
    assert "Latecomer" in host.sql("SELECT document FROM parties")[0][0]


async def test_two_processes_share_postgresql_and_each_post_is_sent_by_one(
    postgres_url, host, discord
):
    import asyncpg

    shared = {"TRAILWARDEN_DATABASE_URL": postgres_url, "TRAILWARDEN_SHARD_COUNT": "2"}

    async def start_both():
        bots = [await host.launch("run", **shared, TRAILWARDEN_SHARD_IDS=n) for n in "01"]
        return [await bot.ready() for bot in bots]

    bots = await start_both()
    assert discord.requests.count(f"/api/applications/{BOT}/commands") == 1
    for channel, guild in enumerate(GUILDS, 10):
        await host.party(channel=channel, guild=guild)
        await discord.slash(PLAYER, "roll", dice="3d6", secret=True, channel=channel, guild=guild)
    for bot in bots:
        bot.process.terminate()
        assert await bot.ended() == Exit.DONE
    database = await asyncpg.connect(postgres_url)
    await database.execute("UPDATE parties SET recap_due = 1")
    await database.close()

    before = len(discord.messages)
    bots = await start_both()
    await until(lambda: len(discord.messages) >= before + 2)
    for bot in bots:
        bot.process.terminate()
        await bot.ended()
    assert sorted(message.channel for message in discord.messages[before:]) == [10, 11]
    assert sum("secret roll" in text for text in discord.texts(dm(GM))) == 2
    assert discord.attempts == discord.messages


def test_the_launcher_lets_nothing_off_loopback():
    stay_on_loopback("socket.connect", (None, ("127.0.0.1", 1)))
    with pytest.raises(PermissionError):
        stay_on_loopback("socket.getaddrinfo", ("elsewhere.invalid", 1))
    with pytest.raises(PermissionError):
        stay_on_loopback("socket.connect", (None, ("elsewhere.invalid", 1)))
