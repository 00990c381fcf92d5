"""`trailwarden demo --browser`: the offline table on loopback, to play by hand."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from bot.demo import terminal
from bot.demo.script import DEFAULT_CHANNEL
from bot.demo.table import GM, OfflineTable
from bot.exits import Exit, Stop

if TYPE_CHECKING:
    from simcord.preview import Preview

_PREVIEW_MODULES = ("markdown_it", "linkify_it", "regex")
READY_PARTY = """\
gm: /party create name:"The Greywood" system:gurps
gm: [New map]
gm: [Use this map]
ash: /character add name:Ash template:guide
bryn: /character add name:Bryn template:hunter
cole: /character add name:Cole template:scout
"""
_HOW_TO_PLAY = """\
Under “Viewing as”, pick ash. On the last card, choose from Where to, and then press Travel.
The page shows no DMs, so when play stops for a scene, view as gm and press GM screen.
To type a command, such as /help, start with / in the message box.
Nothing is kept. Press Ctrl+C to stop."""


def has_preview() -> bool:
    return all(map(find_spec, _PREVIEW_MODULES))


def run(script: str | None, seed: int | None) -> None:
    """Play the script, or seat a party, and then serve the channel until interrupted."""
    if not has_preview():
        raise Stop("The browser table needs more: install trailwarden[preview].", Exit.SETUP)
    opening = (
        terminal.load(script, seed)
        if script
        else terminal.Script(terminal.read_acts(READY_PARTY), Path(), seed)
    )
    with terminal.scratch_table(opening) as table:
        asyncio.run(_serve(table, opening))


async def _serve(table: OfflineTable, opening: terminal.Script) -> None:
    async with table.running():
        await terminal.play(table, opening)
        async with serving(table) as preview:
            print(f"The table is ready at {preview.url}\n{_HOW_TO_PLAY}", flush=True)
            await preview.wait_closed()


@asynccontextmanager
async def serving(table: OfflineTable) -> AsyncIterator["Preview"]:
    """Serve the party's channel, to be viewed as the GM or as anyone else at the table."""
    gm, channel, env = table.person(GM), table.channel(DEFAULT_CHANNEL), table.simulator.env
    viewers = [gm, *(person for name, person in table.people.items() if name != GM)]
    if table.bot.user:
        await table.bot.user.edit(username="Trailwarden")
    await env.settle()
    async with env.preview(channel, viewers=viewers, layout="channel") as preview:
        yield preview
