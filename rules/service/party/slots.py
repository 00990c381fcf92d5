"""The messages that a party's posts may edit, by the names that they were sent under."""

import hashlib
from collections.abc import Iterable

from rules.service.answers import Card, Post
from rules.service.party.stored import CARD
from rules.store.rows import SlotRow

_MOST_KEPT = 100


class Slots:
    def __init__(self, rows: Iterable[SlotRow] = ()) -> None:
        self._rows = {(row.number, row.home_id): row for row in rows}
        self.changed: list[SlotRow] = []

    def find(self, post: Post, home_id: int) -> SlotRow | None:
        """Return the last message in a post's slot before it. A reply may have jumped the queue."""
        earlier = (
            row
            for row in self._rows.values()
            if (row.name, row.home_id) == (post.slot, home_id) and row.number <= post.number
        )
        return max(earlier, default=None)

    def put(self, row: SlotRow) -> None:
        self._rows[row.number, row.home_id] = row
        self.changed.append(row)

    def worth_keeping(self, oldest_waiting: int | None) -> list[SlotRow]:
        """Return each slot's newest message, and any that a waiting post may still edit."""
        rows = sorted(self._rows.values())[-_MOST_KEPT:]
        settled = {
            (row.name, row.home_id): row
            for row in rows
            if oldest_waiting is None or row.number < oldest_waiting
        }
        return [
            *settled.values(),
            *(row for row in rows if oldest_waiting is not None and row.number >= oldest_waiting),
        ]


def digest_of(card: Card) -> str:
    return hashlib.sha256(CARD.dump(card).encode()).hexdigest()[:32]
