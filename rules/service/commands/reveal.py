"""/gm reveal: where the party really was on finished days, and what it never met."""

from dataclasses import replace

from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import fog, straying
from rules.journey.progress import SHOWN_ALIKE
from rules.service import pages
from rules.service.actions.forecast import CorrectReckoning, PostReveal
from rules.service.answers import Answer, Caller, Card, line
from rules.service.buttons import Moment
from rules.service.party.narration import hand_over
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import reveal
from rules.service.views.pictures import draw, in_turn, trail
from rules.store.rows import JournalRow

_POSTED = "Posted in the party's channel."


async def preview(service: Service, caller: Caller, since: int | None = None) -> Answer:
    async with service.look(caller, gm=True) as party:
        first, last = trail.finished_turns(party.public)
        word = party.game.words.turn
        if not last:
            raise Refusal(f"Only finished {word}s can be revealed. End one with /camp first.")
        if since is not None:
            if not 1 <= since <= last:
                raise Refusal(f"The last finished {word} is {last}. Pick that or an earlier one.")
            first, last = since, min(last, since + trail.MOST_TURNS - 1)
        rows = await party.read_journal(first, last)
    truth = await _read(service, party, rows)
    card = await _illustrated(reveal.draft(party.game, party.public, truth))
    notice = ["Only you see this. Post shows the party all that follows."]
    if truth.days[-1].ends_astray and _is_astray(party.turn):
        notice.append("⚠ They do not know yet that they are off course. This tells them.")
    now = Moment(party.id, reveals=party.counters.reveals)
    post_it = now.button("Post", PostReveal(first, last, truth.digest))
    return Answer(replace(card, lines=[*notice, "", *card.lines], buttons=[post_it], secret=True))


async def post(service: Service, caller: Caller, first: int, last: int, digest: str) -> Answer:
    # Drawn between two transactions, so that no other command waits for the picture.
    async with service.look(caller, gm=True) as party:
        rows = await party.read_journal(first, last)
    truth = await _read(service, party, rows)
    if truth.digest != digest:
        raise Refusal("Play has changed since that preview. Use /gm reveal again.")
    as_drawn = (party.counters.last_page, party.counters.last_step)
    draft = reveal.draft(party.game, party.public, truth)
    card = await _illustrated(draft)
    async with service.change(caller, gm=True) as party:
        if (party.counters.last_page, party.counters.last_step) != as_drawn:
            raise Refusal("Play moved on while I drew that. Press Post again.")
        party.counters.reveals += 1
        party.turn.journal.write("event", f"The GM reveals what really happened on {draft.span}.")
        party.out.announce(card)
        party.out.turn_page(_posted(party))
    return party.out.answer


async def correct(service: Service, caller: Caller) -> Answer:
    """Tell the party where it really is, as if it had realised."""
    async with service.change(caller, gm=True) as party:
        public = party.public
        if public.paused:
            raise Refusal("A scene is open. End it with /gm resume, then press this again.")
        if not _is_astray(party.turn):
            raise Refusal("The party already knows where it is, so there is nothing to correct.")
        party.begin_step("correcting the party's reckoning")
        waiting, public.news = public.news, []
        straying.realise(party.turn)
        news, public.news = public.news, waiting
        hand_over(party, *news)
        party.out.turn_page(line("The party now knows where it is. /gm undo takes that back."))
    return party.out.answer


def _is_astray(turn: AnyTurn) -> bool:
    if turn.public.reckoning.chart:
        return fog.is_astray(turn)
    return abs(turn.public.reckoning.position - turn.secret.course.position) >= SHOWN_ALIKE


def _posted(party: OpenParty) -> Card:
    if not _is_astray(party.turn):
        return line(_POSTED)
    button = Moment(party.id, party.public).button("Correct their reckoning", CorrectReckoning())
    offer = "Their cards still show where they believe they are. You can put that right now."
    return Card(lines=[_POSTED, offer], buttons=[button], secret=True)


async def _read(service: Service, party: OpenParty, rows: list[JournalRow]) -> reveal.Truth:
    truth = await service.workers.scaled(pages.size_of(rows), reveal.read_truth, rows)
    if not truth.days:
        raise Refusal(
            f"The journal has no finished {party.game.words.turn} to show there. "
            "End one with /camp, then use /gm reveal."
        )
    return truth


async def _illustrated(draft: reveal.Draft) -> Card:
    files = [await in_turn(draw, draft.chart)] if draft.chart else []
    return replace(draft.card, files=files)
