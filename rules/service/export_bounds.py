"""Cuts an export into pieces, and holds each to what play can produce before it is built.

The bounds know no field by name, so one that is added later is bounded too: by the length that its
type declares, or else by its section's.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from rules import limits
from rules.core.tables import PROMPT_LENGTH
from rules.errors import Refusal
from rules.text import MENTION, quoted

AGAIN = "Use the file that /party export gives, as it is."

_STRING = rb'"(?:[^"\\]++|\\.)*+"'
_NEXT_BRACKET = re.compile(rb'(?:[^"\[\]{}]++|%s)*+(?:([\[{])|[\]}])' % _STRING)
_SPACE = re.compile(rb"\s*+")
_SCALAR = re.compile(rb"%s|[\w.+-]++" % _STRING)
_KEY = re.compile(rb'("[^"\\]{0,200}+")\s*+:\s*+')
_AFTER = re.compile(rb"\s*+(?:,|([\]}]))\s*+")
_MENTION = to_json(MENTION).strip(b'"')
_LARGEST_NUMBER = 10**15


class Bounds(NamedTuple):
    """The most that one piece may hold."""

    # Its bytes, its lists and objects, and its values of every kind.
    size: int
    containers: int
    values: int
    # The length of a list or object, and of a text, whose type declares none.
    items: int
    text: int


# A line may name every member.
_LINE = limits.MEMBERS * (limits.NAME_LENGTH + 20)
# For the party, and for any section that has no bounds of its own.
STATE_BOUNDS = Bounds(
    size=2 * 2**20, containers=50_000, values=200_000, items=5 * limits.MEMBERS, text=_LINE
)
PAGE_BOUNDS = Bounds(
    size=4 * 2**20, containers=25_000, values=150_000, items=100 * limits.MEMBERS, text=_LINE
)
TABLE_BOUNDS = Bounds(
    size=5 * PROMPT_LENGTH * limits.TABLE_ROWS,
    containers=2 * limits.TABLE_ROWS,
    values=20 * limits.TABLE_ROWS,
    items=limits.TABLE_ROWS,
    text=PROMPT_LENGTH,
)
MAP_BOUNDS = Bounds(
    size=4 * limits.UPLOAD_BYTES,
    containers=10 * limits.MAP_HEXES,
    values=25 * limits.MAP_HEXES,
    items=limits.MAP_WORDS,
    # The labels of all the hexes that are alike.
    text=12 * limits.MAP_HEXES,
)


class Piece(NamedTuple):
    """One JSON value in a file, not yet parsed."""

    key: str
    text: memoryview


def past_play(place: str, what: str) -> Refusal:
    return Refusal(f"That export holds more than play can produce: {quoted(place)} {what}. {AGAIN}")


def malformed(place: str) -> Refusal:
    return Refusal(f"That is not a whole export: it goes wrong at {quoted(place)}. {AGAIN}")


def parts(whole: Piece, most: int) -> Iterator[Piece]:
    """Yield the values in an object, or in a list, where they are numbered."""
    text = whole.text
    start = _skip(text, 0)
    if (opening := bytes(text[start : start + 1])) not in (b"{", b"["):
        raise malformed(whole.key)
    at = _skip(text, start + 1)
    if bytes(text[at : at + 1]) in (b"}", b"]"):
        return
    for number in range(most):
        key = str(number)
        if opening == b"{":
            if not (named := _KEY.match(text, at)):
                raise malformed(whole.key)
            key, at = named[1][1:-1].decode(errors="replace"), named.end()
        end = _end_of_value(text, at, key)
        if not (after := _AFTER.match(text, end)):
            raise malformed(key)
        yield Piece(key, text[at:end])
        if after[1]:
            return
        at = after.end()
    raise past_play(whole.key, f"has over {most:,} items")


def parse(piece: Piece, bounds: Bounds, declared: Mapping[str, int]) -> Any:
    """Return a piece as plain values, in which nothing can turn into a mention."""
    if len(piece.text) > bounds.size:
        raise past_play(piece.key, f"takes over {bounds.size // 1024:,} KiB")
    _end_of_value(piece.text, 0, piece.key, bounds.containers)
    # With backslashes spelt another way, each one that is left begins an escape.
    text = bytes(piece.text).replace(rb"\\", rb"\u005c").replace(_MENTION, b" ")
    try:
        value = from_json(text, allow_inf_nan=False)
    except ValueError:
        raise malformed(piece.key) from None
    # Validation keeps an error for every value that is wrong.
    if _check(value, piece.key, bounds, declared) > bounds.values:
        raise past_play(piece.key, f"has over {bounds.values:,} values")
    return value


def declared_lengths(schema: Any) -> dict[str, int]:
    """Return, by field name, the greatest length that a JSON schema allows for that field."""
    lengths: dict[str, int] = {}
    for model in (schema, *schema.get("$defs", {}).values()):
        for name, field in model.get("properties", {}).items():
            for form in field.get("anyOf", [field]):
                for limit in form.keys() & {"maxItems", "maxProperties", "maxLength"}:
                    lengths[name] = max(form[limit], lengths.get(name, 0))
    return lengths


def _check(value: Any, name: str, bounds: Bounds, declared: Mapping[str, int]) -> int:
    """Return how many values this is."""
    if isinstance(value, list | dict):
        if len(value) > bounds.items and len(value) > declared.get(name, 0):
            raise past_play(name, f"has {len(value):,} items")
        if isinstance(value, list):
            return 1 + sum(_check(item, name, bounds, declared) for item in value)
        if (longest := max(map(len, value), default=0)) > 2 * limits.NAME_LENGTH:
            raise past_play(name, f"has a name of {longest:,} characters")
        return 1 + sum(_check(item, key, bounds, declared) for key, item in value.items())
    if isinstance(value, str):
        if len(value) > bounds.text and len(value) > declared.get(name, 0):
            raise past_play(name, f"has a text of {len(value):,} characters")
    elif value is not None and abs(value) > _LARGEST_NUMBER:
        raise past_play(name, "has a number that is too large")
    return 1


def _skip(text: memoryview, at: int) -> int:
    space = _SPACE.match(text, at)
    assert space
    return space.end()


def _end_of_value(
    text: memoryview, at: int, key: str, containers: int = limits.EXPORTED_CONTAINERS
) -> int:
    if scalar := _SCALAR.match(text, at):
        return scalar.end()
    depth = opened = 0
    while bracket := _NEXT_BRACKET.match(text, at):
        at = bracket.end()
        if bracket[1]:
            depth, opened = depth + 1, opened + 1
            if opened > containers:
                raise past_play(key, f"has over {containers:,} parts")
            if depth > limits.JSON_DEPTH:
                raise past_play(key, f"is nested over {limits.JSON_DEPTH} deep")
        elif (depth := depth - 1) <= 0:
            return at
    raise malformed(key)
