"""Reasons not to play on unattended."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from rules.core.game import AnyGame, Plan
from rules.core.state import Public
from rules.text import listing


@dataclass(frozen=True, slots=True, order=True)
class Caution:
    kind: Literal["at risk", "last of the food", "arrived"]
    member: int = 0


def holding(game: AnyGame, public: Public[Any], plan: Plan) -> set[Caution]:
    outlook = game.views.outlook(public, plan)
    found = {Caution("at risk", m.id) for m in outlook.at_risk}
    if outlook.last_of_the_food:
        found.add(Caution("last of the food"))
    if public.reckoning.arrived:
        found.add(Caution("arrived"))
    return found


def in_words(cautions: Iterable[Caution], public: Public[Any]) -> str:
    names = {member.id: member.name for member in public.members}
    words = {"last of the food": "this is the last of the food", "arrived": "the party has arrived"}
    said = (words.get(each.kind) or f"{names[each.member]} is at risk" for each in cautions)
    return listing(sorted(said), most=4)
