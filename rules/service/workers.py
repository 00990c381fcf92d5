"""Processes for work that would otherwise hold up every other command.

A job has a process to itself, so one that overruns its time or its memory ends alone.
"""

import asyncio
import multiprocessing
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from rules import limits
from rules.errors import Refusal
from rules.service import worker_process

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

IDLE_SECONDS = 300.0
# Below this many bytes, a job takes less time than handing it to a process.
_SMALL_JOB = 128 * 1024
_SMALLER = "Nothing was changed. Try a smaller file, or fewer days."


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        # Both ends of a pipe that carries nothing. The process exits when it closes.
        listening, _ = self._lifeline = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(
            1, context, worker_process.start, (listening, limits.JOB_BYTES)
        )

    def submit(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> Future[T]:
        return self._pool.submit(worker_process.in_time, limits.JOB_SECONDS, job, arguments)

    def stop(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for end in self._lifeline:
            end.close()


class Workers:
    """Started on first use and stopped when idle, so that they seldom take any memory."""

    def __init__(self, processes: int = 2) -> None:
        self._places = asyncio.Semaphore(processes)
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._idling: threading.Timer | None = None

    async def run(self, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        async with self._places:
            started = time.monotonic()
            worker, future = self._submit(job, *arguments)
            self._busy.add(worker)
            try:
                return await asyncio.wrap_future(future)
            except MemoryError:
                raise Refusal(f"That needs more memory than one job may use. {_SMALLER}") from None
            except BrokenProcessPool:
                raise _stopped(time.monotonic() - started) from None
            finally:
                self._release(worker, future)

    async def scaled(self, size: int, job: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Run a job on about `size` bytes: in a thread if that is little, else in a process.

        A thread cannot be stopped, so this is not for a file that may unpack to more.
        """
        if size < _SMALL_JOB:
            return await asyncio.to_thread(lambda: job(*arguments))
        return await self.run(job, *arguments)

    def close(self) -> None:
        """Stop at once, without waiting for a job that is running."""
        if self._idling:
            self._idling.cancel()
        self._retire()
        while self._busy:
            self._busy.pop().stop()

    def _submit(
        self, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> tuple[_Worker, Future[T]]:
        while self._idle:
            worker = self._idle.pop()
            try:
                return worker, worker.submit(job, *arguments)
            except BrokenProcessPool:
                # It died while it was idle, which is no reason to fail this job.
                worker.stop()
        worker = _Worker()
        return worker, worker.submit(job, *arguments)

    def _release(self, worker: _Worker, future: Future[T]) -> None:
        finished = future.done() and not future.cancelled()
        if worker in self._busy and finished and isinstance(future.exception(), Refusal | None):
            self._idle.append(worker)
            self._start_idling()
        else:
            worker.stop()
        self._busy.discard(worker)

    def _start_idling(self) -> None:
        if self._idling:
            self._idling.cancel()
        # Real time, not the loop's: the offline table would sit and wait for one of its timers.
        loop = asyncio.get_running_loop()
        self._idling = threading.Timer(IDLE_SECONDS, loop.call_soon_threadsafe, [self._retire])
        self._idling.daemon = True
        self._idling.start()

    def _retire(self) -> None:
        while self._idle:
            self._idle.pop().stop()


def _stopped(seconds: float) -> Refusal:
    if seconds >= limits.JOB_SECONDS:
        return Refusal(f"That took over {limits.JOB_SECONDS} seconds, so I stopped it. {_SMALLER}")
    return Refusal("The process that was working on that stopped. Nothing was changed: try again.")
