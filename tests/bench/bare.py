"""A state-changing command through the service, against the same rules and bytes on bare sqlite3.

After each command, a twin file beside the service's (WAL, synchronous=FULL) takes one transaction:
read the party, run the rule, and write the rows that the service wrote, which it is handed ready
made. Its document must come out the same. The row takes the worst command's median ratio.
"""

import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from random import Random
from statistics import median
from time import perf_counter

from rules.core import cautions
from rules.core.game import Foraging, Plan
from rules.core.turn import Turn
from rules.games.registry import GAMES
from rules.journey import day
from rules.service.answers import Caller
from rules.service.commands import characters, foraging, gm, outbox, play
from rules.service.party.stored import PARTIES
from rules.service.service import Service
from rules.store.schema import metadata
from tests.bench.figures import at_most, ms, print_table, ratio
from tests.bench.games import WORDS
from tests.bench.standins import Guild, snowflake
from tests.bench.stopwatch import Failed

_DAYS = 31
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_interaction_ids = count(2**61)


async def run(saves):
    ratios, rows = {}, []
    for game in GAMES:
        for label, pairs in (await _play(saves, game)).items():
            served, bare = zip(*pairs, strict=True)
            case = f"{label}, {game}"
            ratios[case] = ratio(served, bare)
            rows.append((case, ms(median(served)), ms(median(bare)), f"{ratios[case]:.2f}"))
    print_table(("ms", "service", "sqlite3", "ratio"), rows)
    return [at_most("A state-changing command, against bare sqlite3", 5, ratios)]


def _commands(service, game):
    """By label: the use case, and the rules that it runs."""
    system, words = GAMES[game], WORDS[game]

    def orders(turn):
        system.phrases.orders.apply(
            system.phrases.orders.parse(words["orders"]), turn.public.members[0].orders
        )

    def adjust(turn):
        system.screen.adjust(turn, system.phrases.adjustments.parse(words["adjust"]), [])

    def travel(turn):
        cautions.holding(system, turn.public, Plan())
        day.travel(turn, Plan())

    def forage(turn):
        day.forage(turn, turn.public.members[0], Foraging(None, None))

    def camp(turn):
        plan = system.day.standing_plan(turn.public)
        cautions.holding(system, turn.public, plan)
        day.camp(turn)
        # The GM's briefing for the next day.
        system.screen.briefing(turn)
        day.play_through(turn.copy(), plan)

    return {
        "/orders": (lambda by: characters.orders(service, by, words["orders"], "Ash"), orders),
        "/gm adjust": (lambda by: gm.adjust(service, by, words["adjust"], None), adjust),
        "/travel": (lambda by: play.travel(service, by, Plan()), travel),
        "/forage": (lambda by: foraging.forage(service, by, character="Ash"), forage),
        "/camp": (lambda by: play.camp(service, by), camp),
    }


async def _play(saves, game):
    files = [saves.folder / f"{game}-{side}.db" for side in ("served", "bare")]
    for file in files:
        shutil.copy(await saves.party(game), file)
    service, times = Service(f"sqlite:///{files[0]}", Random(1)), defaultdict(list)
    await service.open()
    with closing(_connect(files[0])) as served, closing(_connect(files[1])) as twin:
        try:
            for label, (use_case, rule) in list(_commands(service, game).items()) * _DAYS:
                caller = _caller()
                start = perf_counter()
                answer = await use_case(caller)
                seconds = perf_counter() - start
                times[label].append((seconds, _follow(twin, served, GAMES[game], rule)))
                for batch in answer.batches:
                    sent = {post.number: "sent" for post in batch.posts}
                    await outbox.settle(service, batch, sent, caller.now)
                _follow(twin, served, GAMES[game], lambda _: None)
        finally:
            await service.close()
    return times


def _caller():
    return Caller(
        user_id=snowflake("gm"),
        interaction_id=next(_interaction_ids),
        now=datetime.now(UTC),
        guild_id=Guild.id,
        channel_id=snowflake("party"),
    )


def _connect(file):
    connection = sqlite3.connect(file, isolation_level=None)
    connection.row_factory = sqlite3.Row
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
    return connection


def _follow(twin, served, system, rule):
    """Bring the twin level with the service's file, and return how long that took."""
    writes = [write for table in metadata.sorted_tables for write in _writes(twin, served, table)]
    find = ("SELECT * FROM parties WHERE channel_id = ?", [snowflake("party")])
    start = perf_counter()
    twin.execute("BEGIN IMMEDIATE")
    party = PARTIES[system.key].load(twin.execute(*find).fetchone()["document"])
    rule(Turn(system, party))
    document = PARTIES[system.key].dump(party)
    for write in writes:
        twin.execute(*write)
    twin.execute("COMMIT")
    seconds = perf_counter() - start
    if document != served.execute(*find).fetchone()["document"]:
        raise Failed(f"The bare {rule.__name__} in {system.key} no longer matches the service's")
    return seconds


def _writes(twin, served, table):
    """Yield the statements that make the twin's table like the service's."""
    keys = table.primary_key.columns.keys()
    where = " AND ".join(f"{key} = ?" for key in keys)
    before, after = (
        {tuple(row[key] for key in keys): row for row in side.execute(f"SELECT * FROM {table}")}
        for side in (twin, served)
    )
    for key in before.keys() - after.keys():
        yield f"DELETE FROM {table} WHERE {where}", key
    for key, row in after.items():
        if key not in before:
            yield f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", tuple(row)
        elif changed := [name for name in dict(row) if row[name] != before[key][name]]:
            columns = ", ".join(f"{name} = ?" for name in changed)
            yield f"UPDATE {table} SET {columns} WHERE {where}", (*(row[n] for n in changed), *key)
