"""Playing by taps on the day's card, through the real bot."""

import pytest

from bot.demo import controls
from rules.games.registry import GAMES
from tests.tabletop import Messages

EIGHT = ("ash", "bryn", "cole", "dara", "eli", "fen", "gil", "hal")
PLACES = {"0505": "Home,town", "0504": "Mill,landmark"}


def days_card(messages):
    return [seen for seen in messages.public if "Orders" in seen.buttons][-1]


async def press(table, person, card, label):
    """Press a button on one card in particular."""
    button = controls.find_button(card.source.components, label)
    await table.person(person).click(
        table.simulator.handle(card.source), custom_id=button["custom_id"]
    )
    return Messages(table.collect())


async def put_on_a_map(table, places=PLACES):
    hexes = (f"{column:02}{row:02}" for column in range(1, 10) for row in range(1, 10))
    rows = [f"{at},plains,{places.get(at, ',')}" for at in hexes]
    (table.folder / "key.csv").write_text("\n".join(["Hex,Terrain,Name,Kind", *rows]))
    posted = await table("gm: /gm map file:key.csv start:Home\ngm: [Use this map]")
    await table('gm: /gm fudge set:"navigation on course"')
    return days_card(posted)


async def test_the_welcome_is_the_first_dawns_card_and_each_join_edits_it(table):
    (welcome,) = (await table("gm: /party create name:Lanterns system:gurps")).public
    assert (welcome.buttons, welcome.menus) == (["Join"], {})
    card = days_card(await table("ash: /character add name:Ash\nbryn: /character add name:Bryn"))
    assert (card.id, card.edited) == (welcome.id, True)
    assert "Ash (leader) and Bryn" in card.text.replace("\\", "")
    assert card.buttons == ["Join", "Travel", "Forage", "Camp", "Orders"]
    assert card.menus == {"Pace": ["Slow", "Normal", "Fast"]}


async def test_a_day_of_eight_players_is_two_new_public_messages(table):
    await table.quiet_party(players=EIGHT)
    rolls = "\n".join(f"{player}: [Forage]" for player in EIGHT)
    day = await table(f"ash: [Pace: Slow]\nash: [Travel]\n{rolls}\nash: [Camp]")
    assert (await table.stored()).public.day == 2
    evening, dawn = day.public.new
    last_edit = [seen for seen in day.edits if seen.id == evening.id][-1]
    for player in EIGHT:
        roll = day.to(player)[-1].text.splitlines()[1]
        assert f"**{player.title()} " in last_edit.text
        assert roll in last_edit.text
    assert last_edit.buttons == ["Camp", "Orders", "Why?"]
    assert dawn.buttons == ["Travel", "Forage", "Camp", "Orders", "Why?"]
    assert "<@" not in day.text


async def test_a_typed_forage_answers_in_public(table):
    await table.quiet_party()
    await table("ash: [Travel]")
    typed = await table("bryn: /forage")
    assert "Bryn" in typed.public.new.text
    assert "Still to /forage: Ash." in typed.edits.text


async def test_earlier_cards_lose_their_buttons_but_the_welcome_keeps_join(table):
    await table.quiet_party()
    (welcome,) = (await table("ash: [Travel]")).retired
    (evening,) = (await table("gm: [Camp]")).retired
    assert (welcome.buttons, welcome.menus) == (["Join"], {})
    assert (evening.buttons, evening.menus) == ([], {})
    assert "walked" in evening.text


async def test_why_leads_back_to_the_days_whose_cards_have_no_buttons(table):
    await table.quiet_party()
    await table("ash: [Travel]\ngm: [Camp]\nash: [Travel]\nbryn: [Why?]")
    assert "Why? · Day 1" in (await table("bryn: [Day 1]")).refusal("bryn")


