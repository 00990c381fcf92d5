"""What the rules have to say. Cards, Why?, recaps and /journal are all views of these entries."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.core.ledgers import Course
from rules.core.state import Member
from rules.maps.grid import Hex

# A roll is an event that is too slight for a recap.
PublicKind = Literal["headline", "summary", "event", "roll", "warning", "reason"]
# Working is dice that came to nothing, which only the full briefing shows.
SecretKind = Literal["note", "working", "alert", "missed"]
# A member, or a heading such as "Travel".
Subject = Member | str


@dataclass(slots=True)
class Entry:
    """Something the players may read. A reason may carry the change that it caused."""

    kind: PublicKind
    text: str
    # The heading in Why?, and the member's id if it is a member's name.
    who: str = ""
    member: int | None = None
    stat: str = ""
    amount: int = 0
    # For a headline: the day in a few words, which a recap quotes.
    gist: str = ""


@dataclass(slots=True)
class SecretEntry:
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
    # Someone is out of the journey: at 0 HP, unable to travel, or Doomed.
    down: bool = False
    all_down: bool = False
    # The first day of the journey that `position` is on, and on a map the hexes entered.
    journey: int = 0
    trail: list[Hex] = field(default_factory=list)
    at: Hex | None = None


@dataclass(slots=True)
class Page:
    """What one command wrote about one day."""

    day: int
    public: list[Entry] = field(default_factory=list)
    secret: list[SecretEntry] = field(default_factory=list)
    mark: Mark | None = None
    true_position: float | None = None
    # The furthest that the party was from where it believed, and on a map the true hexes entered.
    astray: float = 0.0
    true_trail: list[Hex] = field(default_factory=list)
    true_at: Hex | None = None


@dataclass(slots=True)
class Report:
    """A game's account of the party."""

    title: str
    lines: list[str]
    warnings: list[str] = field(default_factory=list)
    gist: str = ""


class _Draft(NamedTuple):
    entry: Entry | SecretEntry
    parts: tuple[object, ...]


class Journal:
    """Collects a command's pages.

    An entry is given in parts: text, and unchanging values such as rolls. They are put into words
    only if the pages are read, which a forecast never does.
    """

    __slots__ = ("_drafts", "_pages", "marks")

    def __init__(self, day: int) -> None:
        self.marks: list[Mark] = []
        self._pages = [Page(day)]
        self._drafts: list[_Draft] = []

    @property
    def pages(self) -> list[Page]:
        for entry, parts in self._drafts:
            entry.text = "".join(map(str, parts))
        self._drafts.clear()
        return self._pages

    @property
    def page(self) -> Page:
        return self.pages[-1]

    @property
    def furthest_astray(self) -> float:
        return max(page.astray for page in self._pages)

    def end_day(self, mark: Mark, course: Course) -> None:
        page = self._pages[-1]
        page.mark, page.true_position, page.astray = mark, course.position, course.worst_gap
        if course.bearings:
            page.true_trail, page.true_at = course.bearings.crossed, course.bearings.at
        self.marks.append(mark)

    def turn_page(self) -> None:
        self._pages.append(Page(self._pages[-1].day + 1))

    def write(self, kind: PublicKind, text: str, gist: str = "") -> None:
        self._pages[-1].public.append(Entry(kind, text, gist=gist))

    def explain(self, who: Subject, *parts: object) -> None:
        """Add to Why?."""
        self.account(who, "", 0, *parts)

    def account(self, who: Subject, stat: str, amount: int, *cause: object) -> None:
        """Add a gain or loss to Why?, as in "Cole: −4 Stamina, hiking"."""
        name, member = (who, None) if isinstance(who, str) else (who.name, who.id)
        entry = Entry("reason", "", name, member, stat, amount)
        self._pages[-1].public.append(entry)
        self._drafts.append(_Draft(entry, cause))

    def note(self, *parts: object) -> None:
        """Record a secret for the briefing and the GM's journal."""
        self._confide("note", parts)

    def working(self, *parts: object) -> None:
        self._confide("working", parts)

    def alert(self, *parts: object) -> None:
        """Record a secret, and whisper it when it really happens."""
        self._confide("alert", parts)

    def missed(self, *parts: object) -> None:
        """Like `alert`, for what the dice kept the party from meeting. /gm reveal shows these."""
        self._confide("missed", parts)

    def _confide(self, kind: SecretKind, parts: tuple[object, ...]) -> None:
        entry = SecretEntry(kind, "")
        self._pages[-1].secret.append(entry)
        self._drafts.append(_Draft(entry, parts))
