import resource

import pytest

from tests.process.soak import Soak
from tests.process.standin import GM, PLAYER, dm, until


async def test_kills_under_load_lose_and_double_nothing(host):
    figures = await Soak(host).run(kills=3)
    assert figures["commands"] >= 30
    assert figures["recaps"] >= 3
    assert figures["whispers"]
    assert figures["public replies"]


@pytest.mark.parametrize("arrived", [True, False])
async def test_a_public_reply_cut_off_by_a_kill_is_seen_once(host, discord, arrived):
    bot = await host.run()
    await host.party()
    await host.all_sent()
    discord.messages.clear()
    discord.confirming.clear()
    assert not (await discord.slash(PLAYER, "recap")).private
    await bot.kill()
    if not arrived:
        discord.replies.clear()
    await host.run()
    await host.all_sent()
    assert len(discord.texts(10)) == (not arrived)


async def test_a_post_after_a_restore_is_not_taken_for_a_repeat(host, discord):
    bot = await host.run()
    await host.party()
    await host.all_sent()
    await (await host.launch("backup", "copy.db")).ended()
    await discord.slash(GM, "gm adjust", change="meals 71")
    await host.all_sent()
    await bot.kill()
    await (await host.launch("restore", "copy.db")).ended()
    await host.run()
    await discord.slash(GM, "gm adjust", change="meals 71")
    await host.all_sent()
    assert sum("71" in text for text in discord.texts(10)) == 2


async def test_a_whisper_cut_off_by_a_kill_goes_out_after_the_restart(host, discord):
    bot = await host.run()
    await host.party()
    discord.flowing.clear()
    await discord.slash(PLAYER, "roll", dice="3d6", secret=True)
    await bot.kill()
    # Far beyond the test's patience, so only taking the lease back at start-up can pass.
    host.sql("UPDATE outbox SET leased_until = leased_until + 3600, retry_at = retry_at + 3600")
    discord.messages.clear()
    restarted = await host.launch("run")
    await until(lambda: len(discord.identified) == 2)
    discord.flowing.set()
    await restarted.ready()
    await host.all_sent()
    assert sum("secret roll" in text for text in discord.texts(dm(GM))) == 1


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux's prlimit")
async def test_a_disk_that_takes_no_more_gives_a_private_error_and_loses_nothing(host, discord):
    bot = await host.run()
    await host.party()
    await discord.slash(GM, "gm adjust", change="meals 70")
    await host.all_sent()
    before = host.sql("SELECT * FROM parties")

    usual = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
    for _ in range(2):
        refusal = await discord.slash(PLAYER, "travel")
        assert refusal.private
        assert "disk is full" in refusal.text
    assert host.sql("SELECT * FROM parties") == before
    assert "70 meals" in (await discord.slash(PLAYER, "status")).text

    resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, usual)
    assert "71" in (await discord.slash(GM, "gm adjust", change="meals +1")).text
