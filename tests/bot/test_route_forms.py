"""Routes built and changed a leg at a time, and the shore."""

import pytest

from rules.games.registry import GAMES

ROUTE = 'gm: /gm route to:Greyford legs:"10 plains good road; 30 forest, danger 0; 20 hills"'


async def ends(table):
    return [leg.end for leg in (await table.stored()).secret.course.legs]


@pytest.mark.parametrize("system", GAMES)
async def test_a_route_built_in_forms_is_the_one_that_its_phrase_gives(table, system):
    first, second = ("best", "standard") if system == "a5e" else ("desert", "forest")
    await table(f"gm: /party create name:Road system:{system}\ngm: [Route]")
    seen = await table(
        f"gm: [Add a leg]\ngm: fill Destination:Greyford Distance:12 Land:{first}\nrestart\n"
        f'gm: [Add a leg]\ngm: fill Distance:"30 km" Land:{second} Town:Greyford\n'
        "gm: [Change a leg: Leg 1]\ngm: fill Distance:12\ngm: [Change a leg: Leg 2]\n"
        "gm: fill Town:Greyford"
    )
    built = (await table.stored()).secret.course.legs

    await table(f'gm: /gm route to:Greyford legs:"12 {first}, 30 km {second} town"')

    typed = (await table.stored()).secret.course.legs
    assert [(leg.terms, leg.town) for leg in built] == [(leg.terms, leg.town) for leg in typed]
    assert [leg.end for leg in built] == pytest.approx([leg.end for leg in typed])
    assert len(seen.public.new) == 1
    assert second not in seen.public.text.casefold()


async def test_legs_change_under_way_and_the_party_stays_where_it_is(table):
    await table.quiet_party()
    await table(f"{ROUTE}\nash: /travel days:1")
    mile = (await table.stored()).secret.course.position
    (card,) = await table("gm: /gm route")
    assert card.menus == {"Change a leg": ["Leg 2", "Leg 3"], "Drop a leg": ["Leg 3"]}

    await table("gm: [Change a leg: Leg 2]\ngm: fill Distance:40 Land:Swamp")
    await table("gm: [Drop a leg: Leg 3]")

    party = await table.stored()
    assert await ends(table) == [10, 50]
    assert (party.secret.course.position, party.public.land.biome) == (mile, "swamp")
    refused = await table("gm: [Change a leg: Leg 2]\ngm: fill Distance:0.2")
    assert "must be longer than that" in refused[-1].text


async def test_a_form_for_a_route_that_has_since_changed_adds_nothing(table):
    await table.quiet_party()
    await table(f'{ROUTE}\ngm: [Add a leg]\ngm: /gm route to:Harrow legs:"5 mi"')
    assert "has changed" in (await table("gm: fill Distance:7")).refusal("gm")
    assert await ends(table) == [5]


async def test_a_bad_term_names_its_field_and_the_last_leg_can_be_dropped(table):
    await table.quiet_party()
    await table("gm: /gm route to:Greyford")
    assert "More: " in (await table("gm: fill Distance:9 More:lava")).refusal("gm")
    await table('gm: [Try again]\ngm: fill More:""')
    assert await ends(table) == [9]
    await table("gm: [Drop a leg: Leg 1]")
    assert await ends(table) == []


async def test_every_leg_of_a_long_route_can_be_reached(table):
    await table.quiet_party()
    await table(f'gm: /gm route to:Far legs:"{"; ".join(["5 mi"] * 45)}"')
    await table("gm: [Later legs]\ngm: [Later legs]\ngm: [Drop a leg: Leg 45]")
    assert len(await ends(table)) == 44


@pytest.mark.parametrize("system", GAMES)
async def test_with_no_boat_the_party_stops_on_the_shore_until_it_has_one(table, system):
    await table.quiet_party(system)
    quiet = "" if system == "a5e" else "gm: /danger level:0 discovery:0"
    await table(f'{quiet}\ngm: /gm route to:Isle legs:"1 mi; 900 mi lake"')
    if system != "a5e":
        await table('gm: /gm fudge set:"navigation on course"')

    assert "The way is barred" in (await table("ash: /travel")).to("gm").text
    assert "stops on the shore" in (await table("gm: [Resume]")).public.text
    (card,) = (await table("gm: /camp")).public
    assert "has no boat" in card.text

    party = await table.stored()
    assert (party.secret.course.position, party.public.land.is_water) == (1, False)
    assert "has no boat" in (await table("ash: /travel")).refusal("ash")
    await table('gm: /party set options:"boat"\nash: /travel')
    public = (await table.stored()).public
    assert public.land.is_water
    assert public.reckoning.position > 1


async def test_a_route_opened_from_the_whispered_briefing_stays_open_there(table):
    await table.quiet_party()
    seen = await table("gm: [Route]\ngm: [Add a leg]\ngm: fill Destination:Greyford Distance:9")
    assert (seen.to("gm")[-1].channel, seen.to("gm")[-1].buttons[0]) == ("dm", "Add a leg")
