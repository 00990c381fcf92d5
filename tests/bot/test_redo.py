"""Undo by button, and putting an undo back."""

import pytest

from rules.games.registry import GAMES
from tests.tabletop import Messages


async def kept(table):
    """The document, the pages that stand and could be undone, and the steps."""
    async with table.bot.service.database.read() as store:
        (row,) = await store.parties_at(table.channel("party").id)
        journal = await store.journal_days(row.id, 1, 99)
        pages = [page for page in journal if page.undoable and not page.withdrawn]
        return row.document, pages, sorted(await store.snapshots(row.id))


async def test_the_button_says_what_it_would_take_back_and_changes_nothing(table):
    await table.quiet_party()
    await table('ash: /travel\ngm: /gm adjust change:"meals +2"')
    before = await kept(table)

    assert "• an adjustment (meals +2)" in (await table("gm: [Undo]")).refusal("gm")
    further = (await table("gm: [How far: 2 steps]")).refusal("gm")

    assert "• /travel" in further
    assert "the start of day 1" in further
    assert await kept(table) == before
    (notice,) = (await table("gm: [Take it back]")).public.new
    assert "Travel" in notice.buttons
    assert "takes back /travel and an adjustment (meals +2)" in notice.text


async def test_a_move_made_since_the_question_is_not_taken_back_unseen(table):
    await table.quiet_party()
    await table("gm: [Undo]\nash: /travel")
    asked = (await table("gm: [Take it back]")).refusal("gm")
    assert "• /travel" in asked
    assert (await table.stored()).public.phase == "evening"


@pytest.mark.parametrize("system", GAMES)
async def test_redo_restores_the_party_its_journal_and_its_steps(table, system):
    await table(f"gm: /party create name:Road system:{system}\ngm: [New map]\ngm: [Use this map]")
    await table("ash: /character add name:Ash\nash: /travel to:north")
    before = await kept(table)
    await table("gm: /gm undo\ngm: /gm undo steps:2")
    assert not (await table.stored()).public.reckoning.chart

    await table("restart\ngm: [Redo]")
    last = await table("gm: [Redo]")

    assert await kept(table) == before
    assert "Redo" not in last.to("gm")[0].buttons
    assert "puts back /travel" in last.public.text
    assert "Undone: /travel" in (await table("gm: /gm undo")).text


async def test_redo_gives_the_lead_back(table):
    await table.quiet_party(players=("ash",))
    await table("bryn: /character add name:Bryn\ngm: /party roles leader:bryn\ngm: /gm undo")
    assert "Bryn (leader)" in (await table("gm: [Redo]")).public.text


@pytest.mark.parametrize(
    "since", ["ash: /camp rest:true", 'ash: /character set stats:"HT 13"', "gm: /gm pause"]
)
async def test_once_something_else_is_done_redo_changes_nothing(table, since):
    await table.quiet_party()
    await table("ash: /travel")
    (card,) = (await table("gm: /gm undo")).to("gm")
    await table(since)
    before = await kept(table)

    await table.person("gm").click(table.simulator.handle(card.source), label="Redo")

    assert "nothing was put back" in Messages(table.collect()).refusal("gm")
    assert await kept(table) == before


async def test_players_hear_nothing_of_a_fudge_undone_and_redone(table):
    await table.quiet_party()
    seen = await table('gm: /gm fudge set:"noon add"\ngm: /gm undo\nash: /status\ngm: [Redo]')
    assert not seen.public
    assert (await table.stored()).secret.fudges.noon == "add"
