"""A party's counters, and what has happened to it lately in real time. Undo leaves them alone."""

from dataclasses import dataclass, field

from rules.core.cautions import Caution
from rules.core.state import Phase
from rules.core.stores import Pool


@dataclass(slots=True)
class Departure:
    day: int
    phase: Phase
    by_gm: bool


@dataclass(slots=True)
class DayCard:
    """The words of the newest card. Its buttons and last lines follow from the party's state."""

    title: str
    lines: list[str]
    # The first and last days that it reports.
    why: tuple[int, int] | None = None
    welcome: bool = False
    # What has been added since it was posted, such as rolls.
    notes: list[str] = field(default_factory=list)
    day: int = 1
    phase: Phase = "dawn"
    # Of the whole card, as it was last sent.
    digest: str = ""


@dataclass(slots=True)
class Undone:
    """What it takes to put back one use of undo. The steps' snapshots have been kept."""

    steps: int
    # The snapshot that holds the party as it was just before.
    copy: int
    # The journal pages that were withdrawn.
    pages: list[int]
    errand_steps: list[int]
    # What players were told had been taken back.
    public_labels: str
    # A character of the leader's, if the undo passed the lead on.
    leader: int | None = None


@dataclass(slots=True)
class Counters:
    # The last number given to each.
    last_member: int = 0
    last_page: int = 0
    last_post: int = 0
    last_step: int = 0
    reveals: int = 0
    # Steps up to this one can no longer be undone.
    undo_floor: int = 0
    # Rises when the GM's own tables change; 0 while there have been none.
    tables_version: int = 0
    # When /camp was used, if nothing has been done since.
    camped_at: int | None = None
    # A player's /camp waits for foragers until then.
    foragers_until: int = 0
    last_page_recapped: int = 0
    nudged: bool = False
    moved_since_recap: bool = False
    # The cautions that held when a person last chose to move.
    accepted_cautions: list[Caution] = field(default_factory=list)
    # When someone last changed anything; 0 if that was before this was kept.
    active_at: int = 0
    # The steps that do not count against undo's reach.
    errand_steps: list[int] = field(default_factory=list)
    day_card: DayCard | None = None
    # The uses of undo that nothing else has followed, oldest first.
    undone: list[Undone] = field(default_factory=list)
    # Rises with each step, undo and redo, so that a late button cannot take back something else.
    revision: int = 0
    # The items of the GM's checklist that have been answered.
    settled: list[str] = field(default_factory=list)
    # Kept on the first day only.
    pool: Pool = field(default_factory=Pool)
    # While a scene is open: the party's document as the players last had it reported.
    before_scene: str = ""
    # A party's document that holds only those who have left or wait to join, and when each left.
    bench: str = ""
    departures: dict[int, Departure] = field(default_factory=dict)
    # The present members whom players added themselves.
    self_added: list[int] = field(default_factory=list)


@dataclass(slots=True)
class UndoStep:
    """Something that /gm undo can take back, described as things stood before it."""

    label: str
    day: int
    phase: Phase
    last_page: int
    # Play, as opposed to the GM setting things up.
    move: bool
    # What players are told of it; empty if they saw nothing.
    public_label: str = ""
    # A move that does not start a day, such as a forage at dawn.
    slight: bool = False
    # The members whom it added.
    added: list[int] = field(default_factory=list)
    pool: Pool = field(default_factory=Pool)
    before_scene: str = ""
