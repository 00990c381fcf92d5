"""Processes for work that would otherwise hold up every other command."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import Connection, wait
from typing import TypeVar, TypeVarTuple

from rules.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

IDLE_SECONDS = 300.0
_PROCESSES = 2
# Below this many bytes, a job takes less time than handing it to a process.
_SMALL_JOB = 128 * 1024


class Workers:
    """Started on first use and stopped when idle, so that they seldom take any memory."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None
        # Both ends of a pipe that carries nothing. Every worker exits when it closes.
        self._lifeline: tuple[Connection, ...] = ()
        self._jobs = 0
        self._idling: threading.Timer | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        self._jobs += 1
        try:
            return await self._submit(job, *arguments)
        finally:
            self._jobs -= 1
            self._start_idling()

    async def _submit(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        try:
            future = self._open().submit(job, *arguments)
        except BrokenProcessPool:
            # A worker died while it was idle, which is no reason to fail this job.
            self.close()
            future = self._open().submit(job, *arguments)
        try:
            return await asyncio.wrap_future(future)
        except BrokenProcessPool:
            raise Refusal(
                "The process that was working on that stopped. Nothing was changed: try again."
            ) from None

    async def scaled(self, size: int, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Run a job on about `size` bytes: in a thread if that is little, else in a process."""
        if size < _SMALL_JOB:
            return await asyncio.to_thread(lambda: job(*arguments))
        return await self.run(job, *arguments)

    def close(self) -> None:
        """Stop at once, without waiting for a job that is running."""
        if self._idling:
            self._idling.cancel()
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._pool = None
            for end in self._lifeline:
                end.close()

    def _start_idling(self) -> None:
        if self._idling:
            self._idling.cancel()
        if self._pool:
            # Real time, not the loop's: the offline table would sit and wait for one of its timers.
            loop = asyncio.get_running_loop()
            self._idling = threading.Timer(IDLE_SECONDS, loop.call_soon_threadsafe, [self._retire])
            self._idling.daemon = True
            self._idling.start()

    def _retire(self) -> None:
        if not self._jobs:
            self.close()

    def _open(self) -> ProcessPoolExecutor:
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            listening, _ = self._lifeline = context.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(_PROCESSES, context, _start_worker, (listening,))
        return self._pool


def _start_worker(lifeline: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_the_bot, args=(lifeline,), daemon=True).start()


def _exit_with_the_bot(lifeline: Connection) -> None:
    wait([lifeline])
    os._exit(0)
