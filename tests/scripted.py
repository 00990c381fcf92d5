"""Dice that show what a test tells them to, and a quick way to seat a party."""

from dataclasses import dataclass
from typing import ClassVar

from rules.core import roster
from rules.core.turn import Turn
from rules.forecast import runs
from rules.journey.land import set_here

KEY = "0" * 32


@dataclass
class Spare:
    """A throw that a test does not expect to be made, or not in every case."""

    total: object


class ScriptedDice:
    """Throws are given by purpose: a total, or a list of totals that are used in turn.

    A key may also be (purpose, member id). Anything not scripted is uneventful: 3d6 show 10, a
    d20 shows 10, and any other die its highest face.

    A test fails if a key is never thrown, for then it does not test what it says. Mark one that
    may go unused as `Spare`.
    """

    made: ClassVar[list] = []

    def __init__(self, script=None):
        self.script = dict(script or {})
        self.thrown = []
        self._used = set()
        self.made.append(self)

    @property
    def unthrown(self):
        return [
            key
            for key, total in self.script.items()
            if key not in self._used and not isinstance(total, Spare)
        ]

    def on(self, day, salt=0):
        return self

    def roll(self, count, sides, purpose, who=0, nth=0):
        self.thrown.append((purpose, who, nth))
        self._used |= {purpose, (purpose, who)}
        usual = {(3, 6): 10, (1, 20): 10}.get((count, sides), count * sides)
        total = self.script.get((purpose, who), self.script.get(purpose, usual))
        if isinstance(total, Spare):
            total = total.total
        if isinstance(total, list):
            total = total.pop(0) if total else usual
        if isinstance(total, tuple):
            return total
        assert count <= total <= count * sides, f"{count}d{sides} cannot show {total} ({purpose})"
        low, extra = divmod(total, count)
        return (low + 1,) * extra + (low,) * (count - extra)


def seat(game, members, *, land="", options="", dice=None):
    """Return a turn for a new party. `members` maps names to stats phrases."""
    turn = Turn(game, game.new_party("Test", KEY), dice=dice or ScriptedDice())
    for number, (name, stats) in enumerate(members.items(), 1):
        sheet = roster.new_sheet(game)
        game.phrases.stats.apply(roster.read_stats(game, stats)[0], sheet)
        roster.admit(game, turn.public, roster.enlist(game, number, name, sheet, 1, npc=False))
    set_here(turn, game.phrases.land.parse(land))
    game.phrases.options.apply(
        game.phrases.options.parse(options), turn.public.options, turn.public.orders
    )
    return turn


def forecast(*arguments, **keywords):
    """Work out a whole forecast, with no pause."""
    *_, result = runs.forecast(*arguments, **keywords)
    return result
