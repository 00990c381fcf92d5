"""Nothing is lost, and nothing leaks."""

import sqlite3
from contextlib import closing

import pytest

from tests.conftest import POSTGRES
from tests.tabletop import Tabletop

sqlite_only = pytest.mark.skipif(POSTGRES, reason="edits the SQLite file")
LOOKS = """
bryn: /status
bryn: /character show
bryn: /journal
bryn: /journal file:true
bryn: /forecast turns:2
bryn: /recap
bryn: [Why?]
"""


def spoil(folder, statement):
    with closing(sqlite3.connect(folder / "test.db")) as database, database:
        database.execute(statement)


async def test_a_merged_partys_journal_is_kept_in_the_one_that_carries_on(table):
    await table.quiet_party()
    await table("gm: /party split members:Bryn channel:#north name:Scouts")
    await table("gm in #north: /travel days:2\ngm in #north: /roll dice:1d6+777 secret:true")
    await table("gm in #north: /party merge into:#party")
    for reader, secrets in (("ash", False), ("gm", True)):
        (file,) = (await table(f"{reader}: /journal file:true"))[0].files.values()
        assert b"While apart: Scouts, day 2" in file
        assert (b"777" in file) == secrets


@sqlite_only
async def test_a_damaged_party_goes_back_to_its_newest_sound_copy(table, tmp_path):
    await table.quiet_party()
    await table("ash: /travel days:1")
    sound = (await table.stored()).public
    await table("ash: /travel\ngm: /camp")
    spoil(tmp_path, "UPDATE parties SET document = '{'")
    spoil(
        tmp_path,
        "UPDATE snapshots SET document = '' WHERE number = (SELECT max(number) FROM snapshots)",
    )
    assert "/gm undo" in (await table("ash: /status")).refusal("ash")
    assert (await table("gm: /party export"))[0].buttons == ["Go back"]
    await table("gm: /gm undo\ngm: [Go back]")
    assert (await table.stored()).public == sound


@sqlite_only
async def test_a_damaged_party_can_be_moved_and_deleted(table, tmp_path):
    await table.quiet_party()
    spoil(tmp_path, "UPDATE parties SET document = '{'")
    await table("gm: /party move channel:#attic\ngm in #attic: /party delete")
    assert "Deleted" in (await table("gm in #attic: [Delete]")).text
    assert "You are the GM" in (await table("gm in #attic: /party create name:N system:gurps")).text


@sqlite_only
@pytest.mark.parametrize("column", ["seats", "pulse"])
async def test_damaged_seats_or_counters_do_not_hold_a_channel(table, tmp_path, column):
    await table.quiet_party()
    await table("ash: /travel days:2")
    spoil(tmp_path, f"UPDATE parties SET {column} = substr({column}, 2)")
    assert "/party delete" in (await table("gm: /status")).refusal("gm")
    assert (await table("ash: /party delete"))[0].buttons == []
    assert "erased" in (await table("ash: /party forget-me")).text
    with closing(sqlite3.connect(tmp_path / "test.db")) as database:
        assert str(table.person("ash").id) not in "".join(database.iterdump())
    assert "out of date" in (await table("gm: /party delete\nwait 1h\ngm: [Delete]")).text
    (deleted,) = await table("gm: [Delete]")
    assert "No party of yours" in (await table("gm: /party restore")).refusal("gm")
    if column == "seats":
        # Whoever deleted it may be a player, and an export holds the secrets.
        assert not deleted.files
        assert "You are the GM" in (await table("gm: /party create name:N system:gurps")).text
    else:
        (tmp_path / "saved.gz").write_bytes(*deleted.files.values())
        assert "from day 3" in (await table("gm: /party import file:saved.gz")).text


@sqlite_only
async def test_a_button_refuses_a_party_of_another_server(table, tmp_path):
    await table.quiet_party()
    await table("ash: /travel")
    spoil(tmp_path, "UPDATE parties SET guild_id = 7")
    assert "That party is gone" in (await table("ash: [Why?]")).refusal("ash")


@pytest.mark.parametrize(
    "leaving",
    [
        "gm: /party split members:Bryn channel:#north",
        "gm: /party split members:Ash channel:#north",
        "bryn: /character give",
        "bryn: /party forget-me",
    ],
)
async def test_an_administrator_who_has_played_never_gets_whispers(table, leaving):
    table.person("bryn", administrator=True)
    await table.quiet_party()
    chosen = await table("gm: /party roles gm_channel:#screen")
    assert "the role bryn (Administrator)" in chosen.to("gm").text
    channels = [seen.channel for seen in await table(f"{leaving}\ngm: /travel days:1")]
    assert "dm" in channels
    assert "#screen" not in channels


@pytest.mark.usefixtures("no_workers", "few_runs")
async def test_players_cannot_tell_an_arrival_from_any_other_scene(tmp_path):
    seen = {}
    for fudge in ("morning add", "morning skip"):
        url = f"sqlite:///{tmp_path}/{fudge[-3:]}.db"
        async with Tabletop(url, 1, tmp_path).running() as table:
            await table.quiet_party()
            await table("ash: /travel days:1")
            await table(
                'gm: /gm route to:Near legs:"14 mi plains, danger 0, discovery 0, landmark"'
            )
            await table(f'gm: /gm fudge set:"{fudge}"\nash: /travel')
            title = (await table.stored()).secret.scenes[0].title
            looks = await table(f"{LOOKS}gm: /gm undo\nbryn: /journal file:true")
            seen[title] = [(each.text, each.files) for each in looks.seen_by("bryn")]
    arrival, (other,) = seen.pop("Arrival"), seen.values()
    assert arrival == other


async def test_what_the_gm_changes_in_a_scene_shows_in_the_players_status(table):
    await table.quiet_party()
    await table('gm: /gm pause\ngm: /gm adjust change:"meals 777"')
    assert "777" in (await table("bryn: /status")).text


async def test_an_export_foretells_nothing_past_the_day_of_its_import(table, tmp_path):
    await table.quiet_party()
    (data,) = (await table("gm: /party export"))[0].files.values()
    (tmp_path / "party.gz").write_bytes(data)
    await table("gm in #copy: /party import file:party.gz")
    known, copy = (await table.stored()).secret, (await table.stored("copy")).secret
    assert copy.key_on(1) == known.key_on(1)
    assert copy.key_on(2) != known.key_on(2)


@sqlite_only
async def test_another_damaged_party_does_not_bar_the_party_page(table, tmp_path):
    await table.quiet_party()
    await table("gm in #north: /party create name:Scouts system:gurps")
    spoil(tmp_path, "UPDATE parties SET pulse = '{' WHERE document LIKE '%Scouts%'")
    await table("gm: /danger\ngm: [More]")
    (card,) = await table("gm: [Party]")
    assert "Export" in card.buttons
    assert "Merge into" not in card.menus


@sqlite_only
async def test_a_notice_does_not_displace_the_tables_that_a_merge_hands_back(table, tmp_path):
    await table.quiet_party()
    await table("gm: /party split members:Bryn channel:#north name:Scouts")
    (tmp_path / "woods.txt").write_text("Wolves\n")
    await table("gm: /gm table file:woods.txt")
    await table("gm: /danger\ngm: [More]\ngm: [Party]\ngm: [Merge into: Scouts]")
    spoil(tmp_path, "UPDATE parties SET missed_post = 1")
    merged = (await table("gm: [Merge them]")).to("gm")
    assert "did not get through" in merged.text
    assert [name for seen in merged for name in seen.files] == ["woods.csv"]
