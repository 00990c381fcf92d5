"""Journal pages as they are stored. A page's two halves are read by separate functions."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.journal import Entry, Mark, Page, SecretEntry
from rules.core.state import Member
from rules.formats.codec import Stored
from rules.maps.grid import Hex
from rules.store.rows import JournalRow


@dataclass(slots=True)
class _PublicHalf:
    entries: list[Entry] = field(default_factory=list)
    mark: Mark | None = None


@dataclass(slots=True)
class _SecretHalf:
    entries: list[SecretEntry] = field(default_factory=list)
    true_position: float | None = None
    astray: float = 0.0
    true_trail: list[Hex] = field(default_factory=list)
    true_at: Hex | None = None


PUBLIC_PAGE = Stored("public_page", _PublicHalf, sparse=True)
SECRET_PAGE = Stored("secret_page", _SecretHalf, sparse=True)


class PublicPage(NamedTuple):
    day: int
    entries: list[Entry]
    mark: Mark | None = None


def to_row(page: Page, number: int, *, undoable: bool, withdrawn: bool = False) -> JournalRow:
    public = PUBLIC_PAGE.dump(_PublicHalf(page.public, page.mark))
    truth = (page.true_position, page.astray, page.true_trail, page.true_at)
    secret = SECRET_PAGE.dump(_SecretHalf(page.secret, *truth))
    return JournalRow(number, page.day, undoable, withdrawn, public, secret)


def public_half(row: JournalRow, members: Sequence[Member] = ()) -> PublicPage:
    """Older pages know members only by name, and need `members` to tell their ids."""
    half = PUBLIC_PAGE.load(row.public, lambda: members)
    return PublicPage(row.day, half.entries, half.mark)


def secret_entries(row: JournalRow) -> list[SecretEntry]:
    return SECRET_PAGE.load(row.secret).entries if row.secret else []


def whole(row: JournalRow, members: Sequence[Member] = ()) -> Page:
    public, secret = public_half(row, members), SECRET_PAGE.load(row.secret)
    truth = (secret.true_position, secret.astray, secret.true_trail, secret.true_at)
    return Page(row.day, public.entries, secret.entries, public.mark, *truth)


def standing_public(rows: Iterable[JournalRow], members: Sequence[Member] = ()) -> list[PublicPage]:
    """Return what players can read and undo has not taken back."""
    halves = (public_half(row, members) for row in rows if not row.withdrawn)
    return [page for page in halves if page.entries]


def without_secrets(rows: Iterable[JournalRow]) -> list[JournalRow]:
    return [row._replace(secret="") for row in rows]


def without_reasons(row: JournalRow, start: int = 0) -> JournalRow:
    """Leave out the reasons from one entry on."""
    half = PUBLIC_PAGE.load(row.public)
    half.entries[start:] = [entry for entry in half.entries[start:] if entry.kind != "reason"]
    return row._replace(public=PUBLIC_PAGE.dump(half))


def size_of(rows: Iterable[JournalRow]) -> int:
    return sum(len(row.public) + len(row.secret) for row in rows)
