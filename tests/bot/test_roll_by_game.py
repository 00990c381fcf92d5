import pytest


@pytest.mark.parametrize(
    ("system", "critical"), [("dnd5e", False), ("a5e", False), ("pf2e", True), (None, True)]
)
async def test_a_d20_check_is_read_as_the_partys_game_reads_it(table, system, critical):
    if system:
        await table.quiet_party(system, players=())
    said = (await table('ash: /roll dice:"d20+50 vs 15"')).text
    assert "success" in said
    assert ("critical success" in said or "natural 1" in said) == critical
