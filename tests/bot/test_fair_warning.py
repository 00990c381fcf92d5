"""Hardship is told of in time, and a route says what its legs will and will not do."""

import pytest

from rules.games.registry import GAMES

LOW = "There is food for 3 more days, which will not get you to Far."


async def start(table, system, legs, template="tenderfoot"):
    await table(f"gm: /party create name:Host system:{system}")
    for player in ("ash", "bryn"):
        await table(f"{player}: /character add name:{player.title()} template:{template}")
    if system != "a5e":
        await table("gm: /danger level:0 discovery:0")
    return (await table(f'gm: /gm route to:Far legs:"{legs}"')).to("gm").text


@pytest.mark.parametrize(
    ("system", "stores", "order"),
    [("gurps", "meals 24", "short rations"), ("pf2e", "rations 8", "half rations")],
)
async def test_a_party_hears_three_days_ahead_that_its_food_will_not_last(
    table, system, stores, order
):
    await start(table, system, "300 mi plains, road" if system == "pf2e" else "300 mi, good road")
    await table(f'gm: /gm adjust change:"{stores}"')
    assert "There is food" not in (await table("ash: /status")).text
    card = (await table("ash: /travel\ngm: /camp")).public.text
    assert LOW in card
    assert order in card.lower()
    assert LOW in (await table("ash: /status")).text
    await table('gm: /gm route to:Near legs:"30 mi plains"')
    assert "There is food" not in (await table("ash: /status")).text


async def test_a_party_whose_forager_feeds_it_is_not_warned(table):
    await start(table, "pf2e", "300 mi plains", "hunter")
    await table('gm: /gm adjust change:"rations 4"')
    assert "There is food" not in (await table("ash: /status")).text


async def test_a_party_that_is_down_with_no_food_is_sent_to_the_gm(table):
    await start(table, "gurps", "300 mi plains")
    await table('gm: /gm adjust change:"meals 0, hp 0" character:all')
    assert "nobody heals without food" in (await table("ash: /travel")).refusal("ash")


@pytest.mark.parametrize(
    ("legs", "doomed"),
    [("29 hexes best; 1 hex no hunt; 90 hexes best", False), ("30 hexes best; 90 no hunt", True)],
)
async def test_a_camp_on_a_border_is_warned_of_the_land_ahead(table, legs, doomed):
    await start(table, "a5e", legs, "hunter")
    card = (await table("ash: /travel\ngm: /camp")).public[-1].text
    assert f"Ahead: {'No Hunt' if doomed else 'Best'} land" in card
    assert ("Doomed" in card) == doomed


@pytest.mark.parametrize(
    ("system", "legs", "note"),
    [
        ("a5e", "9 hexes good; 9 hexes best, depleted 2", "Leg 2: “Depleted” applies once"),
        ("a5e", "9 hexes good; 9 hexes open water", "Leg 2: The party cannot cross open water"),
        ("gurps", "9 mi plains; 9 mi lake; 9 mi ocean", "Legs 2 and 3: The party cannot travel"),
        ("gurps", "9 mi forest, -40F", "Leg 1: The rolls against heat and cold are the same"),
        ("pf2e", "9 mi plains; 9 mi swamp", "Leg 2: A biome alone does not slow the party"),
        ("dnd5e", "9 mi plains; 9 mi lake", "Leg 2: The party cannot cross open water"),
    ],
)
async def test_the_gm_is_told_of_a_leg_that_will_not_do_what_it_seems_to(table, system, legs, note):
    assert note in await start(table, system, legs)
    plain = await table(f'gm: /gm route to:Near legs:"9 {"good" if system == "a5e" else "plains"}"')
    assert "Leg 1:" not in plain.text


@pytest.mark.parametrize("system", GAMES)
async def test_a_founder_who_comes_and_goes_later_makes_no_food(table, system):
    await start(table, system, "900 mi")
    await table("gm: /camp")
    stores = (await table.stored()).public.stores
    for _ in range(2):
        await table("bryn: /character remove")
        assert (await table.stored()).public.stores == stores
        await table("bryn: /character add name:Bryn template:tenderfoot")
        await table("bryn: /character add name:Twin\nbryn: /character remove character:Twin")
        assert (await table.stored()).public.stores == stores
    assert len((await table.stored()).public.members) == 2


async def test_a_stand_in_cannot_turn_the_party_round(table):
    await start(table, "gurps", "300 mi plains, good road")
    await table("ash: /travel days:1\nash: /orders set:away")
    assert "can turn the party round" in (await table("bryn: /travel to:back")).refusal("bryn")


@pytest.mark.parametrize("town", ["", ", town Far"])
async def test_stocking_up_in_a_scene_tells_nothing_of_it(table, town):
    await start(table, "gurps", f"3 mi plains, good road{town}")
    assert "Stock up" not in {
        b for seen in (await table("ash: /travel")).public for b in seen.buttons
    }
    assert (await table("ash: /stock")).refusal("ash").startswith("The GM has the scene.")
    assert "Stock up" not in (await table("ash: /status"))[0].buttons


async def test_only_stats_that_someone_typed_are_said_to_do_nothing_yet(table):
    await table("gm: /party create name:Host system:dnd5e")
    note = "calls for saves only at"
    assert note not in (await table("ash: /character add name:Ash template:scout")).text
    assert note in (await table('bryn: /character add name:Bryn stats:"cold gear"')).text


async def test_cold_that_the_gm_sets_is_warned_of_before_anyone_walks_in_it(table):
    await start(table, "dnd5e", "200 mi forest")
    assert "save against Exhaustion" in (await table("gm: /gm land set:-10F")).public.text
    assert "⚠" not in (await table("gm: /gm land set:-20F")).public.text


async def test_the_wounded_hear_that_short_rations_heal_nobody(table):
    await start(table, "gurps", "200 mi plains")
    await table('gm: /gm adjust change:"HP 0" character:Bryn\nash: /orders set:"short rations"')
    assert "Nobody heals on short rations" in (await table("ash: /camp rest:true")).public.text
    assert "no healing (needs a full day's meals)" in (await table("bryn: [Why?]")).text


async def test_a_level_up_card_warns_that_staying_falls_short_too(table):
    await start(table, "a5e", "10 hexes standard")
    await table('gm: /gm adjust change:"supply 600"')
    await table("ash: /travel\ngm: /gm resume")
    card = (await table("gm: /camp")).public.text
    assert "A month here falls" in card
    assert "A month migrating" not in card


async def test_the_best_camper_is_asked_before_leaving_camp_to_someone_worse(table):
    await start(table, "pf2e", "200 mi forest")
    await table("ash: /character set stats:trained\nash: /travel")
    assert "Bryn will Set Camp instead" in (await table("ash: [Forage]")).refusal("ash")


async def test_at_dawn_a_fast_party_may_forage_in_case_it_stays(table):
    await start(table, "gurps", "200 mi plains")
    await table("ash: /orders set:fast")
    assert "only if the party slows down or stays" in (await table("bryn: /forage")).text
    await table("ash: /travel")
    assert "Nobody can forage at today's pace" in (await table("ash: /forage")).refusal("ash")


async def test_each_fatigued_member_has_their_own_cause(table):
    await start(table, "pf2e", "200 mi forest")
    await table('gm: /gm adjust change:"food fatigue" character:Ash')
    await table('gm: /gm adjust change:"sleep fatigue" character:Bryn')
    status = (await table("ash: /status")).text
    assert "Fatigued: Ash (food)" in status
    assert "Fatigued: Bryn (sleep)" in status
