"""What is kept beside a party's document, where undo and exports cannot reach it."""

from dataclasses import dataclass, field

from pydantic import TypeAdapter

from rules.core.state import Member, Phase

PINGS_BEFORE_GIVING_UP = 3


@dataclass(slots=True)
class Claim:
    user_id: int
    since: int


@dataclass(slots=True)
class Seats:
    """Who is who. Discord user ids are kept here, and never in the document."""

    gms: list[int] = field(default_factory=list)
    former_gms: list[int] = field(default_factory=list)
    leader: int | None = None
    # By member id. A removed member keeps its entry, so that undo can bring it back.
    owners: dict[int, int] = field(default_factory=dict)
    # How many recaps in a row have found a user awaited.
    missed: dict[int, int] = field(default_factory=dict)
    claim: Claim | None = None

    def players(self, members: list[Member]) -> list[int]:
        owners = (self.owners.get(member.id) for member in members)
        return list(dict.fromkeys(owner for owner in owners if owner is not None))

    def owned_by(self, user_id: int, members: list[Member]) -> list[Member]:
        return [member for member in members if self.owners.get(member.id) == user_id]

    def is_away(self, user_id: int, members: list[Member]) -> bool:
        own = self.owned_by(user_id, members)
        return bool(own) and all(member.orders.away for member in own)

    def is_silent(self, user_id: int) -> bool:
        return self.missed.get(user_id, 0) >= PINGS_BEFORE_GIVING_UP

    def users(self) -> set[int]:
        claimant = self.claim.user_id if self.claim else None
        named = {*self.gms, *self.former_gms, *self.owners.values(), *self.missed}
        return named | {user for user in (self.leader, claimant) if user is not None}

    def outsiders(self) -> list[int]:
        seated = {*self.owners.values(), *self.former_gms, self.leader}
        return sorted(user for user in seated if user is not None and user not in self.gms)

    def settle_leader(self, members: list[Member], leaving: int | None = None) -> None:
        """Fill the leader's place if it is empty, or if `leaving` has no character left."""
        players = self.players(members)
        if self.leader is None or (self.leader == leaving and leaving not in players):
            self.leader = next((user for user in players if user not in self.gms), None)

    def forget(self, user_id: int) -> None:
        self.gms = [user for user in self.gms if user != user_id]
        self.former_gms = [user for user in self.former_gms if user != user_id]
        self.owners = {member: user for member, user in self.owners.items() if user != user_id}
        self.missed.pop(user_id, None)
        if self.leader == user_id:
            self.leader = None
        if self.claim and self.claim.user_id == user_id:
            self.claim = None


@dataclass(slots=True)
class Pulse:
    """Counters, and what has happened lately in real time."""

    members: int = 0
    pages: int = 0
    posts: int = 0
    steps: int = 0
    # Steps up to this one can no longer be undone.
    undo_floor: int = 0
    # Rises when the GM's own tables change; 0 while there have been none.
    tables_version: int = 0
    # When /camp was used, if nothing has been done since.
    camped_at: int | None = None
    # A player's /camp waits for foragers until then.
    foragers_until: int = 0
    recapped_pages: int = 0
    nudged: bool = False
    moved_since_recap: bool = False
    # The cautions that held when a person last chose to move.
    accepted: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Step:
    """Something that /gm undo can take back, described as things stood before it."""

    label: str
    day: int
    phase: Phase
    pages: int
    # Play, as opposed to the GM setting things up.
    move: bool
    # What players are told of it; empty if they saw nothing.
    public_label: str = ""


SEATS, PULSE, STEP = TypeAdapter(Seats), TypeAdapter(Pulse), TypeAdapter(Step)
