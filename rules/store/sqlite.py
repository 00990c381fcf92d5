"""Connections to a SQLite file. Each has a thread, which does the waiting for the disk."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, asynccontextmanager
from functools import cache
from typing import Any

from sqlalchemy import URL, Connection, create_engine, event

from rules.store.session import Run, T

PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_READERS = 2


class Pool:
    def __init__(self, url: URL, busy_seconds: float, *, writing: bool) -> None:
        size = 1 if writing else _READERS
        self._engine = create_engine(
            url,
            connect_args={"isolation_level": None, "timeout": busy_seconds},
            # Parameters hold dice keys and secrets, which must stay out of tracebacks in the log.
            hide_parameters=True,
            pool_size=size,
            max_overflow=0,
        )
        if writing:
            event.listen(self._engine, "connect", _configure)
            event.listen(self._engine, "begin", _begin_immediately)
        self._threads = [ThreadPoolExecutor(1, "database") for _ in range(size)]
        # Callers queue here in order, rather than time out in the engine's pool.
        self._places = asyncio.Semaphore(size)

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Run]:
        async with self._places:
            loop, thread, held = asyncio.get_running_loop(), self._threads.pop(), ExitStack()
            connection = cache(lambda: held.enter_context(self._engine.connect()))

            def run(job: Callable[[Connection], T]) -> Awaitable[T]:
                return loop.run_in_executor(thread, lambda: job(connection()))

            try:
                yield run
            finally:
                # Not awaited, so cancelling cannot skip it. The thread's next job comes after it.
                thread.submit(held.close)
                self._threads.append(thread)

    async def close(self) -> None:
        for thread in self._threads.copy():
            await asyncio.wrap_future(thread.submit(lambda: None))
        await asyncio.to_thread(self._engine.dispose)


def _configure(connection: Any, _record: object) -> None:
    for pragma in PRAGMAS:
        connection.execute(f"PRAGMA {pragma}").close()


def _begin_immediately(connection: Connection) -> None:
    # A deferred transaction would read a party before it holds the write lock, and lose updates.
    connection.exec_driver_sql("BEGIN IMMEDIATE")
