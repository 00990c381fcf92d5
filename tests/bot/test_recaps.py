def pinged(table, seen):
    return {name for name, person in table.people.items() if person.id in seen.source.ping_user_ids}


async def test_the_recap_comes_once_at_the_partys_local_time_across_a_restart(table):
    await table.quiet_party()
    await table('gm: /party set options:"recap 18:30, timezone America/New_York"')
    await table("gm: /travel\ngm: /camp")
    assert not await table("wait 23h29m")
    (recap,) = await table("restart\nwait 2m")
    assert "Day 1 ends" in recap.text
    assert "days of food" in recap.text
    assert not await table("restart\nwait 23h")


async def test_after_downtime_the_recap_is_posted_once(table):
    await table.quiet_party()
    await table.restart(down_seconds=5 * 86_400)
    assert sum(not seen.edited for seen in table.collect() + await table("wait 1h")) == 1


async def test_with_nothing_new_there_is_one_nudge_and_then_quiet_until_play_resumes(table):
    await table.quiet_party()
    recap, nudge = await table("wait 3w")
    assert "Recap" in recap.text
    assert "Nothing new" in nudge.text
    await table("gm: /gm fudge set:reroll\ngm: /danger level:0")
    assert not await table("wait 2d")
    await table("ash: /travel")
    assert "24 mi walked" in (await table("wait 1d")).text


async def test_recap_on_demand_pings_nobody_and_does_not_use_up_the_daily_one(table):
    await table.quiet_party()
    await table("ash: /travel")
    (asked,) = await table("bryn: /recap")
    assert "24 mi walked" in asked.text
    assert not pinged(table, asked)
    assert "24 mi walked" in (await table("wait 1d")).text


async def test_the_recap_pings_the_awaited_never_the_away_and_gives_up_after_three(table):
    await table.quiet_party(players=("ash", "bryn", "cole"))
    await table("cole: /orders set:away")
    pings = []
    for _ in range(5):
        await table("ash: /travel\nash: /forage")
        (recap,) = await table("wait 1d")
        pings.append(pinged(table, recap))
        await table("ash: /camp")
    assert pings == [{"ash", "bryn"}] * 3 + [{"ash"}] * 2


async def test_during_a_scene_the_recap_pings_only_the_gm(table):
    await table.quiet_party()
    await table("gm: /gm pause")
    assert pinged(table, (await table("wait 1d"))[0]) == {"gm"}


async def test_autopilot_plays_one_turn_at_recap_time_if_nobody_has(table):
    await table.quiet_party()
    await table('gm: /party set options:"autopilot on"\nwait 2d')
    assert (await table.stored()).public.day == 3
    await table("gm: /travel\ngm: /camp\nwait 1d")
    assert (await table.stored()).public.day == 4
    await table("gm: /gm pause\nwait 3d")
    assert (await table.stored()).public.day == 4


async def test_autopilot_stops_at_the_last_of_the_food_until_someone_moves(table):
    await table.quiet_party()
    await table('gm: /gm adjust change:"meals 12"\ngm: /orders set:"forage none" character:all')
    waited = await table('gm: /party set options:"autopilot on"\nwait 2w')
    assert (await table.stored()).public.day == 3
    assert "last of the food" in waited.public.text


async def test_undo_does_not_send_a_recap_again_and_withdraws_what_it_takes_back(table):
    await table.quiet_party()
    await table("gm: /travel\ngm: /camp\nwait 10h\nash: /status\ngm: /gm undo to:dawn")
    assert not await table("wait 12h")
    assert "Day 1 ends" not in (await table("wait 12h")).text
    assert "(withdrawn) Day 1 ends" in (await table("ash: /journal")).text
    assert "taken that back" in (await table("ash: [Why?]")).text


async def test_the_recap_says_that_the_leader_need_no_longer_wait_for_foragers(table):
    await table.quiet_party()
    assert "Then Ash can camp." in (await table("ash: /travel")).public.text
    (recap,) = await table("wait 1d")
    assert "But Ash can now camp without waiting." in recap.text
    assert "Day 1 ends" in (await table("ash: /camp")).public.text


async def test_a_leader_who_was_kept_from_camping_does_not_lose_the_lead(table):
    await table.quiet_party()
    await table('ash: /orders set:"forage none"\ngm: /travel')
    assert "Still to /forage: Bryn" in (await table("ash: /camp")).text
    (recap,) = await table("wait 1d")
    assert "Any member" not in recap.text
    (nudge,) = await table("wait 1d")
    assert "Any member may now move the party." in nudge.text


async def test_whoever_steps_in_for_the_leader_is_pinged_and_need_not_wait_for_their_forage(table):
    await table.quiet_party()
    (recap,) = (await table("wait 24h")).public.new
    assert "Any member may now move the party" in recap.text
    assert f"<@{table.person('bryn').id}>" in recap.text
    await table("bryn: [Travel]\nbryn: [Forage]\nbryn: [Camp]")
    assert (await table.stored()).public.day == 2
