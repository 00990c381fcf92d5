"""Two games that differ only in secrets must look the same to the players, down to the last id."""

from dataclasses import dataclass
from random import Random

import pytest

from rules.journey import walking
from rules.service.workers import Workers
from tests.tabletop import Tabletop

BLOCKS = ("morning", "noon", "afternoon", "evening", "midnight", "predawn", "discovery")
QUIET = "danger 0, discovery 0"
MONTHLY = "tier 1"
ON_COURSE = "navigation on course"
PLAYERS = ("ash", "bryn", "cole")
ACTIONS = [
    *["ash: /travel", "ash: /travel days:1", "gm: /camp", "ash: /camp", "bryn: /forage"] * 3,
    *("bryn: /travel", "ash: /travel hours:4", "cole: /forage", "ash: /forage hours:4"),
    *("bryn: /status", "cole: /journal", "cole: /journal file:true", "ash: /recap"),
    *("bryn: /forecast turns:3", "cole: /character show", "bryn: /orders", "cole: /help"),
    *("bryn: /orders set:away", "bryn: /orders set:back", "ash: /roll dice:3d6"),
    *("ash: /danger", "bryn: /gm resume", "gm: /gm undo to:dawn", "wait 1d", "restart"),
    *("ash: [Why?]", "cole: [Forage]", "ash: [Travel]", "ash: [Camp]"),
]
TYPING = [("forage", "character"), ("orders", "set"), ("gm land", "set"), ("travel", "pace")]


@dataclass
class Secrets:
    ratings: str
    each_dawn: str
    ahead: str = "plains"
    here: str = "plains"


PAIRS = {
    "lost or not": (Secrets(QUIET, "navigation lost"), Secrets(QUIET, ON_COURSE)),
    "skipped or absent": (
        Secrets("danger 5, discovery 6", ", ".join([ON_COURSE, *(f"{b} skip" for b in BLOCKS)])),
        Secrets(QUIET, ON_COURSE),
    ),
    "other ratings, dice and route": (
        Secrets("danger 4, discovery 3", f"{ON_COURSE}, reroll", "swamp, danger 5"),
        Secrets("danger 1, discovery 0", ON_COURSE),
    ),
}


@pytest.fixture(autouse=True)
def _work_in_this_process(monkeypatch):
    """Starting a worker for every game would take most of the time."""

    async def run(_workers, job, *arguments):
        return job(*arguments)

    monkeypatch.setattr(Workers, "run", run)


async def what_players_get(folder, game, secrets, seed):
    folder.mkdir()
    random, record = Random(seed), []
    async with Tabletop(f"sqlite+aiosqlite:///{folder}/test.db", seed, folder).running() as table:
        for name in ("gm", *PLAYERS):
            table.person(name)

        async def play(line):
            for seen in await table(line):
                if seen.visible_to != "gm":
                    parts = (seen.channel, seen.visible_to, seen.edited, seen.text, seen.files)
                    record.append((*parts, seen.source.components))

        await play(f"gm: /party create name:Secrets system:{game}")
        await play(f'gm: /gm land set:"{secrets.ratings}"')
        await play(f'gm: /gm route to:Far legs:"9000 mi {secrets.here}; 50 mi {secrets.ahead}"')
        # With no scenes allowed, hits stay with the GM; skipping them must work without that.
        if "skip" not in secrets.each_dawn and secrets.ratings not in (QUIET, MONTHLY):
            await play('gm: /party set options:"scenes 0"')
        for name, template in zip(PLAYERS, ("guide", "scout", "hunter"), strict=True):
            await play(f"{name}: /character add name:{name.title()} template:{template}")
        for _ in range(40):
            public = (await table.stored()).public
            if public.paused:
                await play("gm: /gm resume")
                continue
            if public.phase == "dawn":
                await table(f'gm: /gm fudge set:"{secrets.each_dawn}"')
            line = random.choice(ACTIONS)
            label = line.partition("[")[2][:-1]
            if not label or any(repr(label) in str(r[-1]) for r in record):
                await play(line)
            typing = random.choice(TYPING)
            record.append(
                await table.person("ash").autocomplete(table.channel("party"), *typing, "")
            )
            record[-1] = (typing, record[-1])
        return record, await table.stored()


async def play_both(folder, game, pair, seed):
    return [
        await what_players_get(folder / str(index), game, secrets, seed)
        for index, secrets in enumerate(PAIRS[pair])
    ]


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("pair", PAIRS)
@pytest.mark.parametrize("game", ["gurps", "dnd5e", "pf2e"])
async def test_secrets_make_no_difference_to_anything_that_players_get(tmp_path, game, pair, seed):
    (first, one), (second, other) = await play_both(tmp_path, game, pair, seed)
    assert one.public.day > 2
    assert one.secret != other.secret
    assert first == second


@pytest.mark.parametrize("seed", [1, 2])
async def test_level_up_keeps_the_route_ahead_from_the_players(tmp_path, seed):
    (first, one), (second, other) = [
        await what_players_get(tmp_path / ahead, "a5e", Secrets(MONTHLY, "", ahead, "good"), seed)
        for ahead in ("best", "standard")
    ]
    assert one.public.day > 2
    assert one.secret != other.secret
    assert first == second


async def test_a_planted_leak_is_caught(tmp_path, monkeypatch):
    walk = walking.walk

    def walk_and_tell(turn, *arguments):
        walk(turn, *arguments)
        turn.public.reckoning.position -= 0.1 * turn.secret.course.lost

    monkeypatch.setattr(walking, "walk", walk_and_tell)
    (first, _), (second, _) = await play_both(tmp_path, "gurps", "lost or not", 1)
    assert first != second
