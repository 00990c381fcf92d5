import discord
import pytest

SCENE = 'gm: /gm fudge set:"noon add"\nash: /travel'


def whispers(messages):
    return [(seen.channel, seen.visible_to) for seen in messages if "Resume" in seen.buttons]


def close_dms(table, name):
    path = f"/channels/{table.person(name).user.dm_channel.id}/messages"
    table.simulator.env.inject_error("POST", path, status=403, code=50007, times=None)


async def test_whispers_go_to_the_gm_channel_and_commands_work_from_there(table):
    await table.quiet_party()
    await table("gm: /party roles gm_channel:#screen")
    assert whispers(await table(SCENE)) == [("#screen", "gm")]
    resumed = await table("gm in #screen: /gm resume\ngm in #screen: /camp")
    assert {seen.channel for seen in resumed.public} == {"#party"}
    assert "Day 1 ends" in resumed.public.text


async def test_a_gm_channel_that_serves_several_parties_asks_which(table):
    await table.quiet_party()
    await table("gm in #north: /party create name:North system:a5e")
    await table(
        "gm: /party roles gm_channel:#screen\ngm in #north: /party roles gm_channel:#screen"
    )
    earlier, question = await table("gm in #screen: /gm pause\nrestart\ngm in #screen: /gm pause")
    assert earlier.buttons == question.buttons == ["Greyford Road", "North"]
    assert [seen.channel for seen in (await table("gm in #screen: [North]")).public] == ["#north"]
    assert "closed" in (await table("gm in #screen: [Greyford Road]")).refusal("gm")


@pytest.mark.parametrize(
    "joining", ["root: /character add name:Root", "gm: /party roles leader:root"]
)
async def test_while_a_seated_player_can_read_the_gm_channel_whispers_go_by_dm(table, joining):
    await table.quiet_party()
    table.person("root", administrator=True)
    await table(f"gm: /party roles gm_channel:#screen\n{joining}")
    assert whispers(await table(SCENE.replace("ash", "gm"))) == [("dm", "gm")]


async def test_a_gm_channel_that_is_opened_later_gets_no_more_whispers(table):
    await table.quiet_party(players=())
    await table("gm: /party roles gm_channel:#screen\ngm: /character add name:Mule npc:true")
    guild = table.bot.get_guild(table.guild.id)
    table.simulator.env.backend.edit_channel(table.channel("screen").id, {"overwrites": []})
    await table.simulator.env.settle()
    assert guild.get_channel(table.channel("screen").id).overwrites == {}
    assert whispers(await table(SCENE.replace("ash", "gm"))) == [("dm", "gm")]


async def test_a_deleted_gm_channel_sends_whispers_by_dm(table):
    await table.quiet_party()
    await table("gm: /party roles gm_channel:#screen")
    table.simulator.delete_channel(table.channel("screen").id)
    assert whispers(await table(SCENE)) == [("dm", "gm")]


async def test_with_closed_dms_nothing_leaks_and_danger_has_every_whisper(table):
    await table.quiet_party()
    close_dms(table, "gm")
    played = await table(f'ash: /roll dice:"1d6 listening" secret:true\n{SCENE}\nwait 1h')
    assert not any(word in played.seen_by("ash").text for word in ("listening", "encounter"))
    (briefing,) = await table("restart\ngm: /danger")
    assert "Noon encounter" in briefing.text
    assert "could not reach you" in briefing.text
    assert "listening" in briefing.text
    assert "mi walked" in (await table("gm: [Resume]")).public.text


async def test_co_gms_each_get_the_whisper_and_a_former_gm_loses_access_at_once(table):
    await table.quiet_party()
    await table("gm: /party roles add_gm:dara")
    assert whispers(await table(SCENE)) == [("dm", "gm"), ("dm", "dara")]
    await table("gm: /party roles remove_gm:dara")
    assert "Only this party's GM" in (await table("dara: [Resume]")).refusal("dara")
    assert not (await table("gm: /gm resume\ngm: /camp")).to("dara")


async def test_a_former_gm_who_can_still_read_the_gm_channel_sees_no_more(table):
    await table.quiet_party()
    await table("gm: /party roles gm_channel:#screen add_gm:dara\ndara: /party roles remove_gm:gm")
    assert whispers(await table(SCENE.replace("gm:", "dara:"))) == [("dm", "dara")]


