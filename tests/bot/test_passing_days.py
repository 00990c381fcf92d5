"""Days in place, towns, coming back after an absence, and dice from elsewhere."""


async def day(table):
    return (await table.stored()).public.day


async def test_camp_passes_days_in_one_card(table):
    await table.quiet_party()
    (card,) = (await table("ash: /camp days:3")).public
    assert card.text.startswith("Days 1 to 3")
    assert (await day(table), (await table.stored()).public.reckoning.position) == (4, 0)


async def test_camp_stops_when_the_food_runs_low(table):
    await table.quiet_party()
    await table('gm: /gm land set:"forage barren"\ngm: /gm adjust change:"meals 12"')
    assert "Stopped early" in (await table("ash: /camp days:30")).public.text
    assert await day(table) < 30


async def test_resume_passes_the_days_of_a_long_scene(table):
    await table.quiet_party()
    resumed = await table("gm: /gm pause\ngm: /gm resume days:3")
    assert "3 of 3 days passed" in resumed.to("gm").text
    assert (await day(table), (await table.stored()).public.reckoning.position) == (4, 0)


async def test_whole_months_follow_the_order_to_stay(table):
    await table.quiet_party("a5e")
    assert "order is to stay" in (await table("ash: /travel days:1")).public.text
    assert (await day(table), (await table.stored()).public.reckoning.position) == (2, 0)


async def test_any_member_stocks_up_in_a_town_in_public(table):
    await table.quiet_party()
    assert "only in a town" in (await table("bryn: /stock")).refusal("bryn")
    await table("gm: /gm land set:town")
    assert "for the party" in (await table("eve: /stock")).refusal("eve")
    assert "Bryn stocks up for 20 days" in (await table("bryn: /stock days:20")).public.text
    assert (await table.stored()).public.stores.meals == 2 * 3 * 20
    assert "already has enough" in (await table("bryn: /stock days:20")).refusal("bryn")


async def test_someone_who_comes_back_reads_what_they_missed(table):
    await table.quiet_party()
    await table("ash: /travel days:1\nbryn: /orders set:away\nash: /travel days:4")
    assert "Away: Bryn" in (await table("ash: /status")).text
    assert "Bryn is no longer away" in (await table("bryn: /forage")).public.text
    journal = (await table("bryn: /journal")).text
    assert "days 2 to 4" in journal
    assert "\nBryn\n• " in journal
    assert "\nAsh\n• " not in journal
    assert "days 4 to 6" in (await table("ash: /journal")).text


async def test_every_name_is_a_tap_away(table):
    await table.quiet_party()
    await table("gm: /character add name:Porter npc:true count:30\nbryn: /status")
    listed = (await table("bryn: [Everyone]")).text
    assert all(f"Porter {number}: NPC" in listed for number in range(1, 31))


async def test_a_roll_from_elsewhere_needs_the_gms_leave(table):
    await table.quiet_party("dnd5e")
    assert "outside dice" in (await table("bryn: /forage roll:20")).refusal("bryn")
    await table('gm: /party set options:"outside dice"')
    card = (await table("bryn: /forage roll:17 bonus:13")).public.text
    assert "17" in card
    assert "13" in card


async def test_changes_of_land_options_and_orders_show_old_and_new(table):
    await table.quiet_party()
    for line, change in (
        ("gm: /danger level:3", "danger 0 → 3"),
        ('gm: /party set options:"movers anyone"', "movers leader → anyone"),
        ('ash: /orders set:"pace fast"', "normal → fast"),
    ):
        assert change in (await table(line)).text


async def test_a_roll_can_name_a_stat_on_the_rollers_sheet(table):
    await table.quiet_party("pf2e")
    assert "Bryn: " in (await table('bryn: /roll dice:"d20 + Survival"')).public.text
    (await table('eve: /roll dice:"d20 + Survival"')).refusal("eve")
