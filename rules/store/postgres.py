"""Connections to a PostgreSQL server. This is imported only if there is one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import create_async_engine

from rules.store.session import Run


class Pool:
    def __init__(self, url: URL, busy_seconds: float) -> None:
        self._engine = create_async_engine(
            url,
            connect_args={
                "server_settings": {"lock_timeout": f"{busy_seconds}s"},
                # No expiry timers, each of which the offline table would sit and wait for.
                "max_cached_statement_lifetime": 0,
            },
            hide_parameters=True,
            pool_reset_on_return=None,
            pool_size=10,
            max_overflow=0,
            pool_pre_ping=True,
        )

    @asynccontextmanager
    async def connect(self) -> AsyncIterator[Run]:
        async with self._engine.connect() as connection:
            yield connection.run_sync

    async def close(self) -> None:
        await self._engine.dispose()
