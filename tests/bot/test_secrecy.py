"""Two games that differ only in secrets must look the same to the players, down to the last id."""

import re
from dataclasses import dataclass, field, replace
from itertools import product
from random import Random

import pytest

from bot.demo.script import read_line
from rules.forecast.runs import THOROUGH
from rules.games.registry import GAMES
from rules.journey import walking
from rules.service import panel_taps
from rules.service.commands import forecasts
from rules.service.party import day_card, next_steps, panels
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
    "gm: /gm pause",
    *("ash: /status", "cole: /map", "dara: /status"),
]
# What is typed into a form's empty fields, by their labels.
ANSWERS = {"Name": "Dara", "Place": "2522", "Note": "Good water", "What": "3d6"}
MAP_SIDE = 50
STEPS = 30
CASES = list(product(GAMES, ("route", "map")))
TYPING = [("forage", "character"), ("orders", "set"), ("gm land", "set"), ("travel", "pace")]


@dataclass
class Got:
    """A message, a form or some suggestions, and the line that they came after."""

    after: str = field(compare=False)
    channel: str
    reader: str
    edited: bool
    text: str
    files: dict
    # All that Discord is sent, with ids, descriptions, hints and defaults.
    whole: str


@dataclass
class Secrets:
    ratings: str
    each_dawn: str
    ahead: str = "plains"
    here: str = "plains"
    # On a map in place of a route: the terrain, name, kind and description of its far corner.
    corner: str = ""
    # With no scenes allowed, hits stay with the GM.
    scenes: bool = True


ALL_SKIPPED = ", ".join(f"{block} skip" for block in BLOCKS)
VAULT, TOWN = "swamp,Vault,secret,Gold.", "hills,Farton,town,"
LOST_OR_NOT = Secrets(QUIET, LOST), Secrets(QUIET, ON_COURSE)
# The first of each pair is lost. It also has hits that are skipped, or that other dice give.
DAY_BY_DAY = {
    "route": (
        Secrets("danger 5, discovery 6", f"{LOST}, {ALL_SKIPPED}", ahead="swamp, danger 5"),
        Secrets(QUIET, ON_COURSE),
    ),
    "map": (
        Secrets("danger 4, discovery 3", f"{LOST}, reroll", corner=VAULT, scenes=False),
        Secrets("danger 1, discovery 0", ON_COURSE, corner=TOWN, scenes=False),
    ),
}
LEVEL_UP = {
    "route": (Secrets(MONTHLY, "", "best", "good"), Secrets(MONTHLY, "", "standard", "good")),
    "map": (Secrets(MONTHLY, "", corner=VAULT), Secrets(MONTHLY, "", corner=TOWN)),
}


@pytest.fixture(autouse=True)
def _short_forecasts(monkeypatch, no_workers):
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

    def __init__(self, table, secrets, seed):
        self.table, self.secrets, self.random = table, secrets, Random(seed)
        self.record, self.in_view = [], {}
        self._fudged_day = None

    async def play(self, line):
        seen = await self.table.play(read_line(line))
        if "undo" in line:
            self._fudged_day = None
        for each in (each for each in seen if each.visible_to != "gm"):
            if message := each.source:
                whole = message.content, message.embeds, message.components
            else:
                whole = each.form and self.table.open_form(each.visible_to)
            # The simulator counts out the ids that Discord takes from the clock.
            whole = re.sub(r"\d{17,}", "an id", str(whole))
            words = each.text, each.files, whole
            self.record.append(Got(line, each.channel, each.visible_to, each.edited, *words))
            self.in_view[each.id] = each
        return seen

    async def fudge(self):
        """Set the day's secrets, once each dawn. Return what the players know."""
        public = (await self.table.stored()).public
        if public.phase == "dawn" and self._fudged_day != public.day and self.secrets.each_dawn:
            await self.play(f'gm: /gm fudge set:"{self.secrets.each_dawn}"')
            self._fudged_day = public.day
        return public

    async def tap(self):
        """Have someone use any button or menu on their last two cards, and fill in any form."""
        person = self.random.choice((*PLAYERS, "ash", "ash", "dara"))
        cards = [
            each
            for each in self.in_view.values()
            if each.visible_to in (person, "everyone") and (each.buttons or each.menus)
        ]
        card = self.random.choice(cards[-2:])
        # A script picks from the newest menu of a name.
        menus = {name: cards[-1].menus.get(name, ways) for name, ways in card.menus.items()}
        picks = [f"{name}: {self.random.choice(ways)}" for name, ways in menus.items() if ways]
        await self.press(person, self.random.choice([*card.buttons, *picks]))

    async def press(self, person, label):
        for each in await self.play(f"{person}: [{label}]"):
            if each.form is not None:
                picks = {f: self.random.choice(v) for f, v in each.form.items() if type(v) is list}
                given = picks | {f: ANSWERS[f] for f in each.form if f in ANSWERS}
                answers = " ".join(f'"{name}":"{answer}"' for name, answer in given.items())
                await self.play(f"{person}: fill {answers}")

    async def type_ahead(self):
        typing, table = self.random.choice(TYPING), self.table
        offered = await table.person("ash").autocomplete(table.channel("party"), *typing, "")
        self.record.append(Got(str(typing), "#party", "ash", False, str(offered), {}, ""))


