"""Store a party of each game in mid-day, in today's format: `make stored-data`.

Once a format is released its folder is never made again. A new format adds its own.
"""

import asyncio
import shutil
import tempfile
from pathlib import Path

from rules.core.state import FORMAT
from rules.games.registry import GAMES
from rules.store import files, migrate
from tests.tabletop import Tabletop

HERE = Path(__file__).parent


async def play_to_the_second_evening(table, game):
    async def as_gm(command):
        await table(f"gm in #{game}: {command}")

    async def public():
        async with table.bot.service.database.read() as store:
            (row,) = await store.parties_at(table.channel(game).id)
        return GAMES[game].load(row.document).public

    await as_gm(f"/party create name:{game} system:{game}")
    for player, template in zip(("ash", "bryn"), GAMES[game].characters.templates, strict=False):
        await table(
            f"{player} in #{game}: /character add name:{player.title()} template:{template}"
        )
    await as_gm('/gm route to:Greyford legs:"2000 mi forest"')
    for _ in range(50):
        now = await public()
        if (now.day, now.phase, now.paused) == (2, "evening", False):
            return await table(f"ash in #{game}: /forage")
        move = "/travel" if now.phase == "dawn" else "/camp"
        await as_gm("/gm resume" if now.paused else move)
    raise AssertionError(f"{game} never reached its second evening")


async def generate(folder, scratch):
    async with Tabletop(f"sqlite:///{scratch}/played.db", 1, scratch).running() as table:
        for game in GAMES:
            foraged = await play_to_the_second_evening(table, game)
            assert foraged.public, foraged.text
            (reply,) = await table(f"gm in #{game}: /party export")
            ((name, data),) = reply.files.items()
            (folder / name).write_bytes(data)
    files.back_up(scratch / "played.db", folder / "parties.db")


if __name__ == "__main__":
    folder = HERE / f"format-{FORMAT}-schema-{migrate.revisions()[-1]}"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(generate(folder, Path(scratch)))
    (folder / "parties.db").chmod(0o644)
