"""The first release's parties, stored on their second evening, still open and play on."""

import shutil
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from random import Random

import pytest

from rules.core.game import Plan
from rules.service.answers import Caller
from rules.service.commands import archives, play, records, scenes
from rules.service.party.open_party import OpenParty
from rules.service.service import Service

HERE = Path(__file__).parent
NOW = datetime(2027, 1, 1, tzinfo=UTC)
_interactions = count(1)


def caller(user, channel):
    place = {"guild_id": 1, "channel_id": channel, "may_host": True}
    return Caller(user_id=user, interaction_id=next(_interactions), now=NOW, **place)


@pytest.fixture(params=sorted(HERE.glob("format-1-schema-0001")), ids=lambda folder: folder.name)
def folder(request):
    return request.param


@pytest.fixture
async def service(folder, tmp_path):
    service = Service(f"sqlite:///{shutil.copy(folder / 'parties.db', tmp_path)}", Random(1))
    await service.open()
    yield service
    await service.close()


async def play_on(service, host, channel):
    async def public():
        async with service.look(caller(host, channel)) as opened:
            return opened.public

    now = await public()
    assert (now.day, now.phase, len(now.members) > 1) == (2, "evening", True)
    while (now := await public()).day < 4:
        if now.paused:
            await scenes.resume(service, caller(host, channel))
        elif now.phase == "dawn":
            await play.travel(service, caller(host, channel), Plan())
        else:
            await play.camp(service, caller(host, channel), sure=True)
    assert (await records.journal(service, caller(host, channel), 1)).private.lines


async def test_each_stored_party_plays_on(service, folder):
    async with service.database.read() as store:
        rows = await store.parties_after(0, 100)
    assert len(rows) == len(list(folder.glob("*.gz")))
    for row in rows:
        (host,) = OpenParty(store, row, NOW).seats.gms
        await play_on(service, host, row.channel_id)


async def test_each_stored_export_plays_on(service, folder):
    for channel, export in enumerate(folder.glob("*.gz"), 1):
        await archives.import_party(service, caller(1, channel), export.read_bytes())
        await play_on(service, 1, channel)
