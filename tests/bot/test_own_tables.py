import io
import re
import zipfile

import pytest

from rules.uploads.table_file import read_tables

ATLAS = """# Forest
| d6 | Day | Night |
|---|---|---|
| 1-6 | 2d4 elk | A grave with [[Undead]] and [[Treasure]] |

# Undead
| d4 | Result |
|---|---|
| 1-4 | a wight |
"""
EVERY_BLOCK = 'gm: /gm fudge set:"morning add, midnight add"\ngm: /danger'


@pytest.fixture
async def send(table):
    await table.quiet_party(players=("ash",))
    await table("gm: /gm land set:forest")

    async def upload(name, text, options=""):
        (table.folder / name).write_text(text)
        return await table(f"gm: /gm table file:{name} {options}")

    return upload


def entries(data):
    return [row.text for found in read_tables(data).tables for row in found.table.rows]


def handed_back(messages):
    files = {name: data for seen in messages for name, data in seen.files.items()}
    return {name: entries(data) for name, data in files.items() if name.endswith(".csv")}


async def test_a_table_for_every_biome_leaves_a_biomes_own(table, send):
    await send("woods.txt", "Wolves\nA ford\n", "biome:forest")
    assert not handed_back(await send("anywhere.txt", "A pedlar\nRain\n"))
    assert "Wolves" in (await table("gm: /gm table")).text
    assert "A pedlar" in (await table("gm: /gm table biome:desert")).text
    await table("gm: /gm table reset:true")
    assert "Wolves" in (await table("gm: /gm table")).text


async def test_a_table_that_is_replaced_or_removed_comes_back_as_a_file(table, send):
    await send("woods.txt", "Wolves\nA ford\n")
    assert handed_back(await send("road.txt", "A pedlar\n")) == {"woods.csv": ["Wolves", "A ford"]}
    assert handed_back(await table("gm: /gm table reset:true")) == {"road.csv": ["A pedlar"]}
    await send("fen.txt", "Leeches\n", "biome:swamp")
    await table("gm: /gm table\ngm: [Show a table: fen]")
    assert handed_back(await table("gm: [Remove]")) == {"fen.csv": ["Leeches"]}
    assert "has been removed" in (await table("gm: [Remove]")).text


async def test_a_merge_hands_back_the_tables_that_the_other_party_lacks(table, send):
    await table("bryn: /character add name:Bryn\ngm: /party split members:Bryn channel:#north")
    await send("woods.txt", "Wolves\n")
    merged = await table("gm: /party merge into:#north")
    assert handed_back(merged.to("gm")) == {"woods.csv": ["Wolves"]}


async def test_several_tables_wait_for_the_gm_and_then_apply_as_the_file_suggests(table, send):
    asked = (await send("atlas.md", ATLAS)).refusal("gm")
    assert "1. Forest: Day: encounters in forest by day" in asked
    assert "3. Undead: only by name" in asked
    assert "no table called “Treasure”" in asked
    assert "2d4 elk" not in (await table("gm: /gm table")).text

    await table("restart\ngm: [Use these]")
    briefing = (await table(EVERY_BLOCK))[-1].text
    assert re.search(r"Morning.*[2-8] \(2d4\) elk", briefing)
    assert re.search(r"Midnight.*A grave with a wight and Treasure", briefing)


async def test_the_gm_moves_a_table_and_two_cannot_share_a_place(table, send):
    await send("atlas.md", ATLAS)
    await table("gm: [Table: Undead]\nrestart\ngm: [Where: Forest]")
    assert "same place" in (await table("gm: [When: At night]")).text
    assert "Two tables" in (await table("gm: [Use these]")).refusal("gm")
    await table("gm: [Table: Forest: Night]\ngm: [Where: Leave it out]\ngm: [Use these]")
    shown = (await table("gm: /gm table")).text
    assert re.search(r"By day\n.*elk\n\nAt night\n.*a wight", shown)
    assert "grave" not in shown


async def test_changing_where_a_lone_table_applies_brings_back_the_one_it_replaced(table, send):
    await send("road.txt", "A pedlar\n")
    reply = await send("fen.md", "# Swamp at night\n- Leeches\n")
    assert "suggests encounters in swamp at night" in reply.text
    done = (await table("gm: [Change where]\ngm: [Use these]"))[-1].text
    assert "road: encounters in every biome" in done
    assert "Swamp at night: encounters in swamp at night" in done


async def test_a_table_that_a_link_waits_for_does_not_replace_the_one_that_links(table, send):
    assert "no table called “Undead”" in (await send("road.txt", "[[Undead]] rise\n")).text
    await send("undead.txt", "Wights\n")
    assert "no table called" not in (await table("gm: [Use these]")).text
    assert "Wights rise" in (await table(EVERY_BLOCK)).text


async def test_a_question_closes_when_it_is_cancelled_or_a_day_has_passed(table, send):
    await send("atlas.md", ATLAS)
    assert "stay as they are" in (await table("gm: [Cancel]")).text
    await send("atlas.md", ATLAS)
    assert "no longer waiting" in (await table("wait 3d\ngm: [Use these]")).to("gm").text
    assert "Your tables" not in (await table("gm: /gm table")).text


async def test_the_preview_names_what_was_left_out(send):
    reply = await send("road.csv", "d4,Encounter,Page\n1-2,Wolves,12\n3-4,A ford,14\n")
    assert re.search("⚠.*Page", reply.text)


async def test_more_tables_than_a_menu_or_a_message_holds_can_be_reached_and_come_back(table, send):
    def regions(entry):
        return "".join(f"# Region {n}\n- {entry} {n}\n\n" for n in range(1, 31))

    await send("old.md", regions("Wolves"))
    (page,) = await table("gm: [Table: Region 25]")
    assert page.menus["Table"][-1] == "Region 30"
    await table("gm: [Use these]")
    await send("new.md", regions("Bears"))
    (done,) = await table("gm: [Use these]")
    with zipfile.ZipFile(io.BytesIO(done.files["tables.zip"])) as archive:
        kept = [entry for name in archive.namelist() for entry in entries(archive.read(name))]
    assert kept == [f"Wolves {n}" for n in range(1, 31)]


async def test_a_party_holds_only_so_many_tables(table, send, monkeypatch):
    monkeypatch.setattr("rules.limits.OWN_TABLES", 1)
    await send("woods.txt", "Wolves\n", "biome:forest")
    assert "nothing was changed" in (await send("road.txt", "A pedlar\n")).refusal("gm")
