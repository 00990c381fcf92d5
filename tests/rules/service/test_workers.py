import asyncio
import multiprocessing
import os

from rules.service.workers import Workers


async def test_an_idle_worker_exits_and_the_next_job_starts_another(monkeypatch):
    monkeypatch.setattr("rules.service.workers.IDLE_SECONDS", 0.01)
    workers = Workers()
    first = await workers.run(os.getpid)
    async with asyncio.timeout(30):
        while first in [child.pid for child in multiprocessing.active_children()]:  # noqa: ASYNC110
            await asyncio.sleep(0.02)
    assert await workers.run(os.getpid) not in (first, os.getpid())
    workers.close()
