"""Who is who in a party. It is kept beside the document, out of reach of undo and exports."""

from dataclasses import dataclass, field

from rules.core.state import Member

PINGS_BEFORE_GIVING_UP = 3


@dataclass(slots=True)
class Request:
    digest: str
    at: int


@dataclass(slots=True)
class Offer:
    by: int
    to: int


@dataclass(slots=True)
class Visits:
    """The last two game days on which a player acted."""

    previous: int
    latest: int


@dataclass(slots=True)
class Seats:
    """Discord user ids are kept here, and never in the document."""

    gms: list[int] = field(default_factory=list)
    former_gms: list[int] = field(default_factory=list)
    leader: int | None = None
    # By member id. A removed member keeps its entry, so that undo can bring it back.
    owners: dict[int, int] = field(default_factory=dict)
    # How many recaps in a row have found a user awaited.
    missed: dict[int, int] = field(default_factory=dict)
    # When notice was given of a claim that no GM has answered.
    claimed_at: int | None = None
    # Whoever has played here, or in a party that this one split from or took in.
    played: list[int] = field(default_factory=list)
    # Who put it in a thread of their own, having no other right to host it.
    host: int | None = None
    # By member id: who waits for a GM's tap, and who has been offered a character.
    applicants: dict[int, int] = field(default_factory=dict)
    offers: dict[int, Offer] = field(default_factory=dict)
    # Those whom a GM has turned away, until they have been told.
    turned_away: list[int] = field(default_factory=list)
    # Who has made a move since the last recap.
    moved: list[int] = field(default_factory=list)
    # By user: a last change that a retry would repeat, and the times of the past day's errands.
    requests: dict[int, Request] = field(default_factory=dict)
    errands: dict[int, list[int]] = field(default_factory=dict)
    visits: dict[int, Visits] = field(default_factory=dict)

    def note_players(self) -> None:
        leader = [] if self.leader is None else [self.leader]
        self.played = sorted({*self.played, *self.owners.values(), *leader})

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
        named = {*self.gms, *self.former_gms, *self.owners.values(), *self.played, *self.missed}
        named |= {*self.applicants.values(), *self.errands, *(o.to for o in self.offers.values())}
        named.update(self.turned_away)
        return named | {user for user in (self.leader, self.host) if user is not None}

    def outsiders(self) -> list[int]:
        seated = {*self.owners.values(), *self.played, *self.former_gms, self.leader}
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
        self.played = [user for user in self.played if user != user_id]
        self.moved = [user for user in self.moved if user != user_id]
        self.turned_away = [user for user in self.turned_away if user != user_id]
        self.applicants = {m: user for m, user in self.applicants.items() if user != user_id}
        self.offers = {m: o for m, o in self.offers.items() if user_id not in (o.by, o.to)}
        for by_user in (self.missed, self.requests, self.errands, self.visits):
            by_user.pop(user_id, None)
        if self.host == user_id:
            self.host = None
        if self.leader == user_id:
            self.leader = None
