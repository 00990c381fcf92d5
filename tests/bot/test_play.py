import pytest


async def test_a_day_is_played_in_public_and_its_secrets_go_to_the_gm(table):
    await table.quiet_party()
    travelled = await table("ash: /travel")
    assert "24 mi walked" in travelled.public.text
    assert "Still to /forage: Ash and Bryn" in travelled.public.text
    assert "Bryn gathers" in (await table("bryn: /forage method:gather")).public.text
    camped = await table("ash: /camp")
    (card,), (whisper,) = camped.public, camped.to("gm")
    assert "Day 1 ends" in card.text
    assert card.buttons == ["Travel", "Forage", "Camp", "Orders", "Why?"]
    assert whisper.channel == "dm"
    assert "Day 2 · briefing" in whisper.text


async def test_why_answers_privately_with_the_readers_character_first(table):
    await table.quiet_party()
    await table("gm: /travel\ngm: /camp")
    lines = (await table("bryn: [Why?]")).refusal("bryn").splitlines()
    assert lines[:2] == ["Why? · Day 1", "Bryn"]
    assert any("Stamina: hiking" in line for line in lines)


async def test_a_scene_survives_a_restart_and_resumes_where_it_stopped(table):
    await table.quiet_party()
    await table('gm: /gm fudge set:"noon add"')
    stopped = await table("ash: /travel")
    assert "encounter" not in stopped.public.text
    assert stopped.to("gm")[0].buttons[:4] == ["Resume", "Time taken", "Camp here", "Skip"]
    await table("restart")
    for command in ("/travel", "/camp", "/forage"):
        assert "/gm resume" in (await table(f"ash: {command}")).refusal("ash")
    assert (await table("ash: /roll dice:3d6")).public
    await table("gm: /danger\ngm: /danger")
    assert "24 mi walked" in (await table("gm: [Resume]")).public.text
    assert "scene is over" in (await table("gm: [Resume]")).refusal("gm")
    assert "Bryn" in (await table("restart\nbryn: [Forage]")).public.text


async def test_every_kind_of_scene_gets_the_same_public_line(table):
    await table.quiet_party()
    await table('gm: /gm route to:Greyford legs:"20 mi"')
    await table('gm: /gm fudge set:"morning add, discovery add"')
    lines = (await table("gm: /gm pause")).public
    await table("gm: /gm resume")
    titles = []
    for line in ("gm: /travel", "gm: /gm resume hours:0", "wait 3m\ngm: /gm resume hours:0"):
        stopped = await table(line)
        lines += stopped.public
        titles += [seen.text.split("\n")[0].split()[-1] for seen in stopped if seen.channel == "dm"]
    assert titles == ["encounter", "discovery", "Arrival"]
    assert len({(seen.text, tuple(seen.buttons)) for seen in lines}) == 1


@pytest.mark.parametrize(("ending", "miles"), [("hours:2", 18), ('then:"camp here"', 12)])
async def test_resume_takes_hours_spent_or_ends_the_walk(table, ending, miles):
    await table.quiet_party()
    await table('gm: /gm fudge set:"noon add"\nash: /travel')
    assert f"{miles} mi walked" in (await table(f"gm: /gm resume {ending}")).public.text


