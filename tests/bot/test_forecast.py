"""/forecast, and the picture on /status."""

import discord
import pytest

from rules.errors import Refusal

PNG = b"\x89PNG"
CHOICES = [("gurps", "Fast"), ("dnd5e", "Slow"), ("pf2e", "Travel twice"), ("a5e", "Crawl")]
pytestmark = pytest.mark.usefixtures("few_runs")


@pytest.mark.parametrize(("system", "choice"), CHOICES)
async def test_every_game_gets_a_private_forecast_with_a_described_picture(table, system, choice):
    await table.quiet_party(system)
    await table('gm: /gm route to:"Ещё $5 café $" legs:"30 mi"')

    for person, title in (("ash", "Forecast to Ещё $5 café $"), ("gm", "GM's forecast")):
        (reply,) = replies = await table(f"{person}: /forecast")

        assert reply.visible_to == person
        assert replies.text.startswith(title)
        assert f"{choice} · " in replies.text
        assert "From 20 runs" in replies.text
        assert reply.files["forecast.png"].startswith(PNG)
        assert choice in reply.source.attachments[0]["description"]


async def test_only_the_gms_forecast_counts_encounters(table):
    await table.quiet_party("pf2e")
    await table("gm: /danger level:3")

    assert "encounter scenes a day" in (await table("gm: /forecast turns:2")).text
    assert "encounter" not in (await table("ash: /forecast turns:2")).text


async def test_an_empty_party_is_told_to_join(table):
    await table.quiet_party(players=())

    assert "/character add" in (await table("gm: /forecast")).refusal("gm")


async def test_status_has_a_picture_of_the_days_that_are_finished_and_still_stand(table):
    await table.quiet_party()

    async def picture():
        return (await table("ash: /status"))[0].files.get("journey.png")

    assert await picture() is None
    await table("gm: /travel days:1")
    first = await picture()
    await table("wait 3m")
    await table("gm: /travel days:1")
    assert first.startswith(PNG)
    assert await picture() != first
    await table("gm: /gm undo")
    assert await picture() == first


async def test_a_picture_that_fails_leaves_the_text(table, monkeypatch):
    await table.quiet_party()
    await table("gm: /travel days:1")

    async def broken(*_):
        raise Refusal("The worker stopped.")

    monkeypatch.setattr("rules.service.commands.records._picture", broken)
    (reply,) = await table("ash: /status")

    assert reply.text.startswith("Day 2")
    assert not reply.files


async def test_without_attach_files_the_text_alone_is_sent(table):
    table.channels["bare"] = table.guild.create_text_channel(
        "bare",
        overwrites={
            table.guild.default_role: discord.PermissionOverwrite(attach_files=False),
            table.bot.user: discord.PermissionOverwrite(attach_files=False),
        },
    )
    await table(
        """
        gm in #bare: /party create name:Bare system:a5e
        gm in #bare: /character add name:Folk
        gm in #bare: /camp
        """
    )

    messages = await table(
        """
        gm in #bare: /status
        gm in #bare: /forecast turns:1
        gm in #bare: /gm reveal
        gm in #bare: [Post]
        """
    )

    assert "From 20 runs" in messages.text
    assert "What really happened" in messages.public.text
    assert not any(seen.files for seen in messages)


async def test_it_says_when_water_is_what_runs_out(table):
    await table.quiet_party(players=["ash"])
    await table("gm: /gm land set:desert")
    assert "100% chance that water runs out" in (await table("ash: /forecast turns:3")).text


async def test_it_says_what_the_party_gets_stuck_on_but_only_to_those_who_can_see_it(table):
    await table.quiet_party(players=["ash"])
    await table("gm: /party set options:wagons")
    await table('gm: /gm route to:Far legs:"3 mi plains; 30 mi swamp"')

    assert "Wheels cannot cross" in (await table("gm: /forecast turns:2")).text
    assert "stuck" not in (await table("ash: /forecast turns:1")).text


