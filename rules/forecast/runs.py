"""Will we make it? Play the real turn many times, on dice of its own, and count what happens."""

from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import ceil, inf
from random import Random
from typing import NamedTuple

from rules import limits
from rules.core.dice import Dice, FreshDice
from rules.core.game import AnyGame
from rules.core.journal import Mark
from rules.core.state import Party
from rules.core.tables import NO_TABLES, Tables
from rules.forecast.trial import Run, Trial, cost_of_a_turn

TURNS_WITHOUT_A_ROUTE = 7
_NEARLY_ALWAYS = 0.9
_DOUBLINGS = 6


class Effort(NamedTuple):
    # In the units of `cost_of_a_turn`.
    work: int
    fewest_runs: int
    most_runs: int = 1_000
    # Few runs, and no search for the food to buy.
    rough: bool = False


FIRST_LOOK = Effort(2_500, 2, rough=True)
THOROUGH = Effort(65_000, 20)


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
    lost: float
    hunger: float
    thirst: float
    harm: float
    someone_down: float
    everyone_down: float
    encounters_a_turn: float
    # The extra food that feeds everyone in 9 runs of 10; None if no amount does.
    to_buy: int | None
    # By the end of each turn: the chance of having arrived, and the typical food left.
    arrived: list[float]
    food: list[float]


@dataclass(slots=True, kw_only=True)
class Forecast:
    runs: int
    rough: bool
    # No run went on for longer than this.
    horizon: int
    # The horizon was brought nearer, to keep the work within bounds.
    cut_short: bool
    on_a_route: bool
    # The harm holds already, so it is counted from the next turn.
    harmed_already: bool
    # Someone is down already, so only how a run ends is counted.
    down_already: bool
    prospects: list[Prospect]


def forecast(
    game: AnyGame,
    party: Party,
    turns: int | None = None,
    tables: Tables = NO_TABLES,
    effort: Effort = THOROUGH,
) -> Iterator[Forecast | None]:
    """Compare the party's plans, to the end of its route or for `turns`. Nothing is changed.

    It yields None after each run, where it can be paused, and the forecast last.
    """
    public = party.public
    plans, cost = game.day.plans(public), cost_of_a_turn(party)
    on_a_route = public.reckoning.miles_left is not None
    wanted = turns or (limits.FORECAST_TURNS if on_a_route else TURNS_WITHOUT_A_ROUTE)
    horizon = max(1, min(wanted, effort.work // (effort.fewest_runs * len(plans) * cost)))
    trials = {label: Trial(game, party, tables, plan, horizon) for label, plan in plans.items()}
    dice = FreshDice(Random(public.day))
    staying = [trial for trial in trials.values() if trial.plan.stay]
    if staying and on_a_route and turns is None:
        # Staying never arrives, so it is followed for as long as the slowest way of going.
        going = [trial.run(dice).turns for trial in trials.values() if not trial.plan.stay]
        for trial in staying:
            trial.horizon = max(going, default=horizon)

    played: dict[str, list[Run]] = {label: [] for label in plans}
    runs = work = 0
    while runs < effort.most_runs and work < effort.work:
        runs += 1
        for label, trial in trials.items():
            played[label].append(run := trial.run(dice))
            work += cost * len(run.marks)
            yield None

    start, prospects = game.views.mark(public), []
    for label, trial in trials.items():
        to_buy = 0 if effort.rough else (yield from _food_to_buy(trial, played[label], dice))
        prospects.append(_sum_up(label, trial, played[label], start, to_buy))
    yield Forecast(
        runs=runs,
        rough=effort.rough,
        horizon=horizon,
        cut_short=horizon < wanted and any(p.turns == horizon for p in prospects),
        on_a_route=on_a_route,
        harmed_already=start.harmed,
        down_already=start.down,
        prospects=prospects,
    )


def _sum_up(
    label: str, trial: Trial, runs: Sequence[Run], start: Mark, to_buy: int | None
) -> Prospect:
    count, longest = len(runs), max(run.turns for run in runs)
    arrivals = [run.turns if run.arrived else inf for run in runs]
    typical, nearly_always = (_quantile(arrivals, share) for share in (0.5, _NEARLY_ALWAYS))
    ((obstacle, held),) = Counter(run.obstacle for run in runs).most_common(1)

    down_from = -1 if start.down else 0

    def chance_of(happens: Callable[[Mark], bool], first: int = 0) -> float:
        return sum(any(map(happens, run.marks[first:])) for run in runs) / count

    return Prospect(
        label=label,
        stays=trial.plan.stay,
        turns=longest,
        typical=None if typical == inf else int(typical),
        nearly_always=None if nearly_always == inf else int(nearly_always),
        miles=_quantile((run.gained for run in runs), 0.5),
        obstacle=obstacle if 2 * held >= count else "",
        lost=sum(run.lost for run in runs) / count,
        hunger=chance_of(lambda mark: mark.shortfall > 0),
        thirst=chance_of(lambda mark: mark.thirsty),
        harm=chance_of(lambda mark: mark.harmed, 1 if start.harmed else 0),
        someone_down=chance_of(lambda mark: mark.down, down_from),
        everyone_down=chance_of(lambda mark: mark.down and mark.all_down, down_from),
        encounters_a_turn=sum(r.encounters for r in runs) / sum(len(r.marks) for r in runs),
        to_buy=to_buy,
        arrived=[sum(at <= turn for at in arrivals) / count for turn in range(1, longest + 1)],
        food=[
            _quantile((run.marks[min(turn - run.turns, -1)].food for run in runs), 0.5)
            for turn in range(longest)
        ],
    )


def _food_to_buy(
    trial: Trial, runs: Sequence[Run], dice: Dice
) -> Generator[None, None, int | None]:
    """Try amounts. The food missed is only a first guess: the fed walk faster and forage less."""
    enough = ceil(_quantile((run.shortfall for run in runs), _NEARLY_ALWAYS))
    if not enough:
        return 0
    too_little, sample = 0, max(5, len(runs) // 8)
    for _ in range(_DOUBLINGS):
        if (yield from _feeds_everyone(trial, dice, enough, sample)):
            break
        too_little, enough = enough, 2 * enough
    else:
        return None
    while enough - too_little > max(1, enough // 16):
        middle = (too_little + enough) // 2
        if (yield from _feeds_everyone(trial, dice, middle, sample)):
            enough = middle
        else:
            too_little = middle
    return enough


def _feeds_everyone(
    trial: Trial, dice: Dice, extra_food: int, runs: int
) -> Generator[None, None, bool]:
    failures_allowed = runs // 10
    for _ in range(runs):
        failures_allowed -= trial.run(dice, extra_food).shortfall > 0
        yield None
        if failures_allowed < 0:
            return False
    return True


def _quantile(values: Iterable[float], share: float) -> float:
    """Return the least value that this share of them do not exceed."""
    ordered = sorted(values)
    return ordered[ceil(share * len(ordered)) - 1]
