import asyncio

import pytest

from rules.core.game import Plan
from rules.errors import Refusal
from rules.service.commands import characters, gm, parties, play, records
from rules.service.party.questions import Question


@pytest.fixture(autouse=True)
async def party(service, by):
    await parties.create(service, by(), "Greyford Road", "gurps")
    await gm.set_land(service, by(), "danger 0, discovery 0")
    await parties.set_options(service, by(), "survival off")
    await characters.add(service, by(2), "Ash", "guide")


async def test_a_hundred_simultaneous_commands_are_all_applied(service, by, stored):
    await asyncio.gather(*(gm.adjust(service, by(), "meals +1", None) for _ in range(100)))
    assert (await stored()).public.stores.meals == 21 + 100


async def test_of_simultaneous_camps_only_one_ends_a_day(service, by, stored):
    camps = (play.camp(service, by()) for _ in range(10))
    results = await asyncio.gather(*camps, return_exceptions=True)
    assert sum(isinstance(result, Question) for result in results) == 9
    assert (await stored()).public.day == 2


async def test_of_simultaneous_creates_only_one_makes_a_party(service, by):
    creates = (parties.create(service, by(user, 11), "Race", "a5e") for user in range(1, 6))
    results = await asyncio.gather(*creates, return_exceptions=True)
    assert sorted(type(result).__name__ for result in results) == ["Answer"] + ["Refusal"] * 4


async def test_an_interaction_is_applied_once(service, by, stored):
    caller = by()
    await gm.adjust(service, caller, "meals +1", None)
    with pytest.raises(Refusal, match="already been done"):
        await gm.adjust(service, caller, "meals +1", None)
    assert (await stored()).public.stores.meals == 22


async def test_an_error_in_mid_command_leaves_nothing_behind(service, by, stored, monkeypatch):
    before = await stored()
    monkeypatch.setattr("rules.store.transaction.Transaction.add_posts", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        await play.travel(service, by(), Plan())
    assert await stored() == before
    assert "walked" not in str((await records.journal(service, by())).private)


async def test_a_server_is_refused_a_party_past_its_limit(service, by, monkeypatch):
    monkeypatch.setattr("rules.limits.PARTIES_PER_SERVER", 1)
    with pytest.raises(Refusal, match="A server can have 1 parties"):
        await parties.create(service, by(channel=11), "Second", "gurps")
