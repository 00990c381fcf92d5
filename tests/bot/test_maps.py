"""Maps, through the real bot."""

import pytest

from rules.games.registry import GAMES

PLACES = {
    "0505": "Home,town,",
    "0503": "Barrow,site,A wight sleeps here.",
    "0502": "Vault,secret,Gold.",
}
START = "gm: /gm map file:key.csv start:Home\ngm: [Use this map]"


@pytest.fixture
def key(tmp_path):
    rows = [
        f"{(at := f'{column:02}{row:02}')},plains,{PLACES.get(at, ',,')}"
        for column in range(1, 10)
        for row in range(1, 10)
    ]
    (tmp_path / "key.csv").write_text("\n".join(["Hex,Terrain,Name,Kind,Description", *rows]))


@pytest.fixture
async def mapped(table, key):
    await table.quiet_party()
    await table(START)
    await table('gm: /gm fudge set:"navigation on course"')
    return table


async def chart_of(table, channel="party"):
    return (await table.stored(channel)).public.reckoning.chart


async def second_party(table, start="0909", gm="gm"):
    await table(f"{gm} in #east: /party create name:Lanterns system:gurps")
    await table(f"{gm} in #east: /danger level:0 discovery:0")
    await table("cole in #east: /character add name:Cole template:guide")
    return await table(f'{gm} in #east: /gm map use:"Greyford Road" start:{start}')


@pytest.mark.parametrize("game", GAMES)
async def test_a_new_region_is_played_on_in_every_game(table, game):
    await table.quiet_party(game)
    preview = await table("gm: /gm map use:new")
    assert f"600 hexes, each {24 if game == 'a5e' else 6} miles" in preview.refusal("gm")
    assert await chart_of(table) is None
    assert "rumours of" in (await table("gm: [Use this map]")).public.text
    chart = await chart_of(table)
    rumour = next(place for place in chart.places if place.state == "rumoured")
    await table(f'gm: /travel to:"{rumour.name}"')
    assert (await chart_of(table)).at != chart.at


async def test_the_days_card_gives_the_hex_and_carries_the_map(mapped):
    (card,) = (await mapped("ash: /travel to:0507")).public.new
    assert "hex 0507" in card.text
    assert card.files["map.png"].startswith(b"\x89PNG")


@pytest.mark.parametrize("to", ["Barrow", "Vault", "Nowhere", "east"])
async def test_what_the_party_cannot_steer_for_changes_nothing_and_gives_nothing_away(mapped, to):
    before = await mapped.stored()
    refusal = (await mapped(f"ash: /travel to:{to}")).refusal("ash")
    assert ("no side that faces" if to == "east" else "knows of no place") in refusal
    assert await mapped.stored() == before


async def test_a_rumoured_site_is_a_scene_whose_note_only_the_gm_reads(mapped):
    assert "Barrow" in (await mapped("gm: /gm hex at:0503 set:rumoured")).public.text
    walked = await mapped("ash: /travel to:barrow")
    assert "A wight sleeps here." in walked.to("gm").text
    assert "The GM has the scene" in (await mapped("ash: /map")).refusal("ash")
    walked += await mapped("gm: /gm resume\nash: /map\nash: /journal")
    assert "Barrow (visited site)" in walked.to("ash").text
    assert "wight" not in walked.seen_by("ash").text


async def test_a_course_set_in_the_evening_is_tomorrows(mapped):
    await mapped("ash: /travel to:south hours:2")
    before = (await chart_of(mapped)).at
    assert "After camp" in (await mapped("ash: /travel to:Home")).public.text
    assert (await chart_of(mapped)).at == before
    await mapped("gm: /camp\nash: /travel")
    assert (await chart_of(mapped)).at.label == "0505"


async def test_undo_restores_the_fog_and_a_map_that_was_left(mapped):
    before = await chart_of(mapped)
    await mapped("ash: /travel to:0508")
    assert (await chart_of(mapped)).seen != before.seen
    await mapped("gm: /gm undo")
    assert await chart_of(mapped) == before
    (reply,) = (await mapped("gm: /gm map use:none")).to("gm")
    assert b"A wight sleeps here." in reply.files["key.csv"]
    assert await chart_of(mapped) is None
    await mapped("wait 2d\nrestart\ngm: /gm undo")
    assert await chart_of(mapped) == before
    assert "81 hexes" in (await mapped("gm: /gm map")).text


