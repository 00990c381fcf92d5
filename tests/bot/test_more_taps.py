"""The rarer things that a campaign needs, each by taps and across a restart."""

import pytest

from rules.games.registry import GAMES


async def names(table, channel="party"):
    return [member.name for member in (await table.stored(channel)).public.everyone]


async def more(table, person):
    await table(f"{person}: [Orders]")
    (card,) = await table(f"{person}: [More]")
    return card


async def party_page(table):
    await table("gm: [Orders]\ngm: [GM screen]\ngm: [More]")
    (card,) = await table("gm: [Party]")
    return card


@pytest.mark.parametrize("game", GAMES)
async def test_days_pass_in_place_by_a_form_and_only_once(table, game):
    await table.quiet_party(game)
    turns = f"{GAMES[game].words.turn}s"
    if game != "a5e":
        await table('gm: /gm land set:"danger 0, discovery 0"')
    await more(table, "ash")
    form = (await table(f"gm: [Orders]\ngm: [More]\ngm: [Pass {turns}]")).form
    assert form["Doing"] == (["Stay here"] if game == "a5e" else ["Stay here", "Rest", "Travel"])
    await table(f"ash: [Pass {turns}]\nrestart")
    assert (await table(f"ash: fill {turns}:99")).refusal("ash").startswith(f"{turns.title()}: ")
    assert len((await table(f"ash: [Try again]\nash: fill {turns}:2")).public.new) == 1
    assert "Nothing was done" in (await table(f"gm: fill {turns}:2")).refusal("gm")
    public = (await table.stored()).public
    assert (public.day, public.reckoning.position) == (3, 0)


@pytest.mark.parametrize(
    ("doing", "typed"), [("Travel", "/travel days:2"), ("Rest", "/camp days:2 rest:true")]
)
async def test_passing_days_does_what_its_command_does(table, doing, typed):
    await table.quiet_party()
    await table(f"ash: {typed}")
    by_command = await table.stored()
    await table("gm: /gm undo")
    await more(table, "ash")
    await table(f"ash: [Pass days]\nash: fill Days:2 Doing:{doing}")
    assert await table.stored() == by_command


async def test_more_offers_moves_only_to_whoever_may_make_them_now(table):
    await table.quiet_party()
    await table('gm: /gm route to:Far legs:"90 mi, danger 0, discovery 0, landmark"\nash: /travel')
    assert (await more(table, "bryn")).buttons == ["Forecast", "Journal", "Roll", "Orders"]
    assert (await more(table, "ash")).buttons[:2] == ["Pass days", "Turn back"]
    await table("gm: /party roles leader:bryn")
    for label in ("Pass days", "Turn back"):
        assert "Only the GM and the leader" in (await table(f"ash: [{label}]")).refusal("ash")
    assert "Day 1" in (await table("ash: [Journal]")).refusal("ash")


async def test_turning_back_asks_first_and_a_second_press_does_not_turn_again(table):
    await table.quiet_party()
    await table('gm: /gm route to:Far legs:"90 mi, danger 0, discovery 0, landmark"')
    await table("ash: /travel days:1")
    await more(table, "ash")
    assert "gives up on Far" in (await table("ash: [Turn back]")).refusal("ash")
    assert (await table.stored()).public.reckoning.destination == "Far"
    assert "where you set out" in (await table("restart\nash: [Turn round]")).public.new.text
    await table("ash: /travel hours:2")
    assert "Nothing was done" in (await table("ash: [Turn round]")).refusal("ash")
    assert (await table.stored()).public.reckoning.destination == "where you set out"


async def test_a_town_sells_for_as_many_days_as_are_asked_and_only_once(table):
    await table.quiet_party()
    assert "Buy supplies" not in (await more(table, "bryn")).buttons
    await table("gm: /gm land\ngm: [Change: Towns]\ngm: fill Town:yes")
    await more(table, "bryn")
    for _ in range(2):
        await table("bryn: [Buy supplies]\nbryn: fill Days:20")
        assert (await table.stored()).public.stores.meals == 2 * 3 * 20


