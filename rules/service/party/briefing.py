"""The GM's briefing as it stands now, with all that waits for a GM."""

from collections.abc import Sequence

from rules.core.journal import SecretEntry
from rules.service import pages
from rules.service.actions.screen import Redo
from rules.service.answers import Answer, Caller, Card
from rules.service.buttons import Moment
from rules.service.party import joining
from rules.service.party.open_party import OpenParty
from rules.service.party.stored import CARD
from rules.service.views import screen
from rules.text import strong

_SLOT = "briefing"
_UNDELIVERED = "Whispers that could not reach you"


async def show(
    party: OpenParty, said: Sequence[str] = (), *, typed: bool = False, in_full: bool = False
) -> Answer:
    """Answer a GM who has asked for the briefing."""
    entries = await _so_far(party) if typed or in_full else []
    card = _card(party, said, entries, in_full=in_full)
    answer = party.out.turn_page(card)
    if whispers := await _undelivered(party):
        if typed:
            card.lines += ["", strong(_UNDELIVERED), *whispers]
        else:
            answer.aside = Card(_UNDELIVERED, whispers, secret=True)
    return answer


def after_change(party: OpenParty, caller: Caller, said: Sequence[str]) -> Answer:
    """Answer with what was done, and the briefing that it has led to."""
    card = _card(party, said)
    if caller.pressed and party.public.members:
        party.out.edit(_SLOT, card)
    return party.out.turn_page(card)


def refresh(party: OpenParty, caller: Caller) -> None:
    """Bring the whispered briefing up to date, after a tap on a panel that stands beside it."""
    if caller.pressed and party.public.members:
        party.out.edit(_SLOT, _card(party, ()))


def _card(
    party: OpenParty,
    said: Sequence[str],
    so_far: Sequence[SecretEntry] = (),
    *,
    in_full: bool = False,
) -> Card:
    card = screen.briefing_card(party.id, party.turn, so_far, in_full=in_full)
    card.lines[:0] = [*said, ""] if said else []
    if party.can_redo:
        card.buttons.insert(0, Moment(party.id).button("Redo", Redo(party.counters.revision)))
    joining.add_first_application(party, card)
    return card


async def _so_far(party: OpenParty) -> list[SecretEntry]:
    today = party.public.day
    rows = await party.read_journal(today, today)
    return [entry for row in rows if not row.withdrawn for entry in pages.secret_entries(row)]


async def _undelivered(party: OpenParty) -> list[str]:
    """Hand over the whispers that had nowhere to go. The GM's /journal keeps them too."""
    posts = await party.store.posts(party.id)
    parked = [post for post in posts if post.secret and post.retry_at is None]
    party.store.drop_posts(party.id, [post.number for post in parked])
    cards = [CARD.load(post.card) for post in parked]
    return [
        text
        for card in cards
        for text in (*[strong(card.title)] * bool(card.title), *(f"• {x}" for x in card.lines))
    ]
