import asyncio
import multiprocessing
import os
import re
import sys
import time

import pytest

from rules.errors import Refusal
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


@pytest.fixture
def workers():
    workers = Workers()
    yield workers
    workers.close()


async def test_a_stuck_job_is_stopped_and_the_one_beside_it_finishes(workers, monkeypatch):
    monkeypatch.setattr("rules.limits.JOB_SECONDS", 1)
    # A regular expression never lets another thread run.
    stuck = asyncio.create_task(workers.run(re.match, "(a+)+b", "a" * 99))
    await asyncio.sleep(0)
    with monkeypatch.context() as patient:
        patient.setattr("rules.limits.JOB_SECONDS", 60)
        beside = asyncio.create_task(workers.run(time.sleep, 2))
        await asyncio.sleep(0)
    queued = asyncio.create_task(workers.run(abs, -3))

    async with asyncio.timeout(60):
        with pytest.raises(Refusal, match="so I stopped it"):
            await stuck
        assert await asyncio.gather(beside, queued) == [None, 3]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps a process's memory")
async def test_a_greedy_job_is_refused_and_the_next_one_runs(workers):
    with pytest.raises(Refusal, match="more memory"):
        await workers.run(bytes, 2**30)
    assert len(await workers.run(bytes, 2**20)) == 2**20


async def test_a_job_that_nobody_waits_for_gives_up_its_process(workers):
    first = await workers.run(os.getpid)
    abandoned = asyncio.create_task(workers.run(time.sleep, 600))
    await asyncio.sleep(0.1)
    abandoned.cancel()
    async with asyncio.timeout(30):
        assert await workers.run(os.getpid) != first
