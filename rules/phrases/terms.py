"""One term of the phrase language: how a model's field is typed, checked and shown."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from rules.errors import Refusal
from rules.text import listing, quoted

_YES = {"", "on", "yes", "true"}
_NO = {"off", "no", "not", "false", "none", "without"}
_NUMBER = re.compile(r"([+-]?) ?(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9}) ?([a-z' ]*)", re.IGNORECASE)
_QUALIFIED = re.compile(r"(.{0,60}?)[ :=)]{0,8}([+-]? ?\d+|none|off)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Term:
    """Marks a dataclass field, through `Annotated`, as something that a phrase can set.

    The field's type does the rest: a bool is a word, a Literal a choice, a number takes its range
    from pydantic's `Field`, a dict takes a qualifier, and a list collects repeated terms.
    """

    help: str
    # As shown to people; by default the field's name.
    key: str = ""
    aliases: tuple[str, ...] = ()
    # Other spellings of a value, each of which also works as a whole term.
    words: Mapping[str, str] = field(default_factory=dict)
    # The value needs no key, and is shown without: "forest", not "biome forest".
    bare: bool = False
    units: tuple[str, ...] = ()
    # For a dict: each spelling of a qualifier, or an alias that implies one; "" when none is typed.
    qualifiers: Mapping[str, str] = field(default_factory=dict)
    # What a value sets besides. The phrase's other terms override it.
    presets: Mapping[Any, Mapping[str, object]] = field(default_factory=dict)
    # For a form of its own: `read` raises ValueError, `takes` describes it, `show` writes it back.
    read: Callable[[str], object] | None = None
    takes: str = ""
    show: Callable[[Any], str] | None = None
    examples: tuple[str, ...] = ()
    # For panels: the heading that it comes under, and its place there. Rank 1 gets its own menu.
    group: str = ""
    rank: int = 9
    # Handed the public state. While it gives False, menus and forms leave the term out.
    applies: Callable[[Any], bool] = lambda public: True
    # For land: what the GM sets stays with the party, as weather does, not with the ground.
    lasting: bool = False
    # For a list of choices whose order matters. A form takes it as text, since ticks have none.
    ordered: bool = False


def squash(text: str) -> str:
    """Drop what people vary in a word: case, spaces and punctuation."""
    return "".join(filter(str.isalnum, text.casefold()))


def read_number(text: str, *, negative: bool, units: tuple[str, ...] = ()) -> float:
    """Read a number. A dash is a minus only where the value can be negative."""
    match = _NUMBER.fullmatch(text)
    if not match or match[3].casefold() not in ("", *units):
        raise ValueError(text)
    return float(match[2]) * (-1 if negative and match[1] == "-" else 1)


class Change(NamedTuple):
    """A value in /gm adjust: signed, it is relative; unsigned, it sets."""

    amount: int
    relative: bool

    def applied_to(self, current: int) -> int:
        return current + self.amount if self.relative else self.amount

    def __str__(self) -> str:
        return f"{self.amount:+}" if self.relative else str(self.amount)


@dataclass(frozen=True)
class Step:
    """A signed number for a field that cannot be negative: a change to its present value."""

    amount: int

    def __str__(self) -> str:
        return f"{self.amount:+}"


def _read_change(text: str) -> Change:
    amount = read_number(text, negative=True)
    if not amount.is_integer():
        raise ValueError(text)
    return Change(int(amount), text[0] in "+-")


def adjustable(
    description: str,
    key: str = "",
    aliases: tuple[str, ...] = (),
    *,
    group: str = "",
    rank: int = 9,
) -> Term:
    """Make the term for a `Change` field."""
    takes = "a whole number: +6 adds, -3 takes away, 12 sets"
    return Term(
        description,
        key,
        aliases,
        read=_read_change,
        takes=takes,
        examples=("+1", "-1"),
        group=group,
        rank=rank,
    )


class Slot:
    """A field that a phrase can set."""

    def __init__(self, model: type, name: str, annotation: Any, term: Term) -> None:
        self.model = model
        self.name = name
        self.term = term
        self.key = term.key or name.replace("_", " ")
        self._annotation = annotation

    @cached_property
    def adapter(self) -> TypeAdapter[Any]:
        return TypeAdapter(self._annotation)

    @cached_property
    def _schema(self) -> dict[str, Any]:
        return self.adapter.json_schema()

    @cached_property
    def is_map(self) -> bool:
        return bool(self.term.qualifiers)

    @cached_property
    def is_list(self) -> bool:
        return self._schema.get("type") == "array"

    @cached_property
    def _scalar(self) -> dict[str, Any]:
        """The schema of one value, from inside any dict, list or optional."""
        schema = self._schema
        if self.is_map or self.is_list:
            schema = schema["additionalProperties" if self.is_map else "items"]
        scalar: dict[str, Any] = {**schema, **schema.get("anyOf", [{}])[0]}
        return scalar

    @cached_property
    def is_flag(self) -> bool:
        return self._scalar.get("type") == "boolean"

    @cached_property
    def is_optional(self) -> bool:
        return {"type": "null"} in self._schema.get("anyOf", ())

    @cached_property
    def unsigned(self) -> bool:
        """Whether this is a number that cannot be negative, so that a sign is not its own."""
        return not self.term.read and self._scalar.get("minimum", -1) >= 0

    @cached_property
    def span(self) -> range | None:
        """Every value of a whole number."""
        if self.term.read or self._scalar.get("type") != "integer" or self.choices:
            return None
        return range(self._scalar["minimum"], self._scalar["maximum"] + 1)

    @cached_property
    def choices(self) -> dict[str, str]:
        return {squash(choice): choice for choice in self._scalar.get("enum", ())}

    @cached_property
    def words(self) -> dict[str, str]:
        return {squash(word): value for word, value in self.term.words.items()}

    @cached_property
    def takes(self) -> str:
        if self.term.takes:
            return self.term.takes
        if self.is_flag:
            return "on or off"
        if self.choices:
            return listing(self.choices.values(), "or")
        kind = "a whole number" if self._scalar["type"] == "integer" else "a number"
        return f"{kind} from {self._scalar['minimum']:,} to {self._scalar['maximum']:,}"

    def read(self, text: str, alias: str = "") -> Any:
        """Turn the text beside the key into the field's value."""
        try:
            if self.is_map:
                return self._read_qualified(text, alias)
            if self._clears(text):
                return [] if self.is_list else None
            value = self._read_scalar(text)
            if isinstance(value, Step):
                return value
            return self.adapter.validate_python([value] if self.is_list else value)
        except (ValueError, ValidationError):
            given = f", not {quoted(text)}" if text else ""
            raise Refusal(f"{quoted(self.key)} takes {self.takes}{given}.") from None

    def _clears(self, text: str) -> bool:
        if squash(text) not in _NO or self.is_flag or self.term.read is _read_change:
            return False
        return (self.is_optional or self.is_list) and "none" not in self.choices

    def _read_qualified(self, text: str, alias: str) -> dict[str, Any]:
        match = _QUALIFIED.fullmatch(text)
        if not match:
            raise ValueError(text)
        known = {squash(word): key for word, key in self.term.qualifiers.items()}
        qualifier = known.get(squash(match[1])) if match[1] else None
        qualifier = qualifier or known.get(squash(alias)) or (None if match[1] else known.get(""))
        if qualifier is None:
            kinds = listing(dict.fromkeys(known.values()), "or")
            raise Refusal(f"Follow {quoted(self.key)} with one of {kinds}, then the number.")
        if squash(match[2]) in _NO:
            return {qualifier: None}
        value = {qualifier: self._read_scalar(match[2].strip())}
        stepped = isinstance(value[qualifier], Step)
        return value if stepped else dict(self.adapter.validate_python(value))

    def _read_scalar(self, text: str) -> object:
        if not any(map(str.isdigit, text)):
            text = self.words.get(squash(text), text)
        word = squash(text)
        if self.term.read:
            return self.term.read(text)
        if self.is_flag:
            return word in _YES if word in _YES | _NO else text
        if self.choices:
            nothing = self.choices.get("none") or self.choices.get("off")
            return self.choices.get(word, nothing if word in _NO and nothing else text)
        number = read_number(text, negative=True, units=self.term.units)
        if self.unsigned and text[0] in "+-":
            if not number.is_integer():
                raise self.set_only()
            return Step(int(number))
        return number

    def set_only(self) -> Refusal:
        return Refusal(
            f"{quoted(self.key)} is set, not added to or taken from. "
            "Give the new value, with no sign."
        )

    def show(self, value: Any) -> Iterator[str]:
        """Write a value as the terms that would set it."""
        if self.is_map:
            for qualifier, item in value.items():
                yield f"{self.key_for(qualifier)} {self.show_one(item)}"
        elif self.is_list and value:
            yield from (f"{self.key} {self.show_one(item)}" for item in value)
        elif self.is_flag:
            yield self.key if value else f"{self.key} off"
        elif self.term.bare and value not in (None, "none"):
            yield self.show_one(value)
        else:
            yield f"{self.key} {self.show_one(None if self.is_list else value)}"

    def key_for(self, qualifier: str) -> str:
        if qualifier in ("", self.term.qualifiers.get("")):
            return self.key
        return qualifier if qualifier in self.term.aliases else f"{self.key} ({qualifier})"

    def show_one(self, value: Any) -> str:
        if value is None:
            return "none"
        if self.is_flag:
            return "on" if value else "off"
        if self.term.show and not isinstance(value, Step):
            return self.term.show(value)
        return f"{value:.15g}" if isinstance(value, float) else str(value)

    @cached_property
    def samples(self) -> list[str]:
        """Whole terms to offer while someone types."""
        if self.term.examples:
            return [f"{self.key} {example}" for example in self.term.examples]
        if self.is_flag or self.choices:
            values = (True, False) if self.is_flag else self.choices.values()
            return [
                term for value in values for term in self.show([value] if self.is_list else value)
            ]
        low, high = int(self._scalar["minimum"]), int(self._scalar["maximum"])
        numbers = range(low, high + 1) if high - low <= 6 else [min(max(12, low), high)]
        return [f"{self.key} {number}" for number in numbers]
