"""Changing what a party carries."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields

from rules import limits
from rules.core.state import Stores
from rules.errors import Refusal
from rules.phrases.terms import Change
from rules.text import figure


@dataclass(slots=True)
class Stake:
    """A founder's provisions, and how much of them the founder would take away again."""

    provisions: dict[str, int] = field(default_factory=dict)
    returnable: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Pool:
    """What each founder put into the stores, so that coming and going makes no food."""

    # By member id.
    stakes: dict[int, Stake] = field(default_factory=dict)
    # What leavers could not take with them. It stands in for the next founder's provisions.
    left_behind: dict[str, int] = field(default_factory=dict)

    def pay_in(self, stores: Stores, member_id: int, provisions: Mapping[str, int]) -> None:
        stake = self.stakes[member_id] = Stake(dict(provisions))
        for name, amount in provisions.items():
            spare = self.left_behind.get(name, 0)
            self.left_behind[name] = max(0, spare - amount)
            stake.returnable[name] = max(0, amount - spare)
            setattr(stores, name, getattr(stores, name) + stake.returnable[name])

    def pay_out(self, stores: Stores, member_id: int, usual: Mapping[str, int]) -> None:
        """A founder who came with an import or a split has no stake, and takes the `usual`."""
        stake = self.stakes.pop(member_id, Stake(dict(usual), dict(usual)))
        for name, amount in stake.provisions.items():
            taken = min(getattr(stores, name), stake.returnable.get(name, 0))
            setattr(stores, name, getattr(stores, name) - taken)
            self.left_behind[name] = self.left_behind.get(name, 0) + amount - taken

    def settle(self, name: str) -> None:
        """Once the GM has set a count outright, none of it is any founder's to take."""
        for stake in self.stakes.values():
            stake.returnable.pop(name, None)


def adjust_stores(stores: Stores, changes: Mapping[str, Change]) -> dict[str, str]:
    """Apply all of the GM's changes or none. Return "old → new" for each, by field name."""
    before = {name: getattr(stores, name) for name in changes}
    after = {name: change.applied_to(before[name]) for name, change in changes.items()}
    for name, total in after.items():
        if not 0 <= total <= limits.STORES:
            bound = "below 0" if total < 0 else f"above {limits.STORES:,}"
            raise Refusal(
                f"The party has {before[name]:,} {name.replace('_', ' ')}, and that would leave "
                f"{figure(total)}. The stores cannot go {bound}."
            )
    for name, total in after.items():
        setattr(stores, name, total)
    return {name: f"{before[name]:,} → {after[name]:,}" for name in changes}


def move_stores(source: Stores, target: Stores, shares: int, out_of: int) -> None:
    """Move a fraction of every count, rounded down. What does not go stays."""
    for kind in fields(source):
        held = getattr(source, kind.name)
        moved = held * shares // out_of
        setattr(source, kind.name, held - moved)
        setattr(target, kind.name, getattr(target, kind.name) + moved)
