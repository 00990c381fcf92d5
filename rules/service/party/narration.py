"""After the rules have run: the card for the party, and the whispers for the GM."""

from collections.abc import Iterable

from rules.core.state import Member
from rules.service.answers import Card, line
from rules.service.pages import PublicPage
from rules.service.party import access
from rules.service.party.open_party import OpenParty
from rules.service.views import cards, screen
from rules.text import listing


def narrate(party: OpenParty, footnote: str = "", *, announce_stop: bool = True) -> None:
    public, written, out = party.public, party.turn.journal.pages, party.out
    reported = [
        PublicPage(page.day, page.public)
        for page in written
        if any(entry.kind == "headline" for entry in page.public)
    ]
    if reported:
        foragers = access.foragers_awaited(party) if public.phase == "evening" else []
        out.announce(cards.turn_card(party.id, party.game, public, reported, foragers, footnote))
    if public.paused and announce_stop:
        out.announce(line(cards.STOPPED))
    elif not (public.paused or reported):
        out.announce(line("▶ Play carries on."))

    if alerts := screen.alerts_card(party.turn):
        out.whisper(alerts)
    # These two can be drawn up again at any time, so one that cannot be sent is dropped.
    if public.paused:
        out.whisper(screen.scene_card(party.id, party.turn), durable=False, urgent=announce_stop)
    elif len(written) > 1:
        out.whisper(screen.briefing_card(party.id, party.turn), durable=False)


def chronicle(party: OpenParty, *lines: str, aside: str = "") -> None:
    """Announce something, and keep it for the journal. An `aside` may hold Discord ids."""
    for text in lines:
        party.turn.journal.write("event", text)
    party.out.announce(Card(lines=[*lines, aside] if aside else list(lines)))


def names(members: Iterable[Member]) -> str:
    return listing((member.name for member in members), most=3)
