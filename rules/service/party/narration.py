"""After the rules have run: the card for the party, and the whispers for the GM."""

from collections.abc import Iterable

from rules.core.state import Member
from rules.service.answers import Card, line
from rules.service.pages import PublicPage
from rules.service.party import day_card
from rules.service.party.open_party import OpenParty
from rules.service.views import cards, screen
from rules.text import listing


def narrate(
    party: OpenParty, footnote: str = "", *, announce_stop: bool = True, brief: bool = True
) -> None:
    """Leave out `brief` when a GM's press is about to edit the briefing."""
    public, written, out = party.public, party.turn.journal.pages, party.out
    reported = [
        PublicPage(page.day, page.public)
        for page in written
        if any(entry.kind == "headline" for entry in page.public)
    ]
    if reported:
        card = cards.turn_card(party.game, reported, footnote)
        day_card.post(party, card, why=(reported[0].day, reported[-1].day))
    if public.paused and announce_stop:
        out.announce(cards.stop_card(party.id))
    elif not (public.paused or reported):
        day_card.post(party, line("▶ Play carries on."))

    if alerts := screen.alerts_card(party.turn):
        out.whisper(alerts)
    if not brief:
        return
    # These two can be drawn up again at any time, so one that cannot be sent is dropped.
    if public.paused:
        scene = screen.scene_card(party.id, party.turn)
        out.whisper(scene, durable=False, slot="briefing", urgent=announce_stop)
    elif len(written) > 1:
        out.whisper(screen.briefing_card(party.id, party.turn), durable=False, slot="briefing")


def chronicle(party: OpenParty, *lines: str, aside: str = "") -> None:
    """Announce something, and keep it for the journal. An `aside` may hold Discord ids."""
    record(party, lines)
    party.out.announce(Card(lines=[*lines, aside] if aside else list(lines)))


def hand_over(party: OpenParty, *lines: str) -> None:
    """Like `chronicle`, for news that the players act on: it becomes the day's card."""
    record(party, lines)
    day_card.post(party, Card(lines=list(lines)))


def jot(party: OpenParty, *lines: str) -> None:
    """Like `chronicle`, for news that is not worth a message: it is added to the day's card."""
    record(party, lines)
    day_card.refresh(party, *lines)


def record(party: OpenParty, lines: Iterable[str]) -> None:
    """Keep news for the journal, and say nothing now."""
    for text in lines:
        party.turn.journal.write("event", text)


def names(members: Iterable[Member]) -> str:
    return listing((member.name for member in members), most=3)
