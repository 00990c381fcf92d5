"""Does what falls due: recaps, posts to retry, and daily upkeep. Due times live in the store."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.delivery import Delivery
from rules.service.answers import Batch
from rules.service.commands import outbox, recaps, upkeep
from rules.service.party.schedule import DAY_SECONDS
from rules.service.service import Service
from rules.store.errors import StoreUnavailable
from rules.store.rows import Shards

log = logging.getLogger(__name__)

_EVENT = "trailwarden_clock"
_AFTER_TROUBLE_SECONDS = 60
# Alone, the process hears of every change. With others it has to look.
_LONGEST_SLEEP_ALONE, _LONGEST_SLEEP_SHARED = 6 * 3_600, 60
# Half of Discord's 50 requests a second, which leaves the rest for commands.
_SECONDS_A_POST = 1 / 25
_MOST_AT_ONCE = 50


class Clock:
    def __init__(self, client: discord.Client, service: Service, shards: Shards) -> None:
        self._client = client
        self._service = service
        self._shards = shards
        self._wake_at = 0.0
        self._purged_at = 0.0
        self.sending: set[asyncio.Task[None]] = set()

    def wake(self, time: float) -> None:
        """Make sure that the clock looks again no later than this."""
        if time < self._wake_at:
            self._wake_at = time
            self._client.dispatch(_EVENT)

    def review(self) -> None:
        """Do the daily upkeep now."""
        self._purged_at = 0.0
        self.wake(0)

    async def run(self, delivery: Delivery) -> None:
        longest_sleep = _LONGEST_SLEEP_ALONE if self._shards.alone else _LONGEST_SLEEP_SHARED
        while True:
            self._wake_at = _now() + longest_sleep
            try:
                await self._tick(delivery)
            except Exception as error:
                if not isinstance(error, StoreUnavailable):
                    log.exception("The clock failed, and will try again")
                self._wake_at, self._purged_at = _now() + _AFTER_TROUBLE_SECONDS, 0.0
            # A wait that has grown means that the host's clock was set back.
            while 0 < (wait := self._wake_at - _now()) <= longest_sleep:
                with suppress(TimeoutError):
                    await self._client.wait_for(_EVENT, timeout=wait)

    async def _tick(self, delivery: Delivery) -> None:
        await delivery.catch_up()
        if not 0 <= _now() - self._purged_at < DAY_SECONDS:
            await self._keep_up()
        due = await outbox.due(self._service, self._shards)
        now = _now()
        for time, party_id in due.retries:
            if time <= now:
                await self._send(delivery, await delivery.lease(party_id))
        for time, party_id in due.recaps:
            if time <= now:
                recap = await recaps.post_due(self._service, party_id, discord.utils.utcnow())
                await self._send(delivery, recap)
        # A time already past means that there was work, and so there may be more.
        self._wake_at = min([self._wake_at, *(time for time, _ in due.retries + due.recaps)])

    async def _keep_up(self) -> None:
        now = discord.utils.utcnow()
        self._purged_at = now.timestamp()
        # A server that is having an outage stays in this list.
        present = {guild.id for guild in self._client.guilds}
        await upkeep.note_servers(self._service, self._shards, present, now)
        await upkeep.purge(self._service, now, self._shards)
        await upkeep.repair_due_times(self._service, now)

    async def _send(self, delivery: Delivery, batch: Batch | None) -> None:
        """Send in the background, so that a slow channel holds up no other party."""
        if batch is None:
            return
        task = asyncio.create_task(delivery.deliver(batch))
        self.sending.add(task)
        task.add_done_callback(self.sending.discard)
        if len(self.sending) >= _MOST_AT_ONCE:
            await asyncio.wait(self.sending, return_when=asyncio.FIRST_COMPLETED)
        await asyncio.sleep(_SECONDS_A_POST * len(batch.posts))


def _now() -> float:
    return discord.utils.utcnow().timestamp()