async def set_up(witness, game):
    play, secrets = witness.play, witness.secrets
    await play(f"gm: /party create name:Secrets system:{game}")
    await play(f'gm: /gm land set:"{secrets.ratings}"')
    if secrets.corner:
        write_map(witness.table.folder / "key.csv", secrets.corner)
        await play("gm: /gm map file:key.csv start:2525")
        await play("gm: [Use this map]")
    else:
        await play(f'gm: /gm route to:Far legs:"9000 mi {secrets.here}; 50 mi {secrets.ahead}"')
    if not secrets.scenes:
        await play('gm: /party set options:"scenes 0"')
    for name, template in zip(PLAYERS, ("guide", "scout", "hunter"), strict=True):
        await play(f"{name}: /character add name:{name.title()} template:{template}")
    await witness.press("dara", "Join")
    if secrets.corner:
        await witness.press("ash", "Where to: Somewhere else")


async def one_turn(witness):
    """Travel, and then use each kind of control while the secrets differ most."""
    await witness.fudge()
    await witness.play("ash: /travel")
    await witness.press("bryn", "Forage")
    (panel,) = await witness.play("ash: [Orders]")
    await witness.press("ash", f"Change: {panel.menus['Change'][0]}")
    await witness.play("ash: /camp")


async def at_random(witness):
    await one_turn(witness)
    for step in range(STEPS):
        if (await witness.fudge()).paused:
            await witness.tap()
            await witness.play("gm: /gm resume")
        elif step >= STEPS - 4:
            # However the dice and the undoing fell, the party ends some days out.
            way = "to:north" if witness.secrets.corner else ""
            await witness.play(f"gm: /travel {way}" if step % 2 == 0 else "gm: /camp")
        elif step % 2:
            await witness.tap()
        else:
            await witness.play(witness.random.choice(ACTIONS))
            await witness.type_ahead()


async def up_to_a_scene(witness):
    await witness.fudge()
    await witness.play("ash: [Travel]")
    for line in ("/status", "/journal", "/recap", "/orders", "[Sheet]", "[GM screen]", "/map"):
        await witness.play(f"ash: {line}")


async def play_twins(tmp_path, game, twins, script, seed=1):
    """Return what the players got in each game, and each game as it ended."""
    records, ends = [], []
    for index, secrets in enumerate(twins):
        (folder := tmp_path / str(index)).mkdir()
        url = f"sqlite:///{folder}/test.db"
        async with Tabletop(url, seed, folder).running() as table:
            for name in ("gm", *PLAYERS, "dara"):
                table.person(name)
            witness = Witness(table, secrets, seed)
            await set_up(witness, game)
            await script(witness)
            records.append(witness.record)
            ends.append(await table.stored())
    return records, ends


@pytest.mark.parametrize(("seed", "game", "way"), [(n, *c) for n, c in enumerate(CASES, 1)])
async def test_secrets_make_no_difference_to_anything_that_players_get(tmp_path, game, way, seed):
    twins = (LEVEL_UP if game == "a5e" else DAY_BY_DAY)[way]
    (first, second), (one, other) = await play_twins(tmp_path, game, twins, at_random, seed)
    assert first == second
    assert one.public.day > 2
    if way == "map":
        assert len(one.public.reckoning.chart.trail) > 2
        assert any(got.edited and "map.png" in got.files for got in first)
    if (game, way) != ("a5e", "map"):
        assert one.secret != other.secret


@pytest.mark.parametrize("game", ["gurps", "dnd5e", "pf2e"])
async def test_an_open_scene_does_not_say_what_it_is_or_when_it_came(tmp_path, game):
    twins = [Secrets(QUIET, f"{ON_COURSE}, {scene}") for scene in ("noon add", "discovery add")]
    (first, second), (one, other) = await play_twins(tmp_path, game, twins, up_to_a_scene)
    assert one.secret.scenes[0].title != other.secret.scenes[0].title
    assert first == second


def leak_in_a_menu(monkeypatch):
    offer = next_steps.offer

    def offer_and_tell(party, card, **how):
        offer(party, card, **how)
        for menu in card.menus if party.state.secret.fudges.navigation == "lost" else ():
            menu.choices[0] = menu.choices[0]._replace(description="Lost.")

    monkeypatch.setattr(next_steps, "offer", offer_and_tell)


def leak_in_a_form(monkeypatch):
    subject, ask, lost = panels.subject, panel_taps.ask, []

    def note(party, *arguments):
        lost.append(party.state.secret.course.lost)
        return subject(party, *arguments)

    def ask_and_tell(caller, form):
        form.inputs[0] = replace(form.inputs[0], hint=f"Lost: {lost[-1]}.")
        return ask(caller, form)

    monkeypatch.setattr(panels, "subject", note)
    monkeypatch.setattr(panel_taps, "ask", ask_and_tell)


def leak_in_an_edit(monkeypatch):
    refresh = day_card.refresh

    def refresh_and_tell(party, *notes):
        refresh(party, *(note + "." * party.state.secret.course.lost for note in notes))

    monkeypatch.setattr(day_card, "refresh", refresh_and_tell)


def leak_in_the_reckoning(monkeypatch):
    walk = walking.walk

    def walk_and_tell(turn, *arguments):
        walk(turn, *arguments)
        turn.public.reckoning.position -= turn.secret.course.lost

    monkeypatch.setattr(walking, "walk", walk_and_tell)


@pytest.mark.parametrize(
    ("plant", "line"),
    [
        (leak_in_a_menu, f'gm: /gm fudge set:"{LOST}"'),
        (leak_in_a_form, "ash: [Change: Job]"),
        (leak_in_an_edit, "bryn: [Forage]"),
        (leak_in_the_reckoning, "ash: /travel"),
    ],
)
async def test_a_planted_leak_is_caught_where_it_first_shows(tmp_path, monkeypatch, plant, line):
    plant(monkeypatch)
    records, _ = await play_twins(tmp_path, "gurps", LOST_OR_NOT, one_turn)
    assert [one.after for one, other in zip(*records, strict=False) if one != other][:1] == [line]
