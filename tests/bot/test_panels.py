"""Panels: every vocabulary's menus and forms, through the bot."""

from datetime import UTC, datetime

import pytest

from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.actions.panels import AddNpc, OpenGroup, OpenPanel, PickWhose, SetTerm
from rules.service.answers import Caller
from rules.service.buttons import Moment, write_id
from rules.service.presses import press

COMMANDS = ("/orders", "/character show", "/party set", "/gm land", "/gm fudge", "/gm adjust")


async def member(table, name):
    return next(each for each in (await table.stored()).public.everyone if each.name == name)


@pytest.mark.parametrize("game", GAMES)
async def test_every_form_opens_and_changes_nothing_if_sent_back_as_it_was(table, game):
    await table.quiet_party(game, players=("ash",))
    before = await table.stored()
    for command in COMMANDS:
        (panel,) = await table(f"gm: {command}")
        assert len(panel.text) < 700
        for group in panel.menus["Change"]:
            form = (await table(f"gm: [Change: {group}]")).form
            assert 1 <= len(form) <= 5
            assert (await table("gm: fill" + " Who:Ash" * ("Who" in form))).refusal(
                "gm"
            ) == "Nothing was changed."
    assert await table.stored() == before


@pytest.mark.parametrize(
    ("typed", "taps"),
    [
        ('/gm land set:"desert"', ["/gm land", "[Biome: Desert]"]),
        (
            '/gm land set:"rain, 5C"',
            ["/gm land", "[Change: Weather]", "fill Rain:yes Temperature:5C"],
        ),
        ('/party set options:"mounted"', ["/party set", "[Transport: Mounted]"]),
        ('/gm fudge set:"navigation lost"', ["/gm fudge", "[Navigation: Lost]"]),
        (
            '/gm adjust change:"HP -3" character:Bryn',
            ["/gm adjust", "[Change: Hurt or heal]", "fill Who:Bryn HP:-3"],
        ),
        (
            '/gm adjust change:"Fatigue +1" character:all',
            ["/gm adjust", "[Change: Hurt or heal]", "fill Who:Everyone Fatigue:+1"],
        ),
        ("/orders set:scout character:Bryn", ["/orders", "[Character: Bryn]", "[Job: Scout]"]),
        (
            '/character set stats:"Bow 13" character:Ash',
            ["/character show", "[Change: Finding food]", 'fill "Missile weapon":"Bow 13"'],
        ),
    ],
)
async def test_taps_make_the_change_that_the_phrase_makes(table, typed, taps):
    await table.quiet_party()
    before = await table.stored()
    async with table.bot.service.database.read() as store:
        (row,) = await store.parties_at(table.channel("party").id)
    await table(f"gm: {typed}")
    by_phrase = await table.stored()
    async with table.bot.service.database.write() as store:
        store.save_party(row, ["document"])
    await table("\nrestart\n".join(f"gm: {tap}" for tap in taps))
    assert await table.stored() == by_phrase != before


async def test_a_player_is_offered_only_what_is_theirs_to_set(table):
    await table.quiet_party()
    (leaders,) = await table("ash: /orders")
    (others,) = await table("bryn: /orders")
    assert "Pace" in leaders.menus
    assert list(others.menus) == ["Job", "Forage", "Change"]
    assert list((await table("bryn: [Change: Travel]")).form) == ["Hiking"]
    assert not (await table("cole: /orders"))[0].menus


async def test_a_panel_checks_what_its_reader_may_do_now(table):
    await table.quiet_party()
    await table("ash: /orders\nash: [Change: Travel]")
    await table('gm: /party set options:"movers gm"')
    assert "not yours to set" in (await table("ash: fill Hours:4")).refusal("ash")
    await table("gm: /character give character:Ash")
    assert "not your character" in (await table("ash: [Job: Scout]")).refusal("ash")
    await table("gm: /character remove character:Ash")
    assert "has left the party" in (await table("ash: [Job: Scout]")).refusal("ash")
    assert (await table.stored()).public.orders.hours is None


