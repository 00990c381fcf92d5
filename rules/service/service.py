"""What every use case is handed. It finds the party meant, and runs a command as a transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

from rules.errors import Refusal
from rules.service.answers import Caller, WhichParty, Work
from rules.service.buttons import Moment
from rules.service.hosting import Hosting
from rules.service.party import access
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import DAMAGE
from rules.service.party.table_cache import TableCache
from rules.service.workers import Workers
from rules.store.database import Database
from rules.store.rows import PartyRow
from rules.store.transaction import Transaction


class NoParty(Refusal):
    """There is no party for the caller's channel."""


class Service:
    def __init__(self, database_url: str, entropy: Random) -> None:
        """`entropy` makes each party's dice key, and throws the dice that are always fresh."""
        self.database = Database(database_url)
        self.entropy = entropy
        self.hosting = Hosting()
        self.tables = TableCache()
        self.workers = Workers()
        # Processes of their own, so that no import, export or picture queues behind a forecast.
        self.forecasters = Workers()
        self.parties_forecasting: set[int] = set()
        # Commands that wait to be told which party they are for, by interaction id.
        self.unplaced: dict[int, Work] = {}

    async def open(self) -> None:
        await self.database.open()

    async def close(self) -> None:
        self.workers.close()
        self.forecasters.close()
        await self.database.close()

    @asynccontextmanager
    async def look(self, caller: Caller, *, gm: bool = False) -> AsyncIterator[OpenParty]:
        """Open a party to read it. Nothing is saved."""
        async with self.database.read() as store:
            yield await _admit(store, caller, gm=gm)

    @asynccontextmanager
    async def change(self, caller: Caller, *, gm: bool = False) -> AsyncIterator[OpenParty]:
        """Open a party to change it. A refusal, or any other error, changes nothing."""
        async with self.transaction(caller) as store:
            party = await _admit(store, caller, gm=gm)
            await self.tables.load(party)
            party.seats.missed.pop(caller.user_id, None)
            if party.is_gm:
                party.seats.claimed_at = None
            yield party
            party.out.answer.batches.insert(0, await party.save())
            if party.out.answer.private is None and not _is_at_the_table(caller, party.row):
                party.out.reply("Done. The result is in the party's channel.")

    @asynccontextmanager
    async def transaction(self, caller: Caller) -> AsyncIterator[Transaction]:
        async with self.database.write() as store:
            await store.note_interaction(caller.interaction_id, int(caller.now.timestamp()))
            yield store


async def _admit(store: Transaction, caller: Caller, *, gm: bool) -> OpenParty:
    if caller.party_id is None:
        party = _nearest(store, caller, await store.parties_at(caller.channel_id, caller.parent_id))
    elif (row := await store.party(caller.party_id)) and row.channel_id is not None:
        party = OpenParty(store, row, caller.now, caller.user_id)
    else:
        raise NoParty("That party is gone. /status shows the one in this channel, if any.")
    if gm:
        access.require_gm(party)
    if caller.stamp:
        now = Moment(party.id, party.public, party.state.secret, party.counters.reveals)
        now.require_current(caller.stamp, party.game.words.turn)
    return party


def _nearest(store: Transaction, caller: Caller, rows: list[PartyRow]) -> OpenParty:
    """Prefer the channel's own party, then its parent's, then those whose GM channel it is."""
    by_channel = {row.channel_id: row for row in rows if row.channel_id is not None}
    if row := by_channel.get(caller.channel_id) or by_channel.get(caller.parent_id or 0):
        return OpenParty(store, row, caller.now, caller.user_id)
    served = []
    for row in by_channel.values():
        with suppress(*DAMAGE):
            served.append(OpenParty(store, row, caller.now, caller.user_id))
    own = [party for party in served if party.is_gm]
    if len(own) > 1:
        raise WhichParty({party.id: party.name for party in own})
    if not own:
        raise NoParty("There is no party in this channel. A GM starts one with /party create.")
    return own[0]


def _is_at_the_table(caller: Caller, row: PartyRow) -> bool:
    """Tell whether the whole party would see a public reply to this caller."""
    in_open_thread = caller.parent_id == row.channel_id and not caller.in_private_thread
    return caller.channel_id == row.channel_id or in_open_thread
