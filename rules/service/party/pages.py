"""Journal pages as they are stored. A page's two halves are read by separate functions."""

from collections.abc import Iterable
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.core.journal import Entry, Mark, Page, SecretEntry
from rules.store.rows import JournalRow

_PUBLIC = TypeAdapter(tuple[list[Entry], Mark | None])
_SECRET = TypeAdapter(tuple[list[SecretEntry], float | None])


class PublicPage(NamedTuple):
    day: int
    entries: list[Entry]
    mark: Mark | None = None


def to_row(page: Page, number: int, *, undoable: bool, withdrawn: bool = False) -> JournalRow:
    public = _PUBLIC.dump_json((page.public, page.mark)).decode()
    secret = _SECRET.dump_json((page.secret, page.true_position)).decode()
    return JournalRow(number, page.day, undoable, withdrawn, public, secret)


def public_half(row: JournalRow) -> PublicPage:
    return PublicPage(row.day, *_PUBLIC.validate_json(row.public))


def secret_entries(row: JournalRow) -> list[SecretEntry]:
    return _SECRET.validate_json(row.secret)[0]


def whole(row: JournalRow) -> Page:
    entries, mark = _PUBLIC.validate_json(row.public)
    secrets, true_position = _SECRET.validate_json(row.secret)
    return Page(row.day, entries, secrets, mark, true_position)


def standing_public(rows: Iterable[JournalRow]) -> list[PublicPage]:
    """Return what players can read and undo has not taken back."""
    halves = (public_half(row) for row in rows if not row.withdrawn)
    return [page for page in halves if page.entries]
