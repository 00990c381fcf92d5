"""/gm check in the d20 games."""

import pytest

from rules.core.dice import FreshDice
from tests.scripted import ScriptedDice, Spare


@pytest.fixture(autouse=True)
def _dice(monkeypatch):
    """Every d20 shows 10, and a second one 3."""
    scripted = ScriptedDice()
    scripted.script["check again"] = Spare(3)
    monkeypatch.setattr(FreshDice, "roll", lambda _, *throw: scripted.roll(*throw))


async def test_5e_rolls_each_sheet_as_it_is_now(table):
    await table.quiet_party("dnd5e", players=())
    await table('ash: /character add name:Ash stats:"Constitution +3, Stealth +2"')
    await table('bryn: /character add name:Bryn stats:"Constitution +3, heavy armor"')
    await table('gm: /gm adjust change:"Exhaustion 1" character:Bryn')
    for what, expected in {
        "Con save DC 12": [
            "Ash: rolled 10 +3 Constitution = 13 vs DC 12, success",
            "Bryn: rolled 10 +1 Constitution (Exhaustion −2) = 11 vs DC 12, failure",
            "Passed: 1 of 2.",
        ],
        "DC 15 Constitution +2": ["+2 from the GM = 15 vs DC 15, success"],
        "stealth": ["Ash: rolled 10 +2 Stealth = 12\n", "Bryn: rolled 3 (disadvantage: 3, 10)"],
        "Stealth 12 with advantage": ["rolled 10 (advantage: 10, 3)", "Bryn: rolled 10 −2 Stealth"],
        "Stealth vs 12, disadv": ["Ash: rolled 3 (disadvantage: 3, 10) +2 Stealth = 5 vs DC 12"],
    }.items():
        said = (await table(f'gm: /gm check what:"{what}"')).public.text
        assert [line for line in expected if line not in said] == []
    for what in ("Arcana DC 12", "Stealth DC 12 DC 14", "DC 12"):
        assert "I can't check" in (await table(f'gm: /gm check what:"{what}"')).refusal("gm")


async def test_pathfinder_reads_a_check_in_degrees(table):
    await table.quiet_party("pf2e", players=())
    await table('ash: /character add name:Ash stats:"Survival +9"')
    said = (await table('gm: /gm check what:"Survival DC 9"')).public.text
    assert "19 vs DC 9, critical success" in said
