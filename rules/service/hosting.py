"""Who runs this copy of the bot, and what it promises about people's data."""

from pathlib import Path
from typing import NamedTuple

from rules.service.answers import Card
from rules.text import strong

_ROOT = Path(__file__).parents[2]
# A wheel carries the policy inside `rules`; a checkout has it with the other pages.
_POLICY_PLACES = (_ROOT / "rules/privacy.md", _ROOT / "docs/privacy.md")


class Hosting(NamedTuple):
    contact: str = ""
    privacy_url: str = ""

    def sign(self, card: Card) -> Card:
        """Say how to reach the host and the policy. Only its host can add a private bot."""
        contact = self.contact or "ask whoever added the bot to this server."
        card.lines += ["", f"To reach this bot's host: {contact}"]
        if self.privacy_url:
            card.lines.append("The privacy policy is also on the web:")
            card.link = self.privacy_url
        return card

    def policy(self) -> Card:
        """Show docs/privacy.md, which keeps to headings, lists and one line to a paragraph."""
        page = next(path for path in _POLICY_PLACES if path.exists()).read_text("utf-8")
        title, _, *lines = map(_unmarked, page.splitlines())
        return self.sign(Card(title.removeprefix("# "), lines))


def _unmarked(line: str) -> str:
    if line.startswith("## "):
        return strong(line.removeprefix("## "))
    return ("•" + line[1:] if line.startswith("- ") else line).replace("`", "")
