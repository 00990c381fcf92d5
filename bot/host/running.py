"""`trailwarden run`: from the config to a bot that is logged in, and back to a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from random import SystemRandom

import aiohttp
import discord

from bot.channels import SEND_ERRORS
from bot.client import Trailwarden
from bot.exits import Exit, Stop
from bot.host import token_prompt
from bot.host.backups import Automatic
from bot.host.config import DEFAULT_FILE, Config
from rules.service.hosting import Hosting
from rules.service.service import Service
from rules.store import files

log = logging.getLogger(__name__)

# The codes with which the gateway closes a socket that it will never accept.
_BAD_TOKEN, _BAD_SHARDS = 4004, (4010, 4011)
_REJECTED = (
    "Discord rejected the token: reset it on the Developer Portal's Bot page, "
    "and put the new one in DISCORD_TOKEN or config.toml, wherever the old one is."
)
_UNTRUSTED = (
    "This computer does not trust the certificate that it was shown for Discord ({cause}). "
    "Check its date and time, and any antivirus or proxy that inspects secure connections. "
    "On macOS with Python from python.org, run Install Certificates.command in Python's folder."
)
# Only Windows has SIGBREAK, which is Ctrl+Break.
_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


def run(config: Config, file: Path | None, *, stay_up: bool) -> None:
    # Never DEBUG, at which the libraries log whole messages and rows.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
    keep_the_loop_quick()
    try:
        _run_with_a_token(config, file or DEFAULT_FILE)
    except Stop as stop:
        if stay_up and stop.code in (Exit.TOKEN_REJECTED, Exit.SETUP):
            log.error("%s The bot is offline, and is waiting to be stopped.", stop)
            asyncio.run(_wait_to_be_stopped())
        raise
    log.info("Stopped")


def keep_the_loop_quick() -> None:
    # Walking the libraries' objects would stall every command at each full collection.
    gc.freeze()
    # While a thread is busy with a large map or a long run, every other step of every command
    # waits this long for its turn. The default is five times as much.
    sys.setswitchinterval(0.001)


def _run_with_a_token(config: Config, file: Path) -> None:
    # A token in the environment would override one that was saved.
    may_ask = sys.stdin is not None and sys.stdin.isatty() and not os.getenv("DISCORD_TOKEN")
    if not (config.discord_token or may_ask):
        raise Stop(
            "Set DISCORD_TOKEN to the token from the Bot page of Discord's Developer Portal, "
            "or run this in a terminal to be asked for it.",
            Exit.SETUP,
        )
    token = config.discord_token or token_prompt.ask_and_save(file)
    while True:
        try:
            return asyncio.run(_serve(config, token.get_secret_value()))
        except Stop as stop:
            if not (may_ask and stop.code is Exit.TOKEN_REJECTED):
                raise
        print("Discord rejected the token. Reset Token, on the Bot page, gives you a new one.")
        token = token_prompt.ask_and_save(file)


@contextmanager
def _stop_requests() -> Iterator[asyncio.Event]:
    """Listen with `signal.signal`, since on Windows the event loop takes no handlers."""
    loop, asked = asyncio.get_running_loop(), asyncio.Event()
    with ExitStack() as stack:
        for number in _STOP_SIGNALS:
            before = signal.signal(number, lambda *_: loop.call_soon_threadsafe(asked.set))
            stack.callback(signal.signal, number, before)
        yield asked


async def _wait_to_be_stopped() -> None:
    with _stop_requests() as asked_to_stop:
        await asked_to_stop.wait()


async def _serve(config: Config, token: str) -> None:
    async with AsyncExitStack() as stack:
        asked_to_stop = stack.enter_context(_stop_requests())
        service = await _open(config, stack)
        bot = await stack.enter_async_context(Trailwarden(service, config.shards))
        bot.add_listener(partial(_warn_if_public, bot), "on_ready")
        online = asyncio.create_task(_stay_online(bot, token))
        stopping = asyncio.create_task(asked_to_stop.wait())
        await asyncio.wait([online, stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.wind_down()
        online.cancel()
        with suppress(asyncio.CancelledError):
            await online


async def _warn_if_public(bot: Trailwarden) -> None:
    if bot.application and bot.application.bot_public:
        log.warning(
            "Anyone can add this bot to a server. To keep it to yourself, turn off Public Bot "
            "in the Developer Portal, as docs/hosting.md describes."
        )


async def _open(config: Config, stack: AsyncExitStack) -> Service:
    backups = None
    if file := config.database.file:
        stack.enter_context(files.held(file))
        backups = Automatic(config, file)
    service = Service(config.database_url, SystemRandom())
    service.hosting = Hosting(config.host_contact, config.privacy_url)
    stack.push_async_callback(service.close)
    if await service.database.standing() == "behind":
        log.info("Upgrading the database")
        if backups:
            backups.before_migration()
    await service.open()
    await service.database.skip_party_ids()
    log.info("The database is %s", file.resolve() if file else config.database)
    if backups:
        stack.callback(asyncio.create_task(backups.keep_up()).cancel)
    return service


async def _stay_online(bot: Trailwarden, token: str) -> None:
    try:
        await bot.start(token)
    except discord.LoginFailure:
        raise Stop(_REJECTED, Exit.TOKEN_REJECTED) from None
    except discord.ConnectionClosed as closed:
        if closed.code == _BAD_TOKEN:
            raise Stop(_REJECTED, Exit.TOKEN_REJECTED) from None
        if closed.code in _BAD_SHARDS:
            raise Stop("Discord refused these shards: raise shard_count.", Exit.SETUP) from None
        raise
    except aiohttp.ClientConnectorCertificateError as error:
        fault = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise Stop(_UNTRUSTED.format(cause=fault), Exit.NO_DISCORD) from None
    except SEND_ERRORS as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        sentence = f"Could not start with Discord ({cause}): try again in a minute."
        raise Stop(sentence, Exit.NO_DISCORD) from None
