"""What people wait for, against an ordinary /travel: four members on a route, in the same game."""

import asyncio
import gc
from time import perf_counter, process_time

from rules import limits
from rules.games.registry import GAMES
from tests.bench import everyday, playing
from tests.bench.figures import at_most
from tests.bench.stage import Failed

_EXPORT = "greyford-road.trailwarden.json.gz"
ANY_PARTY = f"""
ash: /status
gm: /danger
gm: /gm reveal
ash: /journal
ash: /journal file:true
ash: /recap
gm: /gm undo
gm: /party export
gm in #side: /party import file:{_EXPORT}
gm: /party split members:Bryn channel:#ford
gm in #ford: /party merge into:#party
gm: /party delete
gm: [Delete]
gm: /party restore
"""
_CROWDED = f"""
gm: /danger level:0 discovery:0
gm: /gm table file:table.csv
gm: /travel days:{limits.TRAVEL_DAYS}
ash: [Why?]
ash: /recap
gm: /gm map use:new
gm: [Use this map]
gm: /travel to:1510 days:{limits.TRAVEL_DAYS}
gm: /camp days:{limits.TRAVEL_DAYS}
"""
_VAST = """
gm: /gm map
gm: [Whole map]
gm: [Download]
gm: /gm hex at:150150 name:Tower
gm: /travel to:200200
ash: /map
gm: /gm map file:key.csv
gm: [Use this map]
"""
_LARGE = {
    f"{limits.MEMBERS} members": ({"way": "route", "members": limits.MEMBERS}, _CROWDED),
    "day 1,000": ({"way": "region", "day": 1_000}, "ash: /map\ngm: /gm map"),
    "40,000 hexes": ({"way": 200}, _VAST),
}


async def forecast(saves):
    pairs = {}
    for game in GAMES:
        travel = await _ordinary_travel(saves, game)
        for person, way in (("ash", "route"), ("gm", "route"), ("ash", "region")):
            async with (await saves.stage(game, way)).running() as stage:
                if way == "route":
                    await playing.set_route(stage, game, 100)
                else:
                    await stage("gm: /travel to:1510", may_fail=True)
                    await playing.end_scenes(stage)
                first = await _first_shown(*stage.prepare(f"{person}: /forecast"))
            pairs[f"{game}, {way}, {'GM' if person == 'gm' else 'player'}"] = first, travel
    return at_most(150, pairs)


async def _first_shown(interaction, answering):
    task = asyncio.create_task(answering)
    while not (interaction.shown_at or task.done()):
        await asyncio.wait([task], timeout=0.05)
    task.cancel()
    await asyncio.wait([task])
    if interaction.error:
        raise Failed(f"/forecast: {interaction.error}")
    return interaction.shown_at - interaction.began


async def hold(saves):
    pairs, key = {}, playing.hex_key(200)
    rows = (f'{n},"Tracks, {n} days old"' for n in range(1, limits.TABLE_ROWS + 1))
    table = "\n".join(["Roll,Encounter", *rows]).encode()
    for game in GAMES:
        travel = await _ordinary_travel(saves, game)
        for name, (size, script) in _LARGE.items():
            async with (await saves.stage(game, **size)).running() as stage:
                # The bots of the earlier cases are garbage that this one would not have.
                gc.collect()
                stage.files |= {"key.csv": key, "table.csv": table}
                for line in filter(None, (script + ANY_PARTY).splitlines()):
                    if game == "a5e" and ("/gm table" in line or "level:" in line):
                        continue
                    case = f"`{line.partition(': ')[2]}`, {game}, {name}"
                    held = await _longest_hold(stage(line)), travel
                    pairs[case] = max(held, pairs.get(case, held))
                    if any(move in line for move in ("/travel", "/camp", "/gm undo")):
                        await playing.finish_day(stage)
    return at_most(15, pairs)


async def _longest_hold(command):
    """Time the gaps in a heartbeat, less any time for which the process was not running."""
    task, longest = asyncio.create_task(command), 0
    while not task.done():
        wall, processor = perf_counter(), process_time()
        await asyncio.sleep(0.001)
        longest = max(longest, min(perf_counter() - wall, process_time() - processor))
    await task
    return longest


async def _ordinary_travel(saves, game):
    return (await everyday.times(saves, game, "route"))["/travel"]