@pytest.mark.parametrize(("system", "choice"), CHOICES)
async def test_a_choices_button_makes_it_the_order_for_those_who_may_give_one(
    table, system, choice
):
    await table.quiet_party(system)

    assert (
        "Only the GM and the leader"
        in (await table(f"bryn: /forecast turns:1\nbryn: [{choice}]")).text
    )
    assert "New orders" in (await table(f"ash: /forecast turns:1\nash: [{choice}]")).public.text
    assert "already" in (await table(f"ash: [{choice}]")).refusal("ash")
    lines = (await table("ash: /forecast turns:1")).text.splitlines()
    assert [line.split(" · ")[0] for line in lines if "(the standing order)" in line] == [choice]


async def test_the_gm_can_show_only_the_players_forecast_and_only_once(table):
    await table.quiet_party("pf2e")
    await table(
        'gm: /gm route to:Far legs:"5 mi plains; 95 mi forest, difficult terrain, danger 3"'
    )
    (theirs,) = await table("ash: /forecast")
    (gms,) = await table("gm: /forecast")

    (shown,) = (await table("gm: [Show the party theirs]")).public

    assert (shown.text, shown.files) == (theirs.text, theirs.files)
    assert "encounter" in gms.text
    assert "already" in (await table("gm: [Show the party theirs]")).refusal("gm")


async def test_an_onlooker_is_not_offered_to_post_it(table):
    await table.quiet_party()

    assert "Show the party" not in (await table("cole: /forecast turns:1"))[0].buttons


async def test_if_refining_fails_the_first_figures_stay_and_say_why(table, monkeypatch):
    await table.quiet_party()

    async def broken(*_):
        raise Refusal("The worker stopped.")

    monkeypatch.setattr("rules.service.commands.forecasts._illustrated", broken)
    text = (await table("ash: /forecast turns:1")).text

    assert "rough figures" in text
    assert text.endswith("The worker stopped.")


@pytest.mark.parametrize("system", ["gurps", "dnd5e", "pf2e"])
async def test_on_a_map_it_looks_ahead_to_the_destination(table, system):
    await table.quiet_party(system)
    await table("gm: /gm map use:new\ngm: [Use this map]")
    chart = (await table.stored()).public.reckoning.chart
    goal = max(chart.places, key=lambda place: chart.layout.distance(chart.at, place.at))
    await table(f'gm: /travel to:"{goal.name}" hours:1')

    for person in ("ash", "gm"):
        text = (await table(f"{person}: /forecast")).text
        assert f"orecast to {goal.name}" in text


async def test_on_a_map_with_no_destination_it_says_what_it_supposes_and_how_to_get_more(table):
    await table.quiet_party("dnd5e")
    hexes = "".join(f"01{row:02},plains\n" for row in range(1, 21))
    (table.folder / "key.csv").write_text(f"Hex,Terrain\n{hexes}")
    await table("gm: /gm map file:key.csv start:0101\ngm: [Use this map]")

    assert "The party has no destination" in (await table("ash: /forecast")).text
    await table("ash: [Where to: South]")
    assert "This is a march south" in (await table("ash: /forecast")).text
    await table("ash: [Where to: Somewhere else]\nash: fill Place:0120")
    bound = (await table("ash: /forecast")).text
    assert (bound.startswith("Forecast to hex 0120"), "no destination" in bound) == (True, False)


async def test_the_chances_of_getting_lost_and_of_dropping_are_given_in_words(table):
    await table("gm: /party create name:Mire system:gurps")
    await table(
        'ash: /character add name:Ash template:tenderfoot\ngm: /gm route to:Far legs:"60 mi swamp"'
    )

    said = (await table("ash: /forecast turns:20")).text

    assert "% chance that you get lost" in said
    assert "% chance that someone drops to 0 HP" in said


async def test_only_the_gm_is_told_that_a_heading_leads_off_the_map(table):
    await table.quiet_party("a5e")
    hexes = "".join(f"01{row:02},plains\n" for row in range(1, 9))
    (table.folder / "key.csv").write_text(f"Hex,Terrain\n{hexes}")
    await table("gm: /gm map file:key.csv start:0101\ngm: [Use this map]")
    await table("ash: [Where to: South]")

    assert "the edge of the map" in (await table("gm: /forecast")).text
    assert "stuck" not in (await table("ash: /forecast")).text
    assert "True position: hex 0101" in (await table("gm: /danger")).text
