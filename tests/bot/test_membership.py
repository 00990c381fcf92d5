"""No one member can spoil a game by coming, going, naming or moving."""

from random import Random

import pytest

from rules import limits


async def names(table):
    return [member.name for member in (await table.stored()).public.everyone]


async def meals(table):
    return (await table.stored()).public.stores.meals


async def test_a_player_has_three_characters_even_by_giving_them_up(table):
    await table.quiet_party()
    assert "3 characters" in (await table("eve: /character add name:Mule count:198")).refusal("eve")
    await table("eve: /character add name:Mule count:3")
    for number in (1, 2, 3):
        await table(f'eve: /character give character:"Mule {number}"')
    assert "asked the GM" in (await table("eve: /character add name:Ox")).text
    assert len(await names(table)) == 5


async def test_a_newcomer_waits_for_a_tap_once_the_journey_has_begun(table):
    await table.quiet_party()
    asked = await table("ash: /travel\ngm: /camp\ncole: /character add name:Cole template:scout")
    assert asked.to("gm")[-1].buttons == ["Let in", "Turn away"]
    await table("eve: /character add name:Eve\ngm: [Turn away]\nrestart")
    assert await names(table) == ["Ash", "Bryn"]
    assert "Cole joins" in (await table("gm: /status\ngm: [Let in]")).public.text
    assert "Cole" in (await table("cole: /character show")).text
    assert "answered" in (await table("gm: [Let in]")).refusal("gm")


async def test_a_gift_needs_the_receivers_tap(table):
    await table.quiet_party()
    await table("bryn: /character give to:@cole")
    assert "no character" in (await table("cole: /character show")).refusal("cole")
    assert "Only" in (await table("ash: [Accept]")).refusal("ash")
    await table("cole: [Accept]")
    assert "no character" in (await table("bryn: /character show")).refusal("bryn")
    await table("ash: /travel")
    assert "GM decides" in (await table("cole: /character give to:@eve")).refusal("cole")


async def test_only_movers_spend_hours_and_a_stand_in_follows_the_orders(table):
    await table.quiet_party()
    assert "walking hours" in (await table("bryn: /forage hours:12")).refusal("bryn")
    await table("wait 1d")
    for line in ("/travel hours:24", "/travel days:9", "/camp", '/orders set:"pace fast"'):
        assert "standing orders" in (await table(f"bryn: {line}")).refusal("bryn")
    await table("bryn: /travel")
    assert (await table.stored()).public.phase == "evening"


async def test_a_leader_who_plays_daily_keeps_the_lead(table):
    await table.quiet_party()
    await table("ash: /travel days:1\nwait 1d")
    assert "Only the GM and the leader" in (await table("bryn: /travel")).refusal("bryn")
    assert "Any member may now move" in (await table("wait 1d")).text


async def test_joining_and_leaving_does_not_flush_undo(table, monkeypatch):
    monkeypatch.setattr(limits, "UNDO_STEPS", 3)
    await table.quiet_party()
    await table("ash: /travel")
    churn = await table("bryn: /character remove\nbryn: /character add name:Bryn\n" * 11)
    assert "times a day" in churn.text
    await table("gm: /gm undo to:dawn")
    assert (await table.stored()).public.phase == "dawn"


@pytest.mark.parametrize("name", ["All", "everyone", "\u3164", "\u200d\u2800", "A\u200dsh"])
async def test_a_name_that_hides_or_captures_is_refused(table, name):
    await table.quiet_party()
    (await table(f'eve: /character add name:"{name}"')).refusal("eve")
    (await table(f'bryn: /character set name:"{name}"')).refusal("bryn")
    assert await names(table) == ["Ash", "Bryn"]


async def test_a_name_is_found_as_it_looks_or_by_its_first_word(table):
    await table.quiet_party()
    await table('eve: /character add name:"Eve \u200b Grey"\ncole: /character add name:"Cole Dun"')
    await table('gm: /character remove character:"Eve Grey, cole"')
    assert await names(table) == ["Ash", "Bryn"]


async def test_who_rejoins_comes_back_as_they_left(table):
    await table.quiet_party()
    await table('ash: /travel\nbryn: /forage\ngm: /gm adjust change:"HP -4" character:Bryn')
    before = (await table.stored()).public
    await table("bryn: /character remove")
    assert "asked the GM" in (await table("bryn: /character add name:Fresh")).text
    await table("bryn: /character add name:bryn")
    assert (await table.stored()).public == before


async def test_the_gm_is_told_old_and_new_once_play_has_begun(table):
    await table.quiet_party()
    assert not (await table('bryn: /character set stats:"HT 11"')).to("gm")
    await table("ash: /travel")
    changed = await table('bryn: /character set stats:"HT 15"')
    assert "HT 11 → 15" in changed.to("gm").text
    assert "HT 11 → 15" in changed.to("bryn").text


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("adjustment", ["meals +1", "meals 5"])
async def test_no_coming_going_or_undoing_makes_food(table, seed, adjustment):
    await table.quiet_party()
    await table(f'gm: /gm adjust change:"{adjustment}"')
    start, random = await meals(table), Random(seed)
    lines = [
        "gm: /character add name:Mule npc:true count:9",
        "gm: /character add name:Ox npc:true",
        "gm: /character remove character:Mule",
        "gm: /character remove character:Ox",
        'gm: /character set character:Ox stats:"doesn\'t eat"',
        "bryn: /character remove",
        "bryn: /character add name:Bryn",
    ]
    await table("gm: /character add name:Ox npc:true")
    for _ in range(14):
        await table(random.choice(lines))
        if random.random() < 0.2:
            await table("gm: /character add name:Yak npc:true\ngm: /gm undo")
    await table("\n".join([*lines[2:4], lines[-1]]))
    assert (await names(table), await meals(table)) == (["Ash", "Bryn"], start)


async def test_undoing_to_the_first_day_gives_latecomers_no_food(table):
    await table.quiet_party()
    start = await meals(table)
    await table("ash: /travel days:1\ngm: /character add name:Late npc:true\nbryn: /forage")
    await table("gm: /gm undo to:dawn")
    assert ((await table.stored()).public.day, await meals(table)) == (1, start)
    assert "Late" in await names(table)
    await table("gm: /character remove character:Late")
    assert await meals(table) == start


async def test_undo_takes_back_an_addition_and_nothing_else(table):
    await table.quiet_party()
    await table("ash: /travel")
    before = await table.stored()
    undone = await table("gm: /character add name:Mule npc:true count:20\ngm: /gm undo")
    assert "takes back adding Mule 1" in undone.public.text
    assert await table.stored() == before


async def test_one_members_threads_hold_five_parties_and_a_manager_can_clear_them(table):
    table.person("boss", manage_guild=True)
    for number in range(6):
        table.open_thread(f"t{number}", "eve")
        made = await table(f"eve in #t{number}: /party create name:Spam{number} system:gurps")
    assert "5 parties" in made.refusal("eve")
    assert "Manage Server" in (await table("eve: /party list")).refusal("eve")
    assert "Removed Spam0" in (await table("boss: /party list\nboss: [Remove 1]")).text
    assert "no party" in (await table("eve in #t0: /status")).text
    assert "Spam0 is back" in (await table("boss in #t0: /party restore")).text


async def test_a_party_in_play_cannot_be_removed_until_it_is_idle(table):
    table.person("boss", manage_guild=True)
    await table.quiet_party()
    await table("ash: /travel")
    assert (await table("boss: /party list"))[0].buttons == []
    assert (await table("wait 8d\nboss: /party list"))[-1].buttons == ["Remove 1"]
