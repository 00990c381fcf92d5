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


async def test_a_player_picks_which_of_their_characters_rolls(table):
    await table.quiet_party("dnd5e", players=())
    await table('ash: /character add name:Ash stats:"Stealth +1"')
    await table('ash: /character add name:Wren stats:"Stealth +9"')
    assert "Ash: Stealth +1" in (await table("ash: /roll dice:Stealth")).text
    assert "Wren: Stealth +9" in (await table("ash: /roll dice:Stealth character:Wren")).text
    secret = await table("ash: /roll dice:d20 character:Wren secret:true")
    assert "secret roll by Wren" in secret.to("gm").text
    refused = await table("bryn: /roll dice:Stealth character:Wren")
    assert "not your character" in refused.refusal("bryn")
