"""Joining by taps, and sheet files that need a choice."""

import json

import pytest

from rules.games.registry import GAMES
from rules.service.hosting import Hosting
from tests.bot.test_files import GCS, PATHBUILDER


async def names(table):
    return [member.name for member in (await table.stored()).public.everyone]


@pytest.fixture
def wren(table):
    (table.folder / "wren.gcs").write_text(json.dumps(GCS))
    (table.folder / "wren.json").write_text(json.dumps(PATHBUILDER))


@pytest.mark.parametrize("game", GAMES)
async def test_a_join_edits_the_welcome_and_posts_nothing(table, game):
    await table.quiet_party(game, players=())
    form = (await table("ash: [Join]")).form
    assert "Guide" in form["Template"]
    assert ("Sheet" in form) == bool(GAMES[game].characters.file)
    joined = await table("restart\nash: fill Name:Ash Template:guide")
    assert not joined.public.new
    assert "Ash" in joined.public.edits.text
    again = await table("ash: [Join]\nash: fill Name:ash")
    assert "joined as Ash already" in again.text
    assert await names(table) == ["Ash"]


async def test_a_taken_name_is_named_and_the_template_is_kept(table):
    await table.quiet_party()
    await table("cole: [Join]")
    assert (await table("cole: fill Name:Ash Template:hunter")).text.startswith("Name: ")
    assert "Bow 15" in (await table("cole: [Try again]\ncole: fill Name:Cole")).to("cole").text


async def test_a_file_in_the_form_gives_the_name_and_the_stats(table, wren):
    await table.quiet_party()
    await table("cole: [Join]")
    assert (await table("cole: fill Sheet:wren.json")).text.startswith("Sheet: That is a Path")
    assert "Hiking 14" in (await table("cole: [Try again]\ncole: fill Sheet:wren.gcs")).text
    assert await names(table) == ["Ash", "Bryn", "Wren"]


async def test_a_form_opened_before_joining_closed_adds_nobody(table):
    await table.quiet_party()
    await table('cole: [Join]\ngm: /party set options:"joining closed"')
    assert "closed" in (await table("cole: fill Name:Cole")).refusal("cole")
    assert await names(table) == ["Ash", "Bryn"]


async def test_the_gm_adds_npcs_with_the_same_form(table):
    await table.quiet_party(players=())
    await table("gm: /character show\ngm: [Add an NPC]")
    assert (await table('gm: fill Name:Mule "How many":x')).text.startswith("How many: ")
    await table('gm: [Try again]\ngm: fill Template:mule "How many":2')
    members = (await table.stored()).public.members
    assert [(m.name, m.npc, m.sheet.animal) for m in members] == [
        ("Mule 1", True, True),
        ("Mule 2", True, True),
    ]


@pytest.mark.parametrize(("game", "file"), [("gurps", "wren.gcs"), ("pf2e", "wren.json")])
@pytest.mark.parametrize(
    ("answer", "party"), [("Update Ash", ["Ash"]), ("Add Wren", ["Ash", "Wren"])]
)
async def test_a_sheet_with_a_new_name_asks_whose_it_is(table, wren, game, file, answer, party):
    await table.quiet_party(game, players=("ash",))
    before = await table.stored()
    await table(f"ash: /character import sheet:{file}")
    assert await table.stored() == before
    await table(f"restart\nash: [{answer}]")
    assert await names(table) == party
    assert (await table.stored()).public.members[-1].sheet != before.public.members[0].sheet


async def test_the_character_card_renames_and_takes_a_new_sheet(table, wren):
    await table.quiet_party()
    await table("ash: [Rename]\nash: fill Name:Ashe\nash: [Send a sheet]\nash: fill Sheet:wren.gcs")
    ashe = (await table.stored()).public.members[0]
    assert (ashe.name, ashe.sheet.hiking) == ("Ashe", 14)


@pytest.mark.parametrize("attempt", ["[See the answer]", "[Join]", "/character add name:Cole"])
async def test_someone_turned_away_is_pinged_and_told_in_private(table, attempt):
    await table.quiet_party()
    await table("ash: /travel\ncole: [Join]\ncole: fill Name:Cole")
    (notice,) = (await table("gm: [Turn away]")).public
    assert notice.source.ping_user_ids == [table.person("cole").id]
    assert "turned" not in notice.text
    assert "turned down" in (await table(f"cole: {attempt}")).refusal("cole")
    await table("cole: [Ask again]\ncole: fill Name:Cole\ngm: [Let in]")
    assert "Cole" in await names(table)


async def test_help_leads_with_buttons_and_its_address_can_be_clicked(table):
    table.bot.service.hosting = Hosting("https://not.a/link", "https://example.org/our_policy")
    await table.quiet_party()
    (card,) = await table("ash: /help")
    assert "<https://example.org/our_policy>" in card.text
    assert "https://not.a/link" not in card.text
    assert "For the GM" not in (await table("ash: [Commands]")).text
    assert "Stamina" in (await table("ash: [Back]\nash: [Sheet]")).text
