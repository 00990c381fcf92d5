"""A game's numbers and tables. Rules reach them through `public.rules`.

A party stores its house numbers by their paths in the book, such as "paces.normal.mph". So moving
or renaming a released number, or narrowing its bounds, needs a step in `rules.formats`.
"""

import tomllib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict


class Rules(BaseModel):
    """A rulebook, or a chapter or row of one. Each number has the bounds that play can bear."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    # For a whole book: patterns for the paths of numbers on which a house rule would do nothing.
    FIXED: ClassVar[tuple[str, ...]] = ()

    def conflicts(self) -> Iterator[str]:
        """For a whole book: say which numbers, each within its bounds, cannot go together."""
        return iter(())

    def __hash__(self) -> int:
        # Lets caches take a book, although its tables are dicts.
        return hash(type(self))


R = TypeVar("R", bound=Rules)


class _Worded(str):
    write: Callable[[Any], str]


def worded(text: R, write: Callable[[R], str]) -> str:
    """Make a line of help that gives a book's numbers, and so must follow house rules."""
    line = _Worded(write(text))
    line.write = write
    return line


def reworded(line: str, book: Rules) -> str:
    return line.write(book) if isinstance(line, _Worded) else line


@dataclass(frozen=True)
class Called:
    """Names a field, through `Annotated`, where its own name would read badly in a house rule."""

    # For a table, "{}" stands for the row.
    name: str
    # For a tuple of plain numbers.
    rows: tuple[str, ...] = ()


# Marks, through `Annotated`, a share: people read and write it as a percentage.
PERCENT = "percent"


def read_toml(package: str, *path: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(*path).read_text("utf-8"))
