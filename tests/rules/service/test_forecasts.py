import asyncio
import multiprocessing
import subprocess
import sys

import pytest

from rules import limits
from rules.errors import Refusal
from rules.service import forecast_job
from rules.service.commands import characters, forecasts, parties, play


@pytest.fixture
async def party(service, by):
    await parties.create(service, by(), "Greyford Road", "pf2e")
    await characters.add(service, by(2), "Ash")


async def new_workers(known):
    while not (found := set(multiprocessing.active_children()) - known):  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    return found


async def test_a_killed_worker_gives_a_clear_reply_and_the_next_forecast_works(service, by, party):
    known = set(multiprocessing.active_children())
    asked = asyncio.create_task(forecasts.forecast(service, by(2), 120))
    for worker in await new_workers(known):
        worker.kill()

    with pytest.raises(Refusal, match="Nothing was changed: try again"):
        await asked
    assert (await forecasts.forecast(service, by(2), 1)).private.title == "Forecast for 1 day"


async def test_a_party_has_one_forecast_at_a_time_and_plays_on_meanwhile(service, by, party):
    known = set(multiprocessing.active_children())
    asked = asyncio.create_task(forecasts.forecast(service, by(2), 30))
    await new_workers(known)

    with pytest.raises(Refusal, match="under way"):
        await forecasts.forecast(service, by())
    assert (await play.camp(service, by())).batches[0].posts
    assert not asked.done()
    assert (await asked).private.title == "Forecast for 30 days"


async def test_first_figures_do_not_wait_for_other_parties_long_forecasts(service, by):
    answers, known = [], set(multiprocessing.active_children())
    for channel in (11, 12, 13):
        await parties.create(service, by(channel=channel), "Greyford Road", "gurps")
        await characters.add(service, by(2, channel), "Ash")
        answers.append(await forecasts.forecast(service, by(2, channel), 60))
    refining = [asyncio.create_task(each.refine(each.private)) for each in answers[:2]]
    await asyncio.sleep(0)

    first = await forecasts.forecast(service, by(2, 13), 1)

    assert "rough figures" in "".join(first.private.lines)
    assert not any(task.done() for task in refining)
    assert len(set(multiprocessing.active_children()) - known) == 1
    for task in refining:
        task.cancel()


@pytest.fixture
def one_run_a_spell(monkeypatch, no_workers):
    monkeypatch.setattr(forecast_job, "_SPELL_SECONDS", -1)
    monkeypatch.setattr(forecast_job, "_paused", {})


async def test_a_job_is_sent_again_only_to_a_worker_that_has_lost_it(
    service, by, party, one_run_a_spell, monkeypatch
):
    undisturbed = (await forecasts.forecast(service, by(2), 30)).private.lines
    run, sent = service.forecaster.run, []

    async def forgetful(job, *arguments):
        sent.append(job.__name__)
        if len(sent) == 3:
            forecast_job._paused.clear()
        return await run(job, *arguments)

    monkeypatch.setattr(service.forecaster, "run", forgetful)

    assert (await forecasts.forecast(service, by(2), 30)).private.lines == undisturbed
    assert [spell for spell, name in enumerate(sent) if name == "begin"] == [0, 3]


async def test_a_forecast_past_its_deadline_is_stopped_and_then_forgotten(
    service, by, party, one_run_a_spell, monkeypatch
):
    run = service.forecaster.run

    async def slow(*job):
        await asyncio.sleep(0.2)
        return await run(*job)

    monkeypatch.setattr(service.forecaster, "run", slow)
    monkeypatch.setattr(limits, "JOB_SECONDS", 0.1)
    for _ in range(2):
        with pytest.raises(Refusal, match="so I stopped it"):
            await forecasts.forecast(service, by(2), 30)

    assert len(forecast_job._paused) == 1


def test_a_process_can_end_while_a_worker_is_busy(tmp_path):
    script = f"""
import asyncio, pathlib, threading
from rules.service.workers import Workers

started = pathlib.Path({str(tmp_path / "started")!r})

def forever():
    started.touch()
    threading.Event().wait()

async def main():
    workers = Workers()
    job = asyncio.create_task(workers.run(forever))
    while not started.exists():
        await asyncio.sleep(0.01)
    workers.close()
    job.cancel()

if __name__ == "__main__":
    asyncio.run(main())
"""
    (tmp_path / "busy.py").write_text(script)

    ended = subprocess.run(
        [sys.executable, tmp_path / "busy.py"], capture_output=True, text=True, timeout=120
    )

    assert (ended.returncode, ended.stdout, ended.stderr) == (0, "", "")


def test_a_forecasts_worker_imports_only_the_rules():
    script = (
        "import sys, rules.service.forecast_job, rules.service.worker_process; print(*sys.modules)"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)

    assert "rules.forecast.runs" in ended.stdout
    assert not {"asyncio", "sqlalchemy", "discord", "PIL", "numpy"} & set(ended.stdout.split())
