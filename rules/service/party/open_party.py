"""The unit of work: one party, loaded for one command and saved as a whole."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import fields, replace
from datetime import datetime
from typing import Any

from rules import limits
from rules.core import roster
from rules.core.dice import Dice
from rules.core.game import AnyGame
from rules.core.journal import Page
from rules.core.state import Party, Public
from rules.core.stores import Pool
from rules.core.tables import NO_TABLES, Tables
from rules.core.turn import AnyTurn, Turn
from rules.formats.codec import Newer, Unreadable
from rules.games.registry import GAMES
from rules.service import pages
from rules.service.answers import Batch
from rules.service.party.counters import UndoStep
from rules.service.party.outgoing import Outgoing, addressed
from rules.service.party.schedule import next_recap
from rules.service.party.stored import COUNTERS, PARTIES, SEATS, UNDO_STEP
from rules.service.stored_maps import WHEREABOUTS, Whereabouts
from rules.store.rows import JournalRow, PartyRow
from rules.store.transaction import LAST_NUMBER, Transaction

_COLUMNS = [column.name for column in fields(PartyRow)]


class Unopenable(Unreadable):
    """A party's seats or counters are damaged. No snapshot holds those, so it cannot go back."""

    def __init__(self, row: PartyRow) -> None:
        super().__init__(
            "Some of this party's saved data is damaged, so nothing was changed. Ask whoever "
            "hosts the bot to run trailwarden check and restore a backup, or free the channel "
            "with /party delete."
        )
        self.row = row


@contextmanager
def _opening(row: PartyRow) -> Iterator[None]:
    try:
        yield
    except Newer:
        raise
    except Unreadable as damage:
        raise Unopenable(row) from damage


