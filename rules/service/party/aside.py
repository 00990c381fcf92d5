"""Long work that is done while a transaction is open, away from the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Not the loop's own pool. Queueing there behind a backup would hold SQLite's only write lock.
# There is one for each of its connections.
_THREADS = ThreadPoolExecutor(3, "moves")


async def aside(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    def run() -> T:
        try:
            return work(*arguments)
        except StopIteration as error:
            # Python 3.11 cannot put this into a future, and the lock would never be let go.
            raise RuntimeError("next() found nothing") from error

    return await asyncio.get_running_loop().run_in_executor(_THREADS, run)
