"""The GM's own encounter and discovery tables."""

from rules.core.tables import Table
from rules.errors import Refusal
from rules.overland.encounters import Purpose, table_for, table_key
from rules.overland.state import OverlandLand
from rules.service.answers import Answer, Caller, Card
from rules.service.party.open_party import OpenParty
from rules.service.party.table_cache import save_tables
from rules.service.service import Service
from rules.terrain import Biome
from rules.uploads import table_file


async def show(service: Service, caller: Caller, purpose: Purpose, biome: Biome | None) -> Answer:
    async with service.look(caller, gm=True) as party:
        await service.tables.load(party)
        biome = biome or _biome_here(party)
        table = table_for(party.tables, purpose, biome)
        title = f"{purpose.title()} in {biome}"
        return Answer(Card(title, table_file.describe(table), secret=True))


async def replace(
    service: Service, caller: Caller, purpose: Purpose, biome: Biome | None, data: bytes | None
) -> Answer:
    """Use a file for one biome or for all. With no file, go back to the built-in table."""
    async with service.look(caller, gm=True) as party:
        _biome_here(party)
    table: Table | None = None
    if data is not None:
        table = await service.workers.scaled(len(data), table_file.read_table, data)
    async with service.change(caller, gm=True) as party:
        replaced = table_key(purpose, biome) if biome else f"{purpose}/"
        tables = {k: kept for k, kept in party.tables.items() if not k.startswith(replaced)}
        if table is not None:
            tables[table_key(purpose, biome)] = table
        await save_tables(party, tables)
        title = f"{purpose.title()} in {biome or 'every biome'}"
        lines = table_file.describe(table) if table else ["Your own table is removed."]
        return party.out.reply(Card(title, lines, secret=True))


def _biome_here(party: OpenParty) -> Biome:
    if not isinstance(land := party.public.land, OverlandLand):
        raise Refusal(f"{party.game.title} rolls no encounters, so it takes no table.")
    return land.biome
