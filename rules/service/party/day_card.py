"""The day's card: the one public message that holds the players' buttons.

A hand-over posts a new one, because an edit notifies nobody. Anything less edits it. Its words are
stored, so that each edit is built whole inside a transaction and none can undo another.
"""

from collections.abc import Sequence

from rules.service.actions.day import Join, ListMembers
from rules.service.answers import Card
from rules.service.buttons import Moment
from rules.service.party import access, next_steps, told
from rules.service.party.counters import DayCard
from rules.service.party.open_party import OpenParty
from rules.service.party.slots import digest_of
from rules.service.views import cards, charts

_SLOT = "day"
_MOST_NOTES = 100


def welcome(party: OpenParty) -> None:
    """Post a new party's first card."""
    about = f"A journey in {party.game.title}. Press Join to add your character."
    _post(party, DayCard(party.public.name, [about], welcome=True))


def post(
    party: OpenParty, card: Card, why: tuple[int, int] | None = None, *, durable: bool = True
) -> None:
    """Make a card's words and pings the day's card, in a new message."""
    _post(party, DayCard(card.title, card.lines, why), card.pings, durable=durable)


def refresh(party: OpenParty, *notes: str) -> None:
    """Edit the day's card if it would now read differently. `notes` stay on it.

    With no card to edit, as in a scene, notes are posted in a new one.
    """
    if party.damage or party.row.channel_id is None:
        return
    kept, public = party.counters.day_card, party.public
    if kept and not public.paused and (kept.day, kept.phase) != (public.day, public.phase):
        _retire(party)
    if public.paused or not (kept := party.counters.day_card):
        if notes:
            post(party, Card(lines=list(notes)))
        return
    if notes:
        party.counters.camped_at = None
    kept.notes = [*kept.notes, *notes][-_MOST_NOTES:]
    card = _build(party, kept)
    if (digest := digest_of(card)) != kept.digest:
        kept.digest = digest
        party.out.edit(_SLOT, card)


def keep_current(party: OpenParty) -> None:
    """Follow whatever a command has changed, unless it has just posted the card."""
    if not any(post.slot == _SLOT and post.act == "send" for post in party.out.posts):
        refresh(party)


def _post(
    party: OpenParty, kept: DayCard, pings: Sequence[int] = (), *, durable: bool = True
) -> None:
    _retire(party)
    public = party.public
    card = _build(party, kept)
    kept.day, kept.phase, kept.digest = public.day, public.phase, digest_of(card)
    card.pings = list(pings)
    party.counters.day_card = kept
    party.out.announce(card, durable=durable, slot=_SLOT)


def _retire(party: OpenParty) -> None:
    old, party.counters.day_card = party.counters.day_card, None
    if old and old.welcome:
        join = Moment(party.id).button("Join", Join())
        party.out.edit(_SLOT, Card(old.title, [*old.lines, *old.notes], [join]))
    elif old:
        party.out.strip(_SLOT)


def _build(party: OpenParty, kept: DayCard) -> Card:
    public, card = party.public, Card(kept.title, list(kept.lines))
    if seen := told.public(party):
        card.picture = charts.picture(party.game, seen)
    if not (public.paused or party.has_begun):
        card.lines.append(cards.roster_line(public, access.leading_member(party)))
    if kept.notes:
        card.lines += ["", *kept.notes]
    if len(access.foragers_due(party)) > cards.FORAGERS_NAMED + 1:
        card.buttons.append(Moment(party.id).button("Everyone", ListMembers()))
    next_steps.offer(party, card, why=kept.why)
    return card
