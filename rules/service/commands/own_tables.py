"""The GM's own encounter and discovery tables."""

from rules.errors import Refusal
from rules.overland.encounters import Biome, Purpose, Table, table_for, table_key
from rules.service.answers import Answer, Caller, Card
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.party.shelf import save_tables
from rules.uploads import table_file


class OwnTables(UseCases):
    async def show(self, caller: Caller, purpose: Purpose, biome: Biome | None) -> Answer:
        async with self._desk.look(caller, gm=True) as campaign:
            await self._desk.shelf.load(campaign)
            biome = biome or _biome_here(campaign)
            table = table_for(campaign.tables, purpose, biome)
            title = f"{purpose.title()} in {biome}"
            return Answer(Card(title, table_file.describe(table), secret=True))

    async def replace(
        self, caller: Caller, purpose: Purpose, biome: Biome | None, data: bytes | None
    ) -> Answer:
        """Use a file for one biome or for all. With no file, go back to the built-in table."""
        async with self._desk.look(caller, gm=True) as campaign:
            _biome_here(campaign)
        table: Table | None = None
        if data is not None:
            table = await self._desk.workers.scaled(len(data), table_file.read_table, data)
        async with self._desk.change(caller, gm=True) as campaign:
            replaced = table_key(purpose, biome) if biome else f"{purpose}/"
            tables = {k: kept for k, kept in campaign.tables.items() if not k.startswith(replaced)}
            if table is not None:
                tables[table_key(purpose, biome)] = table
            await save_tables(campaign, tables)
            title = f"{purpose.title()} in {biome or 'every biome'}"
            lines = table_file.describe(table) if table else ["Your own table is removed."]
            campaign.reply(Card(title, lines, secret=True))
        return campaign.answer


def _biome_here(campaign: Campaign) -> Biome:
    biome: Biome | None = getattr(campaign.public.land, "biome", None)
    if biome is None:
        raise Refusal(f"{campaign.system.title} rolls no encounters, so it takes no table.")
    return biome