@pytest.mark.parametrize(
    ("line", "next_step"),
    [
        ("ash in #elsewhere: /travel", "/party create"),
        ("ash in #elsewhere: /party create name:Mine system:gurps", "Manage Messages"),
        ("gm: /party create name:Again system:gurps", "already has a party"),
        ("bryn: /travel", "the leader, Ash"),
        ("dara: /camp", "/character add"),
        ("dara: /forage", "/character add"),
        ("bryn: /forage character:Ash", "not your character"),
        ("ash: /travel pace:gallop", "normal"),
        ("ash: /character add name:ASH", "another name"),
        ("ash: /character add name:Mule npc:true", "GM's"),
        ("ash: /character add name:Eve template:wizard", "scout"),
        ('ash: /character set stats:"HT 12, Survial 9"', "Did you mean"),
        ('bryn: /orders set:"pace fast"', "the leader"),
        ('gm: /gm land set:"forest, danger 9"', "from 0 to 5"),
        ('gm: /gm adjust change:"HP -3"', "Say whom"),
        ("gm: /gm resume", "No scene"),
        ("gm: /party roles remove_gm:gm", "needs a GM"),
        ("gm: /party roles gm_channel:#lobby", "Everyone can read"),
        ("ash: /roll dice:101d6", "100"),
    ],
)
async def test_bad_input_gets_a_private_reply_and_changes_nothing(table, line, next_step):
    await table.quiet_party()
    before = await table.stored()
    assert next_step in (await table(line)).refusal(line.split()[0].rstrip(":"))
    assert await table.stored() == before


async def test_a_double_tap_never_burns_a_day(table):
    await table.quiet_party(players=["ash"])
    await table("ash: /travel")
    assert "already travelled" in (await table("ash: /travel")).refusal("ash")
    roll = (await table("ash: /forage method:gather")).public.text.split(": ")[1].split(",")[0]
    assert roll in (await table("ash: /forage")).refusal("ash")
    await table("ash: [Camp]")
    assert "only just ended" in (await table("ash: [Camp]")).refusal("ash")
    assert "only just ended" in (await table("ash: /camp")).refusal("ash")
    assert "Day 2 ends" in (await table("ash: [Camp again]")).public.text
    assert "was for day 2" in (await table("ash: [Camp again]")).refusal("ash")
    assert "Day 3 ends" in (await table("wait 5m\nash: /camp")).public.text


@pytest.mark.parametrize(
    "release",
    ["bryn: /forage", "bryn: /orders set:away", "wait 24h", "gm: /character give character:Bryn"],
)
async def test_a_players_camp_waits_for_the_foragers_until_the_next_recap_at_most(table, release):
    await table.quiet_party()
    await table("ash: /travel")
    assert "Bryn" in (await table("ash: /camp")).refusal("ash")
    await table(release)
    assert "Day 1 ends" in (await table("ash: /camp")).public.text


@pytest.mark.parametrize(
    "opening",
    [
        "ash: /orders set:away",
        "wait 24h",
        'gm: /party set options:"movers anyone"',
        "gm: /party roles leader:bryn",
        "ash: /character remove",
    ],
)
async def test_another_member_may_move_when_the_leader_does_not(table, opening):
    await table.quiet_party()
    await table(opening)
    assert "mi walked" in (await table("bryn: /travel")).public.text


async def test_options_can_keep_moving_and_joining_to_the_gm(table):
    await table.quiet_party()
    await table('gm: /party set options:"movers gm, joining closed"')
    assert "Only the GM" in (await table("ash: /travel")).refusal("ash")
    assert "closed" in (await table("cole: /character add name:Cole")).refusal("cole")


async def test_someone_who_joins_after_the_days_travel_starts_at_dawn(table):
    await table.quiet_party()
    await table("ash: /travel\ncole: /character add name:Cole\ngm: [Let in]")
    assert "next dawn" in (await table("cole: /forage")).refusal("cole")
    assert "Cole" not in (await table("gm: /camp")).public.text
    assert "Cole" in (await table("gm: /travel")).public.text


async def test_one_player_can_run_several_characters_and_hand_one_on(table):
    await table.quiet_party(players=["ash"])
    await table("ash: /character add name:Mule template:guide")
    assert (await table("ash: /character show"))[0].menus["Character"] == ["Ash", "Mule"]
    rolls = (await table("ash: /forage\nash: /forage")).public.new
    assert [seen.text.split()[0] for seen in rolls] == ["Ash", "Mule"]
    await table("ash: /character give character:Mule to:bryn\nbryn: [Accept]")
    assert (await table("bryn: /character show")).text.startswith("Mule")
    assert "not your" in (await table("ash: /character show character:Mule")).refusal("ash")


