"""Real `trailwarden` processes in a folder of their own, pointed at the stand-in."""

import asyncio
import os
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from tests.process.standin import GM, PLAYER, TOKEN, StandIn, until

LAUNCHER = Path(__file__).with_name("launch.py")


class Running:
    def __init__(self, process):
        self.process = process
        self.log = ""
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def ready(self):
        await until(lambda: "Ready." in self.log or self.reading.done())
        assert "Ready." in self.log, self.log
        return self

    async def ended(self):
        await until(self.reading.done)
        return await self.process.wait()

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.ended()


class Host:
    def __init__(self, discord, folder, python):
        self.discord = discord
        self.folder = folder
        self.database = folder / "data/trailwarden.db"
        self.started = []
        self._python = python
        # Run this checkout, unless the test has installed the bot for another Python.
        self._source = {"PYTHONPATH": str(LAUNCHER.parents[2])} if python == sys.executable else {}

    async def launch(self, *arguments, **settings):
        process = await asyncio.create_subprocess_exec(
            *(self._python, LAUNCHER, str(self.discord.port), *arguments),
            cwd=self.folder,
            env={"PATH": os.defpath, "DISCORD_TOKEN": TOKEN, **self._source, **settings},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.started.append(Running(process))
        return self.started[-1]

    async def run(self, **settings):
        return await (await self.launch("run", **settings)).ready()

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database, timeout=30, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    async def all_sent(self):
        await until(lambda: not self.sql("SELECT 1 FROM outbox"))

    async def party(self, **place):
        """Start a GURPS party with one player."""
        await self.discord.slash(GM, "party create", name="Greyford Road", system="gurps", **place)
        await self.discord.slash(PLAYER, "character add", name="Ash", template="scout", **place)


@asynccontextmanager
async def hosting(folder, python=sys.executable):
    async with StandIn().serving() as discord:
        host = Host(discord, folder, python)
        try:
            yield host
        finally:
            for bot in host.started:
                await bot.kill()
