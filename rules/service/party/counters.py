"""A party's counters, and what has happened to it lately in real time. Undo leaves them alone."""

from dataclasses import dataclass, field

from rules.core.cautions import Caution
from rules.core.state import Phase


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
