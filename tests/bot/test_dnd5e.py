"""Every row of the 5e tables, through the commands."""

import pytest

from rules.core.dice import KeyedDice
from rules.terrain import BIOMES
from tests.scripted import ScriptedDice, Spare

# Biome: miles at the top pace, distance dice, and the Foraging, Navigation and Search DCs.
TERRAINS = {
    "arctic": (30, (6, 6), 20, 10, 10),
    "beach": (24, (2, 10), 10, 5, 15),
    "desert": (24, (6, 6), 20, 10, 10),
    "forest": (24, (2, 8), 10, 15, 15),
    "plains": (30, (6, 6), 15, 5, 15),
    "hills": (24, (2, 10), 15, 10, 15),
    "mountain": (18, (4, 10), 20, 15, 20),
    "swamp": (18, (2, 8), 10, 15, 20),
    "jungle": (18, (2, 8), 10, 15, 20),
    "underground": (24, (2, 6), 20, 10, 20),
    "urban": (24, (2, 6), 20, 15, 15),
    "lake": (12, (6, 6), 15, 10, 15),
    "ocean": (12, (6, 6), 15, 10, 15),
    "underwater": (12, (6, 6), 15, 10, 15),
}


@pytest.fixture
def dice(monkeypatch):
    """The throws by purpose. A d20 shows 10 unless told, and any other die its highest face."""
    scripted = ScriptedDice()
    monkeypatch.setattr(KeyedDice, "roll", lambda _, *throw: scripted.roll(*throw))
    return scripted.script


@pytest.fixture
def start(table, dice, tmp_path):
    (tmp_path / "wolves.txt").write_text("Wolves")

    async def begin(land="plains, landmark", stats="speed 30"):
        await table("gm: /party create name:Greyford system:dnd5e")
        await table(f'gm: /gm land set:"{land}, danger 0, discovery 0"')
        await table("gm: /gm table file:wolves.txt")
        await table(f'ash: /character add name:Ash stats:"{stats}"')

    return begin


async def night(table):
    await table("wait 10m")
    return (await table("gm: /camp")).public.text


async def level(table):
    return (await table.stored()).public.members[0].condition.exhaustion


def test_every_biome_has_a_row_here():
    assert set(TERRAINS) == set(BIOMES)


@pytest.mark.parametrize("biome", TERRAINS)
async def test_each_terrain_has_its_top_pace_distance_and_dcs(table, start, biome):
    miles, (count, sides), foraging, navigation, search = TERRAINS[biome]
    await start(biome, "Survival +20")
    await table('gm: /party set options:"skis, boat, boat mph 1.5"')
    briefing = (await table("gm: /danger")).text
    assert f"vs DC {navigation}, success" in briefing
    assert f"Search DC {search}" in briefing
    await table('gm: /gm fudge set:"noon add"')
    scene = (await table("ash: /travel pace:fast")).to("gm").text
    assert f"at {count * sides * 10} feet ({count}d{sides} × 10)" in scene
    assert f"\n{miles} mi travelled" in (await table("gm: /gm resume")).public.text
    assert f"vs DC {foraging}, success" in (await table("ash: /forage")).public.text


@pytest.mark.parametrize(
    ("pace", "day", "hour", "survival", "perception", "stealth"),
    [
        ("fast", 30, 4, "rolled 4 (disadvantage: 4, 17)", 5, True),
        ("normal", 24, 3, "rolled 4 vs", 10, True),
        ("slow", 18, 2, "rolled 17 (advantage: 17, 4)", 15, False),
    ],
)
async def test_each_pace_has_its_miles_and_effects(
    table, start, dice, pace, day, hour, survival, perception, stealth
):
    await start(stats="Constitution +10")
    await table('gm: /gm fudge set:"noon add"')
    dice |= {"forage": 4, "forage again": Spare(17)}
    scene = (await table(f"ash: /travel pace:{pace}")).to("gm").text
    assert f"passive Perception {perception}." in scene
    assert ("at disadvantage for the pace" in scene) == stealth
    assert f"\n{day} mi travelled" in (await table("gm: /gm resume")).public.text
    assert survival in (await table("ash: /forage")).public.text
    await night(table)
    longer = await table(f"ash: /travel pace:{pace} hours:10")
    assert f"{day + 2 * hour} mi travelled in 10 h" in longer.public.text


