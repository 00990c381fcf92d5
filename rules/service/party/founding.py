"""Giving a party a channel, and taking it away."""

from random import Random

from rules import limits
from rules.core.dice import new_key
from rules.core.game import AnyGame
from rules.core.state import Party
from rules.errors import Refusal
from rules.service.answers import Caller, Venue
from rules.service.party.open_party import OpenParty, open_each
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
    party.came_from = None
    party.seats.gms, party.counters.active_at = [caller.user_id], party.time
    await take_venue(party, venue)
    party.counters.last_member = max((member.id for member in state.public.everyone), default=0)
    return party


def own_channel(caller: Caller) -> Venue:
    return Venue(caller.channel_id, caller.may_host, caller.bot_may_post, caller.own_thread_only)


async def take_venue(party: OpenParty, venue: Venue) -> None:
    """Count a party against the caller, if they may host it only because the thread is theirs."""
    party.seats.host = party.user_id if venue.own_thread_only else None
    if not venue.own_thread_only:
        return
    rows = await party.store.parties_seating(party.user_id)
    others = [r for r in rows if r.guild_id == party.row.guild_id and r.id != party.id]
    in_play = open_each(party.store, (r for r in others if r.channel_id), party.now)
    hosted = sum(other.seats.host == party.user_id for other in in_play)
    if hosted >= limits.PARTIES_IN_OWN_THREADS:
        raise Refusal(
            f"You can run {limits.PARTIES_IN_OWN_THREADS} parties in threads of your own. "
            "Free one with /party delete, or ask someone with Manage Messages to start this one."
        )


def change_the_dice(party: OpenParty, entropy: Random) -> None:
    """Whoever holds an export could foretell every throw, so tomorrow gets a new key."""
    if not party.damage:
        tomorrow, secret = party.public.day + 1, party.state.secret
        earlier = {day: key for day, key in secret.later_keys.items() if day < tomorrow}
        secret.later_keys = earlier | {tomorrow: new_key(entropy)}


async def require_vacant(store: Transaction, venue: Venue) -> None:
    if not venue.may_host:
        raise Refusal(
            "Putting a party in a channel takes Manage Messages there, or a thread that you own. "
            "Start a thread and try in that."
        )
    if not venue.bot_may_post:
        raise Refusal(
            "I cannot post in that channel. Let me view it and send messages there. If it is a "
            "thread, unlock it; if it is a private one, mention me in it so that I join."
        )
    for row in await store.parties_at(venue.channel_id):
        if row.channel_id == venue.channel_id:
            raise Refusal("That channel already has a party. Use another channel or a thread.")
        if row.channel_id is not None:
            raise Refusal("That is a GM channel, where secrets are posted. Use another channel.")


async def require_space(store: Transaction, guild_id: int) -> None:
    if await store.count_parties(guild_id) >= limits.PARTIES_PER_SERVER:
        raise Refusal(
            f"A server can have {limits.PARTIES_PER_SERVER} parties. Free one with /party delete, "
            "or ask someone with Manage Server to remove an idle one with /party list."
        )


def retire(row: PartyRow, time: int) -> None:
    """Take a party out of its channel. The daily purge erases it when its time is up."""
    row.former_channel_id, row.channel_id = row.channel_id, None
    row.deleted_at, row.recap_due = time, None


def retire_unopened(store: Transaction, row: PartyRow, time: int) -> None:
    """Retire a party without reading or writing anything that may be damaged."""
    retire(row, time)
    store.save_party(row, ["channel_id", "former_channel_id", "deleted_at", "recap_due"])
