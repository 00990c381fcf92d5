"""What a GM is told about delivery, at the top of a private reply."""

from contextlib import suppress

from rules.formats.codec import Unreadable
from rules.service.answers import Caller, Card, line
from rules.service.party.stored import SEATS
from rules.service.service import Service
from rules.store.rows import Trouble
from rules.text import channel_link

_MOST_PARTIES = 3

DMS_OPEN = "I sent you a DM, so your secrets can reach you there."
DMS_CLOSED = (
    "⚠ I could not send you a DM. Allow direct messages from this server, or choose a GM channel "
    "with /party roles. Until then I will ping you here when play stops for you."
)


def trial_dm(channel_id: int) -> Card:
    return line(f"The secrets of your party in {channel_link(channel_id)} will reach you here.")


async def undelivered(service: Service, caller: Caller) -> list[str]:
    """Tell of a missed post once, and of waiting whispers until /danger has shown them."""
    async with service.database.read() as store:
        seated_in = await store.messages.troubles(caller.user_id)
    troubles = [trouble for trouble in seated_in if _runs(caller, trouble)][:_MOST_PARTIES]
    if told := [trouble.party_id for trouble in troubles if trouble.missed_post]:
        async with service.database.write() as store:
            store.messages.set_missed_post(told, missed=False)
    lines = []
    for trouble in troubles:
        place = channel_link(trouble.channel_id)
        if trouble.missed_post:
            lines.append(
                f"⚠ A post of mine did not get through to {place}. Check that I may view it and "
                "send messages there, and that no AutoMod rule stops me. If it is a thread, unlock "
                "it, and mention me in it so that I join. /journal has all that was played."
            )
        if trouble.whispers_parked:
            lines.append(
                f"⚠ Some whispers could not reach you. Use /danger in {place} to see them."
            )
    return lines


def _runs(caller: Caller, trouble: Trouble) -> bool:
    with suppress(Unreadable):
        return caller.user_id in SEATS.load(trouble.seats).gms
    return False
