"""Looking back and looking around: /status, Why? and /journal."""

from functools import partial
from typing import Any

from rules import limits
from rules.core.game import AnyGame
from rules.core.state import Public
from rules.errors import Refusal
from rules.service import pages
from rules.service.answers import Answer, Caller, Card, File
from rules.service.party import access, joining, next_steps, told
from rules.service.party.open_party import OpenParty
from rules.service.service import Service
from rules.service.views import cards, charts, history
from rules.service.views.pictures import draw, in_turn, trail
from rules.store.rows import JournalRow


async def status(service: Service, caller: Caller, preface: str = "") -> Answer:
    async with service.look(caller) as party:
        await service.equip(party)
        game, public = party.game, party.public if party.is_gm else told.public(party)
        card = (
            cards.status_card(party.id, game, public)
            if public
            else cards.scene_only_card(party.public)
        )
        card.lines[:0] = [preface, ""] if preface else []
        if party.public.paused:
            card.lines.append(access.awaited(party)[0])
            if public and not party.is_gm:
                card.lines.append("The day's walking and eating are counted when the scene ends.")
        next_steps.offer(party, card, personal=True)
        if party.is_gm:
            joining.add_first_application(party, card)
    if not public:
        return Answer(card)
    if public.reckoning.chart:
        card.picture = charts.picture(game, public)
        return Answer(card)
    picture = partial(_picture, service, party.id, game, public)
    return Answer(card, picture=picture if public.members and public.day > 1 else None)


async def members(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        foragers = access.foragers_due(party)
        return Answer(cards.members_card(party.public, party.seats.owners, foragers))


async def why(service: Service, caller: Caller, first: int, last: int) -> Answer:
    async with service.look(caller) as party:
        rows = _readable(party, await party.read_journal(last, last))
        reported = pages.standing_public(rows, party.public.everyone)
        own = [member.id for member in access.own_members(party)]
    card = history.why_card(party.id, party.game.words.turn, reported, own, first, last)
    return Answer(card, turns_page=True)


async def journal(service: Service, caller: Caller, day: int | None = None) -> Answer:
    """Show a few days from `day` on. With none, open at what the reader missed, or the latest."""
    async with service.look(caller) as party:
        today, word = party.public.day, party.game.words.turn
        if day is not None and not 1 <= day <= today:
            raise Refusal(f"The journal runs from {word} 1 to {word} {today}. Pick one.")
        missed = access.first_day_missed(party)
        first = day or max(1, min(missed, today - history.DAYS_A_PAGE + 1))
        last = min(today, first + history.DAYS_A_PAGE - 1)
        rows = _readable(party, await party.read_journal(first, last))
        own = access.own_members(party)[: limits.CHARACTERS_PER_PLAYER]
    card = history.journal_card(party.id, word, rows, range(first, last + 1), today, own, missed)
    if own and day is None and missed < today - 1:
        card.lines[:0] = [f"You last played on {word} {missed}.", ""]
    card.secret = party.is_gm
    return Answer(card, turns_page=True)


async def journal_file(service: Service, caller: Caller) -> Answer:
    async with service.look(caller) as party:
        rows, word = _readable(party, await party.read_journal()), party.game.words.turn
    chapters = await service.workers.scaled(pages.size_of(rows), history.write_up, rows, word)
    note = "The GM's copy, with the secrets." if party.is_gm else "The whole journey so far."
    return Answer(Card(f"{party.name} journal", [note], chapters=chapters))


def _readable(party: OpenParty, rows: list[JournalRow]) -> list[JournalRow]:
    """The sums of a half-played or withdrawn day would show where it stops, and so why."""
    if party.is_gm:
        return rows
    public = party.public
    rows = [pages.without_reasons(r) if r.withdrawn else r for r in pages.without_secrets(rows)]
    for index in reversed(range(len(rows))) if public.paused else ():
        if (row := rows[index]).day != public.day:
            break
        if not row.withdrawn:
            entries = pages.public_half(row).entries
            headlines = [n for n, entry in enumerate(entries) if entry.kind == "headline"]
            rows[index] = pages.without_reasons(row, start=max(headlines, default=0))
            if headlines:
                break
    return rows


async def _picture(
    service: Service, party_id: int, game: AnyGame, public: Public[Any]
) -> File | None:
    async with service.database.read() as store:
        rows = await store.journal_days(party_id, *trail.finished_turns(public))
    rows = pages.without_secrets(rows)
    marks = await service.workers.scaled(pages.size_of(rows), trail.marks_in, rows)
    return await in_turn(draw, trail.chart(game, public, marks)) if marks else None
