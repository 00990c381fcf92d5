"""Finds the party that a caller means, and runs each command as one transaction."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from random import Random

from pydantic import ValidationError

from rules.errors import Refusal
from rules.service.answers import Caller, WhichParty
from rules.service.party.campaign import Campaign
from rules.service.party.shelf import Shelf
from rules.service.workers import Workers
from rules.store.database import Database
from rules.store.rows import PartyRow
from rules.store.transaction import Transaction

# What opening a party raises if its JSON is spoilt, or its game is unknown.
DAMAGE = (ValidationError, KeyError)


class NoParty(Refusal):
    """There is no party for the caller's channel."""


class Desk:
    def __init__(self, database: Database, entropy: Random) -> None:
        self.database = database
        self.entropy = entropy
        self.workers = Workers()
        self.shelf = Shelf()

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
            await self.shelf.load(campaign)
            campaign.seats.missed.pop(caller.user_id, None)
            if campaign.is_gm:
                campaign.seats.claimed_at = None
            yield campaign
            campaign.answer.parcels.insert(0, await campaign.save())
            if campaign.answer.private is None and not _is_at_the_table(caller, campaign.row):
                campaign.reply("Done. The result is in the party's channel.")

    @asynccontextmanager
    async def transaction(self, caller: Caller) -> AsyncIterator[Transaction]:
        async with self.database.write() as store:
            await store.note_interaction(caller.interaction_id, int(caller.now.timestamp()))
            yield store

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
