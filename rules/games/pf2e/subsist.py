"""The Subsist activity."""

from rules.core.game import Foraging
from rules.core.success import Outcome, degree
from rules.games.pf2e.rulebook import Rulebook
from rules.games.pf2e.state import Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import Haul, Survivor
from rules.overland import d20
from rules.overland.d20 import Modifiers
from rules.text import counted, signed


def _modifiers(rules: Rulebook, member: Survivor) -> Modifiers:
    penalty = rules.lean_penalty if member.condition.lean_days else 0
    return (member.skill("forager"), ("recent critical failure", penalty))


def _rations(rules: Rulebook, member: Survivor, outcome: Outcome) -> int:
    """A Forager never does worse than a success, and a critical multiplies the others fed."""
    if not member.sheet.forager:
        return rules.subsist[outcome]
    times = rules.forager_critical_multiplier if outcome == "critical success" else 1
    return rules.subsist["success"] + rules.ranks[member.sheet.proficiency].forager * times


def roll(turn: Pf2eTurn, member: Survivor, how: Foraging | None = None) -> None:
    """Roll as the player says, or for them."""
    public, rules, hauls = turn.public, turn.public.rules, member.condition.hauls
    own = how or Foraging()
    die = d20.throw(turn.dice, "subsist", member.id, len(hauls), edge=own.edge, thrown=own.thrown)
    modifiers = (*_modifiers(rules, member), ("bonus", own.bonus))
    result = d20.in_degrees(die, public.land.subsist_dc, modifiers)
    rations = _rations(rules, member, result.outcome) * public.options.subsist
    hauls.append(Haul(result, rations, auto=how is None))


def is_blunder(member: Survivor, haul: Haul) -> bool:
    return haul.check.outcome == "critical failure" and not member.sheet.forager


def remarks(public: Pf2ePublic, member: Survivor, haul: Haul) -> str:
    """Return what follows a haul when it is shown."""
    text = f", as a Forager ({member.sheet.proficiency})" if member.sheet.forager else ""
    if haul.rations and public.options.subsist > 1:
        text += f", with yields ×{public.options.subsist}"
    if is_blunder(member, haul) and (days := public.rules.lean_days):
        lasting = "a week" if days == 7 else counted(days, "day")
        text += f", and {signed(public.rules.lean_penalty)} to Subsist for {lasting}"
    return text


def expected(public: Pf2ePublic, member: Survivor) -> float:
    """Return what one Subsist finds on average."""
    modifier = sum(amount for _, amount in _modifiers(public.rules, member))
    outcomes = (degree(face, face + modifier, public.land.subsist_dc) for face in range(1, 21))
    return (
        sum(_rations(public.rules, member, each) for each in outcomes) / 20 * public.options.subsist
    )