@pytest.mark.parametrize("label", ["Travel", "Camp"])
@pytest.mark.parametrize("since", ["gm: /travel", "gm: /travel\ngm: /camp"])
async def test_a_late_press_does_nothing_and_leads_to_todays_card(table, label, since):
    await table.quiet_party()
    (dawn,) = await table("ash: /status")
    await table(since)
    before = await table.stored()
    late = await press(table, "ash", dawn, label)
    assert "Nothing was done" in late.refusal("ash")
    assert "Camp" in late[0].buttons
    assert await table.stored() == before


async def test_a_second_tap_on_travel_does_not_carry_the_party_past_a_halt(table):
    await table.quiet_party()
    await put_on_a_map(table)
    (dawn,) = (await table("ash: [Where to: Somewhere else]\nash: fill Place:0506")).to("ash")[1:]
    await table("ash: [Travel]\nash: [Where to: South]")
    before = await table.stored()
    assert "Nothing was done" in (await press(table, "ash", dawn, "Travel")).refusal("ash")
    assert await table.stored() == before


async def test_camp_from_a_withdrawn_evening_does_not_spend_the_day_in_place(table):
    await table.quiet_party()
    await table("ash: [Travel]")
    (evening,) = await table("gm: /status")
    await table("gm: /gm undo")
    assert "taken back" in (await press(table, "gm", evening, "Camp")).refusal("gm")
    assert (await table.stored()).public.day == 1


async def test_status_offers_each_reader_only_what_they_may_do(table):
    await table.quiet_party()
    await table("ash: [Travel]\ngm: [Camp]")
    ash, bryn, dara = [(await table(f"{who}: /status"))[0] for who in ("ash", "bryn", "dara")]
    assert (ash.buttons[:3], list(ash.menus)) == (["Travel", "Forage", "Camp"], ["Pace"])
    assert (bryn.buttons, bryn.menus) == (["Forage", "Orders", "Why?"], {})
    assert (dara.buttons, dara.menus) == (["Join", "Why?"], {})


@pytest.mark.parametrize("tap", ["Travel", "Camp", "Pace: Fast"])
async def test_only_a_mover_moves_and_a_stranger_is_shown_how_to_join(table, tap):
    await table.quiet_party()
    before = await table.stored()
    assert "the leader, Ash," in (await table(f"bryn: [{tap}]")).refusal("bryn")
    assert [seen.buttons for seen in await table(f"dara: [{tap}]")] == [["Join"]]
    assert await table.stored() == before


@pytest.mark.parametrize(
    ("game", "pace", "order"),
    [
        ("gurps", "Slow", ("pace", "slow")),
        ("dnd5e", "Fast", ("pace", "fast")),
        ("a5e", "Crawl", ("pace", "crawl")),
        ("pf2e", "Travel twice", ("hours", 16)),
    ],
)
async def test_a_pace_is_a_standing_order_that_moves_nobody(table, game, pace, order):
    await table.quiet_party(game)
    picked = await table(f"restart\nash: [Pace: {pace}]")
    public = (await table.stored()).public
    assert (getattr(public.orders, order[0]), public.phase) == (order[1], "dawn")
    assert "has not moved the party" in picked.to("ash").text
    assert f"pace: {pace.lower()}" in picked.edits.text
    assert not picked.public.new
    assert not (await table(f"ash: [Pace: {pace}]")).public


@pytest.mark.parametrize("game", GAMES)
async def test_three_turns_are_played_by_taps_with_a_restart_before_each(table, game):
    await table.quiet_party(game)
    while (public := (await table.stored()).public).day < 4:
        if public.paused:
            await table("gm: [GM screen]\ngm: [Resume]")
        elif public.phase == "dawn":
            await table(f"restart\nash: [{GAMES[game].words.go}]")
        else:
            await table("gm: [Camp]")
    assert public.reckoning.position > 0


async def test_level_up_asks_before_a_second_tap_spends_another_month(table):
    await table.quiet_party("a5e")
    await table("ash: [Stay]")
    assert "Spend month 2 in place as well?" in (await table("ash: [Stay]")).refusal("ash")
    card = days_card(await table("ash: [Camp again]"))
    assert card.buttons[:3] == ["Migrate", "Forage", "Stay"]
    public = (await table.stored()).public
    assert (public.day, public.reckoning.position) == (3, 0)