async def test_a_roll_by_form_is_open_or_secret(table):
    await table.quiet_party()
    await more(table, "bryn")
    assert (await table("bryn: [Roll]\nbryn: fill What:Juggling"))[-1].text.startswith("What: ")
    assert "Bryn: Hiking" in (await table("bryn: [Try again]\nbryn: fill What:Hiking")).public.text
    secret = await table("bryn: [Roll]\nbryn: fill What:3d6 Secret:yes")
    assert not secret.public
    assert "secret roll by Bryn" in secret.to("gm").text


@pytest.mark.parametrize(
    ("taps", "left", "npc"),
    [
        ("bryn: [Leave the party]", ["Ash"], False),
        ("bryn: [Make an NPC]", ["Ash", "Bryn"], True),
        ("bryn: [Hand over to: ash]\nash: [Accept]", ["Ash", "Bryn"], False),
    ],
)
async def test_a_player_leaves_or_hands_over_from_their_sheet(table, taps, left, npc):
    await table.quiet_party()
    for _ in range(2):
        await table("bryn: /character show\nbryn: [Leave or hand over]")
    await table(f"restart\n{taps}")
    assert await names(table) == left
    assert (await table.stored()).public.members[-1].npc == npc
    late = (await table("bryn: [Leave the party]")).refusal("bryn")
    assert "has left the party" in late or "not your character" in late
    assert await names(table) == left


@pytest.mark.parametrize("place", ["north", "thread"])
async def test_the_gm_splits_the_party_and_merges_it_again(table, place):
    await table.quiet_party(players=("ash", "bryn", "cole"))
    table.open_thread("thread", "gm")
    await party_page(table)
    refused = await table('gm: [Split]\ngm: fill Who:"Ash, Bryn, Cole" Name:Scouts')
    assert refused[-1].text.startswith("Who: Each half needs someone")
    await table("gm: [Try again]\ngm: fill Who:Cole\nrestart")
    assert "already" in (await table("gm: [Channel: #party]")).refusal("gm")
    await table(f"gm: [Channel: #{place}]")
    assert (await names(table), await names(table, place)) == (["Ash", "Bryn"], ["Cole"])

    assert (await party_page(table)).menus["Merge into"] == ["Scouts"]
    await table("gm: [Merge into: Scouts]\nrestart")
    assert await names(table, place) == ["Cole"]
    await table("gm: [Merge them]")
    assert await names(table, place) == ["Cole", "Ash", "Bryn"]


async def test_a_split_needs_the_right_to_host_in_the_channel_picked(table):
    await table.quiet_party()
    await table("gm: /party roles add_gm:dara")
    await table("dara: /danger\ndara: [More]\ndara: [Party]\ndara: [Split]\ndara: fill Who:Bryn")
    assert "Manage Messages" in (await table("dara: [Channel: #north]")).refusal("dara")
    assert await names(table) == ["Ash", "Bryn"]


async def test_the_party_page_changes_the_leader_and_exports(table):
    await table.quiet_party()
    await party_page(table)
    assert "Waiting for Bryn" in (await table("gm: [Leader: Bryn]")).public.text
    (export,) = await table("gm: [Export]")
    assert (export.visible_to, len(export.files)) == ("gm", 1)


async def test_the_gm_calls_for_a_check_by_form(table):
    await table.quiet_party()
    await table("gm: /danger\ngm: [More]\ngm: [Check]")
    assert (await table("gm: fill What:zzz Who:Bryn")).refusal("gm").startswith("What: ")
    rolled = (await table("gm: [Try again]\ngm: fill What:Hiking")).public.text
    assert "Bryn: Hiking" in rolled
    assert "Ash" not in rolled


async def test_a_name_with_a_comma_is_one_member_among_several(table):
    await table.quiet_party()
    await table('gm: /character add name:"Ash, the Elder" npc:true')
    await table('gm: /party split members:"Ash, the Elder, Bryn" channel:#north')
    assert (await names(table), await names(table, "north")) == (
        ["Ash"],
        ["Bryn", "Ash, the Elder"],
    )
