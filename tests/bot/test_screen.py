"""The buttons on the GM's screen, and /gm check."""

import re

import pytest

from tests.tabletop import Messages


@pytest.fixture(autouse=True)
async def party(table):
    await table.quiet_party()


async def press_on(table, seen, label):
    """Press a button on one particular card, however many have come since."""
    (card,) = seen
    await table.person("gm").click(table.simulator.handle(card.source), label=label)
    return Messages(table.collect())


async def test_skip_ends_a_scene_without_telling_the_players_of_the_next(table):
    await table('gm: /gm fudge set:"morning add, noon add"\nash: /travel')
    (first,) = (await table.stored()).secret.scenes

    skipped = await table("gm: [Skip]")

    assert f"Skipped: {first.title}." in skipped.to("gm").text
    assert not skipped.public
    (second,) = (await table.stored()).secret.scenes
    assert second.number == first.number + 1
    assert "Day 1" in (await table("gm: [Skip]")).public.text
    assert (await table.stored()).public.phase == "evening"


async def test_the_buttons_of_a_scene_that_is_over_leave_the_next_one_open(table):
    card = (await table("gm: /gm pause")).to("gm")
    await table("gm: /gm resume\ngm: /gm pause")
    for label in ("Skip", "Resume"):
        assert "That scene is over" in (await press_on(table, card, label)).refusal("gm")
    assert (await table.stored()).public.paused


async def test_reroll_throws_the_secret_dice_again_once_however_often_it_is_pressed(table):
    first, second = await table("gm: /danger"), await table("gm: /danger")

    assert "Fudged" in (await press_on(table, first, "Reroll")).to("gm").text
    assert "out of date" in (await press_on(table, second, "Reroll")).refusal("gm")
    assert (await table.stored()).secret.fudges.salt == 1


async def test_more_offers_every_fudge_and_each_of_them_works(table):
    (briefing,) = await table("gm: /danger")
    assert "Add noon" not in briefing.buttons

    (more,) = await table("gm: [More]")

    assert more.visible_to == "gm"
    assert {"Add noon", "Lost", "Reroll"} <= set(more.buttons)
    assert "More" not in more.buttons
    assert "Noon encounter" in (await table("gm: [Add noon]")).to("gm").text


async def test_a_fudge_from_yesterdays_briefing_changes_nothing(table):
    briefing = await table("gm: /danger")
    await table("gm: /travel days:1")
    before = await table.stored()

    assert "out of date" in (await press_on(table, briefing, "Reroll")).refusal("gm")
    assert await table.stored() == before


async def test_a_check_is_rolled_in_the_open_for_those_named_and_can_be_undone(table):
    rolled = await table("gm: /gm check what:Survival character:Bryn")

    assert "Rolled" in rolled.to("gm").text
    assert re.search(r"Bryn: Plains table: .* vs \d+", rolled.public.text)
    assert "Ash" not in rolled.public.text
    assert rolled.public.text in (await table("ash: /journal")).text
    assert "takes back a check" in (await table("gm: /gm undo")).public.text


async def test_an_unknown_check_is_refused_in_private(table):
    before = await table.stored()
    assert "juggling" in (await table("gm: /gm check what:juggling")).refusal("gm")
    assert await table.stored() == before
