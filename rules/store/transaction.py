"""The queries about parties, their journals and their outboxes."""

from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import (
    BigInteger,
    Integer,
    Select,
    bindparam,
    delete,
    exists,
    func,
    insert,
    or_,
    select,
    update,
)

from rules.store.maps import Maps
from rules.store.messages import Messages
from rules.store.rows import JournalRow, OutboxRow, PartyRow, Shards
from rules.store.schema import (
    interactions,
    journal,
    on_shards,
    outbox,
    own_tables,
    parties,
    seated,
    snapshots,
)
from rules.store.session import Session
from rules.store.upkeep import Upkeep

_TAKEN = "That channel already has a party. See /status there."
_DONE = "That has already been done. See /status."
LAST_NUMBER = 2**31 - 1
_STORED = [column.name for column in parties.c if column.name != "id"]
# A whisper with nowhere to go waits for /danger, and holds nothing up.
_IN_LINE = or_(~outbox.c.secret, outbox.c.retry_at.is_not(None))
_BACKLOG = exists().where(outbox.c.party_id == parties.c.id, _IN_LINE)
_PARTIES = select(parties, _BACKLOG.label("backlog")).order_by(parties.c.id)
_JOURNAL_ROW = [journal.c[name] for name in JournalRow._fields]
_OUTBOX_ROW = [outbox.c[name] for name in OutboxRow._fields]

# Those that most commands run are built once, since building one takes longer than running it.
_PARTY = bindparam("party", type_=Integer)
_EITHER = [bindparam(name, type_=BigInteger) for name in ("here", "parent")]
_BY_ID = _PARTIES.where(parties.c.id == _PARTY)
_BY_CHANNEL = _PARTIES.where(
    or_(*(c == each for c in (parties.c.channel_id, parties.c.gm_channel_id) for each in _EITHER))
)
_SAVE_PARTY = update(parties).where(parties.c.id == _PARTY)
_ADD = {table: insert(table) for table in (interactions, journal, snapshots, outbox)}
_DROP_SNAPSHOTS = delete(snapshots).where(
    snapshots.c.party_id == _PARTY, snapshots.c.number <= bindparam("up_to")
)
_DROP_POST = delete(outbox).where(outbox.c.party_id == _PARTY, outbox.c.number == bindparam("post"))
_LEASES = select(outbox.c.number, outbox.c.leased_until).where(
    outbox.c.party_id == _PARTY, _IN_LINE
)


