"""The Subsist activity."""

from functools import cache

from rules.core.success import Outcome, degree
from rules.games.pf2e.state import Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import Haul, Survivor
from rules.games.pf2e.tables import TABLES
from rules.overland.d20 import Modifiers, check
from rules.text import counted

LEAN_DAYS = 7
LEAN_PENALTY = -2


def _modifiers(member: Survivor) -> Modifiers:
    penalty = LEAN_PENALTY if member.condition.lean_days else 0
    return (("Survival", member.sheet.survival), ("recent critical failure", penalty))


def _others_fed(member: Survivor) -> int:
    return TABLES.ranks[member.sheet.proficiency].forager if member.sheet.forager else 0


def _rations(outcome: Outcome, others: int) -> int:
    """A Forager never does worse than a success, and a critical doubles the others fed."""
    if not others:
        return TABLES.subsist[outcome]
    return 1 + others * (2 if outcome == "critical success" else 1)


def roll(turn: Pf2eTurn, member: Survivor, *, auto: bool) -> None:
    public, hauls = turn.public, member.condition.hauls
    dc = public.land.subsist_dc
    result = check(turn.dice, "subsist", dc, _modifiers(member), member.id, len(hauls))
    rations = _rations(result.outcome, _others_fed(member)) * public.options.subsist
    hauls.append(Haul(result, rations, auto))


def is_blunder(member: Survivor, haul: Haul) -> bool:
    return haul.check.outcome == "critical failure" and not member.sheet.forager


def account(public: Pf2ePublic, member: Survivor, haul: Haul) -> str:
    line = f"{haul.check}: {counted(haul.rations, 'ration')}"
    if member.sheet.forager:
        line += f", as a Forager ({member.sheet.proficiency})"
    if haul.rations and public.options.subsist > 1:
        line += f", with yields ×{public.options.subsist}"
    return f"{line}, and −2 to Subsist for a week" if is_blunder(member, haul) else line


def expected(public: Pf2ePublic, member: Survivor) -> float:
    """Return what one Subsist finds on average."""
    modifier = sum(amount for _, amount in _modifiers(member))
    return _average(modifier, public.land.subsist_dc, _others_fed(member)) * public.options.subsist


@cache
def _average(modifier: int, dc: int, others: int) -> float:
    return sum(_rations(degree(face, face + modifier, dc), others) for face in range(1, 21)) / 20
