"""/gm reveal: where the party really was on finished days, and what it never met."""

from dataclasses import replace
from functools import partial

from rules.errors import Refusal
from rules.journey.progress import SHOWN_ALIKE
from rules.service import pages
from rules.service.actions import PostReveal
from rules.service.answers import Answer, Caller
from rules.service.buttons import Moment
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import reveal
from rules.service.views.pictures import draw, trail
from rules.store.rows import JournalRow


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
    draft = await _draft(service, party, rows)
    notice = ["Only you see this. Post shows the party all that follows."]
    gap_now = party.public.reckoning.position - party.state.secret.course.position
    if draft.ends_astray and gap_now >= SHOWN_ALIKE:
        notice.append("⚠ They do not know yet that they are off course. This tells them.")
    now = Moment(party.id, reveals=party.counters.reveals)
    card = replace(
        draft.card,
        lines=[*notice, "", *draft.card.lines],
        buttons=[now.button("Post", PostReveal(first, last, draft.digest))],
        secret=True,
    )
    return Answer(card, picture=partial(service.workers.run, draw, draft.chart))


async def post(service: Service, caller: Caller, first: int, last: int, digest: str) -> Answer:
    # Drawn between two transactions, so that no other command waits for the picture.
    async with service.look(caller, gm=True) as party:
        rows = await party.read_journal(first, last)
    draft = await _draft(service, party, rows)
    if draft.digest != digest:
        raise Refusal("Play has changed since that preview. Use /gm reveal again.")
    as_drawn = (party.counters.last_page, party.counters.last_step)
    picture = await service.workers.run(draw, draft.chart)
    async with service.change(caller, gm=True) as party:
        if (party.counters.last_page, party.counters.last_step) != as_drawn:
            raise Refusal("Play moved on while I drew that. Press Post again.")
        party.counters.reveals += 1
        party.turn.journal.write("event", f"The GM reveals what really happened on {draft.span}.")
        party.out.announce(replace(draft.card, files=[picture]))
        party.out.reply("Posted in the party's channel.")
        party.out.answer.turns_page = True
    return party.out.answer


async def _draft(service: Service, party: OpenParty, rows: list[JournalRow]) -> reveal.Draft:
    truth = await service.workers.scaled(pages.size_of(rows), reveal.read_truth, rows)
    if not truth.positions:
        raise Refusal(
            f"The journal has no finished {party.game.words.turn} to show there. "
            "End one with /camp, then use /gm reveal."
        )
    return reveal.draft(party.game, party.public.name, truth)
