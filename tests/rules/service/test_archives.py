import gzip
import json
from datetime import timedelta
from random import Random

import pytest

from rules.core.game import Plan
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.service.answers import File
from rules.service.buttons import write_id
from rules.service.commands import (
    archives,
    characters,
    gm,
    own_tables,
    parties,
    play,
    recaps,
    records,
    roles,
    routes,
    upkeep,
)
from rules.service.export_file import unpack
from rules.service.party.stored import PARTIES
from rules.service.presses import press

PLAYER = 987_654_321_012_345_678


async def delete(service, by):
    (button,) = (await archives.ask_to_delete(service, by())).private.buttons
    return await press(service, by(), write_id(button))


@pytest.fixture
def export(service, by, play_on):
    async def make(game="gurps"):
        await parties.create(service, by(), "Greyford Road", game)
        await routes.set_route(service, by(), "Greyford", "40 mi; 9000 mi")
        await characters.add(service, by(PLAYER), "Ash", "guide")
        if game != "a5e":
            table = File("road.txt", b"Wolves\nA ford\n")
            await own_tables.upload(service, by(), "encounters", None, table)
        await play_on(2)
        await play.travel(service, by(), Plan())
        return (await archives.export(service, by())).private.files[0].data

    return make


@pytest.mark.parametrize("game", GAMES)
async def test_an_export_imports_elsewhere_and_plays_out_its_day_with_the_same_dice(
    service, by, stored, play_on, export, game
):
    data = await export(game)
    await archives.import_party(service, by(channel=11, guild_id=5), data)
    again = (await archives.export(service, by(channel=11))).private.files[0].data
    documents = [json.loads(gzip.decompress(each)) for each in (data, again)]
    documents[1]["party"]["secret"]["later_keys"] = {}
    assert documents[0] == documents[1]
    if game != "a5e":
        await play_on(1)
        await play_on(1, channel=11)
        assert (await stored(11)).public == (await stored()).public


async def test_no_id_is_in_the_file_and_only_the_importer_has_a_seat(service, by, export):
    data = await export()
    assert str(PLAYER).encode() not in gzip.decompress(data)
    batch = (await archives.import_party(service, by(7, 11), data)).batches[0]
    assert (batch.gms, batch.outsiders) == ([7], [])
    with pytest.raises(Refusal, match="Only this party's GM"):
        await gm.danger(service, by(channel=11))


async def test_a_bad_export_is_refused_with_its_cause(export, monkeypatch):
    data = await export()
    document = json.loads(gzip.decompress(data))
    stuck = json.loads(json.dumps(document))
    stuck["party"]["secret"]["course"]["legs"][1]["terms"]["danger"] = "many"
    cases = [
        (data[:-20], "cut off"),
        (b"%PDF-1.7", "not an export"),
        (b'{"build": {}}', "not a whole export"),
        (json.dumps(document | {"trailwarden": 99}).encode(), "newer Trailwarden"),
        (json.dumps(document | {"system": "dnd"}).encode(), "system"),
        (json.dumps(stuck).encode(), "cannot be played"),
    ]
    for bad, cause in cases:
        with pytest.raises(Refusal, match=cause):
            unpack(bad)
    monkeypatch.setattr("rules.limits.UNPACKED_BYTES", 1_000)
    with pytest.raises(Refusal, match="unpacks to more"):
        unpack(data)


@pytest.mark.parametrize("game", GAMES)
async def test_a_tampered_export_gives_a_party_or_a_refusal(export, game):
    text, random, opened = gzip.decompress(await export(game)), Random(game), 0
    for _ in range(150):
        node = document = json.loads(text)
        node = node["party"]
        while True:
            key = random.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (isinstance(node[key], dict | list) and node[key]):
                break
            node = node[key]
        node[key] = random.choice([None, -1, 0, 3, 10**30, 1e300, "x", [], {}, True])
        try:
            party = unpack(json.dumps(document).encode()).party
        except Refusal:
            continue
        opened += 1
        assert PARTIES[game].load(PARTIES[game].dump(party)) == party
    assert opened


async def test_a_deleted_party_can_be_restored_by_its_gm_for_thirty_days(
    service, by, stored, export
):
    data, before, now = await export(), await stored(), by().now
    assert (await delete(service, by)).private.files[0].data == data
    with pytest.raises(Refusal, match="no party"):
        await records.status(service, by())
    with pytest.raises(Refusal, match="No party of yours"):
        await archives.restore(service, by(PLAYER))
    await upkeep.purge(service, now + timedelta(days=29))
    await archives.restore(service, by(now=now + timedelta(days=29)))
    assert await stored() == before


async def test_after_thirty_days_a_deleted_party_is_gone(service, by, export):
    await export()
    await delete(service, by)
    await upkeep.purge(service, by().now + timedelta(days=30))
    async with service.database.read() as store:
        assert await store.party(1) is None
        assert await store.journal_days(1, 1, 99) == []
        assert await store.steps_between(1, 0, 999) == []


async def test_forget_me_erases_a_players_id_and_keeps_the_character(service, by, stored, export):
    await export()
    await recaps.on_demand(service, by())
    await roles.forget(service, by(PLAYER, channel=99))
    async with service.database.read() as store:
        assert await store.parties_seating(PLAYER) == []
        assert str(PLAYER) not in str((await store.party(1), await store.posts(1)))
    assert [member.name for member in (await stored()).public.members] == ["Ash"]


async def test_an_only_gm_is_asked_before_being_forgotten(service, by, export):
    await export()
    assert "only GM" in (await roles.forget(service, by())).private.lines[0]
    assert await roles.gms(service, by()) == [1]
    await roles.forget(service, by(), sure=True)
    assert await roles.gms(service, by()) == []


async def test_a_name_that_looks_like_an_escape_round_trips_and_no_file_can_mention(
    service, by, export
):
    await export()
    await characters.add(service, by(), r"C\u0003", npc=True)
    data = (await archives.export(service, by())).private.files[0].data
    assert unpack(data).party.public.joining[0].name == r"C\u0003"
    crafted = gzip.decompress(data).replace(b"Bound for", rb"\u0003123\u0003")
    assert r"\u0003123" not in "".join(row.public for row in unpack(crafted).journal)
