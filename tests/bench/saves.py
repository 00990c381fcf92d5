"""Databases to start from. Each party in them was really played, through the bot."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count, product

from rules.games.registry import GAMES
from rules.store import schema
from tests.bench import playing
from tests.bench.stage import Stage
from tests.bench.standins import OTHER_SERVERS

CASES = list(product(GAMES, ("route", "region")))


class Saves:
    def __init__(self, folder, scratch):
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._scratch, self._numbers = folder, scratch, count()

    async def stage(self, game, way, *, day=1, members=4, parties=1, pictures=True):
        """A fresh copy of a party in #party. Any others are in channels numbered from 2."""
        path = self._copy(await self._party(game, way, day, members))
        if parties > 1:
            others = self._copy(await self._crowd(parties))
            _seat(others, path, [1])
            path = others
        return Stage(path, pictures=pictures)

    def discard_copies(self):
        for path in self._scratch.glob("copy-*"):
            path.unlink()

    def _copy(self, path):
        return shutil.copy(path, self._scratch / f"copy-{next(self._numbers)}.db")

    async def _party(self, game, way, day, members):
        path = self._folder / f"{game}-{way}-{day}-{members}.db"
        if not path.exists():
            async with Stage(self._scratch / "copy-new.db", pictures=False).running() as stage:
                await playing.found(stage, game, way, members)
                await playing.play_until(stage, game, day)
            shutil.move(stage.database, path)
        return path

    async def _crowd(self, parties):
        """Parties of every game, on routes and on maps of their own, each with days behind it."""
        path = self._folder / f"crowd-{parties}.db"
        if not path.exists():
            async with Stage(self._scratch / "copy-crowd.db").running() as stage:
                pass
            for first, (game, way) in enumerate(CASES, 2):
                save = await self._party(game, way, 3, 4)
                _seat(stage.database, save, range(first, parties + 1, len(CASES)))
            shutil.move(stage.database, path)
        return path


def _seat(database, save, numbers):
    """Copy a save's party and map under each of these ids. Party 1 stays in #party."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("PRAGMA synchronous=OFF")
        connection.execute("ATTACH ? AS save", [str(save)])
        for table in (schema.maps, schema.parties, *_BY_PARTY):
            names = [f'"{column.name}"' for column in table.c]
            changes = _CHANGES.get(table.name, {}) | {"party_id": ":n", "map_id": ":n"}
            values = ", ".join(changes.get(name.strip('"'), name) for name in names)
            copying = (
                f"INSERT INTO main.{table} ({', '.join(names)}) SELECT {values} FROM save.{table}"
            )
            connection.executemany(copying, [{"n": number} for number in numbers])


_BY_PARTY = [table for table in schema.metadata.sorted_tables if "party_id" in table.c]
_CHANGES = {
    "maps": {"id": ":n", "stamp": "stamp || :n"},
    "parties": {
        "id": ":n",
        "channel_id": "iif(:n = 1, channel_id, :n)",
        "guild_id": f"iif(:n = 1, guild_id, :n % {OTHER_SERVERS})",
        "document": """replace(document, '"map":1,', '"map":' || :n || ',')""",
    },
    "seated": {"user_id": "user_id + :n - 1"},
}
