import json

import pytest


async def the_row(table):
    async with table.bot.service.database.read() as store:
        return await store.party(1)


@pytest.mark.parametrize(("change", "words"), [({"format": 99}, "newer"), ({"x": 1}, "damaged")])
async def test_a_party_that_cannot_be_read_whole_is_left_as_it_is(table, change, words):
    await table.quiet_party()
    row = await the_row(table)
    row.document = json.dumps(json.loads(row.document) | change)
    async with table.bot.service.database.write() as store:
        store.save_party(row, ["document"])
    for command in ("/travel", "/gm undo", "/party export"):
        assert words in (await table(f"gm: {command}")).refusal("gm"), command
    assert await the_row(table) == row
