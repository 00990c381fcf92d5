"""Where a party may be put."""

import pytest

CREATE = "/party create name:Trail system:gurps"


@pytest.mark.parametrize("fault", ["private", "locked"])
async def test_a_party_is_not_put_in_a_thread_that_is_closed_to_the_bot(table, fault):
    await table.quiet_party()
    thread = table.open_thread("trail", owner="gm", private=fault == "private")
    table.simulator.set_thread(thread.id, archived=False, locked=fault == "locked")
    for attempt in (f"gm in #trail: {CREATE}", "gm: /party move channel:#trail"):
        refusal = (await table(attempt)).refusal("gm")
        assert {"private": "mention me", "locked": "unlock it"}[fault] in refusal
    table.simulator.set_thread(thread.id, archived=False)
    table.simulator.env.backend.add_thread_member(thread.id, table.bot.user.id)
    assert (await table(f"gm in #trail: {CREATE}")).public


async def test_channel_options_offer_only_the_kinds_that_work(table):
    kinds = {
        kind.name
        for command in table.bot.tree.walk_commands()
        for parameter in getattr(command, "parameters", ())
        for kind in parameter.channel_types
    }
    assert kinds == {"text", "news", "public_thread", "private_thread", "news_thread"}
