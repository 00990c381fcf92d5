import asyncio

import pytest

from rules.core.system import Plan
from rules.errors import Refusal


@pytest.fixture(autouse=True)
async def party(service, by):
    await service.parties.create(by(), "Greyford Road", "gurps")
    await service.gm.land(by(), "danger 0, discovery 0")
    await service.parties.set_options(by(), "survival off")
    await service.characters.add(by(2), "Ash", "guide")


async def test_a_hundred_simultaneous_commands_are_all_applied(service, by, stored):
    await asyncio.gather(*(service.gm.adjust(by(), "meals +1", None) for _ in range(100)))
    assert (await stored()).public.stores.meals == 21 + 100


async def test_of_simultaneous_camps_only_one_ends_a_day(service, by, stored):
    await asyncio.gather(*(service.play.camp(by()) for _ in range(10)))
    assert (await stored()).public.day == 2


async def test_of_simultaneous_creates_only_one_makes_a_party(service, by):
    creates = (service.parties.create(by(user, 11), "Race", "a5e") for user in range(1, 6))
    results = await asyncio.gather(*creates, return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["Answer"] + ["Refusal"] * 4


async def test_an_interaction_is_applied_once(service, by, stored):
    caller = by()
    await service.gm.adjust(caller, "meals +1", None)
    with pytest.raises(Refusal, match="already been done"):
        await service.gm.adjust(caller, "meals +1", None)
    assert (await stored()).public.stores.meals == 22


async def test_an_error_in_mid_command_leaves_nothing_behind(service, by, stored, monkeypatch):
    before = await stored()
    monkeypatch.setattr("rules.store.transaction.Transaction.add_posts", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await service.play.travel(by(), Plan())
    assert await stored() == before
    assert "walked" not in str((await service.records.journal(by())).private)


async def test_a_server_is_refused_a_party_past_its_limit(service, by, monkeypatch):
    monkeypatch.setattr("rules.limits.PARTIES_PER_SERVER", 1)
    with pytest.raises(Refusal, match="A server can have 1 parties"):
        await service.parties.create(by(channel=11), "Second", "gurps")
