"""`trailwarden run`: from the config to a bot that is logged in, and back to a clean stop."""

import asyncio
import gc
import logging
import signal
from contextlib import AsyncExitStack, suppress
from random import SystemRandom

import discord

from bot.client import Trailwarden
from bot.delivery import SEND_ERRORS
from bot.exits import Exit, Stop
from bot.host.backups import Automatic
from bot.host.config import Config
from rules.service.hosting import Hosting
from rules.service.service import Service
from rules.store import files

log = logging.getLogger(__name__)

# The codes with which the gateway closes a socket that it will never accept.
_BAD_TOKEN, _BAD_SHARDS = 4004, (4010, 4011)
_REJECTED = (
    "Discord rejected the token: reset it on the Developer Portal's Bot page, "
    "and set DISCORD_TOKEN to the new one."
)


def run(config: Config) -> None:
    if not config.discord_token:
        raise Stop(
            "Set DISCORD_TOKEN to the token from the Bot page of Discord's Developer Portal.",
            Exit.SETUP,
        )
    # Never DEBUG, at which the libraries log whole messages and rows.
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s %(message)s")
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
    # Walking the libraries' objects would stall every command at each full collection.
    gc.freeze()
    asyncio.run(_serve(config))
    log.info("Stopped")


async def _serve(config: Config) -> None:
    asked_to_stop = asyncio.Event()
    # Windows has no such handlers, and stops on Ctrl+C alone.
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, asked_to_stop.set)
    async with AsyncExitStack() as stack:
        service = await _open(config, stack)
        bot = await stack.enter_async_context(Trailwarden(service, config.shards))
        online = asyncio.create_task(_stay_online(bot, config.discord_token.get_secret_value()))
        stopping = asyncio.create_task(asked_to_stop.wait())
        await asyncio.wait([online, stopping], return_when=asyncio.FIRST_COMPLETED)
        await bot.wind_down()
        online.cancel()
        with suppress(asyncio.CancelledError):
            await online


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
    except SEND_ERRORS as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        sentence = f"Could not start with Discord ({cause}): try again in a minute."
        raise Stop(sentence, Exit.NO_DISCORD) from None
