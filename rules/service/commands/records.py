"""Looking back and looking around: /status, Why? and /journal."""

from functools import partial
from typing import Any

from rules.core.game import AnyGame
from rules.core.state import Public
from rules.errors import Refusal
from rules.service import pages
from rules.service.answers import Answer, Caller, Card, File
from rules.service.party import access
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import cards, history
from rules.service.views.pictures import draw, trail
from rules.store.rows import JournalRow


async def status(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        game, public = party.game, party.public
        card = cards.status_card(game, public, access.awaited(party)[0])
    picture = partial(_picture, service, party.id, game, public)
    return Answer(card, picture=picture if public.members and public.day > 1 else None)


async def why(service: Service, caller: Caller, first: int, last: int) -> Answer:
    async with service.look(caller) as party:
        told = pages.standing_public(await party.read_journal(last, last), party.public.everyone)
        own = [member.id for member in access.own_members(party)]
    card = history.why_card(party.id, party.game.words.turn, told, own, first, last)
    return Answer(card, turns_page=True)


async def journal(service: Service, caller: Caller, day: int | None = None) -> Answer:
    """Show a few days from `day` on, or the latest few."""
    async with service.look(caller) as party:
        today, word = party.public.day, party.game.words.turn
        if day is not None and not 1 <= day <= today:
            raise Refusal(f"The journal runs from {word} 1 to {word} {today}. Pick one.")
        first = day or max(1, today - history.DAYS_A_PAGE + 1)
        last = min(today, first + history.DAYS_A_PAGE - 1)
        rows = _readable(party, await party.read_journal(first, last))
    card = history.journal_card(party.id, word, rows, first, last, today)
    card.secret = party.is_gm
    return Answer(card, turns_page=True)


async def journal_file(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        rows, word = _readable(party, await party.read_journal()), party.game.words.turn
    chapters = await service.workers.scaled(pages.size_of(rows), history.write_up, rows, word)
    note = "The GM's copy, with the secrets." if party.is_gm else "The whole journey so far."
    return Answer(Card(f"{party.public.name} journal", [note], chapters=chapters))


def _readable(party: OpenParty, rows: list[JournalRow]) -> list[JournalRow]:
    return rows if party.is_gm else pages.without_secrets(rows)


async def _picture(
    service: Service, party_id: int, game: AnyGame, public: Public[Any]
) -> File | None:
    async with service.database.read() as store:
        rows = await store.journal_days(party_id, *trail.finished_turns(public))
    rows = pages.without_secrets(rows)
    marks = await service.workers.scaled(pages.size_of(rows), trail.marks_in, rows)
    return await service.workers.run(draw, trail.chart(game, public, marks)) if marks else None
