import re
from pathlib import Path

import pytest

from bot import replies
from tests import reference

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# What has to be there already for a page's commands to make sense.
SETTINGS = {
    "README.md": "",
    "docs/gm-guide.md": "",
    "docs/maps.md": "gm: /party create name:Maps system:gurps",
    "docs/player-guide.md": "gm: /party create name:Guide system:gurps\n"
    "gm: /danger level:0 discovery:0",
    **{
        f"docs/{game}.md": f"gm: /party create name:Rules system:{game}"
        for game in ("gurps", "dnd5e", "pf2e", "a5e")
    },
}


def test_the_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page(), "run: make reference"


@pytest.mark.parametrize("page", SETTINGS)
async def test_the_commands_in_a_guide_run_as_written(table, monkeypatch, page):
    blocks = re.findall(r"^ *```\w*\n(.*?)^ *```", (ROOT / page).read_text("utf-8"), re.M | re.S)
    lines = [line.strip() for block in blocks for line in block.splitlines()]
    typed = [line for line in lines if re.match(r"(\w+( in #\w+)?: )?[/\[]", line)]
    assert typed
    if typed[0].removeprefix("gm: ").startswith("/party create"):
        assert "system:" in typed[0]
    else:
        await table(SETTINGS[page])
    refusals = []
    explain = replies._explain
    monkeypatch.setattr(replies, "_explain", lambda error: refusals.append(error) or explain(error))
    for line in typed:
        assert await table(f"gm: {line}" if line[0] in "/[" else line)
        assert not refusals, line


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_between_pages_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
