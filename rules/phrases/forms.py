"""Menus and forms, laid out from a vocabulary's terms and read back as a phrase would be."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from textwrap import shorten
from typing import Any, Literal, NamedTuple

from rules.errors import Refusal
from rules.phrases.terms import Slot
from rules.phrases.vocabulary import Changes, UnknownTerm, Vocabulary, gather, split_terms
from rules.text import quoted, sentence

PAGE_FIELDS = 5
LABEL_LENGTH = 45
HINT_LENGTH = 100
CHOICES = 25
TICKS = 10
# A number with no more values than this is picked, not typed.
_FEW_NUMBERS = 11

Kind = Literal["choice", "tick", "several", "text"]
# Text, or an option's value; whether a tick is set; or the values picked.
Answer = str | bool | Sequence[str]


class Option(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True)
class Field:
    # What its answer is handed back under.
    name: str
    label: str
    hint: str
    kind: Kind
    # For all but text. A tick has "on" and "off", for use as a menu.
    options: tuple[Option, ...]
    # The present value as text, which is empty if there is none.
    value: str
    # The options that are picked now.
    picked: tuple[str, ...]
    # What to type, for an empty text box.
    placeholder: str


@dataclass(frozen=True)
class Page:
    """One form."""

    key: str
    title: str
    fields: tuple[Field, ...]
    # It has left room for one more input.
    asks_whom: bool

    @property
    def summary(self) -> str:
        return fitted(", ".join(field.label for field in self.fields))


@dataclass(frozen=True)
class Panel:
    # The commonest choices, each for a menu of its own. They are on the pages too.
    menus: tuple[Field, ...]
    pages: tuple[Page, ...]

    @property
    def fields(self) -> dict[str, Field]:
        return {field.name: field for page in self.pages for field in page.fields}

    def page(self, key: str) -> Page:
        for page in self.pages:
            if page.key == key:
                return page
        raise Refusal("Those settings no longer apply. Open the panel again.")


class BadAnswer(Refusal):
    """An answer that its field cannot take."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name


def applying(vocabulary: Vocabulary, public: Any) -> list[Slot]:
    return [slot for slot in vocabulary.slots.values() if slot.term.applies(public)]


def panel(
    vocabulary: Vocabulary,
    current: Changes,
    public: Any,
    models: Collection[type] | None = None,
    asks_whom: Collection[type] = (),
) -> Panel:
    """Lay out the terms that apply now, by group and rank: all, or only those of some models."""
    slots = [s for s in applying(vocabulary, public) if models is None or s.model in models]
    slots.sort(key=lambda slot: slot.term.rank)
    fields = {slot: field(slot, current) for slot in slots}
    groups = sorted(dict.fromkeys(slot.term.group for slot in slots), key=lambda group: not group)
    pages: list[Page] = []
    for group in groups:
        name = group or ("More" if len(groups) > 1 else "Settings")
        alike = [slot for slot in slots if slot.term.group == group]
        personal = any(slot.model in asks_whom for slot in alike)
        pages += _pages(name, [fields[slot] for slot in alike], asks_whom=personal)
    common = (slot for slot in slots if slot.term.rank == 1 and slot.model not in asks_whom)
    menus = (fields[slot] for slot in common if fields[slot].options)
    return Panel(tuple(menus), tuple(pages))


def page_key(group: str, number: int) -> str:
    return f"{group}.{number}"


def _pages(group: str, fields: list[Field], *, asks_whom: bool) -> list[Page]:
    """Share the fields out evenly, so that no form is left with a stray one."""
    count = ceil(len(fields) / (PAGE_FIELDS - asks_whom))
    pages = []
    for number in range(1, count + 1):
        start, end = (ceil(len(fields) * n / count) for n in (number - 1, number))
        which = f" ({number} of {count})" if count > 1 else ""
        title = fitted(sentence(group), LABEL_LENGTH - len(which)) + which
        shown = tuple(fields[start:end])
        pages.append(Page(page_key(group, number), title, shown, asks_whom))
    return pages


def field(slot: Slot, current: Changes) -> Field:
    values, shown = _option_values(slot), _pieces(slot, current.get(slot.name))
    kind: Kind = "choice" if values else "text"
    if values and slot.is_list:
        kind = "several"
    elif slot.is_flag and not slot.is_optional:
        kind, shown = "tick", shown or ["off"]
    elif not shown and slot.name in current and "none" in set(values) - slot.choices.keys():
        # Where "none" is a choice of its own, as for bedding, it differs from being unset.
        shown = ["none"]
    return Field(
        slot.name,
        _label(slot),
        fitted(slot.term.help),
        kind,
        tuple(Option(value, _option_label(slot, value)) for value in values),
        ", ".join(shown),
        tuple(shown) if values else (),
        fitted(sentence(_takes(slot))),
    )


