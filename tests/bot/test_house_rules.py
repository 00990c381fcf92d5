"""/party rules, through the bot."""

import pytest

SLOWER = 'gm: /party rules set:"normal pace 2.5, night recovery 3"'


async def test_before_the_day_begins_a_rule_is_announced_and_holds_at_once(table):
    await table.quiet_party()

    announced = (await table(SLOWER)).public.text
    travelled = await table("ash: /travel")

    assert "from now on" in announced
    assert "Normal pace mph: 3 → 2.5" in announced
    assert "20 mi walked" in travelled.public.text
    assert "Normal pace mph 2.5 (the text has 3)" in (await table("bryn: /party rules")).text


@pytest.mark.parametrize("begun", ["ash: /travel", "ash: /forage"])
async def test_once_anyone_has_moved_or_rolled_a_rule_waits_for_the_dawn(table, begun):
    await table.quiet_party()
    await table(begun)

    assert "from the start of day 2" in (await table(SLOWER)).public.text
    assert "From the start of day 2" in (await table("bryn: /party rules")).text
    assert (await table.stored()).public.rules.camp.night_recovery == 4

    await table("gm: /camp")
    travelled = (await table("ash: /travel")).public.text
    assert "20 mi walked" in travelled
    assert "The new house rules are in force" in travelled


async def test_why_marks_the_house_numbers_that_the_day_used_and_no_others(table):
    await table.quiet_party()
    await table('gm: /party rules set:"normal pace 2.5, fast pace 5, night recovery 3"')

    marched = (await table("ash: /travel\nash: [Why?]")).to("ash").text
    slept = (await table("gm: /camp\nash: [Why?]")).to("ash").text

    assert "Normal pace mph 2.5 (the text has 3)" in marched
    assert "Night recovery" not in marched
    assert slept.count("Night recovery 3 (the text has 4)") == slept.count("Normal pace mph") == 1
    assert "Fast pace" not in slept


async def test_why_does_not_show_that_the_party_is_lost(table):
    await table.quiet_party("dnd5e")
    await table('gm: /party rules set:"lost hours die 12, normal pace 20"')
    await table('gm: /gm route to:Ashby legs:"200 mi forest, danger 0, discovery 0"')
    await table('gm: /gm fudge set:"navigation lost"')

    why = (await table("ash: /travel\nash: [Why?]")).to("ash").text

    assert (await table.stored()).secret.course.drift.wasted_until
    assert "Normal pace miles 20" in why
    assert "Lost hours" not in why


async def test_help_gives_the_house_numbers(table):
    await table.quiet_party()
    await table(SLOWER)

    assert "restores 3 Stamina" in (await table("ash: /help\nash: [The rules]")).text


async def test_undo_leaves_the_rules_and_lets_a_begun_day_end_under_its_own(table):
    await table.quiet_party()
    await table(f"ash: /travel\ngm: /camp\n{SLOWER}\ngm: /gm undo")

    public = (await table.stored()).public
    assert (public.phase, public.house.numbers) == ("evening", {})
    assert public.next_house.numbers["camp.night_recovery"] == 3

    await table("gm: /camp\nash: /travel\ngm: /gm undo")
    assert (await table.stored()).public.rules.camp.night_recovery == 3


async def test_players_cannot_change_the_rules_or_read_a_terrains_ratings(table):
    await table.quiet_party()
    defined = await table('gm: /party rules set:"mire wood = forest, speed 40%, danger 4"')
    rated = await table('gm: /party rules set:"mire wood = forest, speed 40%, danger 5"')

    read = await table("ash: /party rules\nash: [Download]")
    refused = await table(SLOWER.replace("gm:", "ash:"))

    assert "Mire wood = forest, speed 40%" in defined.public.text
    assert "danger 4" not in defined.public.text
    assert "danger 5" in rated.refusal("gm")
    assert "danger 5" not in read.text + file_in(read).decode()
    assert "GM" in refused.refusal("ash")
    assert b"danger 5" in file_in(await table("gm: /party rules\ngm: [Download]"))


def file_in(messages):
    (data,) = (data for seen in messages for data in seen.files.values())
    return data


async def test_rules_reach_another_party_only_by_a_file_a_split_or_an_export(table, tmp_path):
    await table.quiet_party()
    await table(f'{SLOWER}\ngm: /party rules set:"mire wood = forest, speed 40%, danger 4"')
    (rules := tmp_path / "rules.toml").write_bytes(
        file_in(await table("gm: /party rules\ngm: [Download]"))
    )
    (export := tmp_path / "party.json.gz").write_bytes(file_in(await table("gm: /party export")))
    await table("gm in #other: /party create name:Others system:gurps")
    assert (await table.stored("other")).public.rules.camp.night_recovery == 4

    await table(f'gm in #other: /party rules file:"{rules}"')
    await table("gm: /party split members:Bryn channel:#half")
    await table(f'gm in #copy: /party import file:"{export}"')

    for channel in ("other", "half", "copy"):
        party = await table.stored(channel)
        assert party.public.house == (await table.stored()).public.house
        assert party.secret.house_ratings == {"mire wood": "danger 4"}


async def test_the_panel_changes_numbers_and_terrains(table):
    await table.quiet_party()
    await table("gm: /party rules\ngm: [Chapter: Paces]\ngm: [Change: Slow pace mph]")

    refused = await table('gm: fill "Slow pace mph":0')
    await table('gm: [Try again]\ngm: fill "Slow pace mph":1.5 "Slow pace forage":-1\ngm: [Back]')
    await table('gm: [New terrain]\ngm: fill Name:"Mire Wood" Land:"forest, speed 40%"')
    routed = await table('gm: /gm route to:Ashby legs:"30 mi mire wood"')

    assert "from 0.1 to 30" in refused.refusal("gm")
    assert "Mire wood" in routed.public.text
    numbers = (await table.stored()).public.house.numbers
    assert numbers == {"paces.slow.mph": 1.5, "paces.slow.forage": -1}

    await table("gm: /party rules\ngm: [Change a terrain: Mire wood]")
    await table('gm: fill "Remove this terrain":yes')
    assert str((await table.stored()).public.land) == "Forest"


async def test_a_map_takes_the_partys_own_terrain_without_being_taught(table):
    await table.quiet_party()
    await table('gm: /party rules set:"glass = desert, speed 50%, bogwood = swamp"')
    (table.folder / "key.csv").write_text("Hex,Terrain\n0101,Glass\n0102,hills")
    assert "don't know" not in (await table("gm: /gm map file:key.csv start:0101")).text
    await table("gm: [Use this map]")
    assert (await table.stored()).public.land.biome == "desert"
    assert "\nGlass\n" in (await table("gm: /gm hex at:0101")).text
    await table("gm: /gm map")
    (key,) = (await table("gm: [Download]"))[0].files.values()
    assert b"Terrain words,glass = desert\r\n" in key
