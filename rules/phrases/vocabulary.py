"""The phrase language: comma-separated terms, each a word or a key and a value."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import copy
from functools import cached_property, partial
from typing import Any, NamedTuple, get_type_hints

from pydantic import ValidationError

from rules import limits
from rules.errors import Refusal
from rules.phrases import suggestions
from rules.phrases.differences import has_step, no_default, settled, worded
from rules.phrases.terms import Slot, Term, squash
from rules.text import DASHES, clean, listing, quoted

Changes = dict[str, Any]

_PUNCTUATION = str.maketrans(
    dict.fromkeys(DASHES, "-") | dict.fromkeys('“”„«»"‘`', "") | {"’": "'", "\n": ","}
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d{1,2} ?(?:$|[,;]|(?:mi|km|mph|h)))")
_TERM = re.compile(r"(?:\([^()]{0,80}\)|[^,;])+")
_GAP = r"[ _()'/-]*"
# In "Survival-13" and "HT - 12" the dash only joins. In "HT -2" it is a minus.
_JOINING_DASH = re.compile(r"(?<![ :=])-(?=\.?\d)|- ")


class Steps(NamedTuple):
    """Lets a vocabulary take "Bow +1" as a change to the present value."""

    # Is handed the public state, the target, the field and any qualifier, while that is unset.
    default: Callable[[Any, Any, Slot, str], int | None]
    # Is handed each number's term as it was typed, and refuses one whose sign is unclear.
    vet: Callable[[Slot, str], None]


class UnknownTerm(Refusal):
    """A term with no key or word that the vocabulary knows."""


def normalise(phrase: str) -> str:
    """Undo what phones and locales do to punctuation."""
    # One character can unfold into many, so the length is checked afterwards.
    unfolded = unicodedata.normalize("NFKC", phrase[: limits.PHRASE_LENGTH + 1])
    if max(len(phrase), len(unfolded)) > limits.PHRASE_LENGTH:
        raise Refusal(f"A phrase can have {limits.PHRASE_LENGTH:,} characters. Shorten it.")
    plain = clean(unfolded.translate(_PUNCTUATION))
    return _DECIMAL_COMMA.sub(".", _THOUSANDS.sub("", plain))


def split_terms(phrase: str) -> list[str]:
    terms = (match.strip(" '").rstrip(" .") for match in _TERM.findall(normalise(phrase)))
    return [term for term in terms if term]


class Vocabulary:
    """Reads, shows and completes phrases for the `Term` fields of some dataclasses."""

    def __init__(
        self,
        *models: type,
        idioms: Mapping[str, str] | None = None,
        tidy: Callable[[str], str] = str,
        steps: Steps | None = None,
    ) -> None:
        """`idioms` are terms that stand for a whole phrase. `tidy` rewrites one before parsing."""
        self._tidy = tidy
        self._steps = steps
        self._models = models
        self._idioms = {squash(term): phrase for term, phrase in (idioms or {}).items()}
        self._own_terms: Mapping[str, Term] = {}

    def with_terms(self, terms: Mapping[str, Term]) -> "Vocabulary":
        """Return a vocabulary in which some fields, by name, have other terms."""
        other = Vocabulary(*self._models, idioms=self._idioms, tidy=self._tidy, steps=self._steps)
        other._own_terms = {**self._own_terms, **terms}
        return other

    def _terms(self, phrase: str) -> Iterator[str]:
        for term in split_terms(phrase):
            yield from split_terms(idiom) if (idiom := self._idioms.get(squash(term))) else (term,)

    @cached_property
    def slots(self) -> dict[str, Slot]:
        return {
            name: Slot(model, name, annotation, self._own_terms.get(name, term))
            for model in self._models
            for name, annotation in get_type_hints(model, include_extras=True).items()
            for term in getattr(annotation, "__metadata__", ())
            if isinstance(term, Term)
        }

    @cached_property
    def _keys(self) -> dict[str, Slot]:
        return {key: slot for slot in self.slots.values() for key in (slot.key, *slot.term.aliases)}

    @cached_property
    def _by_key(self) -> dict[str, Slot]:
        return {squash(key): slot for key, slot in self._keys.items()}

    def named(self, key: str) -> Slot | None:
        """Find a field by its key or an alias."""
        return self._by_key.get(squash(key))

    @cached_property
    def _forms(self) -> tuple[re.Pattern[str], re.Pattern[str]]:
        """Patterns for a key before its value, and after it."""
        longest_first = sorted(self._keys, key=len, reverse=True)
        keys = "|".join(_GAP.join(re.findall(r"[^\W_]+", key)) for key in longest_first)
        return (
            re.compile(rf"(?P<key>{keys})(?![a-z])[ :=)]*(?P<value>.*)", re.IGNORECASE),
            re.compile(rf"(?P<value>.{{1,40}}?)[ -](?P<key>{keys})", re.IGNORECASE),
        )

    @cached_property
    def _words(self) -> dict[str, list[tuple[Slot, str]]]:
        """Every value that can stand alone, with the fields that it could belong to."""
        words = defaultdict(list)
        for slot in self.slots.values():
            for word, value in (slot.choices | slot.words).items():
                if word in slot.words or word not in self._by_key:
                    words[word].append((slot, value))
        return dict(words)

    def parse(self, phrase: str) -> Changes:
        """Read a whole phrase, or refuse the whole of it."""
        return self.with_presets(self.stated(phrase))

    def stated(self, phrase: str) -> Changes:
        """Read what a phrase itself says, without the presets that this brings."""
        changes: Changes = {}
        for term in self._terms(self._tidy(phrase)):
            gather(changes, *self.read(term), term)
        return changes

    def sets(self, phrase: str) -> set[str]:
        """Name the fields that a phrase would set: none, if it would be refused."""
        try:
            return set(self.parse(phrase))
        except Refusal:
            return set()

    def with_presets(self, changes: Changes) -> Changes:
        presets: Changes = {}
        for name, value in changes.items():
            if table := self.slots[name].term.presets:
                presets |= table.get(value, {})
        return changes | {name: value for name, value in presets.items() if name not in changes}

    def read(self, term: str) -> tuple[Slot, Any]:
        """Read one term from `split_terms`."""
        meanings = self._words.get(squash(term), [])
        meanings = [meaning for meaning in meanings if meaning[0].term.bare] or meanings
        if len(meanings) > 1:
            spelled = listing((f"“{slot.key} {value}”" for slot, value in meanings), "or")
            raise Refusal(f"{quoted(term)} could mean {spelled}. Say which.")
        if meanings:
            slot, value = meanings[0]
            return slot, slot.read(value)
        refusal: Refusal | None = None
        for form in self._forms:
            if (match := form.fullmatch(term)) and (
                keyed := self._by_key.get(squash(match["key"]))
            ):
                try:
                    return keyed, self._read_keyed(keyed, match)
                except Refusal as error:
                    refusal = refusal or error
        if refusal:
            raise refusal
        for slot in self.slots.values():
            if slot.term.bare and slot.term.read:
                with suppress(Refusal):
                    return slot, slot.read(term)
        raise UnknownTerm(suggestions.unknown(term, self.slots.values()))

    def _read_keyed(self, slot: Slot, match: re.Match[str]) -> Any:
        text = match["value"]
        if slot.unsigned and match.start("key") == 0:
            text = _JOINING_DASH.sub(" ", match.string[match.end("key") :]).lstrip(" :=)")
        value = slot.read(text, match["key"])
        if self._steps and slot.unsigned:
            self._steps.vet(slot, match.string)
        elif has_step(value):
            raise slot.set_only()
        return value

    def part(self, changes: Changes, target: object) -> Changes:
        """Pick the changes that belong to one of the models, given as a class or an instance."""
        model = target if isinstance(target, type) else type(target)
        return {name: value for name, value in changes.items() if self.slots[name].model is model}

    def apply(self, changes: Changes, *targets: object, public: Any = None) -> list[str]:
        """Make the changes, and word each as old and new. Defaults follow the `public` state."""
        lines: list[str] = []
        for target in targets:
            part, after = self.part(changes, target), copy(target)
            default = partial(self._steps.default, public, after) if self._steps else no_default
            # Steps come last, so that "HT 12, Hiking +1" starts from the new default.
            for name in sorted(part, key=lambda name: has_step(part[name])):
                slot, old = self.slots[name], getattr(target, name)
                new = settled(slot, old, part[name], default)
                lines += worded(slot, old, new, default)
                if slot.is_map:
                    new = {key: item for key, item in (old | new).items() if item is not None}
                setattr(after, name, new)
            for name in part:
                setattr(target, name, getattr(after, name))
        return lines

    def differences(self, changes: Changes, before: Changes) -> list[str]:
        """Word changes as old and new, for a caller that makes them itself."""
        return [
            line
            for name, new in changes.items()
            for line in worded(self.slots[name], before[name], new, no_default)
        ]

    def values(self, *targets: object) -> Changes:
        return {
            name: getattr(target, name)
            for target in targets
            for name, slot in self.slots.items()
            if slot.model is type(target)
        }

    def show(self, changes: Changes) -> str:
        """Write changes back as a phrase."""
        return ", ".join(
            term for name, value in changes.items() for term in self.slots[name].show(value)
        )

    def describe(self, *targets: object) -> str:
        return self.show_set(self.values(*targets))

    def show_set(self, values: Changes) -> str:
        """Write values as a phrase, less whatever is unset or off."""
        unset: tuple[object, ...] = (None, "none", [])
        return self.show({k: v for k, v in values.items() if v is not False and v not in unset})

    def suggest(self, typed: str) -> list[str]:
        """Complete the last term of a phrase. Each suggestion is the whole phrase."""
        if len(typed) > limits.SUGGESTION_LENGTH:
            return []
        cut = max(typed.rfind(","), typed.rfind(";")) + 1
        head, last = typed[:cut] + " " * bool(cut), typed[cut:].strip()
        used = {slot for slot in self._slots_in(head) if not (slot.is_map or slot.is_list)}
        open_slots = [slot for slot in self.slots.values() if slot not in used]
        # What was typed comes first if it is whole, so that a stray tap changes nothing.
        terms = [last] if any(self._slots_in(last)) else []
        terms += suggestions.completions(open_slots, squash(last))
        return suggestions.offered(head + term for term in terms)

    def _slots_in(self, phrase: str) -> Iterator[Slot]:
        for term in self._terms(phrase):
            try:
                yield self.read(term)[0]
            except Refusal:
                continue


def gather(changes: Changes, slot: Slot, value: Any, term: str) -> None:
    """Add one term's value to those read before it."""
    if slot.name not in changes:
        changes[slot.name] = value
    elif slot.is_list:
        try:
            changes[slot.name] = slot.adapter.validate_python(changes[slot.name] + value)
        except ValidationError:
            raise Refusal(f"{quoted(term)} is one too many for {slot.key}. Give fewer.") from None
    elif slot.is_map and not value.keys() & changes[slot.name].keys():
        changes[slot.name] |= value
    else:
        raise Refusal(f"{quoted(term)} sets {slot.key} a second time. Give it once.")
