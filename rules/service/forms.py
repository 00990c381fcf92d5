"""Forms. One use case both opens a form and takes its answers, so nothing is kept in between."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from hashlib import sha256
from textwrap import wrap

from rules.errors import Refusal
from rules.phrases.terms import read_number
from rules.phrases.vocabulary import normalise
from rules.service.answers import Caller, File, Form, Input, Submission
from rules.service.party.questions import Question, Whom
from rules.text import quoted

_MARK_LENGTH = 6


class FormWanted(Exception):
    """Ends a command with nothing changed, and opens a form."""

    def __init__(self, form: Form) -> None:
        self.form = form


class Answers:
    def __init__(self, form: Form, submission: Submission) -> None:
        self.form = form
        self._submission = submission

    @property
    def given(self) -> dict[str, list[str]]:
        """Every answer, to the form as it was when it opened."""
        return self._submission.values

    def values(self, key: str) -> list[str]:
        return self._submission.values.get(key, [])

    def text(self, key: str) -> str:
        return "".join(self.values(key)).strip()

    def number(self, key: str, unit: str, least: int, most: int, *, whole: bool = False) -> float:
        text = normalise(self.text(key))
        with suppress(ValueError):
            number = read_number(text, negative=True, units=(unit[0], unit, f"{unit}s"))
            if least <= number <= most and (number.is_integer() or not whole):
                return number
        with self.about(key):
            kind = "a whole number" if whole else "a number"
            raise Refusal(f"Give {kind} of {unit}s from {least} to {most}, not {quoted(text)}.")

    def ticked(self, key: str) -> bool:
        return bool(self.values(key))

    def is_edited(self, key: str, seen: str) -> bool:
        """Tell whether an answer differs from what the form held. `seen` is its `marks`."""
        return key in self.given and not is_marked(key, self.values(key), seen)

    def file(self, key: str) -> File | None:
        return self._submission.files.get(key)

    @contextmanager
    def about(self, key: str) -> Iterator[None]:
        """Name this field in any refusal."""
        label = next(field.label for field in self.form.inputs if field.key == key)
        try:
            yield
        except (Question, Whom):
            raise
        except Refusal as refusal:
            raise Refusal(f"{label}: {refusal}") from None


def ask(caller: Caller, form: Form) -> Answers:
    """Return the caller's answers to a form, or open it if there are none yet."""
    if (submission := caller.submission) is None:
        raise FormWanted(form)
    submission.form = form
    answers = Answers(form, submission)
    for field in form.inputs:
        with answers.about(field.key):
            _check(field, answers, submission.faults.get(field.key))
    return answers


def marks(inputs: Sequence[Input]) -> str:
    """Stand for what a form holds, in its id, which has no room for the values themselves.

    An answer that was left alone must not put back what someone else has changed since.
    """
    return "".join(_mark(field.key, field.values) for field in inputs)


def is_marked(key: str, values: Iterable[str], seen: str) -> bool:
    return _mark(key, values) in wrap(seen, _MARK_LENGTH)


def _mark(key: str, values: Iterable[str]) -> str:
    answer = sorted(value.strip() for value in values)
    return sha256(repr((key, answer)).encode()).hexdigest()[:_MARK_LENGTH]


def refilled(form: Form, values: dict[str, list[str]]) -> Form:
    inputs = [replace(field, value=values.get(field.key, field.value)) for field in form.inputs]
    return replace(form, inputs=inputs)


def _check(field: Input, answers: Answers, fault: str | None) -> None:
    """Discord checks a form as it was opened, and play may have moved on since."""
    if fault:
        raise Refusal(fault)
    if field.required and not (answers.text(field.key) or answers.file(field.key)):
        raise Refusal("This needs an answer.")
    offered = {choice.value for choice in field.choices}
    if field.kind in ("choice", "choices") and (gone := set(answers.values(field.key)) - offered):
        raise Refusal(f"{quoted(min(gone))} is no longer one of the choices.")
