"""Cards at their fullest. The offline table fails if one has more controls than Discord takes."""

import pytest

from rules.games.registry import GAMES
from rules.service.views.house_rules import chapters


async def test_every_step_of_undo_is_within_reach_of_its_menu(table):
    await table.quiet_party()
    for meals in range(1, 31):
        await table(f'gm: /gm adjust change:"meals {meals}"')
    assert "pick the last one" in (await table("gm: /danger\ngm: [Undo]")).text
    (card,) = await table("gm: [How far: 25 steps]")
    assert "30 steps" in card.menus["How far"]
    await table("gm: [How far: 30 steps]\ngm: [Take it back]")
    assert (await table.stored()).public.stores.meals == 42


async def test_every_sign_of_a_dangerous_day_can_be_played_by_a_tap(table):
    await table.quiet_party()
    await table("gm: /danger level:5 discovery:6\nash: /travel")
    while (await table.stored()).public.day == 1:
        paused = (await table.stored()).public.paused
        await table("gm: /gm resume" if paused else "gm: /camp")
    signs = [sign.number for sign in (await table.stored()).secret.signs]
    await table("gm: /danger")
    (card,) = await table("gm: [More]")
    offered = [*card.buttons, *card.menus["Signs and more"]]
    assert len(signs) > 3
    assert {f"Play sign {number}" for number in signs} | {"Reroll", "Briefing"} <= set(offered)
    await table(f"gm: [Signs and more: Play sign {signs[0]}]")
    assert (await table.stored()).public.paused


@pytest.mark.parametrize("system", GAMES)
async def test_a_menu_that_leaves_people_out_says_how_to_name_them(table, system):
    await table(f"gm: /party create name:Host system:{system}")
    for number in range(27 if system == "a5e" else 1):
        await table(f"gm: /character add name:N{number} npc:true count:{1 if number else 27}")
    for asked in ("[Forage]", "/orders", "/character show", "/character remove"):
        (card,) = await table(f"gm: {asked}")
        assert "character option" in card.text, asked
    for panel in ("/party set", "/gm land", "/gm fudge", "/gm adjust"):
        assert (await table(f"gm: {panel}"))[0].menus


@pytest.mark.parametrize("system", GAMES)
async def test_every_chapter_of_house_rules_fits(table, system):
    await table(f"gm: /party create name:Host system:{system}\ngm: /party rules")
    for chapter in chapters(GAMES[system].book):
        (card,) = await table(f"gm: [Chapter: {chapter.title}]")
        assert len(card.menus["Change"]) == len(chapter.forms)
        await table("gm: [Back]")


async def test_a_gm_channel_of_more_parties_than_buttons_says_so(table):
    for number in range(26):
        await table(f"gm in #p{number}: /party create name:P{number} system:a5e")
        await table(f"gm in #p{number}: /party roles gm_channel:#screen")
    (card,) = await table("gm in #screen: /danger")
    assert len(card.buttons) == 25
    assert "use the command in its own channel" in card.text


async def test_a_menu_of_leaders_that_leaves_some_out_says_how_to_name_them(table):
    await table.quiet_party()
    await table("gm: /character add name:Porter count:26\ngm: /danger\ngm: [More]")
    (card,) = await table("gm: [Party]")
    assert len(card.menus["Leader"]) == 25
    assert "not listed, use /party roles" in card.text
