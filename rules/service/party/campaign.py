"""One party, open for one command: what it is, and everything that the command will write."""

from dataclasses import fields, replace
from datetime import datetime
from functools import cached_property
from typing import Any

from pydantic import ConfigDict, TypeAdapter

from rules import limits
from rules.core.journal import Page
from rules.core.state import Party, Public
from rules.core.turn import AnyTurn, Turn
from rules.errors import Refusal
from rules.games.registry import SYSTEMS
from rules.overland.encounters import NO_TABLES, Tables
from rules.service.answers import Action, Answer, Button, Card, Parcel, Post, line
from rules.service.party import pages
from rules.service.party.pulse import PULSE, STEP, Step
from rules.service.party.schedule import next_recap
from rules.service.party.seats import SEATS
from rules.store.rows import OutboxRow, PartyRow
from rules.store.transaction import Transaction

# Long enough for discord.py's own retries, short enough that a crash delays little.
LEASE_SECONDS = 60
CARD = TypeAdapter(tuple[Card], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
_COLUMNS = [column.name for column in fields(PartyRow)]


class Campaign:
    def __init__(self, store: Transaction, row: PartyRow, now: datetime, user_id: int = 0) -> None:
        self.store = store
        self.row = row
        self.now = now
        self.time = int(now.timestamp())
        self.user_id = user_id
        self.system = SYSTEMS[row.system]
        self.seats = SEATS.validate_json(row.seats)
        self.pulse = PULSE.validate_json(row.pulse)
        self.tables: Tables = NO_TABLES
        self.answer = Answer()
        self._as_loaded = replace(row)
        self._step: Step | None = None
        self._posts: list[Post] = []

    @cached_property
    def party(self) -> Party:
        return self.system.load(self.row.document)

    @property
    def public(self) -> Public[Any]:
        return self.party.public

    @cached_property
    def turn(self) -> AnyTurn:
        return Turn(self.system, self.party, tables=self.tables)

    @property
    def is_gm(self) -> bool:
        return self.user_id in self.seats.gms

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("Only this party's GM can do that. /help lists what players can do.")

    def require_day(self, day: int | None) -> None:
        """Turn away a button from another day's card."""
        if day is not None and day != self.public.day:
            word = self.system.turn_word
            raise Refusal(
                f"That button was for {word} {day}, and it is now {word} {self.public.day}. "
                "Use the newest card, or /status."
            )

    def button(self, label: str, action: Action, argument: object = "") -> Button:
        return Button(label, action, self.row.id, str(argument))

    def begin_step(self, label: str, *, move: bool = False, detail: str = "") -> None:
        """Make what follows one step for /gm undo. Only the GM is ever shown `detail`."""
        day, phase = self.public.day, self.public.phase
        full = f"{label} ({detail})" if detail else label
        self._step = Step(full, day, phase, self.pulse.last_page, move, public_label=label)

    def cancel_step(self) -> None:
        self._step = None

    def written_pages(self) -> list[Page]:
        drafts = self.turn.journal.pages if "turn" in vars(self) else []
        return [page for page in drafts if page.public or page.secret]

    async def end_undo_history(self) -> None:
        self.pulse.undo_floor = self.pulse.last_step
        await self.store.drop_snapshots(self.row.id)

    def reply(self, card: Card | str) -> None:
        self.answer.private = line(card) if isinstance(card, str) else card

    def announce(self, card: Card, *, durable: bool = True) -> None:
        # Only what players can see counts as something done since /camp.
        if not card.secret:
            self.pulse.camped_at = None
        self.pulse.last_post += 1
        self._posts.append(Post(self.pulse.last_post, card, durable))

    def chronicle(self, *lines: str, aside: str = "") -> None:
        """Announce something, and keep it for the journal. An `aside` may hold Discord ids."""
        for text in lines:
            self.turn.journal.write("event", text)
        self.announce(Card(lines=[*lines, aside] if aside else list(lines)))

    def whisper(self, card: Card, *, durable: bool = True) -> None:
        card.secret = True
        self.announce(card, durable=durable)

    def bid_farewell(self, text: str) -> None:
        """Tell the party's channel where it has gone, before it goes."""
        if self.row.channel_id is not None:
            self.answer.farewell = (self.row.channel_id, line(text))

    def parcel(self, posts: list[Post]) -> Parcel:
        row = self.row
        return Parcel(
            party_id=row.id,
            channel_id=row.channel_id,
            gm_channel_id=row.gm_channel_id,
            gms=self.seats.gms,
            outsiders=self.seats.outsiders(),
            posts=posts,
            backlog=row.backlog,
            recap_due=row.recap_due,
        )

    async def save(self) -> Parcel:
        """Write the party, its journal, its undo snapshot and its posts."""
        row = self.row
        await self._save_step()
        await self._save_pages()
        await self._save_posts()
        if "party" in vars(self):
            row.document = self.system.dump(self.party).decode()
            if row.recap_due is None and row.channel_id is not None:
                row.recap_due = next_recap(self.public.options, self.now)
        row.seats = SEATS.dump_json(self.seats).decode()
        if row.seats != self._as_loaded.seats:
            now, before = self.seats.users(), SEATS.validate_json(self._as_loaded.seats).users()
            await self.store.reseat(row.id, come=now - before, gone=before - now)
        row.pulse = PULSE.dump_json(self.pulse).decode()
        if changed := [c for c in _COLUMNS if getattr(row, c) != getattr(self._as_loaded, c)]:
            await self.store.save_party(row, changed)
        return self.parcel(self._posts)

    async def _save_step(self) -> None:
        if self._step is None:
            return
        pulse = self.pulse
        if all(post.card.secret for post in self._posts):
            self._step.public_label = ""
        pulse.last_step += 1
        snapshot = (pulse.last_step, STEP.dump_json(self._step).decode(), self._as_loaded.document)
        if pulse.last_step - pulse.undo_floor > limits.UNDO_STEPS:
            pulse.undo_floor += 1
            await self.store.reuse_snapshot(self.row.id, pulse.undo_floor, *snapshot)
        else:
            await self.store.add_snapshot(self.row.id, *snapshot)

    async def _save_pages(self) -> None:
        rows = [
            pages.to_row(page, number, undoable=self._step is not None)
            for number, page in enumerate(self.written_pages(), self.pulse.last_page + 1)
        ]
        if rows:
            self.pulse.last_page += len(rows)
            await self.store.append_journal(self.row.id, rows)

    async def _save_posts(self) -> None:
        lease = self.time + LEASE_SECONDS
        rows = [
            OutboxRow(
                number=post.number,
                secret=post.card.secret,
                durable=post.durable,
                attempts=0,
                leased_until=lease,
                retry_at=lease,
                card=CARD.dump_json((post.card,)).decode(),
            )
            for post in self._posts
        ]
        if rows:
            await self.store.add_posts(self.row.id, rows)
