"""What goes with a map: its tables, its key, and its place in an export."""

import gzip
import json

import pytest

from rules.errors import Refusal
from rules.service.export_file import unpack

KEY = """Hex,Terrain,Name,Kind,Description,Table
0101,plains,Greyford,town,=A ford and a mill,
0102,forest,,,,Ash Fen
0103,forest,Old Tower,site,"Bats, mostly",Ash Fen
0104,hills,,,,
0105,hills,,,,
0106,plains,Farside,town,,
"""
FEN = "# Ash Fen\n| d4 | Day | Night |\n|---|---|---|\n| 1-4 | Leeches | Wisps |\n"


@pytest.fixture
async def mapped(table):
    await table.quiet_party()
    for name, text in {"vale.csv": KEY, "fen.md": FEN, "road.txt": "A pedlar\n"}.items():
        (table.folder / name).write_text(text)
    return await table("gm: /gm map file:vale.csv\ngm: [Use this map]")


def saved(table, messages):
    (name, data), *_ = (file for seen in messages for file in seen.files.items())
    (table.folder / name).write_bytes(data)
    return name


async def test_a_hex_draws_from_the_table_that_it_names_by_the_hour(table, mapped):
    assert "asks for a table called “Ash Fen”" in mapped.to("gm").text
    assert "asks for" in (await table("gm: /gm table file:road.txt")).text
    await table("gm: /gm table file:fen.md\ngm: [Where: Only by name]")
    await table("gm: [Table: Ash Fen: Night]\ngm: [Where: Only by name]")
    assert "asks for" not in (await table("gm: [Use these]")).text
    await table('gm: /gm map start:0102\ngm: /gm fudge set:"morning add, midnight add"')
    briefing = (await table("gm: /danger")).text
    assert ("Leeches" in briefing, "Wisps" in briefing, "pedlar" in briefing) == (True, True, False)


async def test_a_table_reaches_the_gms_other_parties_on_the_map(table, mapped):
    await table("gm: /party split members:Bryn channel:#north name:Scouts")
    assert "on this map: Scouts" in (await table("gm: /gm table file:road.txt")).text
    assert "A pedlar" in (await table("gm in #north: /gm table")).text
    await table("gm in #north: /gm table reset:true")
    assert "A pedlar" not in (await table("gm: /gm table")).text


async def test_an_export_carries_the_map_and_the_copy_is_a_map_of_its_own(table, mapped):
    await table("gm: /travel to:0106")
    file = saved(table, await table("gm: /party export"))
    await table(f"gm in #north: /party import file:{file}\nrestart")
    here, there = await table.stored(), await table.stored("north")
    assert there.public == here.public
    assert there.secret.course.bearings.map != here.secret.course.bearings.map
    await table("gm: /camp\ngm in #north: /camp")
    here, there = await table.stored(), await table.stored("north")
    assert (there.public.day, there.public.stores) == (2, here.public.stores)
    assert there.public.reckoning == here.public.reckoning
    await table("gm: /gm hex at:0103 set:desert")
    copy = (await table("gm in #north: /gm hex at:0103")).text
    assert ("Bats, mostly" in copy, "esert" in copy) == (True, False)


async def test_an_export_whose_map_is_missing_or_spoilt_is_refused(table, mapped):
    file = saved(table, await table("gm: /party export"))
    export = json.loads(gzip.decompress((table.folder / file).read_bytes()))
    for spoilt, cause in [
        (None, "cannot be played"),
        (export["map"] | {"cells": [["here", {}]]}, "map.cells"),
        (export["map"] | {"cells": [["0101", {}]] * 40_001}, "more than play"),
        (export["map"] | {"cells": [[" ".join(["0101"] * 40_001), {}]]}, "40,000 hexes"),
    ]:
        with pytest.raises(Refusal, match=cause):
            unpack(json.dumps(export | {"map": spoilt}).encode())


async def test_a_key_that_is_downloaded_edited_and_sent_back_loses_nothing(table, mapped):
    await table("gm: /gm map")
    file = table.folder / saved(table, await table("gm: [Download]"))
    edited = file.read_bytes().replace(b"Bats", b"Owls")
    file.write_bytes(edited)
    await table(f"gm: /gm map file:{file.name}\ngm: [Use this map]\ngm: /gm map")
    (again,) = await table("gm: [Download]")
    assert again.files == {file.name: edited}
    assert b"'=A ford and a mill" in edited
