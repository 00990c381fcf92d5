"""What the rules have to say. Cards, Why?, recaps and /journal are all views of these entries."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

# A roll is an event that is too slight for a recap.
PublicKind = Literal["headline", "summary", "event", "roll", "warning", "reason"]
SecretKind = Literal["note", "alert", "missed"]


class Entry(NamedTuple):
    """Something the players may read. A reason may carry the change that it caused."""

    kind: PublicKind
    text: str
    who: str = ""
    stat: str = ""
    amount: int = 0


class SecretEntry(NamedTuple):
    kind: SecretKind
    text: str


@dataclass(slots=True)
class Mark:
    """How a day ended, by the players' ledger: what pictures plot and forecasts count."""

    position: float
    food: float
    vigour: float
    shortfall: float = 0
    harmed: bool = False
    thirsty: bool = False


@dataclass(slots=True)
class Page:
    """What one command wrote about one day."""

    day: int
    public: list[Entry] = field(default_factory=list)
    secret: list[SecretEntry] = field(default_factory=list)
    mark: Mark | None = None
    true_position: float | None = None


@dataclass(slots=True)
class Report:
    """A game's account of the party. A recap quotes its first line, up to any " · "."""

    title: str
    lines: list[str]
    warnings: list[str] = field(default_factory=list)


class Journal:
    """Collects a command's pages. When `kept` is false nobody will read them: skip costly text."""

    __slots__ = ("kept", "page", "pages")

    def __init__(self, day: int, *, kept: bool = True) -> None:
        self.kept = kept
        self.pages: list[Page] = []
        self.turn_page(day)

    def turn_page(self, day: int) -> None:
        self.page = Page(day)
        self.pages.append(self.page)

    def write(self, kind: PublicKind, text: str) -> None:
        self.page.public.append(Entry(kind, text))

    def explain(self, who: str, text: str) -> None:
        """Add to Why?, under a member's name or a heading such as "Travel"."""
        if self.kept:
            self.page.public.append(Entry("reason", text, who))

    def account(self, who: str, stat: str, amount: int, cause: str) -> None:
        """Add a gain or loss to Why?, as in "Cole: −4 Stamina, hiking"."""
        if self.kept:
            self.page.public.append(Entry("reason", cause, who, stat, amount))

    def note(self, text: str) -> None:
        """Record a secret for the briefing and the GM's journal."""
        self._confide("note", text)

    def alert(self, text: str) -> None:
        """Record a secret, and whisper it when it really happens."""
        self._confide("alert", text)

    def missed(self, text: str) -> None:
        """Like `alert`, for what the dice kept the party from meeting. /gm reveal shows these."""
        self._confide("missed", text)

    def _confide(self, kind: SecretKind, text: str) -> None:
        if self.kept:
            self.page.secret.append(SecretEntry(kind, text))
