"""Photograph the simulator's cards at phone width.

`make screenshots` renews docs/images. Given a folder, it saves every card of every game there.
"""

import asyncio
import io
import sys
import tempfile
from pathlib import Path

from PIL import Image

from bot.demo.browser import READY_PARTY, serving
from bot.demo.table import EVERYONE, GM
from rules.games.registry import GAMES
from tests import chromium
from tests.tabletop import Tabletop

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_TALL_PHONE = {**chromium.PHONE, "height": 2_400}

_SET_OUT = f"""{READY_PARTY}
gm: /gm land set:"danger 0, discovery 0"
gm: /gm route to:Greyford legs:"20 mi plains, average road; 65 mi forest"
gm: /travel days:1
gm: /gm adjust change:"meals 40"
"""
_README = {
    "camp": _SET_OUT + "ash: /travel\ngm: /camp",
    "forecast": _SET_OUT + "ash: /forecast",
    "reveal": _SET_OUT
    + """
    gm: /party set options:"scenes 0, survival off"
    gm: /gm adjust change:"meals 70"
    gm: /travel days:1
    gm: /gm fudge set:"navigation lost, noon add"
    gm: /travel days:1
    gm: /gm fudge set:"navigation lost"
    gm: /travel days:1
    gm: /gm fudge set:"navigation on course"
    gm: /travel days:1
    gm: /travel days:1
    gm: /gm reveal
    gm: [Post]
    """,
}
_EVERY_CARD = """
    gm: /party create name:"Greyford Road" system:{game}
    ash: /character add name:Ash template:scout
    bryn: /character add name:Bryn template:guide
    gm: /character add name:Porter template:tenderfoot npc:true count:3
    gm: /gm route to:Greyford legs:"{miles} mi"
    ash: /help
    gm: /help
    ash: /character show
    ash: /orders
    gm: /party set
    gm: /gm land
    gm: /gm adjust
    gm: /gm fudge
    gm: /gm table
    gm: /danger
    bryn: /travel
    ash: /forage
    ash: /forecast
    gm: /travel
    gm: /gm pause
    gm: /danger
    gm: /gm resume
    gm: /gm resume
    gm: /camp
    gm: /gm resume
    ash: [Why?]
    gm: /travel days:3
    ash: /status
    ash: /journal
    ash: /recap
    ash: /roll dice:"3d vs 12"
    gm: /gm check what:climb
    gm: /forecast
    gm: /gm reveal
    gm: /gm undo
    gm: /party delete
"""


async def photograph(script, *, every):
    """Play a script. Return pictures of all its messages in the channel, or of the last."""
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite+aiosqlite:///{scratch}/screenshots.db"
        async with Tabletop(url, 1, Path(scratch)).running() as table:
            messages = [seen for seen in await table(script) if seen.channel == "#party"]
            async with (
                serving(table) as preview,
                chromium.phone(preview.url, _TALL_PHONE, scale=1.5) as phone,
            ):
                chosen = messages if every else messages[-1:]
                return [await _shoot(phone, seen) for seen in chosen]


async def _shoot(phone, seen):
    await phone.view_as(GM if seen.visible_to == EVERYONE else seen.visible_to)
    return await phone.page.locator(
        f'.channel-message[data-message-id="{seen.source.id}"]'
    ).screenshot()


def _save(picture, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(path)


def main(folder=None):
    if reason := chromium.what_is_missing():
        sys.exit(f"No screenshots: {reason}.")
    if folder is None:
        for name, script in _README.items():
            (picture,) = asyncio.run(photograph(script, every=False))
            _save(picture, IMAGES / f"{name}.png")
        return
    for game, system in GAMES.items():
        miles = 150 if system.words.turn == "day" else 4_800
        script = _EVERY_CARD.format(game=game, miles=miles)
        for number, picture in enumerate(asyncio.run(photograph(script, every=True)), 1):
            _save(picture, Path(folder) / f"{game}-{number:02}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
