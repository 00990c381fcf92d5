"""What goes in and out of the tables."""

from dataclasses import dataclass
from typing import NamedTuple


@dataclass(slots=True, kw_only=True)
class PartyRow:
    id: int = 0
    guild_id: int
    channel_id: int | None
    former_channel_id: int | None = None
    gm_channel_id: int | None = None
    recap_due: int | None = None
    deleted_at: int | None = None
    system: str
    seats: str = "{}"
    pulse: str = "{}"
    document: str
    # Read only: an earlier post has yet to go out, and later ones must queue behind it.
    backlog: bool = False


class JournalRow(NamedTuple):
    number: int
    day: int
    undoable: bool
    withdrawn: bool
    public: str
    secret: str


class OutboxRow(NamedTuple):
    number: int
    secret: bool
    durable: bool
    attempts: int
    leased_until: int
    retry_at: int | None
    card: str


class Shards(NamedTuple):
    """The share of Discord's servers that this process looks after."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def alone(self) -> bool:
        return len(self.ids) == self.total
