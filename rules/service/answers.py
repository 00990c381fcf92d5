"""What the service is told about a caller, and what it hands back."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from rules.errors import Refusal
from rules.service.actions import Scope


class Stamp(NamedTuple):
    """When a button was offered, in the terms of its action's scope."""

    scope: Scope
    value: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Caller:
    user_id: int
    interaction_id: int
    now: datetime
    guild_id: int | None
    channel_id: int
    # For a thread, the channel that it hangs from.
    parent_id: int | None = None
    in_private_thread: bool = False
    # Buttons name their party; commands find it by channel.
    party_id: int | None = None
    stamp: Stamp | None = None
    may_host: bool = False
    bot_may_post: bool = True
    manages_server: bool = False
    # They may host here only because the thread is theirs.
    own_thread_only: bool = False
    # The same for two interactions that ask for the same thing.
    request: str = ""
    # They know that they are repeating themselves.
    sure: bool = False


class Venue(NamedTuple):
    """A channel, and whether the caller may put a party in it."""

    channel_id: int
    may_host: bool
    bot_may_post: bool = True
    own_thread_only: bool = False


class Button(NamedTuple):
    """As the outbox stores it. `buttons.Moment` makes one from an action."""

    label: str
    action: str
    party_id: int
    argument: str = ""


class File(NamedTuple):
    name: str
    data: bytes
    alt_text: str = ""


@dataclass(slots=True)
class Card:
    """One message, in plain text. `chapters` are attached as a Markdown file."""

    title: str = ""
    lines: list[str] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    pings: list[int] = field(default_factory=list)
    files: list[File] = field(default_factory=list)
    chapters: list["Card"] = field(default_factory=list)
    secret: bool = False


def line(text: str, *buttons: Button) -> Card:
    return Card(lines=[text], buttons=list(buttons))


@dataclass(slots=True)
class Post:
    """A card in the outbox. If it cannot be sent, a durable one is kept and any other dropped."""

    number: int
    card: Card
    durable: bool = True
    attempts: int = 0


@dataclass(slots=True, kw_only=True)
class Batch:
    """One party's posts, leased to whoever holds this, with where they may go."""

    party_id: int
    channel_id: int | None
    gm_channel_id: int | None
    gms: list[int]
    # If any of these can read the GM channel, whispers go by DM.
    outsiders: list[int]
    posts: list[Post]
    # Earlier posts are still waiting, and must go first.
    backlog: bool = False
    recap_due: int | None = None


@dataclass(slots=True)
class Answer:
    """With no private card, the first post is the public reply."""

    private: Card | None = None
    batches: list[Batch] = field(default_factory=list)
    # A public reply that is kept nowhere.
    in_passing: Card | None = None
    # Word for a channel that the party has left, with that channel's id.
    farewell: tuple[int, Card] | None = None
    # The private card takes the place of the one whose button was pressed.
    turns_page: bool = False
    # Draws a picture for the private card, which is sent first and does not wait for it.
    picture: Callable[[], Awaitable[File | None]] | None = None


Work = Callable[[Caller], Awaitable[Answer]]


class WhichParty(Refusal):
    """A GM channel serves several parties."""

    def __init__(self, names: dict[int, str]) -> None:
        super().__init__("This channel serves several of your parties. Which one is that for?")
        self.names = names