async def test_the_scene_lines_button_opens_the_screen_for_the_gm_alone(table):
    await table.quiet_party()
    await table('gm: /gm fudge set:"morning play"')
    (stop,) = (await table("ash: [Travel]")).public.new
    assert stop.buttons == ["GM screen"]
    assert "Wait" in (await table("ash: [GM screen]")).refusal("ash")
    assert (await table("ash: /status"))[0].buttons == ["Orders"]
    screen = await table("gm: [GM screen]")
    assert not screen.public
    assert "Resume" in screen[0].buttons


async def test_a_roll_that_risks_harm_is_asked_about_first(table):
    await table.quiet_party("pf2e")
    await table("ash: [Forage]")
    before = await table.stored()
    assert "if Bryn forages" in (await table("bryn: [Forage]")).refusal("bryn")
    assert await table.stored() == before
    assert "Bryn Subsists" in (await table("bryn: [Forage anyway]")).public.edits.text


async def test_a_gm_with_no_character_picks_who_forages(table):
    await table.quiet_party()
    asked = await table("ash: [Forage]\ngm: [Forage]")
    assert asked[-1].menus == {"Forager": ["Bryn"]}
    assert "Bryn" in (await table("gm: [Forager: Bryn]")).to("gm").text


async def test_a_double_tap_does_not_roll_for_a_players_second_character(table):
    await table.quiet_party()
    await table("ash: /character add name:Gale")
    before = await table.stored()
    asked = await table("ash: [Forage]\nash: [Forage]")
    assert asked[-1].menus == {"Forager": ["Ash", "Gale"]}
    assert await table.stored() == before
    assert "Gale" in (await table("ash: [Forager: Gale]")).to("ash").text
    assert "Ash" in (await table("ash: [Forage]")).to("ash").text


async def test_stock_up_is_offered_in_a_town_until_the_stores_are_full(table):
    await table.quiet_party()
    card = days_card(await table('gm: /gm adjust change:"meals 0"\ngm: /gm land set:town'))
    assert "Stock up" in card.buttons
    stocked = await table("bryn: [Stock up]")
    assert (await table.stored()).public.stores.meals == 42
    assert not stocked.public.new
    assert "Stock up" not in days_card(stocked).buttons


async def test_where_to_sets_the_course_and_travel_follows_it(table):
    await table.quiet_party()
    card = await put_on_a_map(table)
    assert (card.edited, "Travel" in card.buttons, list(card.files)) == (False, False, ["map.png"])
    assert card.menus["Where to"][0] == "Mill"
    assert "Travel" in days_card(await table("ash: [Where to: Mill]")).buttons
    assert (await table.stored()).public.phase == "dawn"
    await table("ash: [Travel]")
    assert (await table.stored()).public.reckoning.chart.at.label == "0504"


async def test_after_a_halt_the_party_goes_on_and_in_the_evening_sets_tomorrows_course(table):
    await table.quiet_party()
    await put_on_a_map(table)
    await table("ash: [Where to: Somewhere else]\nash: fill Place:0506\nash: [Travel]")
    assert (await table.stored()).public.today.halted
    await table("ash: [Where to: Northwest]\nash: [Travel]")
    evening = (await table.stored()).public
    assert (evening.day, evening.today.halted) == (1, False)
    assert evening.today.miles > 6
    picked = await table("ash: [Where to: Home]")
    assert "After camp, the party will make for Home" in picked.to("ash").text
    assert "Travel" not in days_card(picked).buttons
    assert (await table.stored()).public.today == evening.today


async def test_the_recap_pings_and_takes_over_the_buttons(table):
    await table.quiet_party()
    await table("ash: [Travel]")
    (recap,) = (await table("wait 1d")).public
    assert f"<@{table.person('bryn').id}>" in recap.text
    assert [seen.id for seen in (await table("bryn: [Forage]")).public] == [recap.id]