async def test_a_form_left_open_does_not_put_back_what_another_has_changed(table):
    await table.quiet_party()
    await table("ash: /orders\nash: [Change: Travel]")
    await table('gm: /orders set:"pace slow"\nrestart')
    assert (await table("ash: fill Hours:99 Retrace:yes")).refusal("ash").startswith("Hours: ")
    await table("ash: [Try again]\nash: fill Hours:6")
    orders = (await table.stored()).public.orders
    assert (orders.pace, orders.hours, orders.retrace) == ("slow", 6, True)


@pytest.mark.parametrize(
    ("opening", "meanwhile"),
    [
        ("[Scenes]", '/gm land set:"danger 3"'),
        ("[Recap]", '/party set options:"timezone Europe/Paris"'),
        ("/character show\ngm: [Rename]", "/character set character:Ash name:Alder"),
        (
            "[House rules]\ngm: [Chapter: Paces]\ngm: [Change: Slow pace mph]",
            '/party rules set:"slow pace mph 1.5"',
        ),
    ],
)
async def test_no_form_sent_back_untouched_undoes_a_change_made_since(table, opening, meanwhile):
    await table.quiet_party()
    await table(f"gm: {opening}")
    before = await table.stored()
    await table(f"gm: {meanwhile}\nrestart")
    changed = await table.stored()
    await table("gm: fill")
    assert await table.stored() == changed != before


async def test_a_box_of_several_values_that_another_has_changed_is_left_alone(table):
    await table.quiet_party()
    await table("ash: /character show\nash: [Change: Travel skills]")
    await table('gm: /character set stats:"Survival (Desert) 16" character:Ash')
    reply = await table("ash: fill Survival:15 Hiking:13")
    assert "Survival changed while your form was open" in reply.to("ash").text
    sheet = (await member(table, "Ash")).sheet
    assert (sheet.survival, sheet.hiking) == ({"any": 14, "desert": 16}, 13)


async def test_away_covers_all_of_ones_characters_and_a_menu_picks_whose_orders(table):
    await table.quiet_party()
    await table("ash: /character add name:Pip\nash: /orders\nash: [Switch Away on]")
    await table("ash: [Character: Pip]\nash: [Job: Scout]")
    ash, pip = await member(table, "Ash"), await member(table, "Pip")
    assert (ash.orders.away, pip.orders.away) == (True, True)
    assert (ash.orders.job, pip.orders.job) == ("none", "scout")
    assert "that way already" in (await table("ash: [Job: Scout]")).text


async def test_a_large_party_is_named_in_words(table):
    await table.quiet_party()
    await table("gm: /character add name:Porter npc:true count:30")
    await table('gm: /gm adjust\ngm: [Change: Hurt or heal]\ngm: fill Who:"Porter 30" HP:-2')
    hurt = await member(table, "Porter 30")
    assert hurt.condition != (await member(table, "Porter 29")).condition
    assert "character option" in (await table("gm: /orders")).text


async def test_the_character_card_gives_each_skill_once(table):
    await table.quiet_party()
    text = (await table("ash: /character show")).text
    assert [text.count(skill) for skill in ("Hiking", "Survival", "Stealth")] == [1, 1, 1]


@pytest.mark.parametrize("topic", ["options", "land", "fudges", "adjustments"])
async def test_the_gms_panels_turn_a_player_away(table, topic):
    await table.quiet_party()
    channel = table.channel("party").id
    async with table.bot.service.database.read() as store:
        (row,) = await store.parties_at(channel)
    ash = Caller(
        user_id=table.person("ash").id,
        interaction_id=1,
        now=datetime.now(UTC),
        guild_id=row.guild_id,
        channel_id=channel,
        chosen=("1",),
    )
    taps = OpenPanel(topic), PickWhose(topic), SetTerm(topic, 1, "danger"), OpenGroup(topic)
    for action in (*taps, AddNpc()):
        with pytest.raises(Refusal, match="Only this party's GM"):
            await press(table.bot.service, ash, write_id(Moment(row.id).button("", action)))
