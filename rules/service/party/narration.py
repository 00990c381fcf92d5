"""After the rules have run: the card for the party, and the whispers for the GM."""

from rules.service.answers import Action, Card, line
from rules.service.party import access
from rules.service.party.campaign import Campaign
from rules.service.party.pages import PublicPage
from rules.service.party.schedule import DAY_SECONDS, next_recap
from rules.service.views import cards, screen
from rules.text import listing, span


def narrate(campaign: Campaign, footnote: str = "", *, announce_stop: bool = True) -> None:
    public, written = campaign.public, campaign.turn.journal.pages
    reported = [
        PublicPage(page.day, page.public)
        for page in written
        if any(entry.kind == "headline" for entry in page.public)
    ]
    if reported:
        campaign.announce(_card(campaign, reported, footnote))
    if public.paused and announce_stop:
        campaign.announce(line(cards.STOPPED))
    elif not (public.paused or reported):
        campaign.announce(line("▶ Play carries on."))

    word = campaign.system.turn_word.title()
    alerts = [
        f"{word} {page.day}: {entry.text}"
        for page in written
        for entry in page.secret
        if entry.kind != "note"
    ]
    if alerts:
        campaign.whisper(Card(f"{public.name} · behind the screen", alerts))
    # These two can be drawn up again at any time, so one that cannot be sent is dropped.
    if public.paused:
        campaign.whisper(screen.scene_card(campaign), durable=False)
    elif len(written) > 1:
        campaign.whisper(screen.briefing_card(campaign), durable=False)


def _card(campaign: Campaign, reported: list[PublicPage], footnote: str) -> Card:
    public = campaign.public
    first, last = reported[0].day, reported[-1].day
    card = cards.play_card(reported)
    if first != last:
        card.title = span(campaign.system.turn_word.title(), first, last)
    if public.phase == "evening":
        recap = campaign.row.recap_due or next_recap(public.options, campaign.now)
        campaign.pulse.foragers_until = recap or campaign.time + DAY_SECONDS
        if foragers := access.foragers_awaited(campaign):
            card.lines.append(f"Still to /forage: {listing((m.name for m in foragers), most=8)}")
    if footnote:
        card.lines.append(footnote)
    card.buttons = [campaign.button("Why?", "why", f"{first}-{last}")]
    if not public.paused:
        onward: Action = "camp" if public.phase == "evening" else "travel"
        card.buttons += [
            campaign.button("Forage", "forage", public.day),
            campaign.button(onward.title(), onward, public.day),
        ]
    return card
