from dataclasses import replace

from rules.service.commands import parties
from rules.service.party.open_party import open_each


async def test_a_party_of_an_unknown_game_holds_up_no_other(service, by):
    await parties.create(service, caller := by(), "Greyford Road", "pf2e")
    async with service.database.read() as store:
        (row,) = await store.parties_at(caller.channel_id)

        opened = open_each(store, [replace(row, system="gone"), row], caller.now)

    assert [party.row for party in opened] == [row]
