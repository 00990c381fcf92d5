"""Posts that Discord will not take, and how the GM hears of it."""

import discord
import pytest

from bot.client import PERMISSIONS
from rules.service.answers import Card, line
from tests.bot.test_edits import day_map, edit
from tests.bot.test_whispers import SCENE, close_dms, whispers

CREATE = "/party create name:Trail system:gurps"


async def test_the_simulated_bot_has_the_invites_permissions_and_no_more(table):
    await table.quiet_party()
    guild = table.bot.get_guild(table.guild.id)
    assert guild.me.guild_permissions == PERMISSIONS | guild.default_role.permissions
    assert not guild.me.guild_permissions.manage_threads


async def test_commands_are_for_servers_only(table):
    (synced,) = (r.json for r in table.simulator.env.http_requests if r.method == "PUT")
    assert {(*c["integration_types"], *c["contexts"]) for c in synced} == {(0, 0)}


@pytest.mark.parametrize("closed", [False, True])
async def test_a_new_partys_gm_is_told_whether_a_dm_got_through(table, closed):
    if closed:
        close_dms(table, "gm")
    seen = (await table(f"gm: {CREATE}")).to("gm")
    assert any(message.channel == "dm" for message in seen) != closed
    assert ("could not send you a DM" if closed else "I sent you a DM") in seen.text


@pytest.mark.parametrize("closed", [False, True])
async def test_an_urgent_whisper_that_reaches_no_gm_pings_them_in_public(shop, table, closed):
    if closed:
        close_dms(table, "gm")
    seen = await shop.command(
        lambda out: (out.reply("Stopped."), out.whisper(line("wolves"), urgent=True)), "ash"
    )
    assert "wolves" not in seen.seen_by("ash").text
    assert [ping.source.mention_user_ids for ping in seen.public] == [
        [table.person("gm").id]
    ] * closed
    if closed:
        refusal = (await table("ash: [GM screen]")).refusal("ash")
        assert "was for the GM" in refusal
        assert "True position" not in refusal
        assert "True position" in (await table("gm: [GM screen]")).refusal("gm")


@pytest.mark.parametrize(("status", "code"), [(400, 40003), (403, 40004)])
async def test_a_passing_dm_error_loses_no_whisper(table, status, code):
    await table.quiet_party()
    path = f"/channels/{table.person('gm').user.dm_channel.id}/messages"
    table.simulator.env.inject_error("POST", path, status=status, code=code)
    assert whispers(await table(f"{SCENE}\nwait 1m")) == [("dm", "gm")]


async def test_the_gm_alone_is_told_once_of_a_recap_that_could_not_be_posted(table):
    thread = table.open_thread("trail", owner="gm")
    await table(f"gm in #trail: {CREATE}\nash in #trail: /character add name:Ash")
    table.simulator.set_thread(thread.id, archived=False, locked=True)
    assert not (await table("wait 1d")).new
    table.simulator.set_thread(thread.id, archived=False)
    told = [
        "did not get through" in (await table(f"{person} in #trail: /status")).text
        for person in ("restart\nash", "gm", "gm")
    ]
    assert told == [False, True, False]


async def test_the_gm_hears_of_waiting_whispers_until_they_are_read(table):
    await table.quiet_party()
    close_dms(table, "gm")
    await table("ash: /roll dice:1d6 secret:true")
    assert "whispers" not in (await table("ash: /status")).text
    assert "Some whispers could not reach you" in (await table("gm: /status")).text
    assert "Some whispers" not in (await table("gm: /danger\ngm: /status")).text


async def test_a_thread_keeps_embeds_and_pictures_though_its_parent_denies_sending(shop, table):
    denied = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    forum = table.guild.create_text_channel("tales", overwrites=denied)
    table.channels["tale"] = table.simulator.thread(forum, table.person("gm").id, "tale")
    await table(f"gm in #tale: {CREATE}")
    card = Card("Day 1", ["Six miles."], picture=day_map())
    seen = await shop.command(lambda out: (out.reply("Done."), out.announce(card)), channel="tale")
    assert [(len(s.source.embeds), list(s.files)) for s in seen.public] == [(1, ["map.png"])]


async def test_an_edit_in_an_archived_thread_is_posted_instead(shop, table):
    thread = table.open_thread("trail", owner="gm")
    await shop.command(lambda out: out.announce(line("one"), slot="day"), channel="trail")
    assert [s.channel for s in (await edit(shop, "day", line("two"))) if s.edited] == ["#trail"]
    table.simulator.set_thread(thread.id, archived=True)
    assert [(s.channel, s.text) for s in await edit(shop, "day", line("three"))] == [
        ("#party", "three")
    ]


async def test_a_deferral_is_completed_by_editing_it(table):
    await table.quiet_party()
    before = len(table.simulator.env.http_requests)
    await table("gm in #north: /forecast")
    hooks = [r for r in table.simulator.env.http_requests[before:] if "/webhooks/" in r.path]
    assert {request.method for request in hooks} == {"PATCH"}


async def test_a_gm_with_closed_dms_is_pinged_when_play_stops_and_at_no_other_time(table):
    await table.quiet_party()
    close_dms(table, "gm")
    calm = await table("ash: /roll dice:1d6 secret:true\ngm: /camp")
    assert not any(seen.source.mention_user_ids for seen in calm)
    assert (await table(SCENE)).public[-1].source.mention_user_ids == [table.person("gm").id]
    assert "mi walked" in (await table("gm: [GM screen]\ngm: [Resume]")).public.text
