import re
from pathlib import Path

import pytest

from bot import replies
from tests import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
A_PARTY = "gm: /party create name:Guide system:{}"
# What has to be there already for a page's commands to make sense.
SETTINGS = {
    "README.md": "",
    "docs/gm-guide.md": "",
    "docs/offline.md": "",
    "docs/maps.md": A_PARTY.format("gurps"),
    "docs/house-rules.md": A_PARTY.format("gurps"),
    "docs/player-guide.md": A_PARTY.format("gurps") + "\ngm: /danger level:0 discovery:0",
    **{f"docs/{game}.md": A_PARTY.format(game) for game in ("gurps", "dnd5e", "pf2e", "a5e")},
}
# Begins with the README's first journey, and goes on to every card that the guides speak of.
TOUR = """
gm: /party create name:"Greyford Road" system:dnd5e
gm: [New map]
gm: [Use this map]
ash: [Join]
ash: fill Name:Ash Template:scout
gm: /danger level:0 discovery:0
ash: [Orders]
gm: /gm adjust change:"food 2"
ash: /status
ash: [Where to: North]
gm: /gm fudge set:"morning add"
ash: [Travel]
gm: [Resume]
ash: [Forage]
ash: [Camp]
bryn: /help
bryn: [Join]
bryn: fill Name:Bryn
gm: /danger
gm: [More]
gm: /gm reveal
gm: /danger
gm: [Undo]
gm: [Take it back]
gm: /gm undo
gm: /gm undo
gm in #road: /party create name:Road system:pf2e
gm in #road: /gm route to:Greyford legs:"90 mi plains"
ash in #road: /character add name:Ash
ash in #road: /travel days:1
ash in #road: [Orders]
ash in #road: [More]
gm in #tribe: /party create name:Tribe system:a5e
gm in #tribe: /character add name:Hunters
"""


def read(page):
    return (ROOT / page).read_text("utf-8")


@pytest.fixture
def refusals(monkeypatch):
    found, explain = [], replies._explain
    monkeypatch.setattr(replies, "_explain", lambda error: found.append(error) or explain(error))
    return found


def test_the_reference_is_current():
    assert read(reference.PAGE) == reference.page(), "run: make reference"


@pytest.mark.parametrize("page", SETTINGS)
async def test_the_commands_on_a_page_run_as_written(table, refusals, page):
    blocks = re.findall(r"^ *```\w*\n(.*?)^ *```", read(page), re.M | re.S)
    lines = [line.strip() for block in blocks for line in block.splitlines()]
    typed = [line for line in lines if re.match(r"/|\[[A-Z]|\w+: |wait ", line)]
    assert typed
    await table(SETTINGS[page])
    reader = "ash" if "player" in page else "gm"
    for line in typed:
        assert await table(f"{reader}: {line}" if line[0] in "/[" else line)
        assert not refusals, line


async def test_the_buttons_and_menus_that_the_guides_name_are_offered(table):
    offered = {label for seen in await table(TOUR) for label in (*seen.buttons, *seen.menus)}
    for page in ("README.md", "docs/player-guide.md", "docs/gm-guide.md"):
        italics = re.findall(r"(?<!\*)\*([^*]+)\*(?!\*)", read(page).replace("**", ""))
        named = {" ".join(label.split()) for label in italics}
        assert named
        assert sorted(named - offered) == [], page


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_leads_somewhere(page):
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)"#]*)#?([^)"]*)', read(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            assert anchor in map(reference.anchor, re.findall(r"^#+ (.*)", read(linked), re.M))


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in read("README.md")] == []


def test_the_readme_installs_as_the_hosting_page_does():
    (step,) = re.findall(r"uv tool install .+", read("README.md"))
    assert step in read("docs/hosting.md")
