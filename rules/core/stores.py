"""Changing what a party carries."""

from collections.abc import Mapping
from dataclasses import fields

from rules import limits
from rules.core.state import Stores
from rules.errors import Refusal
from rules.phrases.terms import Change
from rules.text import figure


def adjust_stores(stores: Stores, changes: Mapping[str, Change]) -> dict[str, str]:
    """Apply all of the GM's changes or none. Return "old → new" for each, by field name."""
    before = {name: getattr(stores, name) for name in changes}
    after = {name: change.applied_to(before[name]) for name, change in changes.items()}
    for name, total in after.items():
        if not 0 <= total <= limits.STORES:
            raise Refusal(
                f"The party has {before[name]:,} {name.replace('_', ' ')}, and that would leave "
                f"{figure(total)}. Keep it from 0 to {limits.STORES:,}."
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