@pytest.mark.parametrize(
    ("land", "stats", "miles"),
    [
        ("mountain, good road", "speed 30", 24),
        ("forest, road", "speed 30", 30),
        ("plains, road", "speed 30", 30),
        ("forest, trail", "speed 30", 24),
        ("arctic, landmark", "speed 30", 24),
        ("forest, trail, snow knee", "speed 30", 18),
        ("plains, road", "slowed", 18),
        ("mountain, trail, high altitude", "speed 30", 9),
        ("mountain, trail, high altitude", "acclimated", 18),
    ],
)
async def test_what_raises_and_lowers_the_top_pace(table, start, land, stats, miles):
    await start(land, stats)
    assert f"\n{miles} mi travelled" in (await table("ash: /travel pace:fast")).public.text


async def test_each_extra_hour_is_a_harder_save_and_a_long_rest_removes_one_level(table, start):
    await start(stats="Constitution +1")
    assert "Exhaustion 2: Ash" in (await table("ash: /travel hours:11")).public.text
    why = (await table("ash: [Why?]")).text
    assert "hour 9: rolled 10 +1 Constitution = 11 vs DC 11, success" in why
    assert "hour 10: rolled 10 +1 Constitution = 11 vs DC 12, failure" in why
    assert "hour 11: rolled 10 +1 Constitution −2 Exhaustion = 9 vs DC 13, failure" in why
    assert "−4 to d20 tests, Speed 20 ft" in (await table("ash: /character show")).text
    assert "Exhaustion 1: Ash" in await night(table)


@pytest.mark.parametrize(("levels", "miles"), [(2, 24), (3, 18)])
async def test_half_speed_holds_the_party_to_slow(table, start, levels, miles):
    await start()
    await table(f'gm: /gm adjust change:"Exhaustion {levels}"')
    assert f"\n{miles} mi travelled" in (await table("ash: /travel")).public.text


async def test_the_sixth_level_stops_for_the_gm_and_kills_nobody(table, start):
    await start()
    await table('gm: /gm adjust change:"Exhaustion 5"\nash: /orders set:"hours 12"')
    assert "One more level of Exhaustion is death for Ash" in (await table("ash: /status")).text
    assert "yours to decide" in (await table("ash: /travel")).to("gm").text
    await table("gm: /gm resume")
    await night(table)
    assert await level(table) == 6
    assert "The GM decides" in (await table("ash: /travel")).refusal("ash")
    assert "GM's call" in (await table("ash: /character remove")).refusal("ash")
    await table('ash: /character set stats:"Constitution +9, speed 60"')
    assert await level(table) == 6
    await table('gm: /gm adjust change:"Exhaustion -6"')
    assert "mi travelled" in (await table("ash: /travel")).public.text


@pytest.mark.parametrize(("size", "need"), [("small", 1), ("medium", 1), ("large", 4)])
async def test_each_size_has_its_food_and_water(table, start, size, need):
    await start("desert", size)
    await table('ash: /orders set:"forage never"\ngm: /gm adjust change:"food 9, water 7"')
    await night(table)
    why = (await table("ash: [Why?]")).text
    assert f"9 − {need} eaten = {9 - need} lb" in why
    assert f"7 − {need} drunk = {7 - need} gal" in why


async def test_under_half_the_water_is_a_level_that_stays_until_a_full_days_water(table, start):
    await start("desert", "large")
    await table('ash: /orders set:"forage never"\ngm: /gm adjust change:"water 3"')
    assert "Exhaustion 1" not in await night(table)
    await table('gm: /gm adjust change:"water 1"')
    assert "thirst is a level of Exhaustion for Ash" in (await table("ash: /status")).text
    assert "Exhaustion 1: Ash (short of water)" in await night(table)
    for water, left in ((2, 1), (4, 0)):
        await table(f'gm: /gm adjust change:"water {water}"')
        await night(table)
        assert await level(table) == left


@pytest.mark.parametrize(("food", "face", "levels"), [(2, 1, 0), (1, 10, 0), (1, 9, 1)])
async def test_under_half_the_food_is_a_dc_10_save(table, start, dice, food, face, levels):
    await start(stats="large")
    await table(f'ash: /orders set:"forage never"\ngm: /gm adjust change:"food {food}"')
    dice["hunger"] = Spare(face)
    await night(table)
    assert await level(table) == levels


async def test_no_food_is_a_level_from_the_fifth_day_until_a_full_days_food(table, start):
    await start()
    await table('ash: /orders set:"forage never"\ngm: /gm adjust change:"food 0"')
    for day, levels in enumerate((0, 0, 0, 0, 1, 2), 1):
        card = await night(table)
        assert await level(table) == levels
        assert ("Another day with no food is a level" in card) == (day >= 4)
    await table('gm: /gm adjust change:"food 1"')
    await night(table)
    assert await level(table) == 1