async def test_several_days_make_one_card_and_stop_once_for_each_new_hardship(table):
    await table.quiet_party()
    await table('gm: /gm adjust change:"meals 18"\ngm: /orders set:"forage none" character:all')
    (card,) = (await table("ash: /travel days:20")).public
    assert "Days 1 to 3" in card.text
    assert "last of the food" in card.text
    assert "at risk" in (await table("ash: /travel days:17")).public.text
    party = await table.stored()
    assert "HP 10/10" in (await table("ash: /character show")).text
    await table("ash: /travel")
    assert (await table.stored()).public.today.miles > 0
    assert (await table.stored()).public.day == party.public.day


async def test_a_thread_uses_its_parents_party_unless_it_has_its_own(table):
    await table.quiet_party()
    table.open_thread("scene", owner="bryn")
    (card,) = await table("ash in #scene: /travel")
    assert (card.channel, card.visible_to) == ("#scene", "everyone")
    await table("bryn in #scene: /party create name:Aside system:a5e")
    assert "Aside" in (await table("ash in #scene: /status")).text


async def test_a_secret_roll_goes_to_the_gm_alone(table):
    await table.quiet_party()
    rolled = await table('ash: /roll dice:"3d vs 12" secret:true')
    assert not rolled.public
    assert "vs 12" not in rolled.to("ash").text
    assert "vs 12" in rolled.to("gm").text


async def test_a_slow_command_is_deferred_privately_and_its_result_still_posted(table, monkeypatch):
    await table.quiet_party()
    monkeypatch.setattr("bot.replies._PATIENCE_SECONDS", 0)
    travelled = await table("ash: /travel")
    assert travelled.to("ash").text == "Done."
    assert "mi walked" in travelled.public.text
    assert "already" in (await table("ash: /travel")).refusal("ash")


async def test_an_unexpected_error_is_shown_as_a_reference_and_logged(table, monkeypatch, caplog):
    await table.quiet_party()
    monkeypatch.setattr("rules.journey.day.travel", lambda *_: 1 / 0)
    await table.person("ash").slash(table.channel("party"), "travel")
    (reply,) = table.simulator.new_messages()
    assert reply.is_ephemeral
    assert reply.content.rstrip(".").split()[-1] in caplog.text


async def test_a_founder_takes_their_food_back_only_while_the_stores_are_untouched(table):
    await table.quiet_party(players=("ash", "bryn", "cole"))
    await table("cole: /character remove")
    assert (await table.stored()).public.stores.meals == 42
    left = await table('gm: /gm adjust change:"meals 12"\nash: /character remove')
    assert (await table.stored()).public.stores.meals == 12
    assert "Bryn (leader)" in left.public.text


async def test_a_character_can_be_renamed_but_not_to_a_name_in_use(table):
    await table.quiet_party()
    assert "already has" in (await table("ash: /character set name:bryn")).refusal("ash")
    assert "Rowan (leader)" in (await table("ash: /character set name:Rowan")).public.text
    assert "Rowan" in (await table("ash: /travel")).public.text


@pytest.mark.parametrize(
    "command", ['/character set stats:"HT 12"', "/character remove", '/gm adjust change:"HP -1"']
)
async def test_all_of_nobody_is_refused(table, command):
    await table.quiet_party(players=())
    assert "nobody in it" in (await table(f"gm: {command} character:all")).refusal("gm")


async def test_quotes_typed_round_an_option_are_not_part_of_it(table):
    await table.quiet_party(players=())
    joined = await table('ash: /character add name:"“Old Ash”" template:“guide”')
    assert "The party: Old Ash (leader)." in joined.public.text
    assert (await table('ash: /forage method:“gather” character:"“Old Ash”"')).public
