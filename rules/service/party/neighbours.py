"""Parties that share a map. None ever waits for another."""

from contextlib import suppress

from rules.core.options import YEAR
from rules.formats.codec import Unreadable
from rules.maps.grid import Hex
from rules.service.answers import Batch, line
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import DAMAGE
from rules.service.stored_maps import Whereabouts

_MOST_OPENED = 25


async def open_others(party: OpenParty, ids: list[int] | None = None) -> list[OpenParty]:
    """Open the other parties on this one's map, less any that are damaged."""
    opened = []
    for party_id in (list(party.others) if ids is None else ids)[:_MOST_OPENED]:
        try:
            row = await party.store.party(party_id)
            if row and not (other := OpenParty(party.store, row, party.now, party.user_id)).damage:
                opened.append(other)
        except Unreadable:
            continue
    return opened


async def whisper_of_meetings(party: OpenParty) -> list[Batch]:
    """Tell both GMs when this command has brought two parties within a hex and a turn."""
    before, now = party.came_from, party.whereabouts()
    if not (party.others and before and now) or before[0] != now[0] or before[1] == now[1]:
        return []
    was, turn = before[1], party.turn
    hexes = [now[1].at, *(at for page in turn.journal.pages for at in page.true_trail)]
    met = [
        party_id
        for party_id, other in party.others.items()
        if _near(party, other, hexes + turn.bearings.crossed, now[1].date)
        and not _near(party, other, [was.at], was.date)
    ]
    batches = []
    for other in await open_others(party, met):
        card = line(
            f"{party.name} and {other.name} have come within a hex and a "
            f"{party.game.words.turn} of each other. If they meet, /party merge joins them."
        )
        party.out.whisper(card)
        if not set(other.seats.gms) <= set(party.seats.gms):
            other.out.whisper(card)
            batches.append(await other.save())
    return batches


def _near(party: OpenParty, other: Whereabouts, hexes: list[Hex], date: int) -> bool:
    apart = (other.date - date) % YEAR
    layout = party.turn.chart.layout
    in_time = min(apart, YEAR - apart) <= party.public.DAYS_A_TURN
    return in_time and any(layout.distance(at, other.at) <= 1 for at in hexes)


async def run_by_caller(party: OpenParty) -> list[OpenParty]:
    """Open the caller's other parties on this server, as their GM, less any that are damaged."""
    opened = []
    for row in await party.store.parties_seating(party.user_id):
        if row.id != party.id and row.guild_id == party.row.guild_id and row.channel_id:
            with suppress(*DAMAGE):
                opened.append(OpenParty(party.store, row, party.now, party.user_id))
    return [other for other in opened if other.is_gm and not other.damage]


async def mapped(party: OpenParty) -> list[OpenParty]:
    return [other for other in await run_by_caller(party) if other.state.secret.course.bearings]