class OpenParty:
    """A damaged document fails only what reads it, and is never written: the seats still work."""

    def __init__(self, store: Transaction, row: PartyRow, now: datetime, user_id: int = 0) -> None:
        self.store, self.row, self.id = store, row, row.id
        self.now, self.time, self.user_id = now, int(now.timestamp()), user_id
        self._game = GAMES[row.system]
        with _opening(row):
            self.seats = SEATS.load(row.seats)
        self.tables: Tables = NO_TABLES
        self._as_loaded, self._seated = replace(row), self.seats.users()
        self.seats.note_players()
        self._step: UndoStep | None = None
        self._is_errand = False
        self._rewinding, self._leader = False, self.seats.leader
        self.damage: Unreadable | None = None
        try:
            self._turn: AnyTurn = Turn(self._game, PARTIES[row.system].load(row.document))
        except Newer:
            raise
        except Unreadable as damage:
            self.damage = damage
        with _opening(row):
            self.counters = COUNTERS.load(
                row.pulse, lambda: [] if self.damage else self.public.everyone
            )
        self.out = Outgoing(self.counters)
        # The other parties on its map, and that map's stamp, once the map is loaded.
        self.others: dict[int, Whereabouts] = {}
        self.map_stamp = ""
        self.came_from = self.whereabouts()

    def take_up(self, state: Party, dice: Dice | None = None) -> None:
        """Play on from this state, with a fresh journal. It is what `save` will write."""
        atlas = self._turn.atlas if not self.damage and state is self.state else None
        self.damage, self._turn = None, Turn(self.game, state, dice=dice, tables=self.tables)
        self._turn.atlas = atlas

    def whereabouts(self) -> tuple[int, Whereabouts] | None:
        """Return the id of the party's map, and what the others on it need to know."""
        if self.damage or not (bearings := self.state.secret.course.bearings):
            return None
        shares = roster.total_shares(self.public.members)
        return bearings.map, Whereabouts(bearings.at, self.public.date, shares, dict(bearings.wear))

    def use_tables(self, tables: Tables) -> None:
        self.tables = tables
        if not self.damage:
            self._turn.tables = tables

    @property
    def game(self) -> AnyGame:
        """The game, under this party's house rules."""
        return self._game if self.damage else self._turn.game

    @property
    def turn(self) -> AnyTurn:
        if self.damage:
            raise self.damage
        return self._turn

    @property
    def state(self) -> Party:
        return self.turn.party

    @property
    def public(self) -> Public[Any]:
        return self.turn.public

    @property
    def name(self) -> str:
        return "A damaged party" if self.damage else self.public.name

    @property
    def is_gm(self) -> bool:
        return self.user_id in self.seats.gms

    @property
    def has_begun(self) -> bool:
        return self.public.day > 1 or self.public.phase != "dawn"

    async def read_journal(self, first: int = 1, last: int = LAST_NUMBER) -> list[JournalRow]:
        return await self.store.journal_days(self.id, first, last)

    def written_pages(self) -> list[Page]:
        return [page for page in self.turn.journal.pages if page.public or page.secret]

    def begin_step(
        self, label: str, *, move: bool = False, detail: str = "", errand: bool = False
    ) -> UndoStep:
        """Make what follows one step for /gm undo. Only the GM is ever shown `detail`.

        An `errand` is something that a player can do again and again, and pushes no other step out.
        """
        counters, day, phase = self.counters, self.public.day, self.public.phase
        full = f"{label} ({detail})" if detail else label
        step = UndoStep(full, day, phase, counters.last_page, move, public_label=label)
        step.pool, step.before_scene = deepcopy(counters.pool), counters.before_scene
        self._step, self._is_errand = step, errand
        return step

    def cancel_step(self) -> None:
        self._step = None

    def begin_rewind(self) -> None:
        """Mark this command as an undo or a redo, which leaves earlier ones to be redone."""
        self._rewinding = True
        self.counters.revision += 1

    @property
    def can_redo(self) -> bool:
        if self._rewinding or not self.counters.undone:
            return bool(self.counters.undone)
        if self._step or self.damage or self.seats.leader != self._leader:
            return False
        return PARTIES[self.row.system].dump(self.state) == self._as_loaded.document

    def end_undo_history(self) -> None:
        self.counters.undone = []
        self.counters.undo_floor, self.counters.errand_steps = self.counters.last_step, []
        self.store.drop_snapshots(self.id)

    async def save(self) -> Batch:
        """Write the party, its journal, its undo snapshot and its posts."""
        row = self.row
        if self.counters.undone and not self.can_redo:
            self.counters.undone = []
            self.store.drop_snapshots_after(self.id, self.counters.last_step)
        if self._step:
            self._save_step(self._step)
        if not self.damage:
            self._save_pages()
            await self._save_whereabouts()
            if not self.public.paused:
                self.counters.before_scene = ""
            if self.public.day > 1:
                self.counters.pool = Pool()
            row.document = PARTIES[row.system].dump(self.state)
            if row.recap_due is None and row.channel_id is not None:
                row.recap_due = next_recap(self.public.options, self.now)
        if posts := self.out.rows(self.time):
            self.store.add_posts(self.id, posts)
        seated = self.seats.users()
        self.store.reseat(self.id, come=seated - self._seated, gone=self._seated - seated)
        row.seats = SEATS.dump(self.seats)
        row.pulse = COUNTERS.dump(self.counters)
        if changed := [c for c in _COLUMNS if getattr(row, c) != getattr(self._as_loaded, c)]:
            self.store.save_party(row, changed)
        return addressed(row, self.seats, self.out.posts)

    def _save_step(self, step: UndoStep) -> None:
        counters = self.counters
        if all(post.card.secret for post in self.out.posts):
            step.public_label = ""
        counters.last_step += 1
        counters.revision += 1
        self.store.add_snapshot(
            self.id, counters.last_step, UNDO_STEP.dump(step), self._as_loaded.document
        )
        errands, floor = counters.errand_steps, counters.undo_floor
        errands += [counters.last_step] * self._is_errand
        while (
            counters.last_step - floor - len(errands) > limits.UNDO_STEPS
            or len(errands) > limits.UNDO_ERRANDS
        ):
            floor += 1
            if floor in errands:
                errands.remove(floor)
        if floor > counters.undo_floor:
            counters.undo_floor = floor
            self.store.drop_snapshots(self.id, up_to=counters.undo_floor)

    async def _save_whereabouts(self) -> None:
        before, now = self.came_from, self.whereabouts()
        if before and (not now or now[0] != before[0]):
            await self.store.maps.place(self.id, before[0], None)
        if now and now != before:
            await self.store.maps.place(self.id, now[0], WHEREABOUTS.dump(now[1]))

    def _save_pages(self) -> None:
        rows = [
            pages.to_row(page, number, undoable=self._step is not None)
            for number, page in enumerate(self.written_pages(), self.counters.last_page + 1)
        ]
        if rows:
            self.counters.last_page += len(rows)
            self.store.append_journal(self.id, rows)


def open_each(
    store: Transaction, rows: Iterable[PartyRow], now: datetime, user_id: int = 0
) -> list[OpenParty]:
    """Leave out those that cannot be opened, so that they hold up no other."""
    parties = []
    for row in rows:
        # An unknown game is a KeyError.
        with suppress(Unopenable, KeyError):
            parties.append(OpenParty(store, row, now, user_id))
    return parties
