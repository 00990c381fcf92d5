"""Times the service's share of an interaction, and notices any that did not work."""

import logging
from dataclasses import dataclass
from time import perf_counter

from rules.service.answers import WhichParty


class Failed(Exception):
    """Something that was timed did not do its work, so its figure would mean nothing."""


@dataclass
class Timing:
    """In seconds. `whole` runs until the last post is sent and recorded, pictures included."""

    service: float = 0.0
    whole: float = 0.0
    # On the perf_counter clock.
    acknowledged_at: float | None = None
    deferred: bool = False
    suggestions: int = 0
    error: Exception | None = None

    def require_success(self, act):
        if self.error or _complaints:
            raise Failed(f"{act}: {self.error or _complaints[0]}") from self.error


def watch(replies, timing_of):
    """Time the work that `replies` runs. Call this before the cogs are added."""
    answer = replies.answer

    async def watched(interaction, work, *arguments, **keywords):
        async def timed(caller):
            timing, start = timing_of(interaction), perf_counter()
            try:
                return await work(caller)
            except WhichParty:
                raise
            except Exception as error:
                timing.error = error
                raise
            finally:
                timing.service = perf_counter() - start

        await answer(interaction, timed, *arguments, **keywords)

    replies.answer = watched


class _Listener(logging.Handler):
    """A picture or a post that fails is only logged."""

    def emit(self, record):
        _complaints.append(self.format(record))


_complaints = []
logging.getLogger("bot").addHandler(_Listener(logging.WARNING))
logging.getLogger("rules").addHandler(_Listener(logging.WARNING))
