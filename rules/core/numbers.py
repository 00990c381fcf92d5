"""Every number in a rulebook, with a name and bounds that are taken from the model."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic.fields import FieldInfo

from rules.core.rulebook import PERCENT, Called, R, Rules
from rules.text import sentence

# Where a row in a list keeps the words that tell it from the others.
_ROW_LABELS = ("name", "text", "to")
_SPELLINGS = {"dc": "DC", "npc": "NPC", "hp": "HP", "fp": "FP", "ht": "HT"}


@dataclass(frozen=True, slots=True)
class Number:
    path: str
    name: str
    chapter: str
    # In a table's first column: the row's name, which is enough to mean this number.
    short: str
    text: float
    low: float
    high: float
    whole: bool
    percent: bool

    def show(self, value: float) -> str:
        return (f"{value * 100:.6g}%" if self.percent else f"{value:.8g}").replace("-", "−")

    @property
    def takes(self) -> str:
        kind = "a whole number" if self.whole else "a percentage" if self.percent else "a number"
        return f"{kind} from {self.show(self.low)} to {self.show(self.high)}"

    def allows(self, value: float) -> bool:
        return self.low <= value <= self.high and (not self.whole or value == int(value))

    def beside_the_text(self, value: float) -> str:
        return f"{self.name} {self.show(value)} (the text has {self.show(self.text)})"


class _Part(NamedTuple):
    """Something in a book, and what its field says of it."""

    value: Any
    kind: Any
    marks: tuple[object, ...]
    path: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    chapter: str = "General"
    short: str = ""

    @property
    def called(self) -> Called | None:
        return next((mark for mark in self.marks if isinstance(mark, Called)), None)

    def inner(self, key: object, value: Any, annotation: Any) -> "_Part":
        return _Part(value, *_unwrap(annotation), (*self.path, str(key)), self.words, self.chapter)


@cache
def numbers_in(book: Rules) -> dict[str, Number]:
    """List a book's numbers by path, with the loose ones first."""
    found = sorted(_in_record(_Part(book, type(book), ())), key=lambda n: "." in n.path)
    found = [n for n in found if not any(fnmatchcase(n.path, fixed) for fixed in book.FIXED)]
    alike, met = Counter(number.name for number in found), Counter[str]()
    numbers = {}
    for number in found:
        met[number.name] += 1
        nth = f" {met[number.name]}" if alike[number.name] > 1 else ""
        numbers[number.path] = replace(number, name=number.name + nth)
    return numbers


def _unwrap(annotation: Any) -> tuple[Any, tuple[object, ...]]:
    """Take the bounds and marks off a type, and any `| None`."""
    origin, marks = get_origin(annotation), list[object]()
    if origin in (Union, UnionType):
        return _unwrap(next(kind for kind in get_args(annotation) if kind is not NoneType))
    if origin is not Annotated:
        return annotation, ()
    for mark in annotation.__metadata__:
        marks += mark.metadata if isinstance(mark, FieldInfo) else [mark]
    kind, inner = _unwrap(get_args(annotation)[0])
    return kind, (*inner, *marks)


def _within(part: _Part) -> Iterator[Number]:
    if is_record(part.value):
        yield from _in_record(part)
    elif isinstance(part.value, Mapping | tuple):
        yield from _in_table(part)
    elif part.kind in (int, float) and part.value is not None:
        low, high = (_bound(part, side) for side in ("ge", "le"))
        yield Number(
            path=".".join(part.path),
            name=_spelt(*part.words),
            chapter=part.chapter,
            short=part.short,
            text=part.value,
            low=low,
            high=high,
            whole=part.kind is int,
            percent=PERCENT in part.marks,
        )


def is_record(value: object) -> bool:
    return isinstance(value, Rules) or hasattr(value, "_fields")


def _in_record(record: _Part) -> Iterator[Number]:
    value, short = record.value, _spelt(*record.words)
    hints = get_type_hints(type(value), include_extras=True)
    for name in type(value).model_fields if isinstance(value, Rules) else value._fields:
        part = record.inner(name, getattr(value, name), hints[name])
        word = part.called.name if part.called else name
        if not record.path and isinstance(part.value, Rules | Mapping | tuple):
            part = part._replace(chapter=sentence(_spelt(name)))
        if record.path or not isinstance(part.value, Rules):
            part = part._replace(words=(*part.words, word), short=short)
        yield from _within(part)
        short = ""


def _in_table(table: _Part) -> Iterator[Number]:
    *before, title = table.words
    if not table.called:
        title = f"{{}} {title if '_a_' in title else title.removesuffix('s')}"
    for key, label, value, annotation in _rows(table):
        named = title.format(label) if "{}" in title else f"{title} {label}"
        yield from _within(table.inner(key, value, annotation)._replace(words=(*before, named)))


def _rows(table: _Part) -> Iterator[tuple[object, str, Any, Any]]:
    kinds = get_args(table.kind)
    if isinstance(table.value, Mapping):
        yield from ((key, str(key), value, kinds[1]) for key, value in table.value.items())
        return
    labels = table.called.rows if table.called else ()
    for index, value in enumerate(table.value):
        own = next((getattr(value, name) for name in _ROW_LABELS if hasattr(value, name)), "")
        yield index, labels[index] if labels else own, value, kinds[0 if ... in kinds else index]


def _bound(part: _Part, side: str) -> float:
    bounds: list[float] = [getattr(mark, side) for mark in part.marks if hasattr(mark, side)]
    if not bounds:
        raise TypeError(f"{'.'.join(part.path)} needs Field(ge=…, le=…)")
    return bounds[-1]


def _spelt(*words: str) -> str:
    plain = " ".join(words).replace("_", " ").replace(",", "").casefold()
    return " ".join(_SPELLINGS.get(word, word) for word in plain.split())


def with_numbers(text: R, values: Mapping[str, float]) -> R:
    """Return the book with other numbers, by path. Raise ValueError if play could not bear them."""
    book, numbers = text, numbers_in(text)
    for path, value in values.items():
        if path not in numbers or not numbers[path].allows(value):
            raise ValueError(f"{path} cannot be {value}.")
        book = _replaced(book, path.split("."), int(value) if numbers[path].whole else value)
    if conflict := next(book.conflicts(), None):
        raise ValueError(conflict)
    return book


def _replaced(part: Any, path: list[str], value: float) -> Any:
    if not path:
        return value
    step, *rest = path
    if is_record(part):
        update = {step: _replaced(getattr(part, step), rest, value)}
        return (
            part.model_copy(update=update) if isinstance(part, Rules) else part._replace(**update)
        )
    rows = part.items() if isinstance(part, Mapping) else enumerate(part)
    table = {key: _replaced(row, rest, value) if str(key) == step else row for key, row in rows}
    return table if isinstance(part, Mapping) else tuple(table.values())
