"""Who is who in a party. It is kept beside the document, out of reach of undo and exports."""

from dataclasses import dataclass, field

from rules.core.state import Member

PINGS_BEFORE_GIVING_UP = 3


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
        named = {*self.gms, *self.former_gms, *self.owners.values(), *self.missed}
        return named | ({self.leader} if self.leader else set())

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
