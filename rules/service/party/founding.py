"""Giving a party a channel, and taking it away."""

from rules import limits
from rules.core.game import AnyGame
from rules.core.state import Party
from rules.errors import Refusal
from rules.service.answers import Caller, Venue
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import PARTIES
from rules.store.rows import PartyRow
from rules.store.transaction import Transaction

RESTORE_DAYS = 30


async def found(
    store: Transaction, caller: Caller, venue: Venue, game: AnyGame, state: Party
) -> OpenParty:
    """Put a new party in a channel, with the caller as its GM. The caller saves it."""
    if caller.guild_id is None:
        raise Refusal("A party lives in a server's channel. Use the command there.")
    await require_vacant(store, venue)
    await require_space(store, caller.guild_id)
    row = PartyRow(
        guild_id=caller.guild_id,
        channel_id=venue.channel_id,
        system=game.key,
        document=PARTIES[game.key].dump(state),
    )
    await store.add_party(row)
    party = OpenParty(store, row, caller.now, caller.user_id)
    party.take_up(state)
    party.seats.gms = [caller.user_id]
    party.counters.last_member = max((member.id for member in state.public.everyone), default=0)
    return party


def own_channel(caller: Caller) -> Venue:
    return Venue(caller.channel_id, caller.may_host, caller.bot_may_post)


async def require_vacant(store: Transaction, venue: Venue) -> None:
    if not venue.may_host:
        raise Refusal(
            "Putting a party in a channel takes Manage Messages there, or a thread that you own. "
            "Start a thread and try in that."
        )
    if not venue.bot_may_post:
        raise Refusal("I cannot post in that channel. Let me view it and send messages there.")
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


def retire(party: OpenParty) -> None:
    """Take a party out of its channel. The daily purge erases it when its time is up."""
    row = party.row
    row.former_channel_id, row.channel_id = row.channel_id, None
    row.deleted_at, row.recap_due = party.time, None
