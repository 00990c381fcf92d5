"""Work out what a change comes to, and word it as old and new."""

from collections.abc import Callable, Iterator
from typing import Any

from pydantic import ValidationError

from rules.errors import Refusal
from rules.phrases.terms import Slot, Step
from rules.text import quoted

# What counts for a field, or for one qualifier of it, while it holds nothing.
Default = Callable[[Slot, str], int | None]


def no_default(slot: Slot, qualifier: str) -> None:
    return None


def has_step(value: Any) -> bool:
    items = value.values() if isinstance(value, dict) else (value,)
    return any(isinstance(item, Step) for item in items)


def settled(slot: Slot, old: Any, change: Any, default: Default) -> Any:
    """Return a change with each step in it replaced by the value that it leads to."""
    if not slot.is_map:
        return _stepped(slot, "", old, change, default)
    return {key: _stepped(slot, key, old.get(key), item, default) for key, item in change.items()}


def _stepped(slot: Slot, qualifier: str, old: Any, change: Any, default: Default) -> Any:
    if not isinstance(change, Step):
        return change
    key = slot.key_for(qualifier)
    start = default(slot, qualifier) if old is None else old
    if start is None:
        raise Refusal(
            f"{quoted(key)} has no value of its own to change by {change}. "
            f"Give the new one with no sign, as in {quoted(f'{key} 12')}."
        )
    new = start + change.amount
    try:
        slot.adapter.validate_python({qualifier: new} if slot.is_map else new)
    except ValidationError:
        raise Refusal(
            f"{quoted(key)} is {start}, so {change} would make it {new}. It takes {slot.takes}."
        ) from None
    return new


def worded(slot: Slot, old: Any, change: Any, default: Default) -> Iterator[str]:
    """Write "Bow 12 → 13" for each value that a settled change gives."""
    items = change.items() if slot.is_map else [("", change)]
    for qualifier, new in items:
        was = old.get(qualifier) if slot.is_map else old
        key, before, after = slot.key_for(qualifier), _said(slot, was), _said(slot, new)
        if was is None and (level := default(slot, qualifier)):
            before = f"{level} (default)"
        yield f"{key} stays {after}" if was == new else f"{key} {before} → {after}"


def _said(slot: Slot, value: Any) -> str:
    if value is None and "none" in slot.choices:
        return "unset"
    if slot.is_list:
        return " + ".join(map(slot.show_one, value)) or "none"
    return slot.show_one(value)
