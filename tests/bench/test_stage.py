"""The benchmark's stand-ins must keep up with what the bot asks of Discord."""

from random import Random

from tests.bench import playing, waits
from tests.bench.saves import Saves


async def test_the_stand_ins_can_play_a_day_and_the_commands_that_are_timed(tmp_path):
    async with (await Saves(tmp_path, tmp_path).stage("gurps", "region")).running() as stage:
        assert "/travel" in [
            label async for label, _ in playing.play_day(stage, "gurps", Random(1))
        ]
        for line in waits.ANY_PARTY.strip().splitlines():
            assert (await stage(line)).is_done()
            if "/gm undo" in line:
                await playing.finish_day(stage)
