"""What is done once a day, and whenever the host's clock jumps or the bot's servers change."""

from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

from rules.service.party.founding import RESTORE_DAYS
from rules.service.party.open_party import OpenParty
from rules.service.party.schedule import DAY_SECONDS, next_recap
from rules.service.party.stored import DAMAGE
from rules.service.service import Service
from rules.store.rows import Shards

_ONE_PROCESS = Shards()
# A longer gap between two purges may be a wrong clock, so it counts as one day.
_LONGEST_TRUSTED_GAP = 7 * DAY_SECONDS
# No recap or retry is ever set this far ahead by a clock that is right.
_TOO_FAR_AHEAD = 2 * DAY_SECONDS


async def note_servers(
    service: Service, shards: Shards, present: Collection[int], now: datetime
) -> None:
    """Start the days to erasure where the bot has been removed, and stop them where it is back."""
    async with service.database.write() as store:
        servers = await store.upkeep.servers(shards)
        back = [server for server, removed in servers if removed and server in present]
        gone = [server for server, removed in servers if not removed and server not in present]
        store.upkeep.set_removed(back, None)
        store.upkeep.set_removed(gone, int(now.timestamp()))


async def purge(service: Service, now: datetime, shards: Shards = _ONE_PROCESS) -> None:
    """Erase parties that were deleted or left long enough ago, and ids that cannot come again."""
    time = int(now.timestamp())
    async with service.database.write() as store:
        gap = time - (await store.upkeep.swap_last_purge(time) or time)
        doubtful = gap - DAY_SECONDS if gap > _LONGEST_TRUSTED_GAP else 0
        store.upkeep.postpone_erasure(doubtful, time)
        store.upkeep.erase(shards, left_before=time - RESTORE_DAYS * DAY_SECONDS)
        store.maps.sweep()
        store.upkeep.forget_interactions(before=time - DAY_SECONDS)
        store.erased = True


async def repair_due_times(service: Service, now: datetime) -> None:
    """Bring back the recaps and retries that were set while the clock was ahead."""
    time = int(now.timestamp())
    async with service.database.write() as store:
        store.upkeep.bring_posts_forward(time + _TOO_FAR_AHEAD, time)
        for party_id in await store.upkeep.recaps_due_after(time + _TOO_FAR_AHEAD):
            if row := await store.party(party_id):
                with suppress(*DAMAGE):
                    row.recap_due = next_recap(OpenParty(store, row, now).public.options, now)
                    store.save_party(row, ["recap_due"])
