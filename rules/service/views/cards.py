"""Cards for the players. Everything here is handed only the public state and public entries."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any

from rules.core.game import AnyGame
from rules.core.journal import Entry, Report
from rules.core.state import Member, Public
from rules.forecast import estimate
from rules.journey.progress import progress
from rules.service.actions.day import ListMembers
from rules.service.answers import Card, line
from rules.service.buttons import Moment
from rules.service.pages import PublicPage
from rules.service.views.offers import screen_button
from rules.text import STRONG, counted, listing, mention, sentence, span, strong

# Every scene gets the same line, so that players cannot tell one kind from another.
STOPPED = "⏸ Play stops here for a scene. Over to the GM."
_DIGEST_EVENTS = 3
_ROSTER_NAMES = 20
FORAGERS_NAMED = 8
# In a larger party, some lists of names end in “and 4 more”.
_ALWAYS_NAMED = 4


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


def stop_card(party_id: int) -> Card:
    return line(STOPPED, screen_button(party_id))


def turn_card(game: AnyGame, pages: Sequence[PublicPage], footnote: str) -> Card:
    """Report what a command played."""
    first, last, card = pages[0].day, pages[-1].day, _play_card(pages)
    if first != last:
        card.title = span(game.words.turn.title(), first, last)
    if footnote:
        card.lines.append(footnote)
    return card


def roll_line(entries: Sequence[Entry]) -> str:
    """Put a forager's roll in one line, for the day's card."""
    title, *rest = (entry.text for entry in entries if entry.kind == "roll")
    return f"{strong(title)}: {' · '.join(rest)}"


def roster_line(public: Public[Any], leader: Member | None) -> str:
    names = (
        f"{m.name} (leader)" if leader and m.id == leader.id else m.name for m in public.everyone
    )
    if not public.everyone:
        return "Nobody has joined yet."
    return f"{strong('The party')}: {listing(names, most=_ROSTER_NAMES)}."


def status_card(party_id: int, game: AnyGame, public: Public[Any]) -> Card:
    if not public.members:
        return Card(public.name, [str(public.land), "Nobody has joined yet."])
    card = report_card(game.views.status(public))
    card.lines += estimate.time_to_go(game, public)
    if public.joining:
        card.lines.append(f"Joining at dawn: {listing((m.name for m in public.joining), most=6)}")
    if away := [member.name for member in public.everyone if member.orders.away]:
        card.lines.append(f"Away: {listing(away, most=6)}")
    if len(public.everyone) > _ALWAYS_NAMED:
        card.buttons.append(Moment(party_id).button("Everyone", ListMembers()))
    return card


def scene_only_card(public: Public[Any], news: Sequence[PublicPage] = ()) -> Card:
    """Stand in for a status or a recap whose figures would say what the open scene is."""
    return Card(public.name, [*_digest(news), "The party's figures return when the scene ends."])


def members_card(
    public: Public[Any], owners: Mapping[int, int], foragers: Sequence[Member]
) -> Card:
    card = Card(f"{public.name} · {counted(len(public.everyone), 'member')}")
    for member in public.everyone:
        marks = {
            "away": member.orders.away,
            "joins at dawn": member in public.joining,
            "still to /forage": member in foragers,
        }
        player = mention(owners[member.id]) if member.id in owners else "NPC"
        about = ", ".join([player, *(mark for mark, holds in marks.items() if holds)])
        card.lines.append(f"{strong(member.name)}: {about}")
    return card


def recap_card(game: AnyGame, public: Public[Any], news: Sequence[PublicPage]) -> Card:
    told = _digest(news) or ["Nothing new since the last recap."]
    so_far = progress(public, game.words.distance)
    card = Card(f"Recap · {public.name} · {game.words.turn.title()} {public.day}", [*told, ""])
    card.lines.append(sentence(so_far))
    card.lines += estimate.time_to_go(game, public)
    if public.members:
        outlook = game.views.outlook(public, game.day.standing_plan(public))
        card.lines += [outlook.food, *(f"⚠ {warning}" for warning in outlook.warnings)]
    return card


def _play_card(pages: Sequence[PublicPage]) -> Card:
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
        card.lines = [*_digest(earlier), "", strong(card.title), *card.lines]
    return card


def _digest(pages: Sequence[PublicPage]) -> list[str]:
    """Tell each day in a line, with its first few events."""
    lines = []
    for _, days_pages in groupby(pages, key=lambda page: page.day):
        entries = [entry for page in days_pages for entry in page.entries]
        if headlines := [entry for entry in entries if entry.kind == "headline"]:
            lines.append(": ".join(filter(None, (shown(headlines[-1]), headlines[-1].gist))))
        events = [entry.text for entry in entries if entry.kind == "event"]
        most = len(events) if len(events) <= _DIGEST_EVENTS + 1 else _DIGEST_EVENTS
        # The rules set in bold what nobody should miss, such as an arrival. After that, the
        # later news matters more: a first day opens with a line for everyone who joined.
        ranked = sorted(range(len(events)), key=lambda n: (not events[n].startswith(STRONG), -n))
        chief = ranked[:most]
        lines += [f"• {events[n]}" for n in sorted(chief)]
        if len(events) > most:
            lines.append(f"• and {len(events) - most} more in /journal")
    return lines
