"""Finds the party that a caller means, and runs each command as one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime
from random import Random

from pydantic import TypeAdapter, ValidationError

from rules.core import limits
from rules.core.encounters import Table, Tables
from rules.core.errors import Refusal
from rules.core.state import Party
from rules.core.system import AnySystem
from rules.service.answers import Caller, Venue, WhichParty
from rules.service.campaign import Campaign
from rules.service.workers import Workers
from rules.store.database import Database
from rules.store.rows import PartyRow
from rules.store.transaction import Transaction

TABLES = TypeAdapter(dict[str, Table])
_CACHED_TABLES = 64
_SURVEYED_AT_ONCE = 100
# What opening a party raises if its JSON is spoilt, or its game is unknown.
DAMAGE = (ValidationError, KeyError)


class NoParty(Refusal):
    """There is no party for the caller's channel."""


class Desk:
    def __init__(self, database: Database, entropy: Random) -> None:
        self.database = database
        self.entropy = entropy
        self.workers = Workers()
        self._tables: dict[tuple[int, int], Tables] = {}

    @asynccontextmanager
    async def look(self, caller: Caller, *, gm: bool = False) -> AsyncIterator[Campaign]:
        """Open a party to read it. Nothing is saved."""
        async with self.database.read() as store:
            yield await self._find(store, caller, gm=gm)

    @asynccontextmanager
    async def change(self, caller: Caller, *, gm: bool = False) -> AsyncIterator[Campaign]:
        """Open a party to change it. A refusal, or any other error, changes nothing."""
        async with self.transaction(caller) as store:
            campaign = await self._find(store, caller, gm=gm)
            await self.load_tables(campaign)
            campaign.seats.missed.pop(caller.user_id, None)
            if campaign.is_gm:
                campaign.seats.claim = None
            yield campaign
            campaign.answer.parcels.insert(0, await campaign.save())
            if campaign.answer.private is None and not _is_at_the_table(caller, campaign.row):
                campaign.reply("Done. The result is in the party's channel.")

    @asynccontextmanager
    async def transaction(self, caller: Caller) -> AsyncIterator[Transaction]:
        async with self.database.write() as store:
            await store.note_interaction(caller.interaction_id, int(caller.now.timestamp()))
            yield store

    async def found(
        self, store: Transaction, caller: Caller, venue: Venue, system: AnySystem, party: Party
    ) -> Campaign:
        """Put a new party in a channel, with the caller as its GM. The caller saves it."""
        if caller.guild_id is None:
            raise Refusal("A party lives in a server's channel. Use the command there.")
        await require_vacant(store, venue)
        await require_space(store, caller.guild_id)
        row = PartyRow(
            guild_id=caller.guild_id,
            channel_id=venue.channel_id,
            system=system.key,
            document=system.dump(party).decode(),
        )
        await store.add_party(row)
        campaign = Campaign(store, row, caller.now, caller.user_id)
        campaign.party = party
        campaign.seats.gms = [caller.user_id]
        campaign.pulse.members = max((member.id for member in party.public.everyone), default=0)
        return campaign

    async def load_tables(self, campaign: Campaign) -> None:
        if not campaign.pulse.tables_version:
            return
        key = (campaign.row.id, campaign.pulse.tables_version)
        if (tables := self._tables.pop(key, None)) is None:
            tables = TABLES.validate_json(await campaign.store.tables(campaign.row.id))
        campaign.tables = self._tables[key] = tables
        if len(self._tables) > _CACHED_TABLES:
            del self._tables[next(iter(self._tables))]

    async def survey(self, now: datetime) -> tuple[int, list[PartyRow]]:
        """Open every party. Return how many there are, and those that are damaged."""
        count, last, damaged = 0, 0, []
        async with self.database.read() as store:
            while rows := await store.parties_after(last, _SURVEYED_AT_ONCE):
                count, last = count + len(rows), rows[-1].id
                for row in rows:
                    try:
                        campaign = Campaign(store, row, now)
                        campaign.system.load(row.document)
                        await self.load_tables(campaign)
                    except DAMAGE:
                        damaged.append(row)
        return count, damaged

    async def _find(self, store: Transaction, caller: Caller, *, gm: bool) -> Campaign:
        if caller.party_id is None:
            campaign = _nearest(
                store, caller, await store.parties_at(caller.channel_id, caller.parent_id)
            )
        elif (row := await store.party(caller.party_id)) and row.channel_id is not None:
            campaign = Campaign(store, row, caller.now, caller.user_id)
        else:
            raise NoParty("That party is gone. /status shows the one in this channel, if any.")
        if gm:
            campaign.require_gm()
        return campaign


class UseCases:
    """A group of the service's methods."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk


async def save_tables(campaign: Campaign, tables: Tables) -> None:
    campaign.pulse.tables_version += 1
    await campaign.store.save_tables(campaign.row.id, TABLES.dump_json(dict(tables)).decode())


def own_channel(caller: Caller) -> Venue:
    return Venue(caller.channel_id, caller.may_host)


async def require_vacant(store: Transaction, venue: Venue) -> None:
    if not venue.may_host:
        raise Refusal(
            "Putting a party in a channel takes Manage Messages there, or a thread that you own. "
            "Start a thread and try in that."
        )
    for row in await store.parties_at(venue.channel_id):
        if row.channel_id == venue.channel_id:
            raise Refusal("That channel already has a party. Use another channel or a thread.")
        if row.channel_id is not None:
            raise Refusal("That is a GM channel, where secrets are posted. Use another channel.")


async def require_space(store: Transaction, guild_id: int) -> None:
    if await store.count_parties(guild_id) >= limits.PARTIES_PER_SERVER:
        raise Refusal(
            f"A server can have {limits.PARTIES_PER_SERVER} parties. Free one with /party delete."
        )


def _nearest(store: Transaction, caller: Caller, rows: list[PartyRow]) -> Campaign:
    """Prefer the channel's own party, then its parent's, then those whose GM channel it is."""
    by_channel = {row.channel_id: row for row in rows if row.channel_id is not None}
    if row := by_channel.get(caller.channel_id) or by_channel.get(caller.parent_id or 0):
        return Campaign(store, row, caller.now, caller.user_id)
    served = []
    for row in by_channel.values():
        with suppress(*DAMAGE):
            served.append(Campaign(store, row, caller.now, caller.user_id))
    own = [campaign for campaign in served if campaign.is_gm]
    if len(own) > 1:
        raise WhichParty({campaign.row.id: _name(campaign) for campaign in own})
    if not own:
        raise NoParty("There is no party in this channel. A GM starts one with /party create.")
    return own[0]


def _name(campaign: Campaign) -> str:
    try:
        return campaign.public.name
    except DAMAGE:
        return "A damaged party"


def _is_at_the_table(caller: Caller, row: PartyRow) -> bool:
    """Tell whether the whole party would see a public reply to this caller."""
    in_open_thread = caller.parent_id == row.channel_id and not caller.in_private_thread
    return caller.channel_id == row.channel_id or in_open_thread
