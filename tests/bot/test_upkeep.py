"""A host that sleeps, a clock that jumps, and servers that come and go."""

import pytest
from simcord.backend import serializers

DAY = 86_400
YEAR = 366 * DAY


async def wake_after(table, seconds):
    """Move the wall clock and no timer, and reconnect, as a host does when it wakes."""
    env = table.simulator.env
    table.simulator.set_clock(seconds)
    table.bot.dispatch("resumed")
    await env.settle()
    return await table("wait 1s")


async def is_stored(table):
    async with table.bot.service.database.read() as store:
        return await store.party(1) is not None


async def test_a_recap_that_fell_due_in_the_hosts_sleep_is_posted_on_waking(table):
    await table.quiet_party()
    assert "Recap" in (await wake_after(table, DAY)).public.text


@pytest.mark.parametrize("restarting", [False, True])
async def test_a_clock_set_a_year_ahead_and_back_silences_no_recap(table, restarting):
    await table.quiet_party()
    assert (await wake_after(table, YEAR)).public
    table.simulator.set_clock(-YEAR)
    await table("ash: /travel\nrestart" if restarting else "ash: /travel")
    assert "Recap" in (await table("wait 31h")).public.text


async def test_a_clock_set_a_year_ahead_and_back_purges_no_party_early_or_late(table):
    await table.quiet_party()
    await table("gm: /party delete\ngm: [Delete]")
    await wake_after(table, YEAR)
    await wake_after(table, -YEAR)
    await table("wait 29d")
    assert await is_stored(table)
    await table("wait 3d")
    assert not await is_stored(table)


async def leave(table, **why):
    table.simulator.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id), **why})
    await table.simulator.env.settle()


async def test_removal_from_a_server_erases_its_parties_after_thirty_days(table):
    await table.quiet_party()
    await leave(table)
    await table("wait 29d")
    assert await is_stored(table)
    await table("wait 3d")
    assert not await is_stored(table)


async def test_a_removal_while_the_bot_was_down_counts_too(table):
    await table.quiet_party()
    table.simulator.env.backend.guilds.clear()
    table.simulator.env.backend.channels.clear()
    await table("restart\nwait 32d")
    assert not await is_stored(table)


async def test_coming_back_stops_the_thirty_days(table):
    await table.quiet_party()
    await leave(table)
    await table("wait 20d")
    backend = table.simulator.env.backend
    guild = serializers.guild_create_payload(backend, backend.get_guild(table.guild.id))
    backend.emit("GUILD_CREATE", guild)
    await table("wait 20d")
    assert await is_stored(table)


async def test_an_outage_does_not_count(table):
    await table.quiet_party()
    await leave(table, unavailable=True)
    await table("wait 32d")
    assert await is_stored(table)
