from datetime import UTC, datetime
from itertools import count
from random import Random

import pytest

from rules.core.game import Plan
from rules.service.answers import Caller
from rules.service.commands import play, scenes
from rules.service.service import Service

GM = 1
NOW = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
async def service(migrated_url):
    service = Service(migrated_url, Random(1))
    await service.open()
    yield service
    await service.close()


@pytest.fixture
def by():
    """Make a caller: by default the GM, in channel 10. Ids are as wide as Discord's."""
    interactions = count(2**60)

    def caller(user=GM, channel=10, **details):
        usual = {"now": NOW, "guild_id": 2**61, "may_host": True}
        return Caller(
            user_id=user, channel_id=channel, interaction_id=next(interactions), **usual | details
        )

    return caller


@pytest.fixture
def stored(service, by):
    """Read a channel's party back from the database."""

    async def party(channel=10):
        async with service.look(by(channel=channel)) as opened:
            return opened.state

    return party


@pytest.fixture
def play_on(service, by, stored):
    """Play whole turns as the GM, resuming every scene."""

    async def play_turns(turns, channel=10):
        end = (await stored(channel)).public.day + turns
        while (public := (await stored(channel)).public).day < end:
            caller = by(channel=channel)
            if public.paused:
                await scenes.resume(service, caller)
            elif public.phase == "dawn":
                await play.travel(service, caller, Plan())
            else:
                await play.camp(service, caller, sure=True)

    return play_turns
