"""Why? and /journal. A player's rows come here without their secret half."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import groupby

from rules.core.journal import Entry, Page, SecretEntry
from rules.core.state import Member
from rules.service import pages
from rules.service.actions.day import DownloadJournal, ReadJournal, Why
from rules.service.answers import Card
from rules.service.buttons import Moment
from rules.service.pages import PublicPage
from rules.service.views.cards import shown
from rules.store.rows import JournalRow
from rules.text import signed, span, strong

DAYS_A_PAGE = 3


def why_card(
    party_id: int,
    word: str,
    told: Sequence[PublicPage],
    own: Collection[int],
    first: int,
    last: int,
) -> Card:
    """Explain the last day of a card, with a button for the day before, whose card has none."""
    lines = _reasons([entry for page in told for entry in page.entries], own)
    card = Card(f"Why? · {word.title()} {last}")
    card.lines = lines or ["The GM has taken that back. See /status."]
    if before := last - 1:
        earlier = Why(min(first, before), before)
        card.buttons = [Moment(party_id).button(f"{word.title()} {before}", earlier)]
    return card


def journal_card(
    party_id: int,
    word: str,
    rows: Iterable[JournalRow],
    days: range,
    today: int,
    own: Sequence[Member],
    first_missed: int,
) -> Card:
    """From `first_missed` on, each day ends with what was rolled for the reader's own members."""
    first, last, button = days[0], days[-1], Moment(party_id).button
    lines: list[str] = []
    for day, grouped in groupby(rows, key=lambda row: row.day):
        days_rows = list(grouped)
        lines += [text for row in days_rows for text in _told(row)]
        if own and day >= first_missed:
            ids = {member.id for member in own}
            standing = pages.standing_public(days_rows, own)
            lines += _reasons([e for page in standing for e in page.entries if e.member in ids])
    card = Card(f"Journal · {span(word, first, last)}", lines or ["Nothing is written here yet."])
    if first > 1:
        card.buttons.append(button("Earlier", ReadJournal(max(1, first - DAYS_A_PAGE))))
    if last < today:
        card.buttons.append(button("Later", ReadJournal(last + 1)))
    card.buttons.append(button("Download", DownloadJournal()))
    return card


def write_up(rows: Iterable[JournalRow], turn_word: str) -> list[Card]:
    """Make a chapter of each day. Entries are numbered as they are shown, so none is missing."""
    chapters, number = [], 0
    for day, days_rows in groupby(rows, key=lambda row: row.day):
        lines = []
        for row in days_rows:
            if told := _told(row, reasons=True):
                number += 1
                lines += [strong(f"Entry {number}"), *told, ""]
        if lines:
            chapters.append(Card(f"{turn_word.title()} {day}", lines))
    return chapters


def told_apart(page: Page, party_name: str, word: str) -> Page:
    """Make another party's page fit to keep: it can be read, but counts in no recap or picture."""
    heading = f"{party_name}, {word} {page.day}"
    public = [
        replace(entry, who=f"{heading} · {entry.who or 'The party'}", member=None)
        if entry.kind == "reason"
        else Entry("roll", shown(entry))
        for entry in page.public
    ]
    if any(entry.kind == "roll" for entry in public):
        public.insert(0, Entry("roll", strong(f"While apart: {heading}")))
    secret = [SecretEntry("note", f"{heading}: {entry.text}") for entry in page.secret]
    return Page(page.day, public, secret)


def _told(row: JournalRow, *, reasons: bool = False) -> Sequence[str]:
    entries = pages.public_half(row).entries
    lines = [shown(entry) for entry in entries if entry.kind != "reason"]
    if reasons:
        lines += _reasons(entries)
    lines += [f"🔒 {entry.text}" for entry in pages.secret_entries(row)]
    return [f"(withdrawn) {text}" for text in lines] if row.withdrawn else lines


def _reasons(entries: Sequence[Entry], own: Collection[int] = ()) -> list[str]:
    """Group the reasons by whom they concern, with the reader's own members first."""
    grouped = defaultdict(list)
    for entry in entries:
        if entry.kind == "reason":
            change = f"{signed(entry.amount)} {entry.stat}: " if entry.stat else ""
            grouped[entry.member, entry.who].append(f"• {change}{entry.text}")
    groups = sorted(grouped.items(), key=lambda group: group[0][0] not in own)
    return [text for (_, who), lines in groups for text in (strong(who or "The party"), *lines)]
