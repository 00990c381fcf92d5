"""The stats that /roll takes from a sheet."""

from rules.core.expression import Stat
from rules.games.pf2e.state import Pf2ePublic
from rules.games.pf2e.survivor import Survivor
from rules.phrases.terms import squash


def stat(public: Pf2ePublic, member: Survivor, name: str) -> Stat | None:
    match squash(name):
        case "survival":
            return Stat("Survival", member.sheet.survival)
        case "fortitude" | "fort":
            return Stat.summed(member.fortitude(public.rules))
    return None
