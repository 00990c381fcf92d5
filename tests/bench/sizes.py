"""Every command, button and autocomplete, on small and large inputs.

The sizes play the same tour side by side, each lap from a fresh copy of the party. A ratio is of
the median times in the service; a row takes the worst line in the worst game. Whichever size plays
a line first finds the processor's caches cold, so each goes first equally often.
"""

from statistics import median

from rules.games.registry import GAMES
from tests.bench import laps
from tests.bench.figures import at_most, print_table
from tests.bench.laps import Size
from tests.bench.scripts import TOUR
from tests.bench.stopwatch import Failed

_WORST_SHOWN = 12


async def growth(saves):
    names = {
        Size(): "day 1, 10 parties",
        Size(day=1_000): "day 1,000",
        Size(parties=10_000): "10,000 parties",
    }
    ratios = await _against_the_first(saves, names, 15)
    return [at_most("Day 1,000 and 10,000 parties, against day 1 and 10", 1.2, ratios)]


async def members(saves):
    names = {Size(members=20): "20 members", Size(members=200): "200 members"}
    return [at_most("200 members, against 20", 11, await _against_the_first(saves, names, 4))]


async def _against_the_first(saves, names, count):
    (small, *larger), ratios, silent = names, {}, []
    async with laps.stages(saves, names) as running:
        await laps.play(saves, running, TOUR, "gurps", 1)  # To warm up.
        for game in GAMES:
            timings = await laps.play(saves, running, TOUR, game, count)
            laps.show(game, timings, names)
            silent.append(_without_suggestions(timings, small))
            for label, by_size in timings.items():
                times = {size: median(timing.service for timing in by_size[size]) for size in names}
                for size in larger:
                    ratios[f"{label}, {game}, {names[size]}"] = times[size] / times[small]
    # The service answers a refused autocomplete with no suggestions.
    if never := set.intersection(*silent):
        raise Failed(f"No game has a suggestion for: {', '.join(sorted(never))}")
    worst = sorted(ratios, key=ratios.get, reverse=True)[:_WORST_SHOWN]
    print_table(
        (f"The worst of {len(ratios)}, against {names[small]}", "ratio"),
        [(case, f"{ratios[case]:.2f}") for case in worst],
    )
    return ratios


def _without_suggestions(timings, size):
    typing = (label for label in timings if label.startswith("typing"))
    return {label for label in typing if not timings[label][size][0].suggestions}
