"""Photograph the simulator's cards at phone width.

`make screenshots` renews docs/images. Given a folder, it saves every card there instead:
those of every game, or of the games named after it.
"""

import asyncio
import io
import sys
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

from PIL import Image

from bot.demo.browser import READY_PARTY, serving
from bot.demo.table import DM, EVERYONE, GM
from bot.demo.terminal import BUNDLED, BUNDLED_SEED
from rules.games.registry import GAMES
from tests import chromium
from tests.tabletop import Tabletop

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_TALL_PHONE = {**chromium.PHONE, "height": 2_400}

_CALM = f"{READY_PARTY}gm: /danger level:0 discovery:0\ngm: /stock days:14\n"
_README = {
    "map": _CALM
    + """
    gm: /travel to:2415 days:9
    gm: /travel to:2016 days:9
    gm: /gm resume
    gm: /camp
    ash: [Where to: Southwest]
    """,
    "camp": _CALM + "ash: /travel to:southeast\nbryn: [Forage]\ncole: [Forage]",
    "forecast": _CALM + "gm: /travel to:2816 days:1\nash: /forecast",
    "reveal": _CALM
    + """
    gm: /gm fudge set:"navigation lost"
    gm: /travel to:southeast days:1
    gm: /gm reveal
    gm: [Post]
    """,
}
# Besides what each game's bundled script shows.
_OTHER_CARDS = """
    ash: /help
    gm: /help
    ash: /character show
    ash: /orders
    gm: /party set
    gm: /party rules
    gm: /gm land
    gm: /gm fudge
    gm: /gm table
    gm: /danger
    gm: /gm pause
    gm: [GM screen]
    gm: [Undo]
    gm: [Take it back]
    ash: /status
    ash: /journal
    ash: /roll dice:"3d vs 12"
    ash: /forecast
    gm: /gm reveal
    gm: /party delete
"""


@asynccontextmanager
async def _watched(script=""):
    """Play a script, and then open the channel on a phone."""
    with tempfile.TemporaryDirectory() as scratch:
        url = f"sqlite:///{scratch}/screenshots.db"
        async with Tabletop(url, BUNDLED_SEED, Path(scratch)).running() as table:
            for name in ("ash", "bryn"):
                table.person(name)
            messages = await table(script)
            async with (
                serving(table) as preview,
                chromium.phone(preview.url, _TALL_PHONE, scale=1.5) as phone,
            ):
                yield table, preview, phone, messages


async def _shoot(phone, seen):
    await phone.view_as(GM if seen.visible_to == EVERYONE else seen.visible_to)
    return await phone.page.locator(
        f'.channel-message[data-message-id="{seen.source.id}"]'
    ).screenshot()


async def _for_the_manual():
    for name, script in _README.items():
        async with _watched(script) as (_, _, phone, messages):
            private = name == "forecast"
            last = max(messages.to("ash" if private else EVERYONE), key=lambda seen: seen.id)
            picture = last.files["map.png"] if name == "map" else await _shoot(phone, last)
            _save(picture, IMAGES / f"{name}.png")
    async with _watched(READY_PARTY.partition("ash:")[0]) as (_, _, phone, _):
        await phone.page.set_viewport_size(chromium.PHONE)
        await phone.view_as("ash")
        await phone.press("Join")
        _save(await phone.page.get_by_role("dialog").screenshot(), IMAGES / "join.png")


async def _every_card(game, folder):
    script = (BUNDLED / f"{game}.txt").read_text().replace("restart", "") + _OTHER_CARDS
    async with _watched() as (table, preview, phone, _):
        for number, line in enumerate(script.splitlines(), 1):
            for seen in await table(line):
                if seen.source and seen.channel != DM:
                    await preview.refresh()
                    _save(await _shoot(phone, seen), folder / f"{game}-{number:02}-{seen.id}.png")


def _save(picture, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    image = Image.open(io.BytesIO(picture)).convert("RGB")
    image.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)
    print(path)


def main(folder=None, *games):
    if reason := chromium.what_is_missing():
        sys.exit(f"No screenshots: {reason}.")
    if folder is None:
        asyncio.run(_for_the_manual())
        return
    for game in games or GAMES:
        asyncio.run(_every_card(game, Path(folder)))


if __name__ == "__main__":
    main(*sys.argv[1:])
