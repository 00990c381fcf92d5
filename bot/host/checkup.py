"""`trailwarden check`: everything that `run` relies on, with no login and no change."""

import asyncio

from bot.exits import Exit, Stop
from bot.host.config import Config
from rules.overland import encounters, weather
from rules.store import files
from rules.store.database import Database
from rules.terrain import BIOMES
from rules.text import listing


def run(config: Config) -> None:
    token = "is set" if config.discord_token else "is not set, so run will ask for it"
    print(f"Config: sound. The token {token}.")
    print(f"Tables: sound, for {_load_tables()}.")
    print(f"Database: {examine(config)}")


def examine(config: Config) -> str:
    return asyncio.run(_examine(Database(config.database_url)))


def _load_tables() -> str:
    try:
        # A game validates its tables as it is imported.
        from rules.games.registry import GAMES

        weather.climates()
        for biome in BIOMES:
            encounters.built_in(biome)
    except (OSError, ValueError) as error:
        cause = " ".join(str(error).splitlines()[:3])
        raise Stop(f"A built-in table is damaged, so reinstall: {cause}", Exit.SETUP) from None
    return listing(game.title for game in GAMES.values())


async def _examine(database: Database) -> str:
    from rules.service.stored_check import read_everything

    address = database.address
    try:
        standing = await database.standing()
        if standing == "empty":
            return f"run will create it at {address}."
        if address.file:
            files.require_sound(address.file)
        async with database.trial_upgrade() as store:
            count, faults = await read_everything(store)
    finally:
        await database.close()
    if faults:
        where = listing((str(fault) for fault in faults), most=20)
        newer = any(fault.newer for fault in faults)
        cure = "upgrade Trailwarden" if newer else "restore an earlier backup"
        raise Stop(f"Cannot read {where}: {cure} to get it back.", Exit.DATABASE)
    sound = f"{address} is sound, with {count} {'party' if count == 1 else 'parties'}."
    if standing == "behind":
        return f"{sound} It is from an older version. A trial upgrade worked, and run will make it."
    return sound