class Transaction:
    def __init__(self, session: Session, *, locking: bool) -> None:
        self._session = session
        self._locking = locking
        # It erased something about people, of which no copy may stay on the disk.
        self.erased = False
        self.maps = Maps(session)
        self.messages = Messages(session)
        self.upkeep = Upkeep(session)

    def note_interaction(self, interaction_id: int, now: int) -> None:
        values = {"id": interaction_id, "applied_at": now}
        self._session.write(_ADD[interactions], values, if_taken=_DONE)

    # Parties

    async def _parties(self, query: Select[*tuple[Any, ...]], **values: int) -> list[PartyRow]:
        if self._locking:
            query = query.with_for_update(of=parties)
            # A query that waits for a lock sees the other tables as they were before the wait,
            # and would miss the posts of the command ahead. So lock first, and then read.
            await self._session.rows(query, values)
        return [PartyRow(**row._asdict()) for row in await self._session.rows(query, values)]

    async def party(self, party_id: int) -> PartyRow | None:
        return next(iter(await self._parties(_BY_ID, party=party_id)), None)

    async def lock_party(self, party_id: int) -> None:
        """Wait for any other transaction on this party, and so see all that it wrote."""
        if self._locking:
            await self._session.rows(
                select(parties.c.id).where(parties.c.id == party_id).with_for_update()
            )

    async def parties_at(self, channel_id: int, parent_id: int | None = None) -> list[PartyRow]:
        """Return the parties that play in either channel, or whisper there."""
        return await self._parties(_BY_CHANNEL, here=channel_id, parent=parent_id or channel_id)

    async def parties_seating(self, user_id: int) -> list[PartyRow]:
        theirs = select(seated.c.party_id).where(seated.c.user_id == user_id)
        return await self._parties(_PARTIES.where(parties.c.id.in_(theirs)))

    def reseat(self, party_id: int, come: Collection[int], gone: Collection[int]) -> None:
        if come:
            self._session.write(
                insert(seated), [{"party_id": party_id, "user_id": u} for u in come]
            )
        if gone:
            left = (seated.c.party_id == party_id) & seated.c.user_id.in_(gone)
            self._session.write(delete(seated).where(left))

    async def parties_after(self, party_id: int, most: int) -> list[PartyRow]:
        return await self._parties(_PARTIES.where(parties.c.id > party_id).limit(most))

    async def parties_on(self, guild_id: int) -> list[PartyRow]:
        """Return a server's parties, with those that can still be restored."""
        return await self._parties(_PARTIES.where(parties.c.guild_id == guild_id))

    async def count_parties(self, guild_id: int) -> int:
        living = (parties.c.guild_id == guild_id) & parties.c.channel_id.is_not(None)
        (count,) = await self._session.column(select(func.count()).where(living))
        return int(count)

    async def add_party(self, row: PartyRow) -> None:
        added = await self._session.write_now(insert(parties), _values(row), if_taken=_TAKEN)
        assert added.inserted_primary_key
        (row.id,) = added.inserted_primary_key

    def save_party(self, row: PartyRow, changed: Collection[str]) -> None:
        """Write the named columns. Leaving out the rest spares their indexes."""
        values = {"party": row.id, **_values(row, changed)}
        self._session.write(_SAVE_PARTY, values, if_taken=_TAKEN)

    async def tables(self, party_id: int) -> str:
        query = select(own_tables.c.tables).where(own_tables.c.party_id == party_id)
        return next(iter(await self._session.column(query)), "{}")

    def save_tables(self, party_id: int, tables: str) -> None:
        self._session.write(delete(own_tables).where(own_tables.c.party_id == party_id))
        self._session.write(insert(own_tables), {"party_id": party_id, "tables": tables})

    # The journal

    def append_journal(self, party_id: int, rows: Sequence[JournalRow]) -> None:
        self._session.write(_ADD[journal], [{"party_id": party_id, **r._asdict()} for r in rows])

    async def journal_days(
        self, party_id: int, first: int = 1, last: int = LAST_NUMBER
    ) -> list[JournalRow]:
        query = select(*_JOURNAL_ROW).where(
            journal.c.party_id == party_id, journal.c.day.between(first, last)
        )
        rows = await self._session.rows(query.order_by(journal.c.day, journal.c.number))
        return [JournalRow(*row) for row in rows]

    async def journal_after(self, party_id: int, number: int, first_day: int) -> list[JournalRow]:
        query = select(*_JOURNAL_ROW).where(
            journal.c.party_id == party_id, journal.c.number > number, journal.c.day >= first_day
        )
        return [
            JournalRow(*row) for row in await self._session.rows(query.order_by(journal.c.number))
        ]

    async def withdraw_journal(self, party_id: int, after: int) -> list[int]:
        """Return the numbers of the pages that this withdraws."""
        later = (journal.c.party_id == party_id) & (journal.c.number > after)
        undone = later & journal.c.undoable & ~journal.c.withdrawn
        numbers = await self._session.column(select(journal.c.number).where(undone))
        self._session.write(update(journal).where(undone).values(withdrawn=True))
        return numbers

    def reinstate_journal(self, party_id: int, numbers: Collection[int]) -> None:
        pages = (journal.c.party_id == party_id) & journal.c.number.in_(numbers)
        self._session.write(update(journal).where(pages).values(withdrawn=False))

    # Undo

    def add_snapshot(self, party_id: int, number: int, step: str, document: str) -> None:
        values = {"party_id": party_id, "number": number, "step": step, "document": document}
        self._session.write(_ADD[snapshots], values)

    async def snapshots(self, party_id: int) -> list[tuple[str, str]]:
        """Return each undo step with the document as it was before it."""
        query = select(snapshots.c.step, snapshots.c.document).where(
            snapshots.c.party_id == party_id
        )
        return [(step, document) for step, document in await self._session.rows(query)]

    async def snapshot(self, party_id: int, number: int) -> tuple[str, str] | None:
        query = select(snapshots.c.step, snapshots.c.document).where(
            snapshots.c.party_id == party_id, snapshots.c.number == number
        )
        return next(((step, document) for step, document in await self._session.rows(query)), None)

    async def steps_between(self, party_id: int, after: int, last: int) -> list[str]:
        query = select(snapshots.c.step).where(
            snapshots.c.party_id == party_id, snapshots.c.number.between(after + 1, last)
        )
        return await self._session.column(query.order_by(snapshots.c.number))

    def drop_snapshots_after(self, party_id: int, number: int) -> None:
        later = (snapshots.c.party_id == party_id) & (snapshots.c.number > number)
        self._session.write(delete(snapshots).where(later))

    def drop_snapshots(self, party_id: int, up_to: int = LAST_NUMBER) -> None:
        self._session.write(_DROP_SNAPSHOTS, {"party": party_id, "up_to": up_to})

    # The outbox

    def add_posts(self, party_id: int, rows: Sequence[OutboxRow]) -> None:
        self._session.write(_ADD[outbox], [{"party_id": party_id, **r._asdict()} for r in rows])

    async def posts(self, party_id: int) -> list[OutboxRow]:
        return [OutboxRow(*row) for row in await self._session.rows(_posts(party_id))]

    async def posts_in_line(self, party_id: int) -> list[OutboxRow]:
        rows = await self._session.rows(_posts(party_id).where(_IN_LINE))
        return [OutboxRow(*row) for row in rows]

    async def leases(self, party_id: int) -> dict[int, int]:
        """Return when the lease on each post in line ends, or 0 if nobody has claimed it."""
        return dict(await self._session.rows(_LEASES, {"party": party_id}))

    def release_posts(self, shards: Shards, now: int) -> None:
        ours = outbox.c.party_id.in_(select(parties.c.id).where(on_shards(shards)))
        pending = update(outbox).where(ours, outbox.c.retry_at.is_not(None))
        self._session.write(pending.values(leased_until=0, retry_at=now))

    def update_posts(self, party_id: int, numbers: Collection[int], **values: object) -> None:
        if numbers:
            chosen = (outbox.c.party_id == party_id) & outbox.c.number.in_(numbers)
            self._session.write(update(outbox).where(chosen).values(values))

    def drop_posts(self, party_id: int, numbers: Collection[int]) -> None:
        if numbers:
            self._session.write(_DROP_POST, [{"party": party_id, "post": n} for n in numbers])

    def unmention(self, user_id: int) -> None:
        self.erased = True
        scrubbed = func.replace(outbox.c.card, str(user_id), "0")
        mentioning = outbox.c.card.contains(str(user_id))
        self._session.write(update(outbox).where(mentioning).values(card=scrubbed))

    # What is due

    async def recaps_due(self, shards: Shards, most: int) -> list[tuple[int, int]]:
        """Return the soonest recaps, as (time, party id)."""
        query = select(parties.c.recap_due, parties.c.id).where(
            parties.c.recap_due.is_not(None), on_shards(shards)
        )
        rows = await self._session.rows(query.order_by(parties.c.recap_due).limit(most))
        return [(due, party_id) for due, party_id in rows]

    async def retries_due(self, shards: Shards, most: int) -> list[tuple[int, int]]:
        """Return the parties with posts to try again, as (time, party id)."""
        soonest = func.min(outbox.c.retry_at)
        query = (
            select(soonest, outbox.c.party_id)
            .join(parties)
            .where(outbox.c.retry_at.is_not(None), on_shards(shards))
            .group_by(outbox.c.party_id)
        )
        rows = await self._session.rows(query.order_by(soonest).limit(most))
        return [(due, party_id) for due, party_id in rows]


def _posts(party_id: int) -> Select[*tuple[Any, ...]]:
    return select(*_OUTBOX_ROW).where(outbox.c.party_id == party_id).order_by(outbox.c.number)


def _values(row: PartyRow, names: Collection[str] = _STORED) -> dict[str, object]:
    return {name: getattr(row, name) for name in names}
