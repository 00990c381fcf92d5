"""A stand-in for a rulebook, which notes the numbers that are read from it."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from inspect import isfunction
from typing import Any

from rules.core.numbers import is_record
from rules.core.rulebook import Rules

# While it is set, this is every party's `public.rules`.
STAND_IN: ContextVar[Any] = ContextVar("stand_in", default=None)

# Is handed a key and what lies under it, and returns what the reader gets.
_Fetch = Callable[[object, Any], Any]


@contextmanager
def watching(book: Rules, paths: Collection[str]) -> Iterator[set[str]]:
    """Collect which of these numbers the rules read."""
    read: set[str] = set()
    on_the_way = {path[:end] for path in paths for end, sign in enumerate(path) if sign == "."}
    made: dict[str, Any] = {}

    def watched(part: Any, prefix: str) -> Any:
        def fetch(key: object, value: Any) -> Any:
            if (path := f"{prefix}{key}") in paths:
                read.add(path)
            if path in on_the_way and path not in made:
                made[path] = watched(value, f"{path}.")
            return made.get(path, value)

        kind = _Record if is_record(part) else _Table if isinstance(part, Mapping) else _List
        return kind(part, fetch)

    token = STAND_IN.set(watched(book, ""))
    try:
        yield read
    finally:
        STAND_IN.reset(token)


class _Watched:
    def __init__(self, part: Any, fetch: _Fetch) -> None:
        self._part, self._fetch = part, fetch


class _Record(_Watched):
    def __getattr__(self, name: str) -> Any:
        own = getattr(type(self._part), name, None)
        if (isfunction(own) or isinstance(own, property)) and not hasattr(Rules, name):
            # A row's own methods read its numbers too.
            return own.__get__(self)
        # Once is enough to note.
        setattr(self, name, value := self._fetch(name, getattr(self._part, name)))
        return value

    def __iter__(self) -> Iterator[Any]:
        return (getattr(self, name) for name in self._part._fields)


class _Table(_Watched, Mapping[Any, Any]):
    def __getitem__(self, key: Any) -> Any:
        return self._fetch(key, self._part[key])

    def __iter__(self) -> Iterator[Any]:
        yield from self._part

    def __len__(self) -> int:
        return len(self._part)


class _List(_Watched, Sequence[Any]):
    def __getitem__(self, index: Any) -> Any:
        at = range(len(self))[index]
        if isinstance(at, range):
            return tuple(self[each] for each in at)
        return self._fetch(at, self._part[at])

    def __add__(self, other: Sequence[Any]) -> tuple[Any, ...]:
        return (*self, *other)

    def __radd__(self, other: Sequence[Any]) -> tuple[Any, ...]:
        return (*other, *self)

    def __len__(self) -> int:
        return len(self._part)
