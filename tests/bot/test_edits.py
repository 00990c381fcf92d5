"""Slots, edits and pictures."""

import pytest

from rules.maps.grid import Hex, Layout
from rules.service.answers import Button, Card, Picture, line
from rules.service.views.pictures.attaching import describe
from rules.service.views.pictures.hexes import MapPicture, Tile, frame_round
from tests.bot.workshop import saying

WHY = Button("Why?", "why", 1, "1-1")


def day_map(ground="forest"):
    frame = frame_round(Layout.FLAT_EVEN, Hex(1, 1))
    tiles = tuple(Tile(at, ground, frozenset({1, 4})) for at in frame)
    return describe(MapPicture("Day 1", 6, Layout.FLAT_EVEN, tiles, position=Hex(1, 1)), "A map")


def secret(text, *buttons):
    return Card(lines=[text], buttons=list(buttons), secret=True)


async def edit(shop, slot, card):
    """Return what an edit causes, leaving out the command's own reply."""
    return (await shop.command(lambda out: (out.reply("Done."), out.edit(slot, card))))[1:]


@pytest.mark.parametrize("as_reply", [True, False])
async def test_a_slot_is_edited_after_a_restart_and_only_if_it_changes(shop, table, as_reply):
    def post(out):
        if not as_reply:
            out.reply("Posted.")
        out.announce(Card("Day 1", ["one"], [WHY], picture=day_map()), slot="day")

    (first,) = (await shop.command(post)).public
    assert first.files["map.png"].startswith(b"\x89PNG")
    await table("restart")
    card = Card("Day 1", ["two"], picture=day_map("desert"))
    (second,) = await edit(shop, "day", card)
    assert (second.id, second.text, second.buttons) == (first.id, "Day 1\ntwo", [])
    assert second.files["map.png"] != first.files["map.png"]
    assert await edit(shop, "day", card) == []
    (third,) = await edit(shop, "day", line("three"))
    assert (third.id, third.text, third.files) == (first.id, "three", {})


async def test_a_strip_takes_the_old_cards_buttons_though_the_new_card_goes_first(shop):
    (old,) = await shop.command(lambda out: out.announce(line("one", WHY), slot="day"))
    seen = await shop.command(
        lambda out: (out.strip("day"), out.announce(line("two", WHY), slot="day"))
    )
    assert [(s.id, s.text, s.buttons) for s in seen.edits] == [(old.id, "one", [])]
    assert [s.buttons for s in seen.new] == [["Why?"]]
    assert [s.id for s in await edit(shop, "day", line("three"))] == [seen.new[0].id]


async def test_an_edit_of_a_deleted_message_is_posted_and_becomes_the_slot(shop, table):
    (old,) = await shop.command(lambda out: out.announce(line("one"), slot="day"))
    await table.person("gm").delete(table.simulator.handle(old.source))
    (again,) = await edit(shop, "day", line("two"))
    assert (again.edited, again.visible_to) == (False, "everyone")
    assert [s.id for s in await edit(shop, "day", line("three"))] == [again.id]


async def test_a_secret_edit_never_touches_the_public_slot_of_that_name(shop):
    await shop.command(lambda out: out.announce(line("public"), slot="day"))
    (whisper,) = await edit(shop, "day", secret("wolves"))
    assert (whisper.channel, whisper.edited) == ("dm", False)
    (edited,) = await edit(shop, "day", secret("bears"))
    assert (edited.id, edited.text) == (whisper.id, "bears")


async def test_a_press_that_only_edits_adds_no_message(shop, table):
    roll = shop.button("Roll", saying(lambda out: out.edit("day", line("rolled"))))
    await shop.command(lambda out: out.announce(line("day", roll), slot="day"))
    assert [(s.edited, s.text) for s in await table("ash: [Roll]")] == [(True, "rolled")]


@pytest.fixture
def briefing(shop):
    def turn(out):
        out.edit("briefing", secret("bears"))
        out.turn_page(secret("bears")).aside = line("Fudged.")

    card = secret("wolves", shop.button("Fudge it", saying(turn)))
    return lambda out: (out.reply("Sent."), out.whisper(card, slot="briefing"))


@pytest.mark.parametrize("place", ["party", "screen"])
async def test_a_press_edits_the_whisper_that_was_pressed(shop, table, briefing, place):
    if place == "screen":
        await table("gm: /party roles gm_channel:#screen")
    whisper = (await shop.command(briefing))[-1]
    seen = await table(f"gm in #{place}: [Fudge it]")
    assert [(s.id, s.text) for s in seen.edits] == [(whisper.id, "bears")]
    assert seen.new.refusal("gm") == "Fudged."


async def test_a_gm_channel_that_a_player_can_now_read_is_not_edited(shop, table, briefing):
    await table("gm: /party roles gm_channel:#screen")
    await shop.command(briefing)
    table.person("snoop", administrator=True)
    await table("snoop: /character add name:Snoop template:guide")
    seen = await table("gm in #screen: [Fudge it]")
    assert all(s.channel == "dm" or s.source.is_ephemeral for s in seen)
    assert "bears" in seen.text


async def test_a_page_is_never_turned_on_a_public_message(shop, table):
    peek = shop.button("Peek", saying(lambda out: out.turn_page(secret("wolves"))))
    await shop.command(lambda out: out.announce(line("A scene.", peek)))
    assert (await table("gm: [Peek]")).refusal("gm") == "wolves"


async def test_a_private_card_carries_its_picture(shop):
    (seen,) = await shop.command(lambda out: out.reply(Card("Map", picture=day_map())))
    assert list(seen.files) == ["map.png"]
    assert len(day_map().description) < 1_000


async def test_a_card_goes_out_without_a_picture_that_cannot_be_drawn(shop, table, monkeypatch):
    monkeypatch.setattr("bot.cards.message.log.disabled", True)
    card = Card("Day 1", ["Six miles."], picture=Picture(b"spoilt", "A map"))
    (seen,) = await shop.command(lambda out: out.announce(card))
    assert (seen.text, seen.files) == ("Day 1\nSix miles.", {})


async def test_a_whisper_is_never_the_reply_to_a_players_press(shop, table):
    def forage(out):
        out.edit("day", line("rolled"))
        out.whisper(line("wolves"))

    roll = shop.button("Roll", saying(forage))
    await shop.command(lambda out: out.announce(line("day", roll), slot="day"))
    seen = await table("ash: [Roll]")
    assert (seen.seen_by("ash").text, seen.to("gm").text) == ("rolled", "wolves")
