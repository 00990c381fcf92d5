import asyncio
import re
import signal
import sys

import pytest

from bot.demo import browser
from bot.exits import Exit, Stop
from tests import chromium

MISSING = chromium.what_is_missing()
COMMAND = "import sys; from bot.host.cli import main; sys.exit(main())"


@pytest.fixture
async def server():
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", COMMAND, "demo", "--browser", "--seed", "1"),
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
    )
    yield process
    if process.returncode is None:
        process.kill()
        await process.wait()


@pytest.mark.skipif(bool(MISSING), reason=f"no browser test: {MISSING}")
async def test_a_day_is_played_in_the_browser_by_slash_command_and_button(server):
    (url,) = re.findall(r"http://127\.0\.0\.1:\S+", (await server.stdout.readline()).decode())

    async with chromium.phone(url) as phone:
        await phone.view_as("ash")
        await phone.pick("Where to", "Berry Battlefield")
        await phone.read("will make for")
        await phone.press("Travel")
        await phone.read("Play stops here")
        await phone.view_as("gm")
        await phone.press("GM screen")
        await phone.read("rusted blades")
        await phone.press("Resume")
        assert "24 mi walked" in await phone.read("Still to /forage")
        await phone.view_as("ash")
        await phone.press("Forage")
        await phone.read("At camp")
        await phone.view_as("gm")
        await phone.type_command("danger")
        await phone.read("True position")
        await phone.press("Camp")
        assert "ate 9" in (await phone.read("Day 1 ends")).lower()
        await phone.view_as("bryn")
        assert not await phone.messages.filter(has_text="True position").count()
        await phone.type_command("status")
        await phone.read("Waiting for")
        widths = await phone.messages.last.locator("img").evaluate_all(
            "images => images.map(image => image.naturalWidth)"
        )
        assert max(widths) > 300

    server.send_signal(signal.SIGINT)
    _, errors = await server.communicate()
    assert (server.returncode, errors) == (Exit.INTERRUPTED, b"")


def test_without_the_preview_extra_it_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "linkify_it", None)

    with pytest.raises(Stop, match=r"trailwarden\[preview\]"):
        browser.run(None, None)
