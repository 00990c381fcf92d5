"""Queries about what is on Discord: messages to edit, forms to reopen, posts that never arrived."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, exists, insert, select, update

from rules.store.rows import Draft, SlotRow, Trouble
from rules.store.schema import drafts, outbox, parties, seated, slots
from rules.store.session import Session

_OWN_SLOTS = slots.c.party_id == bindparam("party")
_SLOTS = select(*(slots.c[name] for name in SlotRow._fields)).where(_OWN_SLOTS)
_ADD_SLOT = insert(slots)
_DROP_SLOT = delete(slots).where(
    _OWN_SLOTS, slots.c.number == bindparam("post"), slots.c.home_id == bindparam("home")
)
_PARKED = exists().where(
    outbox.c.party_id == parties.c.id, outbox.c.secret, outbox.c.retry_at.is_(None)
)
_TROUBLES = (
    select(parties.c.id, parties.c.channel_id, parties.c.seats, parties.c.missed_post, _PARKED)
    .join(seated)
    .where(seated.c.user_id == bindparam("user"), parties.c.channel_id.is_not(None))
    .where(parties.c.missed_post | _PARKED)
)


class Messages:
    def __init__(self, session: Session) -> None:
        self._session = session

    async def slots(self, party_id: int) -> list[SlotRow]:
        return [SlotRow(*row) for row in await self._session.rows(_SLOTS, {"party": party_id})]

    def swap_slots(self, party_id: int, old: set[SlotRow], new: set[SlotRow]) -> None:
        if gone := [{"party": party_id, "post": r.number, "home": r.home_id} for r in old - new]:
            self._session.write(_DROP_SLOT, gone)
        if come := [{"party_id": party_id, **row._asdict()} for row in new - old]:
            self._session.write(_ADD_SLOT, come)

    def note_content(self, party_id: int, message_id: int, digest: str) -> None:
        edited = (slots.c.party_id == party_id) & (slots.c.message_id == message_id)
        self._session.write(update(slots).where(edited).values(digest=digest))

    def add_draft(self, party_id: int, draft_id: int, now: int, draft: Draft) -> None:
        values = {"party_id": party_id, "id": draft_id, "saved_at": now, **draft._asdict()}
        self._session.write(insert(drafts), values)

    async def draft(self, party_id: int, draft_id: int) -> Draft | None:
        query = select(drafts.c.form_id, drafts.c.answers).where(
            drafts.c.party_id == party_id, drafts.c.id == draft_id
        )
        return next((Draft(*row) for row in await self._session.rows(query)), None)

    def drop_drafts(self, party_id: int, form_id: str) -> None:
        self._session.write(
            delete(drafts).where(drafts.c.party_id == party_id, drafts.c.form_id == form_id)
        )

    async def troubles(self, user_id: int) -> list[Trouble]:
        """Return what has gone undelivered in the parties where a user has a seat."""
        return [Trouble(*row) for row in await self._session.rows(_TROUBLES, {"user": user_id})]

    def set_missed_post(self, party_ids: Collection[int], *, missed: bool) -> None:
        self._session.write(
            update(parties).where(parties.c.id.in_(party_ids)).values(missed_post=missed)
        )
