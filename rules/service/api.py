"""The async rules service: one method per use case, grouped by what they are about."""

from random import Random

from rules.service.commands.archives import Archives
from rules.service.commands.characters import Characters
from rules.service.commands.forecasts import Forecasts
from rules.service.commands.gm import Gm
from rules.service.commands.guidance import Guidance
from rules.service.commands.outbox import Outbox
from rules.service.commands.own_tables import OwnTables
from rules.service.commands.parties import Parties
from rules.service.commands.play import Play
from rules.service.commands.recaps import Recaps
from rules.service.commands.records import Records
from rules.service.commands.reveal import Reveal
from rules.service.commands.roles import Roles
from rules.service.commands.splits import Splits
from rules.service.commands.undo import Undo
from rules.service.party.desk import Desk
from rules.store.database import Database


class RulesService:
    def __init__(self, database_url: str, entropy: Random) -> None:
        """`entropy` makes each party's dice key, and throws the dice that are always fresh."""
        self.desk = desk = Desk(Database(database_url), entropy)
        self.archives = Archives(desk)
        self.characters = Characters(desk)
        self.forecasts = Forecasts(desk)
        self.gm = Gm(desk)
        self.guidance = Guidance(desk)
        self.outbox = Outbox(desk)
        self.parties = Parties(desk)
        self.play = Play(desk)
        self.recaps = Recaps(desk)
        self.records = Records(desk)
        self.reveal = Reveal(desk)
        self.roles = Roles(desk)
        self.splits = Splits(desk)
        self.tables = OwnTables(desk)
        self.undo = Undo(desk)

    async def open(self) -> None:
        await self.desk.database.open()

    async def close(self) -> None:
        self.desk.workers.close()
        self.forecasts.workers.close()
        await self.desk.database.close()
