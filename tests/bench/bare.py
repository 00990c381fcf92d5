"""A command's time in its transactions, against the same rules and bytes on bare sqlite3.

After each command, a twin file reads the party, runs the rule, and writes the rows that the service
wrote, which it is handed ready made. It commits twice: before speaking, and after.
"""

import shutil
import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing
from time import perf_counter

from sqlalchemy import Engine, event

from rules.core import cautions
from rules.core.game import Foraging, Plan
from rules.core.turn import Turn
from rules.games.registry import GAMES
from rules.journey import day
from rules.service.party.stored import PARTIES
from rules.store.sqlite import PRAGMAS
from tests.bench import playing
from tests.bench.figures import at_most, medians
from tests.bench.stage import Failed

_DAYS = 31


def _travel(turn):
    cautions.holding(turn.game, turn.public, Plan())
    day.travel(turn, Plan())


def _forage(turn):
    day.forage(turn, turn.public.members[1], Foraging())


def _adjust(turn):
    change = turn.game.phrases.adjustments.parse(playing.GIFTS[turn.game.key])
    turn.game.screen.adjust(turn, change, [])


def _camp(turn):
    plan = turn.game.day.standing_plan(turn.public)
    cautions.holding(turn.game, turn.public, plan)
    day.camp(turn)
    if not turn.public.paused:
        # The GM's briefing plays the next day.
        day.play_through(turn.copy(), plan)


async def run(saves):
    pairs = {}
    for game in GAMES:
        stage, times = await saves.stage(game, "route"), defaultdict(list)
        twin_file = shutil.copy(stage.database, stage.database.with_suffix(".twin"))
        rules = {
            "gm: /travel": _travel,
            "bryn: /forage": _forage,
            f'gm: /gm adjust change:"{playing.GIFTS[game]}"': _adjust,
            "gm: /camp": _camp,
        }
        with closing(sqlite3.connect(twin_file, isolation_level=None)) as twin:
            for pragma in PRAGMAS:
                twin.execute(f"PRAGMA {pragma}")
            async with stage.running(), _recording(stage.service.database) as record:
                for line, rule in list(rules.items()) * _DAYS:
                    record.clear()
                    refused = (await stage(line, may_fail=True)).error
                    if not refused:
                        served = sum(record["seconds"])
                        bare, document = _follow(twin, game, rule, record["commits"])
                        times[line.split(": ")[1].split(" change")[0]].append((served, bare))
                        if document != (await stage.row()).document:
                            raise Failed(f"In {game}, the bare rule no longer matches {line}")
                    record.clear()
                    await playing.end_scenes(stage)
                    _follow(twin, game, lambda _: None, record["commits"])
        pairs |= {f"`{label}`, {game}": medians(each) for label, each in times.items()}
    return at_most(5, pairs)


@asynccontextmanager
async def _recording(database):
    """Note how long each transaction takes, and what each commit writes."""
    record, writes = defaultdict(list), []

    def timed(opening):
        @asynccontextmanager
        async def transaction():
            start = perf_counter()
            writes.clear()
            async with opening() as store:
                yield store
            record["seconds"].append(perf_counter() - start)
            record["commits"] += [writes.copy()] if writes else []

        return transaction

    def note(_connection, _cursor, statement, values, _context, many):
        if not statement.startswith(("SELECT", "BEGIN")):
            writes.append((statement, values if many else [values]))

    database.read, database.write = timed(database.read), timed(database.write)
    event.listen(Engine, "before_cursor_execute", note)
    yield record
    event.remove(Engine, "before_cursor_execute", note)


def _follow(twin, game, rule, commits):
    """Bring the twin level with the service's file. Return the time, and the rule's document."""
    first, *later = commits or [[]]
    afterwards = [write for writes in later for write in writes]
    start = perf_counter()
    twin.execute("BEGIN IMMEDIATE")
    party = PARTIES[game].load(twin.execute("SELECT document FROM parties").fetchone()[0])
    rule(Turn(GAMES[game], party))
    document = PARTIES[game].dump(party)
    for write in first:
        twin.executemany(*write)
    twin.execute("COMMIT")
    if afterwards:
        twin.execute("BEGIN IMMEDIATE")
        for write in afterwards:
            twin.executemany(*write)
        twin.execute("COMMIT")
    return perf_counter() - start, document