def _label(slot: Slot) -> str:
    return fitted(sentence(slot.key), LABEL_LENGTH)


def _option_label(slot: Slot, value: str) -> str:
    if value == "none" and value not in slot.choices:
        return "Not set"
    return "GM" if value == "gm" else sentence(value)


def fitted(text: str, most: int = HINT_LENGTH) -> str:
    return shorten(text, most, placeholder="…")


def _takes(slot: Slot) -> str:
    if not slot.is_map:
        return slot.takes
    named = [key for key in slot.term.qualifiers.values() if key != slot.term.qualifiers.get("")]
    number = slot.samples[0].rpartition(" ")[2]
    examples = ", ".join(f"{key} {number}" for key in list(dict.fromkeys(named))[:2])
    return f"such as: {examples}"


def _option_values(slot: Slot) -> list[str]:
    """List what there is to pick from, or nothing if the value has to be typed."""
    if slot.is_map or slot.term.ordered:
        return []
    if slot.is_flag:
        return ["on", "off"]
    values = list(slot.choices.values())
    if slot.is_list:
        return values if len(values) <= TICKS else []
    if slot.span and len(slot.span) <= _FEW_NUMBERS:
        values = list(map(slot.show_one, slot.span))
    if values and slot.is_optional and "none" not in values:
        values.append("none")
    return values if len(values) <= CHOICES else []


def _pieces(slot: Slot, value: Any) -> list[str]:
    if value is None:
        return []
    if slot.is_map:
        plain = slot.term.qualifiers.get("")
        return [
            slot.show_one(item) if key == plain else f"{key} {slot.show_one(item)}"
            for key, item in value.items()
        ]
    return list(map(slot.show_one, value if slot.is_list else [value]))


def read_answers(
    vocabulary: Vocabulary, answers: Mapping[str, Answer], current: Changes
) -> Changes:
    """Turn a form's answers, or a menu's one, into what a phrase of the changed ones would give."""
    changes: Changes = {}
    for name, answer in answers.items():
        if name not in vocabulary.slots:
            raise Refusal("That form is out of date. Open it again.")
        slot = vocabulary.slots[name]
        try:
            changes |= _changed(vocabulary, slot, answer, current)
        except Refusal as refusal:
            raise BadAnswer(name, f"{_label(slot)}: {refusal}") from None
    return vocabulary.with_presets(changes)


def _changed(vocabulary: Vocabulary, slot: Slot, answer: Answer, current: Changes) -> Changes:
    shown, old = field(slot, current), current.get(slot.name)
    if isinstance(answer, bool):
        answer = "on" if answer else "off"
    text = (answer if isinstance(answer, str) else ", ".join(answer)).strip()
    pieces = split_terms(text)
    if text == shown.value or (shown.kind == "several" and set(pieces) == set(shown.picked)):
        return {}
    if not pieces and (slot.name not in current or shown.kind in ("choice", "tick")):
        return {}
    changes = _read_pieces(vocabulary, slot, pieces)
    new = changes.pop(slot.name)
    if slot.is_map:
        # The box holds the whole map, so what was deleted from it is cleared.
        old = old or {}
        new = {
            key: item for key, item in (dict.fromkeys(old) | new).items() if item != old.get(key)
        }
    unchanged = not new if slot.is_map else slot.name in current and new == old
    return changes if unchanged else {slot.name: new} | changes


def _read_pieces(vocabulary: Vocabulary, slot: Slot, pieces: list[str]) -> Changes:
    if slot.is_map and [piece.casefold() for piece in pieces] in ([], ["none"]):
        return {slot.name: {}}
    if not pieces:
        if not (slot.is_list or slot.is_optional):
            raise Refusal(f"This can't be left empty. It takes {slot.takes}.")
        return {slot.name: [] if slot.is_list else None}
    if len(pieces) > 1 and not (slot.is_map or slot.is_list):
        raise Refusal(f"This takes one value, with no comma: {slot.takes}.")
    changes: Changes = {}
    for piece in pieces:
        for name, value in _read_piece(vocabulary, slot, piece).items():
            gather(changes, vocabulary.slots[name], value, piece)
    return changes


def _read_piece(vocabulary: Vocabulary, slot: Slot, piece: str) -> Changes:
    """Read a value as the term that it makes with its key, which people may also type again."""
    terms = (f"{slot.key} {piece}", piece)
    refusal = None
    for term in reversed(terms) if slot.is_map else terms:
        try:
            changes = vocabulary.stated(term)
        except UnknownTerm:
            continue
        except Refusal as error:
            refusal = refusal or error
        else:
            if slot.name in changes:
                return changes
    raise refusal or Refusal(f"This takes {slot.takes}, not {quoted(piece)}.")
