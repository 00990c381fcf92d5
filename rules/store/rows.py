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
    removed_at: int | None = None
    missed_post: bool = False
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
    urgent: bool = False
    act: str = "send"
    slot: str = ""
    salt: str = ""
    reply_token: str = ""


class SlotRow(NamedTuple):
    """A message that was sent under a name."""

    # The number of the post that it was sent for.
    number: int
    # The party's channel, the GM channel or a DM. A reply may be in a thread that hangs from it.
    home_id: int
    name: str
    channel_id: int
    message_id: int
    # Of the card that it shows.
    digest: str


class Draft(NamedTuple):
    """A refused form's answers, or a command or a file that waits for its sender's choice."""

    # The form's id, or else a name by which the draft can be dropped.
    form_id: str
    answers: str


class Trouble(NamedTuple):
    party_id: int
    channel_id: int
    seats: str
    missed_post: bool
    whispers_parked: bool


class Shards(NamedTuple):
    """The share of Discord's servers that this process looks after."""

    total: int = 1
    ids: tuple[int, ...] = (0,)

    @property
    def alone(self) -> bool:
        return len(self.ids) == self.total