async def test_posts_that_fail_are_sent_later_in_order_and_once(table):
    await table.quiet_party()
    path = f"/channels/{table.channel('party').id}/messages"
    table.simulator.env.inject_error("POST", path, status=503, times=3)
    sent = await table("gm: /gm land set:forest\ngm: /gm land set:swamp\nrestart\nwait 1h")
    assert [seen.text.split()[3].rstrip(",") for seen in sent.public] == ["forest", "swamp"]


@pytest.mark.parametrize("locked", [False, True])
async def test_an_archived_or_locked_thread_leaks_nothing_and_loses_nothing(table, locked):
    thread = table.open_thread("trail", owner="gm")
    await table("gm in #trail: /party create name:Trail system:gurps")
    await table("gm in #trail: /danger level:0 discovery:0\nash in #trail: /character add name:Ash")
    await table('gm in #trail: /gm fudge set:"noon add, navigation on course"')
    await table("ash in #trail: /travel")
    table.simulator.set_thread(thread.id, archived=True, locked=locked)
    shut = await table("gm: [Resume]\nwait 1d")
    table.simulator.set_thread(thread.id, archived=False)
    opened = await table("ash in #trail: /recap")
    assert ("mi walked" in shut.public.text) != locked
    assert ("mi walked" in opened.public.text) == locked
    assert {seen.channel for seen in (*shut.public, *opened.public)} == {"#trail"}


async def test_without_embed_links_a_card_is_sent_as_plain_text(table):
    plain = {table.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    table.channels["party"] = table.guild.create_text_channel("party", overwrites=plain)
    await table.quiet_party()
    (recap,) = await table("wait 1d")
    assert "days of food" in recap.source.content
    assert not recap.source.embeds


async def test_a_former_gm_cannot_get_whispers_back_by_being_forgotten(table):
    await table.quiet_party()
    await table("gm: /party roles gm_channel:#screen add_gm:dara\ndara: /party roles remove_gm:gm")
    assert "whispers go by DM" in (await table("gm: /party forget-me")).to("dara").text
    assert whispers(await table(SCENE.replace("gm:", "dara:"))) == [("dm", "dara")]


async def test_one_gms_failing_dms_do_not_repeat_a_whisper_to_the_other(table):
    await table.quiet_party()
    await table("gm: /party roles add_gm:dara")
    path = f"/channels/{table.person('dara').user.dm_channel.id}/messages"
    table.simulator.env.inject_error("POST", path, status=503, times=6)
    assert whispers(await table(f"{SCENE}\nwait 3h")) == [("dm", "gm"), ("dm", "dara")]


async def test_a_button_for_an_undone_scene_does_not_end_the_one_that_took_its_place(table):
    await table.quiet_party()
    (stale,) = (await table(SCENE)).to("gm")[-1:]
    await table('gm: /gm undo\ngm: /gm fudge set:"noon skip, morning add"\nash: /travel')
    await table.person("gm").user.click(table.simulator.handle(stale.source), label="Skip")
    assert "scene is over" in table.collect()[0].text


async def test_a_party_whose_channel_is_deleted_can_be_restored_in_another(table):
    await table.quiet_party()
    assert "No party of yours" in (await table("gm in #north: /party restore")).refusal("gm")
    table.simulator.delete_channel(table.channel("party").id)
    await table("wait 6w\ngm in #north: /party restore")
    assert "mi walked" in (await table("ash in #north: /travel")).public.text


async def test_a_party_is_not_put_where_the_bot_cannot_post(table):
    await table.quiet_party()
    muted = {table.bot.user: discord.PermissionOverwrite(send_messages=False)}
    table.channels["muted"] = table.guild.create_text_channel("muted", overwrites=muted)
    for line in ("gm: /party move channel:#muted", "gm in #muted: /party create name:A system:a5e"):
        assert "cannot post" in (await table(line)).refusal("gm")


async def test_a_nonce_does_not_show_a_posts_number(table):
    await table.quiet_party()
    bodies = (request.json or {} for request in table.simulator.env.http_requests)
    nonces = [body["nonce"] for body in bodies if isinstance(body, dict) and "nonce" in body]
    assert len({nonce[:8] for nonce in nonces}) == len(nonces) > 3
