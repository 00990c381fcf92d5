"""The stats that /roll takes from a sheet."""

from typing import get_args

from rules.core.expression import Stat
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.sheet import Test
from rules.games.dnd5e.state import DndPublic
from rules.phrases.terms import squash

_TESTS: dict[str, Test] = {squash(test): test for test in get_args(Test)} | {"con": "Constitution"}


def stat(public: DndPublic, member: Adventurer, name: str) -> Stat | None:
    if (test := _TESTS.get(squash(name))) is None:
        return None
    edges = tuple(edge for edge in member.edges(test) if edge)
    return Stat.summed(member.modifiers(public.rules, test))._replace(edges=edges)
