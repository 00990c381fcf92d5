import json

import pytest

SCORES = {"st": 11, "dx": 12, "iq": 9, "ht": 13, "per": 14, "hp": 12, "fp": 15, "basic_move": 6}
GCS = {
    "version": 5,
    "profile": {"name": "Wren"},
    "attributes": [{"attr_id": key, "calc": {"value": n}} for key, n in SCORES.items()],
    "skills": [{"name": "Hiking", "calc": {"level": 14}}],
    "calc": {"basic_lift": "24 lb"},
}
PATHBUILDER = {
    "success": True,
    "build": {
        "name": "Wren",
        "level": 5,
        "attributes": {"speed": 30, "speedBonus": -5},
        "abilities": {"con": 10, "wis": 18},
        "proficiencies": {"fortitude": 2, "survival": 4},
    },
}
TABLE = "Roll;Encounter\r\n1-5;**Señora** <@1>\r\n6;A ford\r\n".encode("cp1252")


@pytest.fixture
def upload(table):
    def save(name, content):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        (table.folder / name).write_bytes(data)
        return name

    return save


@pytest.mark.parametrize(
    ("game", "sheet", "echoed"),
    [("gurps", GCS, ["HT 13", "Hiking 14"]), ("pf2e", PATHBUILDER, ["25", "Survival +13"])],
)
async def test_an_import_echoes_the_values_that_it_took(table, upload, game, sheet, echoed):
    await table.quiet_party(game)
    imported = await table(f"cole: /character import sheet:{upload('wren.json', sheet)}")
    assert "Bryn and Wren" in imported.public.text
    assert all(value in imported.to("cole").text for value in echoed)


async def test_importing_again_updates_the_sheet_and_keeps_wounds_and_orders(table, upload):
    await table.quiet_party(players=())
    await table(f"ash: /character import sheet:{upload('wren.gcs', GCS)}")
    await table('ash: /orders set:"job scout"\ngm: /gm adjust change:"HP -3"')
    await table('ash: /character set stats:"clothing arctic"')
    upload("wren.gcs", GCS | {"skills": [{"name": "Hiking", "calc": {"level": 16}}]})
    reply = (await table("ash: /character import sheet:wren.gcs")).to("ash").text
    assert all(part in reply for part in ("Hiking 16", "HP 9/12", "clothing arctic"))
    assert "Job: scout" in (await table("ash: [Orders]")).text
    assert "Someone else plays" in (await table("bryn: /character import sheet:wren.gcs")).text


@pytest.mark.parametrize(
    ("profile", "name", "note"),
    [({}, "orc-guard", "no name"), ({"name": "x" * 99}, "x" * 80, "cut the name")],
)
async def test_a_missing_or_long_name_is_made_good_and_said(table, upload, profile, name, note):
    await table.quiet_party(players=())
    file = upload("orc-guard.gcs", GCS | {"profile": profile})
    reply = (await table(f"ash: /character import sheet:{file}")).to("ash").text
    assert reply.splitlines()[0] == name
    assert note in reply


@pytest.mark.parametrize(
    ("game", "content", "cause"),
    [
        ("gurps", PATHBUILDER, "is a Pathfinder 2e sheet"),
        ("pf2e", GCS, "is a GURPS sheet"),
        ("a5e", {}, "no sheet files"),
        ("gurps", b"%PDF-1.7", "PDF"),
        ("gurps", json.dumps(GCS).encode()[:-30], "cut off"),
    ],
)
async def test_the_wrong_file_is_refused_with_its_cause(table, upload, game, content, cause):
    await table.quiet_party(game, players=())
    file = upload("sheet.json", content)
    assert cause in (await table(f"ash: /character import sheet:{file}")).refusal("ash")


@pytest.mark.parametrize("no_workers", [False])
async def test_a_large_sheet_is_read_in_a_worker_and_one_past_the_limit_is_not_fetched(
    table, upload, monkeypatch
):
    await table.quiet_party(players=())
    upload("big.gcs", GCS | {"portrait": "x" * 2**21})
    assert "The party: Wren" in (await table("ash: /character import sheet:big.gcs")).text
    monkeypatch.delattr("discord.Attachment.read")
    upload("huge.gcs", bytes(8 * 2**20 + 1))
    assert "8 MiB" in (await table("ash: /character import sheet:huge.gcs")).refusal("ash")


async def test_a_pasted_stat_block_works_as_stats(table):
    await table.quiet_party(players=())
    block = (
        "ST 11 [10]; DX 12 [40]; HT 12 [20]. Skills: Hiking-12 [2]; "
        "Survival (Woodlands)-13 [4]; Broadsword-14; Carousing-12"
    )
    reply = (await table(f'ash: /character add name:Ash stats:"{block}"')).to("ash").text
    assert "Survival (forest) 13" in reply
    assert "No bearing on travel: Carousing" in reply


async def test_a_gms_table_is_echoed_used_and_kept_when_a_later_file_is_refused(table, upload):
    await table.quiet_party()
    echo = (await table(f"gm: /gm table file:{upload('woods.csv', TABLE)}")).refusal("gm")
    assert "5 in 6 · **Señora** <@1>" in echo
    gap = upload("gap.csv", b"Roll,Encounter\n1-2,Wolves\n4-6,A bear\n")
    assert "3" in (await table(f"gm: /gm table file:{gap}")).refusal("gm")
    await table('restart\ngm: /gm fudge set:"morning add, noon add, afternoon add"')
    assert "**Señora** <@1>" in (await table("gm: /danger")).text
    await table("gm: /gm table reset:true")
    assert "Señora" not in (await table("gm: /danger\ngm: /gm table")).text


async def test_a_table_for_one_biome_leaves_the_others(table, upload):
    await table.quiet_party()
    await table(f"gm: /gm table biome:forest file:{upload('woods.csv', TABLE)}")
    assert "A ford" not in (await table("gm: /gm table")).text
    assert "A ford" in (await table("gm: /gm land set:forest\ngm: /gm table")).text


async def test_delete_asks_first_and_its_export_imports_in_another_channel(table, upload):
    await table.quiet_party()
    await table("gm: /travel\ngm: /party delete")
    assert "24 mi in all" in (await table("ash: /status")).text
    (handed,) = await table("gm: [Delete]")
    assert "no party" in (await table("ash: /status")).refusal("ash")
    assert "gone" in (await table("ash: [Forage]")).refusal("ash")
    assert not await table("wait 2d")
    file = upload(*handed.files.popitem())
    await table(f"gm in #north: /party import file:{file}")
    await table("gm in #north: /character give character:Ash to:ash\nash in #north: [Accept]")
    assert "Day 1 ends" in (await table("ash in #north: /camp")).public.text
    assert "is back" in (await table("gm: /party restore")).public.text


async def test_a_party_splits_and_merges_by_command(table):
    await table.quiet_party()
    split = await table("gm: /party split members:Bryn channel:#north name:Scouts")
    assert [seen.channel for seen in split.public] == ["#party", "#north"]
    assert "Bryn" in (await table("bryn in #north: /travel days:1")).public.text
    merged = await table("gm in #north: /party merge into:#party")
    assert [seen.channel for seen in merged.public] == ["#party", "#north"]
    assert "Day 1 ends" in (await table("ash: /journal")).text
