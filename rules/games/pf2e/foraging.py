"""/forage: a player's own Subsist roll, ahead of the Camp action."""

from rules.core.game import Foraging
from rules.core.journal import Report
from rules.errors import Refusal
from rules.games.pf2e import camp, subsist
from rules.games.pf2e.state import ACTION_HOURS, Pf2ePublic, Pf2eTurn
from rules.games.pf2e.survivor import Survivor
from rules.overland import d20
from rules.phrases.terms import squash
from rules.text import listing, quoted

# The Camp action has room for two activities.
_ACTIVITY_HOURS = ACTION_HOURS // 2


def forage(turn: Pf2eTurn, member: Survivor, how: Foraging) -> Report:
    method, hours = how.method, how.hours
    public, hauls = turn.public, member.condition.hauls
    d20.require_sound(how)
    rolls = _subsists_to_roll(public, member, method, hours)
    if was_camper := member is camp.camper(public):
        public.today.truant = member.id
    for nth in range(rolls):
        # A bonus, an edge or a die from elsewhere is for one roll.
        subsist.roll(turn, member, Foraging() if nth else how)
    lines = [f"{haul}{subsist.remarks(public, member, haul)}" for haul in hauls]
    warnings = _warnings(public, member)
    if was_camper and (other := camp.camper(public)) and _camps_worse(public, other, member):
        warnings.append(f"{other.name} will Set Camp instead, and is less good at it.")
    return Report(f"{member.name} Subsists", lines, warnings)


def _camps_worse(public: Pf2ePublic, member: Survivor, than: Survivor) -> bool:
    if camp.is_fair(public) and member.trained_for("camper"):
        return False
    sure = camp.is_fair(public) and than.trained_for("camper")
    return sure or member.skill("camper")[1] < than.skill("camper")[1]


def _subsists_to_roll(
    public: Pf2ePublic, member: Survivor, method: str | None, hours: float | None
) -> int:
    if method is not None and squash(method) != "subsist":
        raise Refusal(f"Pathfinder has no {quoted(method)}, only Subsist. Use a plain /forage.")
    if hours not in (None, _ACTIVITY_HOURS, 2 * _ACTIVITY_HOURS):
        raise Refusal(
            f"One Subsist takes {_ACTIVITY_HOURS} hours. Give hours:{_ACTIVITY_HOURS}, "
            f"or hours:{ACTION_HOURS} to roll twice."
        )
    if public.land.town:
        raise Refusal("Nobody needs to Subsist in a town, where meals are provided.")
    if public.today.given_up == "give up camp":
        raise Refusal("The party gave up Camp to travel twice, so nobody can Subsist. Use /camp.")
    hauls = member.condition.hauls
    if hours:
        wanted = int(hours) // _ACTIVITY_HOURS
    elif hauls:
        wanted = 0
    else:
        plan = camp.activities(public, member, sets_camp=member is camp.camper(public))
        wanted = max(1, plan.count("subsist"))
    if wanted <= len(hauls):
        rolls = "; ".join(f"{haul}{subsist.remarks(public, member, haul)}" for haul in hauls)
        raise Refusal(f"{member.name} has Subsisted today: {rolls}. Any food comes in at /camp.")
    return wanted - len(hauls)


def _warnings(public: Pf2ePublic, member: Survivor) -> list[str]:
    director = camp.camper(public)
    warnings = [
        f"{other.name} has two camp activities tonight ({listing(plan)}), and must pass a "
        f"DC {public.rules.overwork_dc} Fortitude save or be Fatigued tomorrow."
        for other, plan in camp.evening(public)
        if len(plan) > 1 and (other is member or (other is director and other.condition.hauls))
    ]
    if director is None:
        cost = camp.feet_without_camp(public.rules)
        warnings.append(f"Nobody is left to Set Camp, which costs {cost} ft tomorrow.")
    return warnings
