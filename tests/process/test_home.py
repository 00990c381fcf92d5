"""The real `trailwarden run`, as someone starts it on their own computer."""

import asyncio
import os
import pty
import signal
import ssl
import stat
import subprocess
import sys
import tomllib

import discord as library
import pytest

from bot.client import Trailwarden
from bot.exits import Exit, Stop
from bot.host import running
from rules.service.service import Service
from tests.process.host import LAUNCHER, Running
from tests.process.standin import BOT, GM, PLAYER, TOKEN, dm, until


async def test_a_terminal_is_asked_for_a_token_until_one_works_and_it_is_saved(host, discord):
    config = host.folder / "config.toml"
    config.write_text('# Mine\ndiscord_token = ""\nhost_contact = "Mara"\n')
    keyboard, terminal = pty.openpty()
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-u", LAUNCHER, str(discord.port), "run"),
        cwd=host.folder,
        env={"PYTHONPATH": str(LAUNCHER.parents[2])},
        stdin=terminal,
        stdout=subprocess.PIPE,
        stderr=terminal,
        # Away from the terminal of whoever runs the tests.
        start_new_session=True,
    )
    host.started.append(bot := Running(process))
    screen = bytearray()
    asyncio.get_running_loop().add_reader(keyboard, lambda: screen.extend(os.read(keyboard, 4096)))
    for asked, typed in enumerate(("two words", "wrong.token", TOKEN), 1):
        await until(lambda asked=asked: screen.count(b"press Enter") == asked)
        os.write(keyboard, f"{typed}\n".encode())
    await until(lambda: b"Ready." in screen)
    await bot.kill()
    asyncio.get_running_loop().remove_reader(keyboard)
    os.close(keyboard)
    os.close(terminal)

    assert "not a token" in bot.log
    assert "rejected" in bot.log
    assert TOKEN not in bot.log + screen.decode()
    assert tomllib.loads(config.read_text()) == {"discord_token": TOKEN, "host_contact": "Mara"}
    assert "# Mine" in config.read_text()
    assert stat.S_IMODE(config.stat().st_mode) == 0o600
    await host.run(DISCORD_TOKEN="")


async def test_ctrl_c_lets_a_command_finish(host, discord):
    bot = await host.run()
    await host.party()
    await host.all_sent()
    discord.flowing.clear()
    await discord.slash(PLAYER, "roll", dice="3d6", secret=True)
    bot.process.send_signal(signal.SIGINT)
    await until(lambda: "Stopping" in bot.log)
    discord.flowing.set()
    assert await bot.ended() == Exit.DONE
    assert "secret roll" in discord.texts(dm(GM))[-1]


async def test_ctrl_c_is_heard_by_a_loop_that_takes_no_signal_handlers(monkeypatch):
    monkeypatch.setattr(asyncio.get_running_loop(), "add_signal_handler", None)
    before = signal.getsignal(signal.SIGINT)
    with running._stop_requests() as asked:
        signal.raise_signal(signal.SIGINT)
        await asyncio.wait_for(asked.wait(), 5)
    assert signal.getsignal(signal.SIGINT) == before


async def test_under_docker_a_rejected_token_gives_nothing_to_restart(host, discord):
    assert 'CMD ["run", "--stay-up"]' in (LAUNCHER.parents[2] / "Dockerfile").read_text()
    bot = await host.launch("run", "--stay-up", DISCORD_TOKEN="wrong.token")
    await until(lambda: "waiting to be stopped" in bot.log)
    await asyncio.sleep(0.5)
    assert bot.process.returncode is None
    bot.process.terminate()
    assert await bot.ended() == Exit.TOKEN_REJECTED
    assert discord.requests.count("/api/users/@me") == 1


async def test_a_public_bot_is_told_how_to_become_private(host, discord):
    owner = {"id": str(GM), "username": "gm", "discriminator": "0", "avatar": None}
    application = dict.fromkeys(("name", "description", "icon", "verify_key"), "") | {
        "id": str(BOT),
        "owner": owner,
        "bot_require_code_grant": False,
        "bot_public": True,
    }
    discord.faults["/oauth2/applications/@me"].append((200, application))
    bot = await host.run()
    await until(lambda: "turn off Public Bot" in bot.log)


async def test_a_database_that_starts_afresh_repeats_no_party_id(host):
    await host.run()
    await host.party()
    assert host.sql("SELECT id FROM parties") > [(1,)]


@pytest.fixture
def self_signed(tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1"
    subprocess.run([*make.split(), "-keyout", key, "-out", certificate], check=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context


async def test_a_certificate_that_is_not_trusted_is_named(self_signed, sqlite_url, monkeypatch):
    server = await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=self_signed)
    port = server.sockets[0].getsockname()[1]
    monkeypatch.setattr(library.http.Route, "BASE", f"https://127.0.0.1:{port}/api")
    async with server, Trailwarden(Service(sqlite_url, None)) as bot:
        with pytest.raises(Stop, match=r"does not trust the certificate .*\(self.signed"):
            await running._stay_online(bot, TOKEN)
