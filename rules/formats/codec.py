"""Turns a value into stored text, and the text of any format so far back into a value."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

from pydantic import ConfigDict, ValidationError, create_model
from pydantic_core import from_json, to_json

from rules.core.adapters import adapter_for
from rules.core.state import FORMAT
from rules.errors import Refusal
from rules.formats import format_1
from rules.formats.context import Context, Roster, Shape

T = TypeVar("T")

# By the format that each one reads. It returns the value in the next format.
_UPGRADES: dict[int, Callable[[Any, Context], Any]] = {1: format_1.upgrade}
# These hold their format in a field. Every other shape is stored as {"format": …, "value": …}.
_OWN_FIELD = {"party": "format", "export": "trailwarden"}
_WRAPPER = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")


class Unreadable(Refusal):
    """A stored value that cannot be read whole. `place` may name secrets: keep it from players."""

    place = "the start"


class Newer(Unreadable):
    """A value that a later version stored."""


class Stored(Generic[T]):
    """One stored shape. A `sparse` one leaves out the fields that are at their defaults."""

    def __init__(self, shape: Shape, kind: type[T], *, sparse: bool = False) -> None:
        self.shape, self._sparse = shape, sparse
        self._field = _OWN_FIELD.get(shape, "format")
        self._wrapper = None
        if shape not in _OWN_FIELD:
            self._wrapper = create_model("Stored", __config__=_WRAPPER, format=int, value=kind)
        self._adapter = adapter_for(self._wrapper or kind)

    def dump(self, value: T) -> str:
        whole = (
            self._wrapper.model_construct(format=FORMAT, value=value) if self._wrapper else value
        )
        return self._adapter.dump_json(whole, exclude_defaults=self._sparse).decode()

    def load(self, text: str | bytes, roster: Roster = tuple) -> T:
        """`roster` gives the party's members, whom older values know only by name."""
        try:
            whole = self._validate(text)
        except Unreadable:
            whole = None
        if whole is None or getattr(whole, self._field) != FORMAT:
            whole = self._validate(self._upgrade(text, roster))
        value: T = whole.value if self._wrapper else whole
        return value

    def schema(self) -> dict[str, Any]:
        return self._adapter.json_schema()

    def _validate(self, text: str | bytes) -> Any:
        try:
            return self._adapter.validate_json(text, extra="forbid")
        except ValidationError as error:
            raise damaged(*error.errors(include_input=False)[0]["loc"]) from None

    def _upgrade(self, text: str | bytes, roster: Roster) -> str | bytes:
        try:
            value = from_json(text)
        except ValueError:
            raise damaged() from None
        found = value.get(self._field) if isinstance(value, dict) else None
        if self._wrapper and not isinstance(found, int):
            found, value = 1, {"value": value}
        if not isinstance(found, int) or found < 1:
            raise damaged(self._field)
        if found > FORMAT:
            raise Newer(
                "That was saved by a newer Trailwarden than this one, so nothing was changed. "
                "Ask whoever hosts the bot to upgrade it."
            )
        context = Context(self.shape, roster)
        try:
            for old in range(found, FORMAT):
                if self._wrapper:
                    value["value"] = _UPGRADES[old](value["value"], context)
                else:
                    value = _UPGRADES[old](value, context)
        except (LookupError, TypeError, ValueError, AttributeError):
            # A step takes the old shape for granted, and this value does not have it.
            raise damaged() from None
        return to_json(value | {self._field: FORMAT})


def damaged(*path: object) -> Unreadable:
    error = Unreadable(
        "Some of this party's saved data is damaged, so nothing was changed. "
        "Ask whoever hosts the bot to run trailwarden check."
    )
    if path:
        error.place = ".".join(map(str, path))
    return error
