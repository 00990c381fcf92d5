"""Cards for the players. Everything here is handed public entries and nothing else."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import groupby

from rules.core.journal import Entry, Report
from rules.service.answers import Card
from rules.service.party.pages import PublicPage
from rules.text import STRONG, signed, strong

# Every scene gets the same line, so that players cannot tell one kind from another.
STOPPED = "⏸ Play stops here for a scene. Over to the GM."
_DIGEST_EVENTS = 3


def shown(entry: Entry) -> str:
    if entry.kind == "headline":
        return strong(entry.text)
    return f"⚠ {entry.text}" if entry.kind == "warning" else entry.text


def report_card(report: Report) -> Card:
    return Card(report.title, [*report.lines, *(f"⚠ {warning}" for warning in report.warnings)])


def entries_card(entries: Sequence[Entry]) -> Card:
    """Make a card whose title is the first entry that is not a reason."""
    title, *rest = (entry for entry in entries if entry.kind != "reason")
    return Card(title.text, [shown(entry) for entry in rest])


def play_card(pages: Sequence[PublicPage]) -> Card:
    """Make one card for all that a command played: the last report whole, any others in brief."""
    *earlier, last = pages
    start = max(index for index, entry in enumerate(last.entries) if entry.kind == "headline")
    card = entries_card(last.entries[start:])
    # The travel report of a day that was played whole has no card of its own.
    carried = [entry.text for entry in last.entries[:start] if entry.kind == "event"]
    warnings = sum(entry.kind == "warning" for entry in last.entries[start:])
    end = len(card.lines) - warnings
    card.lines[end:end] = carried
    if earlier:
        card.lines = [*digest(earlier), "", strong(card.title), *card.lines]
    return card


def digest(pages: Sequence[PublicPage]) -> list[str]:
    """Tell each day in a line, with its first few events."""
    lines = []
    for _, days_pages in groupby(pages, key=lambda page: page.day):
        entries = [entry for page in days_pages for entry in page.entries]
        headlines = [index for index, entry in enumerate(entries) if entry.kind == "headline"]
        if headlines:
            headline, *summary = entries[headlines[-1] : headlines[-1] + 2]
            gist = (entry.text.partition(" · ")[0] for entry in summary)
            lines.append(": ".join([shown(headline), *gist]))
        events = [entry.text for entry in entries if entry.kind == "event"]
        most = len(events) if len(events) <= _DIGEST_EVENTS + 1 else _DIGEST_EVENTS
        # The rules set in bold what nobody should miss, such as an arrival.
        chief = sorted(range(len(events)), key=lambda n: not events[n].startswith(STRONG))[:most]
        lines += [f"• {events[n]}" for n in sorted(chief)]
        if len(events) > most:
            lines.append(f"• and {len(events) - most} more in /journal")
    return lines


def reasons(entries: Sequence[Entry], first: Collection[str] = ()) -> list[str]:
    """Group the reasons by whom they concern, with the reader's own characters first."""
    grouped = defaultdict(list)
    for entry in entries:
        if entry.kind == "reason":
            change = f"{signed(entry.amount)} {entry.stat}: " if entry.stat else ""
            grouped[entry.who].append(f"• {change}{entry.text}")
    order = sorted(grouped, key=lambda who: who not in first)
    return [text for who in order for text in (strong(who or "The party"), *grouped[who])]
