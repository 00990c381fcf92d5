"""Large files, whole journals, pictures and forecasts. They have no target, and are timed once.

The worker processes are started beforehand, and what that costs is shown on its own.
"""

from rules.games.registry import GAMES
from tests.bench import copies, laps
from tests.bench.figures import ms
from tests.bench.laps import Size
from tests.bench.scripts import FORECASTS, SLOW

_NAMES = {
    Size(): "4 members, day 1",
    Size(day=1_000): "day 1,000",
    Size(members=200): "200 members",
}


async def run(saves):
    async with laps.stages(saves, _NAMES, pictures=True) as running:
        for stage in running.values():
            copies.reset(stage.database, await saves.party("a5e"))
            await stage("gm: /travel days:1")
            picture, forecast = await stage("gm: /status"), await stage("gm: /forecast turns:1")
        print(
            f"With a worker to start: the first picture {ms(picture.whole)} ms, "
            f"the first forecast and its picture {ms(forecast.whole)} ms."
        )
        # A forecast never reads the journal, so an old party would only repeat the young one.
        young = {size: stage for size, stage in running.items() if size.day == 1}
        for game in GAMES:
            laps.show(game, await laps.play(saves, running, SLOW, game, 1), _NAMES)
            forecasts = await laps.play(saves, young, FORECASTS, game, 1)
            laps.show(game, forecasts, {size: _NAMES[size] for size in young})
    return []
