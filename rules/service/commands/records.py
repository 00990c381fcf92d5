"""Looking back and looking around: /status, Why? and /journal."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import groupby

from rules.errors import Refusal
from rules.forecast import estimate
from rules.service.answers import Answer, Caller, Card
from rules.service.party import access, pages
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.views import cards
from rules.service.views.pictures import trail
from rules.store.rows import JournalRow
from rules.text import listing, mention, span, strong

_DAYS_A_PAGE = 3
_EVERY_DAY = 2**31 - 1


class Records(UseCases):
    async def status(self, caller: Caller) -> Answer:
        async with self._desk.look(caller) as campaign:
            public = campaign.public
            if not public.members:
                lines = [campaign.system.land_name(public), "Nobody has joined: /character add."]
                return Answer(Card(public.name, lines))
            card = cards.report_card(campaign.system.status(public))
            card.lines += estimate.time_to_go(campaign.system, public)
            if public.joining:
                names = listing((member.name for member in public.joining), most=6)
                card.lines.append(f"Joining at dawn: {names}")
            card.lines.append(awaited(campaign)[0])
        picture = partial(trail.picture, self._desk, campaign.row.id, campaign.system, public)
        return Answer(card, picture=picture if public.day > 1 else None)

    async def why(self, caller: Caller, first: int, last: int) -> Answer:
        """Explain the last day of a card, with a button for any that came before it."""
        async with self._desk.look(caller) as campaign:
            rows = await campaign.store.journal_days(campaign.row.id, last, last)
            entries = [entry for page in pages.standing_public(rows) for entry in page.entries]
            own = [member.name for member in access.own_members(campaign)]
            word = campaign.system.turn_word.title()
            lines = cards.reasons(entries, own) or ["The GM has taken that back. See /status."]
            card = Card(f"Why? · {word} {last}", lines)
            if first < last:
                card.buttons = [campaign.button(f"{word} {last - 1}", "why", f"{first}-{last - 1}")]
            return Answer(card, turns_page=True)

    async def journal(self, caller: Caller, day: int | None = None) -> Answer:
        """Show a few days from `day` on, or the latest few."""
        async with self._desk.look(caller) as campaign:
            today, word = campaign.public.day, campaign.system.turn_word
            if day is not None and not 1 <= day <= today:
                raise Refusal(f"The journal runs from {word} 1 to {word} {today}. Pick one.")
            first = day or max(1, today - _DAYS_A_PAGE + 1)
            last = min(today, first + _DAYS_A_PAGE - 1)
            rows = await campaign.store.journal_days(campaign.row.id, first, last)
            lines = [text for row in rows for text in _told(row, secrets=campaign.is_gm)]
            title = f"Journal · {span(word, first, last)}"
            card = Card(title, lines or ["Nothing is written here yet."])
            card.secret = campaign.is_gm
            if first > 1:
                earlier = max(1, first - _DAYS_A_PAGE)
                card.buttons.append(campaign.button("Earlier", "journal", earlier))
            if last < today:
                card.buttons.append(campaign.button("Later", "journal", last + 1))
            card.buttons.append(campaign.button("Download", "journal-file"))
            return Answer(card, turns_page=True)

    async def journal_file(self, caller: Caller) -> Answer:
        async with self._desk.look(caller) as campaign:
            rows = await whole_journal(campaign)
        word, secrets = campaign.system.turn_word, campaign.is_gm
        chapters = await self._desk.workers.scaled(size_of(rows), write_up, rows, word, secrets)
        note = "The GM's copy, with the secrets." if secrets else "The whole journey so far."
        return Answer(Card(f"{campaign.public.name} journal", [note], chapters=chapters))


async def whole_journal(campaign: Campaign) -> list[JournalRow]:
    return await campaign.store.journal_days(campaign.row.id, 1, _EVERY_DAY)


def size_of(rows: Iterable[JournalRow]) -> int:
    return sum(len(row.public) + len(row.secret) for row in rows)


def write_up(rows: Iterable[JournalRow], turn_word: str, secrets: bool) -> list[Card]:
    """Make a chapter of each day. Entries are numbered as they are shown, so none is missing."""
    chapters, number = [], 0
    for day, days_rows in groupby(rows, key=lambda row: row.day):
        lines = []
        for row in days_rows:
            if told := _told(row, secrets=secrets, reasons=True):
                number += 1
                lines += [strong(f"Entry {number}"), *told, ""]
        if lines:
            chapters.append(Card(f"{turn_word.title()} {day}", lines))
    return chapters


def _told(row: JournalRow, *, secrets: bool, reasons: bool = False) -> Sequence[str]:
    entries = pages.public_half(row).entries
    lines = [cards.shown(entry) for entry in entries if entry.kind != "reason"]
    if reasons:
        lines += cards.reasons(entries)
    if secrets:
        lines += [f"🔒 {entry.text}" for entry in pages.secret_entries(row)]
    return [f"(withdrawn) {text}" for text in lines] if row.withdrawn else lines


def awaited(campaign: Campaign) -> tuple[str, list[int]]:
    """Say whose move it is, and return the users that the game waits for."""
    seats, public = campaign.seats, campaign.public
    if public.paused:
        return f"Waiting for the GM, {_anyone_of(seats.gms)}, to end the scene.", seats.gms
    if not public.members:
        return "Waiting for players: join with /character add.", []
    present = [user for user in access.movers(campaign) if not seats.is_away(user, public.everyone)]
    movers = present or seats.gms
    if public.phase == "dawn":
        return f"Waiting for {_anyone_of(movers)} to /travel or /camp.", movers
    foragers = access.foragers_awaited(campaign)
    text = f"Waiting for {_anyone_of(movers)} to /camp."
    if foragers:
        text += f" Still to /forage: {listing((member.name for member in foragers), most=8)}."
    return text, list(dict.fromkeys(movers + seats.players(foragers)))


def _anyone_of(users: list[int]) -> str:
    return listing(map(mention, users), "or", most=4) or "a GM (see /party claim)"
