"""/party list: a server's parties, for whoever manages it. It shows no secrets."""

from contextlib import suppress
from typing import NamedTuple

from rules.errors import Refusal
from rules.service.actions.party import ListParties, RemoveIdle
from rules.service.answers import Answer, Caller, Card, line
from rules.service.buttons import Moment
from rules.service.party.founding import RESTORE_DAYS, retire_unopened
from rules.service.party.open_party import OpenParty
from rules.service.party.schedule import DAY_SECONDS
from rules.service.party.stored import DAMAGE
from rules.service.service import Service
from rules.store.rows import PartyRow
from rules.store.transaction import Transaction
from rules.text import channel_link, counted, listing, mention

_IDLE_DAYS = 7
_A_PAGE = 10


class _Listed(NamedTuple):
    row: PartyRow
    name: str
    about: str
    active_at: int
    removable: bool


async def show(service: Service, caller: Caller, start: int = 0) -> Answer:
    guild_id = _require_manager(caller)
    async with service.database.read() as store:
        rows = [row for row in await store.parties_on(guild_id) if row.channel_id]
        parties = [_describe(store, row, caller) for row in rows]
    parties.sort(key=lambda party: (not party.removable, party.active_at))
    card = Card(f"{counted(len(parties), 'party', 'parties')} on this server")
    for number, party in enumerate(parties[start : start + _A_PAGE], start + 1):
        where = channel_link(party.row.channel_id or 0)
        card.lines.append(f"{number}. {party.name} in {where}: {party.about}.")
        if party.removable:
            card.buttons.append(Moment(party.row.id).button(f"Remove {number}", RemoveIdle()))
    card.lines += [
        "",
        f"You can remove a party that has never set out, or has been idle for {_IDLE_DAYS} days. "
        f"/party restore in its channel brings it back for {RESTORE_DAYS} days.",
    ]
    if start + _A_PAGE < len(parties):
        card.buttons.append(Moment(0).button("More", ListParties(start + _A_PAGE)))
    return Answer(card, turns_page=True)


async def remove(service: Service, caller: Caller) -> Answer:
    guild_id = _require_manager(caller)
    async with service.transaction(caller) as store:
        row = await store.party(caller.party_id or 0)
        if row is None or row.guild_id != guild_id or (channel_id := row.channel_id) is None:
            raise Refusal("That party is gone already. /party list shows the rest.")
        party = _describe(store, row, caller)
        if not party.removable:
            raise Refusal(f"{party.name} has been played since that list, so it stays.")
        retire_unopened(store, row, caller.time)
    back = f"/party restore in its channel brings it back for {RESTORE_DAYS} days."
    notice = line(f"{mention(caller.user_id)} has removed {party.name}, which was idle. {back}")
    return Answer(line(f"Removed {party.name}. {back}"), farewell=(channel_id, notice))


def _require_manager(caller: Caller) -> int:
    if not caller.manages_server or caller.guild_id is None:
        raise Refusal("Listing a server's parties takes Manage Server. Ask someone who has it.")
    return caller.guild_id


def _describe(store: Transaction, row: PartyRow, caller: Caller) -> _Listed:
    with suppress(*DAMAGE):
        party = OpenParty(store, row, caller.now)
        at, begun = party.counters.active_at, party.has_begun
        days = max(0, party.time - at) // DAY_SECONDS
        idle = f"idle for {counted(days, 'day')}" if days else "used today"
        about = [
            f"run by {listing(map(mention, party.seats.gms), most=3) or 'nobody'}",
            f"on {party.game.words.turn} {party.public.day}" if begun else "has not set out",
            idle if at else "not used since the bot was upgraded",
        ]
        return _Listed(row, party.name, ", ".join(about), at, days >= _IDLE_DAYS or not begun)
    return _Listed(row, "A damaged party", "it cannot be read", 0, removable=True)
