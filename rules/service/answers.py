"""What the service is told about a caller, and what it hands back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from rules import limits
from rules.errors import Refusal
from rules.service.actions import Scope

# The value of a tick that is set.
TICKED = "yes"


class Stamp(NamedTuple):
    """When a button was offered, in the terms of its action's scope."""

    scope: Scope
    value: str


class PickedChannel(NamedTuple):
    channel_id: int
    bot_may_post: bool
    open_to_all: bool
    # The roles and people that can read it, in words.
    readers: tuple[str, ...]


@dataclass(slots=True)
class Submission:
    """A form's answers, by each input's key. Use cases read them through `forms.ask`."""

    values: dict[str, list[str]] = field(default_factory=dict)
    files: dict[str, "File"] = field(default_factory=dict)
    # Why a file could not be taken.
    faults: dict[str, str] = field(default_factory=dict)
    # Set once a use case has accepted the caller and asked for the answers.
    form: "Form | None" = None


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
    # The interaction's, by which Discord can be asked whether it was answered.
    token: str = field(default="", repr=False)
    # The same for two interactions that ask for the same thing.
    request: str = ""
    # They know that they are repeating themselves.
    sure: bool = False
    # They have pressed the button under a question.
    confirmed: bool = False
    # What was picked from a menu: the choices' values, or the ids of users or a channel.
    chosen: tuple[str, ...] = ()
    picked: PickedChannel | None = None
    venue: "Venue | None" = None
    submission: Submission | None = None

    @property
    def time(self) -> int:
        return int(self.now.timestamp())

    @property
    def pressed(self) -> bool:
        """Whether this came from a button, a menu or a form, and not from a typed command."""
        return self.party_id is not None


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


class Choice(NamedTuple):
    label: str
    value: str
    description: str = ""
    default: bool = False


@dataclass(slots=True)
class Menu:
    """Its button gives it a name and an action. Pickers of users and channels need no choices."""

    button: Button
    choices: list[Choice] = field(default_factory=list)
    kind: Literal["choice", "user", "channel", "venue"] = "choice"
    most: int = 1


@dataclass(frozen=True, slots=True)
class Input:
    key: str
    label: str
    kind: Literal["text", "paragraph", "choice", "choices", "tick", "file"] = "text"
    hint: str = ""
    value: str | bool | Sequence[str] = ""
    required: bool = False
    choices: Sequence[Choice] = ()
    length: int = limits.PHRASE_LENGTH
    # Shown in an empty text box.
    placeholder: str = ""

    @property
    def values(self) -> list[str]:
        """What is filled in when the form opens, as a submission would hold it."""
        if not self.value:
            return []
        if isinstance(self.value, str | bool):
            return [self.value if isinstance(self.value, str) else TICKED]
        return list(self.value)


@dataclass(frozen=True, slots=True)
class Form:
    """Its button gives it a title, and leads to the use case that asks for it."""

    button: Button
    inputs: Sequence[Input]
    # Shown above the inputs, if there are fewer than five.
    note: str = ""


class Picture(NamedTuple):
    """Made and drawn by `views.pictures.attaching`."""

    description: bytes
    alt_text: str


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
    menus: list[Menu] = field(default_factory=list)
    picture: Picture | None = None
    # An address that ends the card and can be clicked, so never one that a user gave.
    link: str = ""


def line(text: str, *buttons: Button) -> Card:
    return Card(lines=[text], buttons=list(buttons))


@dataclass(slots=True)
class Post:
    """A card in the outbox. If it cannot be sent, a durable one is kept and any other dropped."""

    number: int
    card: Card
    durable: bool = True
    attempts: int = 0
    # If this whisper reaches no GM, they are pinged in the party's channel.
    urgent: bool = False
    # "send" makes a message. "edit" and "strip" change the last one that was sent in the slot.
    act: str = "send"
    slot: str = ""
    # Keeps its nonce apart from that of a post with the same number before a restore.
    salt: str = ""
    # Of the interaction that this was about to answer, which knows whether it did.
    reply_token: str = ""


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

    @property
    def founds_party(self) -> bool:
        return any(post.number == 1 for post in self.posts)


@dataclass(slots=True)
class Answer:
    """With no private card, the first new public post is the reply."""

    private: Card | None = None
    batches: list[Batch] = field(default_factory=list)
    # A public reply that is kept nowhere.
    in_passing: Card | None = None
    # Word for a channel that the party has left, with that channel's id.
    farewell: tuple[int, Card] | None = None
    # The private card takes the place of the one that was pressed, if no player can read that.
    turns_page: bool = False
    # Draws a picture for the private card, which is sent first and does not wait for it.
    picture: Callable[[], Awaitable[File | None]] | None = None
    # Is handed the private card once that is on screen, and makes a better one to replace it.
    refine: Callable[[Card], Awaitable[Card]] | None = None
    # A second private message.
    aside: Card | None = None
    form: Form | None = None

    @property
    def reply_post(self) -> Post | None:
        if self.private or not self.batches:
            return None
        return first_public(self.batches[0].posts)


def first_public(posts: Sequence[Post]) -> Post | None:
    """Return the post that can be a reply. Never a whisper: the caller may be a player."""
    return next((post for post in posts if post.act == "send" and not post.card.secret), None)


Work = Callable[[Caller], Awaitable[Answer]]


class WhichParty(Refusal):
    """A GM channel serves several parties."""

    def __init__(self, names: dict[int, str]) -> None:
        super().__init__("This channel serves several of your parties. Which one is that for?")
        self.names = names
