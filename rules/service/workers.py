"""Processes for work that would otherwise hold up every other command."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from rules.core.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_PROCESSES = 2
# Below this many bytes, a job takes less time than handing it to a process.
_SMALL_JOB = 128 * 1024


class Workers:
    """Started on first use, so that a bot which never needs them never pays for them."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        pool = self._pool = self._pool or ProcessPoolExecutor(
            _PROCESSES, multiprocessing.get_context("spawn"), _start_worker
        )
        try:
            return await asyncio.wrap_future(pool.submit(job, *arguments))
        except BrokenProcessPool:
            if self._pool is pool:
                self.close()
            raise Refusal(
                "The process that was working on that stopped. Nothing was changed: try again."
            ) from None

    async def scaled(self, size: int, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Run a job on about `size` bytes: in a thread if that is little, else in a process."""
        if size < _SMALL_JOB:
            return await asyncio.to_thread(lambda: job(*arguments))
        return await self.run(job, *arguments)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
