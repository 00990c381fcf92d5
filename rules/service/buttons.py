"""Actions to ids and back, and the stamps that tell a stale button from a current one.

All that a press needs is in the id, so buttons outlive a restart.
"""

import re
from typing import Any, NamedTuple
from zlib import crc32

from pydantic import ValidationError

from rules.core.adapters import adapter_for
from rules.core.state import Public, Secret
from rules.errors import Refusal
from rules.service.actions import ACTIONS, Action, Scope
from rules.service.answers import Button, Stamp

_ID = re.compile(r"(?P<name>[a-z-]+):(?P<party>\d{1,9}):(?P<argument>.*)")
_UNKNOWN = "That button no longer works. /help lists the commands."
_STALE: dict[Scope, str] = {
    "this day": "That button was for {word} {then}, and it is now {word} {now}.",
    "this scene": "That scene is over. /danger shows where things stand.",
    "this throw": "That briefing is out of date. /danger has the current one.",
    "this reveal": "A reveal has been posted since that preview. For another, /gm reveal.",
}


class Overtaken(Refusal):
    """Play has moved on since a player's button was offered."""


class Moment(NamedTuple):
    """A party as a button's reader may know it. Ids can be read, so players' get no `secret`."""

    party_id: int
    public: Public[Any] | None = None
    secret: Secret | None = None
    reveals: int | None = None

    def button(self, label: str, action: Action) -> Button:
        values = {k: int(v) if isinstance(v, bool) else v for k, v in vars(action).items()}
        argument = action.layout.format(stamp=self._stamp(action.scope), **values)
        return Button(label, action.name, self.party_id, argument)

    def require_current(self, stamp: Stamp, turn_word: str) -> None:
        if stamp.value != (now := self._stamp(stamp.scope)):
            kind = Overtaken if stamp.scope == "this day" else Refusal
            raise kind(_STALE[stamp.scope].format(word=turn_word, then=stamp.value, now=now))

    def _stamp(self, scope: Scope) -> str:
        public, secret = self.public, self.secret
        match scope:
            case "any time":
                return ""
            case "this day" if public:
                return str(public.day)
            case "this scene" if public and secret:
                # Its number alone will not do: undo gives that out again.
                return "".join(f"{public.day}.{s.number}.{s.title}" for s in secret.scenes[:1])[:60]
            case "this throw" if public and secret:
                return f"{public.day}.{secret.fudges.salt}"
            case "this reveal" if self.reveals is not None:
                return str(self.reveals)
        raise ValueError(f"This reader may not know what stamps {scope}")


def write_id(button: Button) -> str:
    return f"{button.action}:{button.party_id}:{button.argument}"


def read_id(custom_id: str) -> tuple[Action, int, Stamp | None]:
    """Return what a button asks for, of which party, and when it was offered."""
    if not (whole := _ID.fullmatch(custom_id)) or not (kind := ACTIONS.get(whole["name"])):
        raise Refusal(_UNKNOWN)
    pattern = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.*?)", re.escape(kind.layout))
    if not (argument := re.fullmatch(pattern, whole["argument"])):
        raise Refusal(_UNKNOWN)
    values = argument.groupdict()
    stamp = Stamp(kind.scope, values.pop("stamp")) if "stamp" in values else None
    try:
        return adapter_for(kind).validate_python(values), int(whole["party"]), stamp
    except ValidationError:
        raise Refusal(_UNKNOWN) from None


def digest(text: str) -> str:
    """Stand for a text in an id, where there is little room."""
    return f"{crc32(text.encode()):08x}"
