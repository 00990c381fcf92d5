import re

import pytest


@pytest.fixture
async def astray(table):
    """Day 2 gained nothing and held an encounter that nobody met. So does day 3, unfinished."""
    await table.quiet_party("pf2e")
    await table(
        """
        gm: /party set options:"scenes 0"
        gm: /gm route to:Greyford legs:"200 mi"
        gm: /gm fudge set:"navigation on course"
        gm: /travel days:1
        wait 3m
        gm: /gm fudge set:"navigation lost, noon add"
        gm: /travel days:1
        wait 3m
        gm: /gm fudge set:"navigation lost, morning add"
        gm: /travel
        """
    )
    return table


async def test_the_gm_sees_it_first_and_post_shows_the_party_exactly_that(astray):
    (preview,) = await astray("gm: /gm reveal")
    await astray("gm: /camp")
    (posted,) = (await astray("gm: [Post]")).public

    title, *lines = posted.text.split("\n")
    assert preview.visible_to == "gm"
    assert "do not know yet" in preview.text
    assert title == "What really happened · days 1 to 2"
    assert preview.text.endswith("\n".join(lines))
    assert posted.files == preview.files != {}
    assert posted.source.attachments[0]["description"]
    assert not posted.buttons


async def test_it_tells_of_finished_days_only_and_never_of_a_fudge(astray):
    text = (await astray("gm: /gm reveal\ngm: [Post]")).public.text

    walked = re.search(r"Day 2 ends.*\n(\d+ mi) walked", (await astray("ash: /journal")).text)[1]
    assert f"Day 2: you were {walked} further back than you thought." in text
    assert "Day 2: Noon encounter" in text
    assert "Day 3" not in text
    assert "fudge" not in text.casefold()


async def test_a_preview_is_posted_once_even_across_a_restart(astray):
    await astray("gm: /gm reveal\ngm: /gm reveal\nrestart")

    assert len((await astray("gm: [Post]")).public) == 1
    assert "has been posted" in (await astray("gm: [Post]")).refusal("gm")


async def test_a_preview_that_undo_has_overtaken_is_not_posted(astray):
    await astray("gm: /gm reveal\ngm: /gm undo steps:3")

    assert "changed since that preview" in (await astray("gm: [Post]")).refusal("gm")


async def test_an_earlier_journey_can_be_asked_for(astray):
    await astray('gm: /camp\ngm: /gm route to:Home legs:"200 mi"\ngm: /travel days:1')

    assert "· day 4" in (await astray("gm: /gm reveal")).text
    assert "· days 2 to 4" in (await astray("gm: /gm reveal since:2")).text
    assert "last finished day is 4" in (await astray("gm: /gm reveal since:5")).refusal("gm")


async def test_it_is_the_gms_alone_and_needs_a_finished_day(table):
    await table.quiet_party()

    assert "Only this party's GM" in (await table("ash: /gm reveal")).refusal("ash")
    assert "/camp" in (await table("gm: /gm reveal")).refusal("gm")


async def test_a_lost_day_that_ended_in_overdue_is_told(table):
    await table.quiet_party("pf2e")
    await table(
        """
        gm: /gm route to:Greyford legs:"15 mi"
        gm: /gm fudge set:"navigation lost"
        gm: /travel hours:6
        """
    )
    assert (await table.stored()).secret.scenes[0].title == "Overdue"
    await table("gm: /gm resume\ngm: /camp")

    text = (await table("gm: /gm reveal")).text

    assert "Day 1: you were up to 15 mi from where you thought. You had found that out" in text
    assert "Correct their reckoning" not in (await table("gm: [Post]")).to("gm")[0].buttons


async def test_separate_routes_are_told_and_drawn_apart(astray):
    await astray('gm: /camp\ngm: /gm route to:Home legs:"200 mi"\ngm: /travel days:1')

    text = (await astray("gm: /gm reveal since:1")).text

    assert re.search("The journey of days 1 to 3\nDays 2 to 3: .*\nThe journey of day 4\n", text)


async def test_after_posting_the_gm_can_correct_the_reckoning_and_undo_that(astray):
    before = await astray.stored()
    await astray("gm: /gm reveal\ngm: [Post]")

    told = (await astray("gm: [Correct their reckoning]")).public

    after = await astray.stored()
    assert "further back than you thought" in told.text
    assert after.public.reckoning.position == before.secret.course.position
    assert not after.secret.course.lost
    await astray("gm: /gm undo")
    assert await astray.stored() == before


async def test_on_a_map_the_correction_moves_the_party_to_its_true_hex(table, tmp_path):
    rows = (f"{column:02}{row:02},forest" for column in range(1, 16) for row in range(1, 16))
    (key := tmp_path / "wood.csv").write_text("\n".join(["Hex,Terrain", *rows]))
    await table.quiet_party("pf2e")
    await table(
        f"""
        gm: /gm map file:{key} start:0808
        gm: [Use this map]
        gm: /danger level:0 discovery:0
        gm: /gm fudge set:"navigation lost"
        gm: /travel to:north days:1
        """
    )
    before = await table.stored()
    believed, true = before.public.reckoning.chart.at, before.secret.course.bearings.at

    (posted,) = (await table("gm: /gm reveal\ngm: [Post]")).public
    told = (await table("gm: [Correct their reckoning]")).public.new

    assert f"in hex {true}, not {believed}" in posted.text
    assert posted.files["map.png"]
    assert f"had come to hex {true}, not {believed}" in told.text
    assert (await table.stored()).public.reckoning.chart.at == true != believed
