"""One plan, played from the same start as often as anyone asks."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.core.dice import Dice
from rules.core.game import AnyGame, Plan
from rules.core.journal import Mark
from rules.core.state import Party
from rules.core.tables import Tables
from rules.core.turn import AnyTurn, Turn
from rules.errors import Refusal
from rules.journey import day, legs
from rules.journey.progress import SHOWN_ALIKE

# A party that has been unable to set out for this many turns is not going to arrive.
_STUCK_TURNS = 7
_UPKEEP = 5
AT_THE_SHORE = "It comes to open water, and has no boat."


def cost_of_a_turn(party: Party) -> int:
    """Work is counted, not timed, so that one state always gives one answer."""
    return len(party.public.everyone) + _UPKEEP


class Run(NamedTuple):
    marks: list[Mark]
    # Once today's travel is over, tonight has a mark but is not one of the turns to go.
    turns: int
    arrived: bool
    # The miles by which the party truly came nearer.
    gained: float
    encounters: int
    lost: bool
    # Why the party could not set out at the end, if it could not.
    obstacle: str

    @property
    def shortfall(self) -> float:
        return sum(mark.shortfall for mark in self.marks)


@dataclass(slots=True)
class Trial:
    game: AnyGame
    start: Party
    tables: Tables
    plan: Plan
    horizon: int

    def run(self, dice: Dice, extra_food: int = 0) -> Run:
        party = self.game.copy(self.start)
        public, reckoning = party.public, party.public.reckoning
        public.stores.add_food(extra_food)
        turn: AnyTurn = Turn(self.game, party, dice=dice, tables=self.tables, reported=False)
        bound, marks = reckoning.miles_left is not None, turn.journal.marks
        walked = public.phase == "evening" and not public.today.halted
        scenes = day.play_through(turn, self.plan) if walked else []
        turns = 0
        while turns < self.horizon:
            turns += 1
            scenes += day.play_through(turn, self.plan)
            if bound and (reckoning.arrived or self._is_stuck(turn)):
                break
        arrived = bound and reckoning.arrived
        return Run(
            marks,
            turns,
            arrived,
            gained=party.secret.course.position - self.start.secret.course.position,
            encounters=sum(scene.kind == "encounter" for scene in scenes),
            lost=turn.journal.furthest_astray >= SHOWN_ALIKE,
            obstacle="" if arrived else self._obstacle(turn),
        )

    def _is_stuck(self, turn: AnyTurn) -> bool:
        recent = [mark.position for mark in turn.journal.marks[-_STUCK_TURNS:]]
        return recent.count(recent[0]) == _STUCK_TURNS and bool(self._obstacle(turn))

    def _obstacle(self, turn: AnyTurn) -> str:
        if self.plan.stay:
            return ""
        if legs.at_the_shore(turn):
            return AT_THE_SHORE
        try:
            self.game.day.set_out(turn.copy(), self.plan)
        except Refusal as refusal:
            return str(refusal)
        return ""
