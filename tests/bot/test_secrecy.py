"""Two games that differ only in secrets must look the same to the players, down to the last id."""

import re
from dataclasses import dataclass
from random import Random

import pytest

from bot.demo.script import read_line
from rules.forecast.runs import THOROUGH
from rules.games.registry import GAMES
from rules.journey import walking
from rules.service.commands import forecasts
from rules.service.party import next_steps
from rules.service.workers import Workers
from tests.tabletop import Tabletop

BLOCKS = ("morning", "noon", "afternoon", "evening", "midnight", "predawn", "discovery")
QUIET = "danger 0, discovery 0"
MONTHLY = "tier 1"
ON_COURSE, LOST = "navigation on course", "navigation lost"
PLAYERS = ("ash", "bryn", "cole")
ACTIONS = [
    *["ash: /travel", "ash: /travel days:1", "gm: /camp", "ash: /camp", "bryn: /forage"] * 3,
    *("bryn: /travel", "ash: /travel hours:4", "cole: /forage", "ash: /forage hours:4"),
    *("bryn: /status", "cole: /journal", "cole: /journal file:true", "ash: /recap"),
    *("bryn: /forecast turns:3", "cole: /character show", "bryn: /orders", "cole: /help"),
    *("bryn: /orders set:away", "bryn: /orders set:back", "ash: /roll dice:3d6"),
    *("ash: /danger", "bryn: /gm resume", "gm: /gm undo to:dawn", "wait 1d", "restart"),
    *("ash: /status", "cole: /map", "dara: /status"),
]
# What is typed into a form's empty fields, by their labels.
ANSWERS = {"Name": "Dara", "Place": "2522", "Note": "Good water"}
MAP_SIDE = 50
TYPING = [("forage", "character"), ("orders", "set"), ("gm land", "set"), ("travel", "pace")]


@dataclass
class Secrets:
    ratings: str
    each_dawn: str
    ahead: str = "plains"
    here: str = "plains"
    # On a map in place of a route: the terrain, name, kind and description of its far corner.
    corner: str = ""


