"""The GM's checklist, briefing and questions, by taps."""

import pytest

from rules.games.registry import GAMES

SCENE = 'gm: /gm fudge set:"morning add"\nash: /travel'


@pytest.mark.parametrize("system", GAMES)
async def test_two_taps_after_create_the_party_is_on_a_new_map(table, system):
    await table(f"gm: /party create name:Road system:{system}\ngm: [New map]\ngm: [Use this map]")
    assert (await table.stored()).public.reckoning.chart
    assert "✅ Map or route" in (await table("gm: [Checklist]")).text


async def test_the_checklist_shows_what_is_done_and_is_edited_in_place(table):
    welcome = await table("gm: /party create name:Road system:gurps")
    assert welcome.to("gm").text.count("⬜") == 5
    await table("gm: [Add an NPC]\ngm: fill Name:Mule\ngm: [Scenes]\ngm: fill Scenes:rare Danger:2")
    refused = await table("gm: [Recap]\ngm: fill Recap:18:30 Timezone:Atlantis")
    assert "Timezone: " in refused[-1].text
    await table("restart\ngm: [Try again]\ngm: fill Timezone:Berlin")

    done = await table("gm: [GM channel: #screen]")

    assert not done.new
    assert done.text.count("✅") == 4
    assert "daily at 18:30 Europe/Berlin" in done.text
    party = await table.stored()
    assert (party.public.options.scenes, party.secret.ratings.danger) == ("rare", 2)
    assert "⬜ GM channel" in (await table("gm: [Use DMs]")).text


async def test_a_channel_that_everyone_reads_is_no_gm_channel(table):
    await table("gm: /party create name:Road system:pf2e")
    assert "Everyone can read" in (await table("gm: [GM channel: #party]")).refusal("gm")


async def test_on_a_map_the_briefing_says_that_no_way_is_chosen(table):
    await table("gm: /party create name:Road system:gurps\ngm: [New map]\ngm: [Use this map]")
    briefing = (await table("ash: /character add name:Ash")).to("gm").text
    assert "The party has not chosen where to go." in briefing
    assert "/travel" not in briefing


async def test_presses_edit_the_whispered_scene_and_send_the_gm_nothing_new(table):
    await table.quiet_party()
    await table(SCENE)

    seen = await table(
        "gm: [Hurt or heal]\ngm: fill Who:Ash HP:-3\ngm: [Supplies]\ngm: fill Meals:+2\n"
        "gm: [More]\ngm: [Add noon]\ngm: [Resume]"
    )

    whispers = [each for each in seen.to("gm") if each.form is None]
    assert all(each.edited and each.channel == "dm" for each in whispers)
    assert "Noon encounter" in whispers[-1].text.splitlines()[0]
    assert "encounter" not in seen.public.text


async def test_time_taken_comes_out_of_the_march_and_a_bad_value_keeps_the_rest(table):
    await table.quiet_party()
    await table(f"{SCENE}\ngm: [Time taken]\nrestart")
    refused = await table('gm: fill "Time taken":1,5h Days:soon')
    assert "Days: Give a whole number" in refused.refusal("gm")
    assert (await table("gm: [Try again]")).form["Time taken"] == "1,5h"

    await table('gm: fill Days:""')

    assert "1.5 h of the day's walking went on a scene" in (await table("ash: [Why?]")).text


async def test_camp_here_ends_the_march_and_days_pass_in_place(table):
    await table.quiet_party()
    await table(SCENE)
    miles = (await table.stored()).public.today.miles
    await table("gm: [Camp here]")
    public = (await table.stored()).public
    assert (public.phase, public.today.miles) == ("evening", miles)

    await table("gm: [More]\ngm: [Stop for a scene]\ngm: [Time taken]\ngm: fill Days:2")

    public = (await table.stored()).public
    assert (public.day, public.reckoning.position) == (3, miles)


async def test_a_form_for_a_scene_that_is_over_leaves_the_next_open(table):
    await table.quiet_party()
    await table("gm: /gm pause\ngm: [Time taken]\ngm: /gm resume\ngm: /gm pause")
    assert "That scene is over" in (await table("gm: fill Days:3")).refusal("gm")
    assert (await table.stored()).public.day == 1


async def test_the_reveal_is_a_tap_away_once_a_day_has_ended(table):
    await table.quiet_party()
    await table("ash: /travel days:1\ngm: [More]")
    (preview,) = await table("gm: [Reveal]")
    assert (preview.visible_to, preview.buttons) == ("gm", ["Post"])


async def test_say_whom_offers_the_names_and_acts_once_even_after_a_restart(table):
    await table.quiet_party()
    (question,) = await table('gm: /gm adjust change:"HP -3"')
    assert question.menus == {"Who": ["Ash", "Bryn", "Everyone"]}
    await table("restart")

    assert "Bryn: HP 10 → 7" in (await table("gm: [Who: Bryn]")).public.text


async def test_a_player_is_offered_only_their_own_characters(table):
    await table.quiet_party()
    await table("ash: /character add name:Cole")
    (question,) = await table('ash: /character set stats:"HT 14"')
    assert question.menus == {"Who": ["Ash", "Cole"]}
    assert "Cole: HT 10 → 14" in (await table("ash: [Who: Cole]")).to("ash").text


async def test_a_typed_forage_keeps_its_options_through_the_question(table):
    await table.quiet_party()
    await table("gm: /forage hours:2")
    assert "Bryn" in (await table("gm: [Who: Bryn]")).public.text
    assert (await table.stored()).public.members[1].condition.day.hours_foraged == 2