async def test_a_later_file_updates_the_map_and_keeps_what_was_found(mapped, tmp_path):
    await mapped("ash: /travel to:0507")
    before = await chart_of(mapped)
    (tmp_path / "more.csv").write_text("Hex,Name,Description\n0101,Tower,A mage.\n")
    assert "updates the party's map" in (await mapped("gm: /gm map file:more.csv")).text
    await mapped("gm: [Use this map]")
    assert await chart_of(mapped) == before
    assert "A mage." in (await mapped("gm: /gm hex at:Tower")).refusal("gm")


async def test_a_hex_is_edited_and_a_note_is_pinned(mapped):
    await mapped('gm: /gm hex at:0506 set:"swamp, danger 3, landmark" name:"Old Oak" note:Hollow')
    assert "Swamp · danger 3" in (await mapped("gm: /gm hex at:0506")).text
    shown = (await mapped('bryn: /map at:0506 note:"@everyone **wet**"')).new.refusal("bryn")
    assert "Old Oak (seen landmark)" in shown
    assert "0506: @everyone **wet**" in shown
    assert "Hollow" not in shown
    assert "danger" not in shown
    assert "Only the party" in (await mapped("eve: /map note:Mine")).refusal("eve")


@pytest.mark.parametrize("command", ["map", "map use:new", "map file:key.csv", "hex at:0503"])
async def test_the_true_map_is_for_the_gm(mapped, command):
    (refused,) = await mapped(f"ash: /gm {command}")
    assert (refused.visible_to, refused.files) == ("ash", {})
    assert "GM" in refused.text


async def test_parties_that_come_near_are_whispered_of_once(mapped):
    await second_party(mapped, "0508")
    near = await mapped("ash: /travel to:0507")
    assert "have come within a hex and a day" in near.to("gm").text
    assert "Lanterns" not in near.public.text
    assert "have come within" not in (await mapped("gm: /camp")).text


async def test_a_merge_asks_if_the_hexes_differ_and_unites_the_maps(mapped):
    await second_party(mapped)
    asked = await mapped("gm in #east: /party merge into:#party")
    assert "Lanterns is in hex 0909, and Greyford Road in hex 0505" in asked.refusal("gm")
    await mapped("restart\ngm in #east: [Merge]")
    chart = await chart_of(mapped)
    assert chart.at.label == "0505"
    assert {"0909", "0504"} <= {at.label for at, _ in chart.sights()}


async def test_both_halves_of_a_split_stay_on_the_map(mapped):
    await mapped("gm: /party split members:Bryn channel:#east name:Lanterns")
    await mapped("gm in #east: /travel to:0507")
    assert (await chart_of(mapped, "east")).at.label != "0505"
    shown = (await mapped("gm: /gm map")).text
    assert "Greyford Road: day 1 · hex 0505" in shown
    assert "Lanterns: day 1 · hex" in shown


async def test_a_gm_sees_only_their_own_parties_on_a_shared_map(mapped):
    await second_party(mapped)
    await mapped(
        "gm in #east: /party roles add_gm:@dara\ndara in #east: /party roles remove_gm:@gm"
    )
    assert "Lanterns" not in (await mapped("gm: /gm map")).text
    assert "Greyford" not in (await mapped("dara in #east: /gm map")).text


async def test_one_party_is_given_what_another_knows(mapped):
    await second_party(mapped)
    await mapped("gm: /gm map\ngm: [Share what it knows with: Lanterns]")
    assert "Home (visited town)" in (await mapped("cole in #east: /map")).text


async def test_autopilot_walks_the_standing_course(mapped):
    await mapped("gm: /party set options:autopilot\nash: /travel to:0101 hours:1\ngm: /camp")
    before = (await chart_of(mapped)).at
    assert "Played by autopilot" in (await mapped("wait 2d")).public.text
    assert (await chart_of(mapped)).at != before


@pytest.mark.parametrize("typed", ["king's oak", "King’s Oak"])
async def test_a_place_is_the_same_however_its_name_is_typed(mapped, typed):
    await mapped("""gm: /gm hex at:0506 set:landmark name:"King's Oak" """)
    await mapped(f'gm: /gm hex at:"{typed}" name:"{typed}" note:Hollow')
    assert [p.name for p in (await chart_of(mapped)).places] == ["Home", "King's Oak"]
    shown = (await mapped("gm: /gm hex at:0506")).text
    assert (shown.count(" · landmark"), shown.count(" · site"), "Hollow" in shown) == (1, 0, True)