PAIRS = {
    "lost or not": (Secrets(QUIET, LOST), Secrets(QUIET, ON_COURSE)),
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
    """Starting a worker for every game, and long forecasts, would take most of the time."""

    async def run(_workers, job, *arguments):
        return job(*arguments)

    monkeypatch.setattr(Workers, "run", run)
    for effort in ("FIRST_LOOK", "THOROUGH"):
        monkeypatch.setattr(forecasts, effort, THOROUGH._replace(fewest_runs=2, most_runs=2))


def write_map(path, corner):
    side = range(1, MAP_SIDE + 1)
    rows = (
        f"{column:02}{row:02},{corner if column + row == 2 else 'plains,,,'}"
        for column in side
        for row in side
    )
    path.write_text("\n".join(["Hex,Terrain,Name,Kind,Description", *rows]))


class Witness:
    """Plays at a table, and records everything that reaches anyone but the GM."""

    def __init__(self, table, seed):
        self.table, self.random = table, Random(seed)
        self.record, self.in_view = [], {}

    async def play(self, line):
        seen = await self.table.play(read_line(line))
        for each in (each for each in seen if each.visible_to != "gm"):
            controls = str(each.source.components if each.source else each.form)
            # The simulator counts out the ids that Discord takes from the clock.
            controls = re.sub(r"\d{17,}", "an interaction", controls)
            parts = (each.channel, each.visible_to, each.edited, each.text, each.files)
            self.record.append((*parts, controls))
            self.in_view[each.id] = each
        return seen

    async def tap(self):
        """Have someone use any button or menu on their last two cards, and fill in any form."""
        person = self.random.choice((*PLAYERS, "ash", "ash", "dara"))
        cards = [
            each
            for each in self.in_view.values()
            if each.visible_to in (person, "everyone") and (each.buttons or each.menus)
        ]
        card = self.random.choice(cards[-2:])
        picks = [f"{name}: {self.random.choice(ways)}" for name, ways in card.menus.items() if ways]
        await self.press(person, self.random.choice([*card.buttons, *picks]))

    async def press(self, person, label):
        for each in await self.play(f"{person}: [{label}]"):
            if each.form is not None:
                given = (f'{field}:"{ANSWERS[field]}"' for field in each.form if field in ANSWERS)
                await self.play(f"{person}: fill {' '.join(given)}")

    async def type_ahead(self):
        typing, table = self.random.choice(TYPING), self.table
        offered = await table.person("ash").autocomplete(table.channel("party"), *typing, "")
        self.record.append((typing, offered))


async def set_up(witness, game, secrets):
    play = witness.play
    await play(f"gm: /party create name:Secrets system:{game}")
    await play(f'gm: /gm land set:"{secrets.ratings}"')
    if secrets.corner:
        write_map(witness.table.folder / "key.csv", secrets.corner)
        await play("gm: /gm map file:key.csv start:2525")
        await play("gm: [Use this map]")
    else:
        await play(f'gm: /gm route to:Far legs:"9000 mi {secrets.here}; 50 mi {secrets.ahead}"')
    # With no scenes allowed, hits stay with the GM; skipping them must work without that.
    if "skip" not in secrets.each_dawn and secrets.ratings not in (QUIET, MONTHLY):
        await play('gm: /party set options:"scenes 0"')
    for name, template in zip(PLAYERS, ("guide", "scout", "hunter"), strict=True):
        await play(f"{name}: /character add name:{name.title()} template:{template}")
    await witness.press("dara", "Join")
    if secrets.corner:
        await witness.press("ash", "Where to: Somewhere else")


async def what_players_get(folder, game, secrets, seed):
    folder.mkdir()
    async with Tabletop(f"sqlite+aiosqlite:///{folder}/test.db", seed, folder).running() as table:
        for name in ("gm", *PLAYERS, "dara"):
            table.person(name)
        witness = Witness(table, seed)
        await set_up(witness, game, secrets)
        for step in range(60):
            public = (await table.stored()).public
            if public.paused:
                await witness.tap()
                await witness.play("gm: /gm resume")
                continue
            if public.phase == "dawn":
                await witness.play(f'gm: /gm fudge set:"{secrets.each_dawn}"')
            if step >= 56:
                # However the dice and the undoing fell, the party ends some days out.
                way = "to:north" if secrets.corner else ""
                await witness.play(f"gm: /travel {way}" if step % 2 == 0 else "gm: /camp")
            elif step % 2:
                await witness.tap()
            else:
                await witness.play(witness.random.choice(ACTIONS))
                await witness.type_ahead()
        return witness.record, await table.stored()


async def play_both(folder, game, pair, seed):
    return [
        await what_players_get(folder / str(index), game, secrets, seed)
        for index, secrets in enumerate(PAIRS[pair])
    ]


@pytest.mark.parametrize(("seed", "pair"), list(enumerate(PAIRS, 1)))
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


@pytest.mark.parametrize("game", GAMES)
async def test_a_map_keeps_what_is_unseen_and_being_lost_from_the_players(tmp_path, game):
    ratings, lost, found = (MONTHLY, "", "") if game == "a5e" else (QUIET, LOST, ON_COURSE)
    twins = (
        Secrets(ratings, lost, corner="swamp,Vault,secret,Gold."),
        Secrets(ratings, found, corner="hills,Farton,town,"),
    )
    (first, one), (second, _) = [
        await what_players_get(tmp_path / str(index), game, secrets, 1)
        for index, secrets in enumerate(twins)
    ]
    assert len(one.public.reckoning.chart.trail) > 2
    assert any(part[2] and "map.png" in part[4] for part in first if len(part) > 2)
    assert first == second


async def test_a_leak_in_a_menu_is_caught(tmp_path, monkeypatch):
    offer = next_steps.offer

    def offer_and_tell(party, card, **how):
        offer(party, card, **how)
        for menu in card.menus if party.state.secret.course.lost else ():
            menu.choices[0] = menu.choices[0]._replace(description="Lost.")

    monkeypatch.setattr(next_steps, "offer", offer_and_tell)
    (first, _), (second, _) = await play_both(tmp_path, "gurps", "lost or not", 1)
    assert first != second


async def test_a_planted_leak_is_caught(tmp_path, monkeypatch):
    walk = walking.walk

    def walk_and_tell(turn, *arguments):
        walk(turn, *arguments)
        turn.public.reckoning.position -= 0.1 * turn.secret.course.lost

    monkeypatch.setattr(walking, "walk", walk_and_tell)
    (first, _), (second, _) = await play_both(tmp_path, "gurps", "lost or not", 1)
    assert first != second