@pytest.mark.parametrize(
    ("degrees", "stats", "levels"),
    [
        ("0F", "speed 30", 1),
        ("1F", "speed 30", 0),
        ("-40F", "cold resistance", 0),
        ("-40F", "cold-weather gear", 0),
    ],
)
async def test_extreme_cold_is_a_dc_10_save_each_hour(table, start, dice, degrees, stats, levels):
    await start(f"plains, landmark, {degrees}", stats)
    assert ("DC 10 save" in (await table("ash: /status")).text) == bool(levels)
    dice["cold"] = Spare([10, 10, 9])
    await table("ash: /travel hours:3")
    assert await level(table) == levels


@pytest.mark.parametrize(
    ("degrees", "water", "stats", "levels"),
    [
        ("100F", 0, "light armor", 1),
        ("100F", 0, "medium armor", 3),
        ("100F", 0, "heavy armour", 3),
        ("99F", 0, "heavy armor", 0),
        ("100F", 1, "heavy armor", 0),
        ("120F", 0, "fire resistance", 0),
    ],
)
async def test_extreme_heat_with_no_water_is_a_rising_save_each_hour(
    table, start, dice, degrees, water, stats, levels
):
    await start(f"desert, landmark, {degrees}", stats)
    await table(f'gm: /gm adjust change:"water {water}"')
    dice |= {"heat": Spare([5, 6, 6]), "heat again": Spare(1)}
    await table("ash: /travel hours:3")
    assert await level(table) == levels


async def test_a_forage_finds_1d6_plus_wisdom_of_each_and_why_adds_it_up(table, start, dice):
    await start("beach, landmark", "Survival +0, Wisdom +2")
    await table('gm: /gm adjust change:"water 0"\nash: /travel')
    dice["forage yield"] = 2
    assert "4 lb of food and 4 gal of water" in (await table("ash: /forage")).public.text
    assert "has foraged today" in (await table("ash: /forage")).refusal("ash")
    await night(table)
    why = (await table("ash: [Why?]")).text
    assert "10 + 4 found − 1 eaten = 13 lb" in why
    assert "0 + 4 found − 1 drunk = 3 gal" in why


async def test_goodberry_feeds_ten(table, start):
    await start(stats="feeds 10")
    await table("gm: /character add name:Porter npc:true count:11")
    assert "Ate 2 lb" in await night(table)


async def test_failed_navigation_wastes_1d6_hours_in_secret(table, start, dice):
    await start("forest")
    await table('gm: /gm route to:Far legs:"100 mi forest"')
    dice |= {"navigation": 14, "hours lost": 2}
    told = await table("ash: /travel")
    assert "wastes 2 hours" in told.to("gm").text
    assert "about 76 mi to Far" in told.public.text
    assert (await table.stored()).secret.course.position == pytest.approx(18)
    await night(table)
    dice["navigation"] = 15
    assert "6 mi further back than you thought" in (await table("ash: /travel")).public.text


@pytest.mark.parametrize("land", ["desert, town", "desert, food provided"])
async def test_nobody_draws_on_the_stores_where_food_is_provided(table, start, land):
    await start(land)
    before = (await table.stored()).public.stores
    assert "Meals are provided" in await night(table)
    assert (await table.stored()).public.stores == before


@pytest.mark.parametrize("biome", ["desert", "forest", "mountain"])
async def test_a_day_in_place_searches_the_hex_at_its_search_dc(
    table, start, dice, tmp_path, biome
):
    await start()
    key = f"Hex,Terrain,Name\n0101,{biome},Owl Tower\n0102,{biome},\n"
    (tmp_path / "key.csv").write_text(key)
    await table("gm: /gm map file:key.csv start:0101\ngm: [Use this map]")
    for short, found in ((1, False), (0, True)):
        dice["search"] = TERRAINS[biome][-1] - short
        await night(table)
        assert (await table.stored()).public.paused == found


async def test_any_member_stocks_up_in_a_town(table, start):
    await start("town")
    assert "Food 10 → 15 lb" in (await table("ash: /stock days:15")).public.text


async def test_inspiration_cancels_a_fast_pace_and_a_die_can_come_from_elsewhere(table, start):
    await start()
    await table("ash: /travel pace:fast")
    inspired = await table("ash: /forage edge:advantage bonus:5")
    assert "rolled 10 +5 bonus = 15 vs DC 15, success" in inspired.public.text
    await night(table)
    await table('gm: /party set options:"outside dice"')
    assert "17 (thrown elsewhere)" in (await table("ash: /forage roll:17")).public.text


async def test_walkers_cannot_cross_open_water(table, start):
    await start("lake")
    assert "open water" in (await table("ash: /travel")).refusal("ash")
