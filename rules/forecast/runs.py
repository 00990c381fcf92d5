"""Will we make it? Play the real turn many times, on dice of its own, and count what happens."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil, inf
from random import Random
from typing import NamedTuple

from rules import limits
from rules.core.dice import FreshDice
from rules.core.game import AnyGame, Plan
from rules.core.journal import Mark
from rules.core.state import Party
from rules.core.tables import NO_TABLES, Tables
from rules.core.turn import AnyTurn, Turn
from rules.errors import Refusal
from rules.journey import day

RUNS = 1_000
FEWEST_RUNS = 20
TURNS_WITHOUT_A_ROUTE = 7
# Work is counted, not timed, so that one state always gives one answer. A turn costs 1 for each
# member, and `_UPKEEP` for the party itself.
WORK = 200_000
_UPKEEP = 5
_NEARLY_ALWAYS = 0.9
_DOUBLINGS = 6


class Run(NamedTuple):
    marks: list[Mark]
    arrived: bool
    encounters: int
    # Why the party could not set out at the end, if it could not.
    obstacle: str = ""

    @property
    def shortfall(self) -> float:
        return sum(mark.shortfall for mark in self.marks)


@dataclass(slots=True, kw_only=True)
class Prospect:
    """What came of one plan. Chances run from 0 to 1."""

    label: str
    stays: bool
    # The longest run.
    turns: int
    # The turns within which half of the runs arrive, and 9 in 10; None if fewer arrive at all.
    typical: int | None
    nearly_always: int | None
    miles: float
    # What holds the party up in half of the runs or more.
    obstacle: str
    hunger: float
    thirst: float
    harm: float
    encounters_a_turn: float
    # The extra food that feeds everyone in 9 runs of 10; None if no amount does.
    to_buy: int | None
    # By the end of each turn: the chance of having arrived, and the typical food left.
    arrived: list[float]
    food: list[float]


@dataclass(slots=True, kw_only=True)
class Forecast:
    runs: int
    # No run went on for longer than this.
    horizon: int
    # The horizon was brought nearer, to keep the work within bounds.
    cut_short: bool
    on_a_route: bool
    # The harm holds already, so it is counted from the next turn.
    harmed_already: bool
    prospects: list[Prospect]


def forecast(
    game: AnyGame, party: Party, turns: int | None = None, tables: Tables = NO_TABLES
) -> Forecast:
    """Compare the party's plans, to the end of its route or for `turns`. Nothing is changed."""
    public = party.public
    plans, size = game.day.plans(public), len(public.everyone) + _UPKEEP
    on_a_route = public.reckoning.miles_left is not None
    wanted = turns or (limits.FORECAST_TURNS if on_a_route else TURNS_WITHOUT_A_ROUTE)
    horizon = min(wanted, WORK // (FEWEST_RUNS * len(plans) * size))
    trials = {
        label: _Trial(game, party, tables, plan, horizon, Random(public.day))
        for label, plan in plans.items()
    }
    if on_a_route and turns is None:
        # Staying never arrives, so it is followed for as long as the slowest way of going.
        going = [len(trial.run().marks) for trial in trials.values() if not trial.plan.stay]
        for trial in trials.values():
            trial.horizon = max(going, default=horizon) if trial.plan.stay else horizon

    played: dict[str, list[Run]] = {label: [] for label in plans}
    runs = work = 0
    while runs < RUNS and work < WORK:
        runs += 1
        for label, trial in trials.items():
            played[label].append(run := trial.run())
            work += size * len(run.marks)

    start = game.views.mark(public)
    prospects = [_sum_up(label, trials[label], played[label], start) for label in plans]
    return Forecast(
        runs=runs,
        horizon=horizon,
        cut_short=horizon < wanted and any(p.turns == horizon for p in prospects),
        on_a_route=on_a_route,
        harmed_already=start.harmed,
        prospects=prospects,
    )


@dataclass(slots=True)
class _Trial:
    """One plan, ready to be played again and again from the same start."""

    game: AnyGame
    start: Party
    tables: Tables
    plan: Plan
    horizon: int
    generator: Random

    def run(self, extra_food: int = 0) -> Run:
        game, party = self.game, self.game.copy(self.start)
        reckoning = party.public.reckoning
        party.public.stores.add_food(extra_food)
        dice = FreshDice(self.generator)
        turn: AnyTurn = Turn(game, party, dice=dice, tables=self.tables, reported=False)
        under_way, encounters = not reckoning.arrived, 0
        for _ in range(self.horizon):
            scenes = day.play_through(turn, self.plan)
            encounters += sum(scene.kind == "encounter" for scene in scenes)
            if under_way and reckoning.arrived:
                break
        marks = turn.journal.marks
        arrived = under_way and reckoning.arrived
        return Run(marks, arrived, encounters, "" if arrived else self._obstacle(turn))

    def _obstacle(self, turn: AnyTurn) -> str:
        try:
            if not self.plan.stay:
                self.game.day.set_out(turn, self.plan)
        except Refusal as refusal:
            return str(refusal)
        return ""

    def feeds_everyone(self, extra_food: int, runs: int) -> bool:
        failures_allowed = runs // 10
        for _ in range(runs):
            failures_allowed -= self.run(extra_food).shortfall > 0
            if failures_allowed < 0:
                return False
        return True


def _sum_up(label: str, trial: _Trial, runs: Sequence[Run], start: Mark) -> Prospect:
    count, longest = len(runs), max(len(run.marks) for run in runs)
    skipped = 1 if start.harmed else 0
    arrivals = [len(run.marks) if run.arrived else inf for run in runs]
    typical, nearly_always = (_quantile(arrivals, share) for share in (0.5, _NEARLY_ALWAYS))
    ((obstacle, held),) = Counter(run.obstacle for run in runs).most_common(1)
    return Prospect(
        label=label,
        stays=trial.plan.stay,
        turns=longest,
        typical=None if typical == inf else int(typical),
        nearly_always=None if nearly_always == inf else int(nearly_always),
        miles=_quantile((run.marks[-1].position - start.position for run in runs), 0.5),
        obstacle=obstacle if 2 * held >= count else "",
        hunger=sum(run.shortfall > 0 for run in runs) / count,
        thirst=sum(any(mark.thirsty for mark in run.marks) for run in runs) / count,
        harm=sum(any(mark.harmed for mark in run.marks[skipped:]) for run in runs) / count,
        encounters_a_turn=sum(r.encounters for r in runs) / sum(len(r.marks) for r in runs),
        to_buy=_food_to_buy(trial, runs),
        arrived=[sum(at <= turn for at in arrivals) / count for turn in range(1, longest + 1)],
        food=[
            _quantile((run.marks[min(turn, len(run.marks) - 1)].food for run in runs), 0.5)
            for turn in range(longest)
        ],
    )


def _food_to_buy(trial: _Trial, runs: Sequence[Run]) -> int | None:
    """Try amounts. The food missed is only a first guess: the fed walk faster and forage less."""
    enough = ceil(_quantile((run.shortfall for run in runs), _NEARLY_ALWAYS))
    if not enough:
        return 0
    too_little, sample = 0, max(5, len(runs) // 8)
    for _ in range(_DOUBLINGS):
        if trial.feeds_everyone(enough, sample):
            break
        too_little, enough = enough, 2 * enough
    else:
        return None
    while enough - too_little > max(1, enough // 16):
        middle = (too_little + enough) // 2
        if trial.feeds_everyone(middle, sample):
            enough = middle
        else:
            too_little = middle
    return enough


def _quantile(values: Iterable[float], share: float) -> float:
    """Return the least value that this share of them do not exceed."""
    ordered = sorted(values)
    return ordered[ceil(share * len(ordered)) - 1]
