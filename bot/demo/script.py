"""Reading a play script."""

import re
import shlex
from dataclasses import dataclass

_ACT = re.compile(r"(?P<person>[\w.-]+)(?: +in +#(?P<channel>[\w-]+))? *: *(?P<deed>.+)")
_SPAN = re.compile(r"(\d+(?:\.\d+)?) *([smhdw])[a-z]* *")
_SECONDS = {"s": 1, "m": 60, "h": 3_600, "d": 86_400, "w": 604_800}
_LONGEST_WAIT = 10 * 365 * _SECONDS["d"]

DEFAULT_CHANNEL = "party"


class BadScript(Exception):
    """A line that cannot be played."""


@dataclass(frozen=True)
class Slash:
    person: str
    channel: str
    command: str
    options: dict[str, str]


@dataclass(frozen=True)
class Press:
    """A button by its label, or a menu's choice as "Name: Choice"."""

    person: str
    channel: str
    label: str


@dataclass(frozen=True)
class Fill:
    """Submit the form that a person has open. Answers are by their fields' labels."""

    person: str
    answers: dict[str, str]


@dataclass(frozen=True)
class Wait:
    seconds: float


@dataclass(frozen=True)
class Restart:
    pass


Act = Slash | Press | Fill | Wait | Restart


def read_line(text: str) -> Act | None:
    """Return what a line does, or None for a comment or a blank."""
    text = text.strip()
    if not text or text.startswith("#"):
        return None
    if text == "restart":
        return Restart()
    if match := _ACT.fullmatch(text):
        person, channel, deed = match["person"], match["channel"] or DEFAULT_CHANNEL, match["deed"]
        if deed.startswith("[") and deed.endswith("]"):
            return Press(person, channel, deed[1:-1])
        if deed.startswith("/"):
            return Slash(person, channel, *_read_command(deed[1:]))
        if deed.split()[0] == "fill":
            words, answers = _read_command(deed)
            if words != "fill":
                raise BadScript('fill takes answers such as Name:Ash or "Time taken":2')
            return Fill(person, answers)
    elif text.startswith("wait"):
        return _read_wait(text.removeprefix("wait").strip())
    raise BadScript(
        "expected “name: /command”, “name: [Button]”, “name: [Menu: Choice]”, "
        "“name: fill Field:answer”, “wait 24h” or “restart”"
    )


def _read_wait(span: str) -> Wait:
    seconds = sum(float(amount) * _SECONDS[unit] for amount, unit in _SPAN.findall(span))
    if not span or _SPAN.sub("", span) or seconds > _LONGEST_WAIT:
        raise BadScript("wait takes up to ten years, in a form such as 90m, 24h, 3d or 2w")
    return Wait(seconds)


def _read_command(text: str) -> tuple[str, dict[str, str]]:
    lexer = shlex.shlex(text, posix=True)
    lexer.whitespace_split, lexer.quotes, lexer.escape, lexer.commenters = True, '"', "", ""
    try:
        words = list(lexer)
    except ValueError:
        raise BadScript("a double quote is not closed") from None
    path: list[str] = []
    options: dict[str, str] = {}
    for word in words:
        name, colon, value = word.partition(":")
        if not colon and not options:
            path.append(word)
        elif not colon:
            raise BadScript(f"“{word}” belongs to no option; put double quotes round a value")
        elif name in options:
            raise BadScript(f"the option {name} is given twice")
        else:
            options[name] = value
    return " ".join(path), options
