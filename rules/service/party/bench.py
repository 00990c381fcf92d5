"""Characters outside the party: those who have left it, and those who wait to join."""

from collections.abc import Sequence

from rules.core.state import Member
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import PARTIES

_KEPT = 60


def read(party: OpenParty) -> list[Member]:
    """Those who came back are included, since undo may take their return back."""
    text = party.counters.bench
    return PARTIES[party.game.key].load(text).public.members if text else []


def absent(party: OpenParty) -> list[Member]:
    present = {member.id for member in party.public.everyone}
    return [member for member in read(party) if member.id not in present]


def put(party: OpenParty, members: Sequence[Member]) -> None:
    counters, ids = party.counters, {member.id for member in members}
    benched = [member for member in read(party) if member.id not in ids] + list(members)
    benched.sort(key=lambda member: member.id in party.seats.applicants)
    # Held as a party's document, they are upgraded as any other members are.
    holder = party.game.new_party("Bench", "0" * 32)
    holder.public.members = benched[-_KEPT:]
    counters.bench = PARTIES[party.game.key].dump(holder)
    kept = {member.id for member in holder.public.members}
    counters.departures = {m: left for m, left in counters.departures.items() if m in kept}
