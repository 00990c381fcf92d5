import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules.service.commands import characters, parties, play
from rules.service.party import moves


@pytest.fixture(autouse=True)
async def _party(service, by):
    await parties.create(service, by(), "Greyford Road", "pf2e")
    await characters.add(service, by(2), "Ash")


async def test_a_move_does_not_queue_behind_other_threads_work(service, by):
    loop, done = asyncio.get_running_loop(), threading.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))
    backup = loop.run_in_executor(None, done.wait, 30)

    assert (await play.camp(service, by())).batches[0].posts
    assert not backup.done()
    done.set()


async def test_a_bug_that_raises_stop_iteration_lets_go_of_the_database(service, by, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(moves, "camp", lambda *_, **__: next(iter(())))
        with pytest.raises(RuntimeError):
            await asyncio.wait_for(play.camp(service, by()), 30)

    assert (await play.camp(service, by())).batches[0].posts
