"""What an upgrade step may know, besides the value that it is given."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple, Protocol

Shape = Literal[
    "party",
    "seats",
    "counters",
    "step",
    "public_page",
    "secret_page",
    "tables",
    "card",
    "export",
    "map",
    "whereabouts",
    "preview",
]


class Named(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...


# A function, so that a party is opened only if a step needs its members.
Roster = Callable[[], Iterable[Named]]


class Context(NamedTuple):
    shape: Shape
    roster: Roster
