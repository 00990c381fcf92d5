"""What every use case is handed. It finds the party meant, and runs a command as a transaction."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

from rules.errors import Refusal
from rules.formats.codec import Unreadable
from rules.service.answers import Caller, WhichParty, Work
from rules.service.buttons import Moment
from rules.service.hosting import Hosting
from rules.service.party import access, damage, day_card, neighbours
from rules.service.party.map_cache import MapCache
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
        self.maps = MapCache()
        self.workers = Workers()
        # A process of its own, so that no import, export or picture queues behind a forecast.
        self.forecaster = Workers(1)
        # Long forecasts go one by one, so that first figures wait for one spell of work at most.
        self.long_forecast = asyncio.Lock()
        self.parties_forecasting: set[int] = set()
        # Commands that wait for a button to say which party they are for, by interaction id.
        self.open_questions: dict[int, Work] = {}
        # By user, oldest first.
        self.latest_requests: dict[int, str] = {}

    async def open(self) -> None:
        await self.database.open()

    async def close(self) -> None:
        self.workers.close()
        self.forecaster.close()
        await self.database.close()

    @asynccontextmanager
    async def look(self, caller: Caller, *, gm: bool = False) -> AsyncIterator[OpenParty]:
        """Open a party to read it. Nothing is saved."""
        async with self.database.read() as store, _opened(store, caller, gm=gm) as party:
            yield party

    @asynccontextmanager
    async def change(
        self, caller: Caller, *, gm: bool = False, tables: bool = True
    ) -> AsyncIterator[OpenParty]:
        """Open a party to change it. A refusal, or any other error, changes nothing."""
        async with self.transaction(caller) as store, _opened(store, caller, gm=gm) as party:
            if tables:
                await self.equip(party)
            _note_presence(party, caller)
            yield party
            if tables:
                day_card.keep_current(party)
            party.out.answer.batches += await neighbours.whisper_of_meetings(party)
            if party.out.answer.private is None and not _is_at_the_table(caller, party.row):
                party.out.reply("Done. The result is in the party's channel.")
            party.out.expect_reply(caller.token)
            party.out.answer.batches.insert(0, await party.save())

    async def equip(self, party: OpenParty) -> None:
        """Hand a party what play needs and is stored apart from it: its tables and its map."""
        await self.tables.load(party)
        await self.maps.load(party)

    @asynccontextmanager
    async def transaction(self, caller: Caller) -> AsyncIterator[Transaction]:
        async with self.database.write() as store:
            store.note_interaction(caller.interaction_id, caller.time)
            yield store


@asynccontextmanager
async def _opened(store: Transaction, caller: Caller, *, gm: bool) -> AsyncIterator[OpenParty]:
    party = await _find(store, caller)
    if gm:
        access.require_gm(party)
    try:
        if caller.stamp:
            now = Moment(party.id, party.public, party.state.secret, party.counters.reveals)
            now.require_current(caller.stamp, party.game.words.turn)
        yield party
    except Unreadable as error:
        if error is not party.damage:
            raise
        raise await damage.refusal(party) from None


async def _find(store: Transaction, caller: Caller) -> OpenParty:
    if caller.party_id is None:
        return _nearest(store, caller, await store.parties_at(caller.channel_id, caller.parent_id))
    # A restored backup can give an old button's number to a party of some other server.
    row = await store.party(caller.party_id)
    if row and row.channel_id is not None and caller.guild_id in (row.guild_id, None):
        party = OpenParty(store, row, caller.now, caller.user_id)
        if caller.guild_id is not None or caller.user_id in party.seats.users():
            return party
    raise NoParty("That party is gone. /status shows the one in this channel, if any.")


def _note_presence(party: OpenParty, caller: Caller) -> None:
    seats, user = party.seats, caller.user_id
    seats.missed.pop(user, None)
    if user in seats.requests and seats.requests[user].digest != caller.request:
        del seats.requests[user]
    if party.is_gm:
        seats.claimed_at = None
    if party.is_gm or user in seats.played:
        party.counters.active_at = party.time
        if not party.damage:
            access.note_visit(party, user)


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
