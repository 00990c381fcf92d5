"""The same scripts at the offline table, where discord.py also parses and sends everything.

"Bot" is the time through the cogs with stand-ins, and "table" the time for a line at the table.
The difference is the simulator's work and discord.py's together. simcord takes over the event
loop, so these two are timed one after the other, and no target rests on them.
"""

from collections import defaultdict
from statistics import median
from time import perf_counter

from rules.games.registry import GAMES
from tests.bench import copies, laps, scripts
from tests.bench.figures import ms, print_table
from tests.bench.laps import Size
from tests.bench.saves import PLAYERS
from tests.bench.standins import snowflake
from tests.bench.stopwatch import Timing, watch
from tests.tabletop import Tabletop

_LAPS = 3
_SHORT_FORECAST = "/forecast turns:1 | ash: /forecast turns:1"


async def run(saves):
    async with laps.stages(saves, [Size()]) as running:
        alone = {game: await laps.play(saves, running, scripts.TOUR, game, _LAPS) for game in GAMES}
    table, times = _TimedTable(saves, await saves.database(10)), defaultdict(list)
    async with table.running():
        table.person("admin", manage_guild=True)
        for game in GAMES:
            for script in (scripts.SLOW, _SHORT_FORECAST, *[scripts.TOUR] * _LAPS):
                await table.seat(game)
                for label, act in scripts.steps(script, game):
                    times[label, game].append(await table.time(act))
    bot = {
        (label, game): median(timing.whole for timing in by_size[Size()])
        for game in GAMES
        for label, by_size in alone[game].items()
    }
    simulated = {case: median(seconds) for case, seconds in times.items()}
    print_table(
        ("ms: bot / table, which draws pictures", *GAMES),
        [
            (
                label,
                *(" / ".join(_cell(t, label, game) for t in (bot, simulated)) for game in GAMES),
            )
            for label in dict.fromkeys(label for label, _ in times if label)
        ],
    )
    added = median(simulated[case] - bot[case] for case in bot)
    print(f"\nThe simulator and discord.py add {ms(added)} ms to the median line.")
    return []


def _cell(times, label, game):
    return ms(times[label, game]) if (label, game) in times else "–"


class _TimedTable(Tabletop):
    def __init__(self, saves, database):
        super().__init__(f"sqlite:///{database}", 1, saves.folder)
        self._saves, self._database = saves, database
        self._timing = Timing()
        watch(self.bot.replies, lambda _: self._timing)

    async def seat(self, game):
        """Start again from the saved party, with this server's ids in place of the stand-ins'."""
        save = await self._saves.party(game)
        copies.reset(self._database, save, self.guild.id, self.channel("party").id)
        ids = [(str(snowflake(name)), str(self.person(name).id)) for name in ("gm", *PLAYERS)]
        with copies.opened(self._database) as connection:
            connection.executemany("UPDATE parties SET seats = replace(seats, ?, ?)", ids)
            connection.executemany("UPDATE seated SET user_id = ?2 WHERE user_id = ?1", ids)

    async def time(self, act):
        self._timing, messages = Timing(), []
        start = perf_counter()
        if isinstance(act, scripts.Typing):
            person, channel = self.person(act.person), self.channel(act.channel)
            await person.autocomplete(channel, act.command, act.option, act.typed)
            self.collect()
        else:
            messages = await self.play(act)
        seconds = perf_counter() - start
        self._timing.require_success(act)
        for seen in messages:
            for name, data in seen.files.items():
                (self.folder / name).write_bytes(data)
        return seconds
