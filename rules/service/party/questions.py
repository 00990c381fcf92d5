"""Asking before acting. A command sent twice over a bad connection must not act twice."""

from collections.abc import Sequence

from rules.core.state import Member
from rules.errors import Refusal
from rules.service.actions.day import Again
from rules.service.answers import Button, Caller
from rules.service.buttons import Moment
from rules.service.party.open_party import OpenParty
from rules.service.party.seats import Request

_RETRY_SECONDS = 120


class Question(Refusal):
    """Nothing is done, unless the caller presses the button."""

    def __init__(self, text: str, button: Button) -> None:
        super().__init__(text)
        self.button = button


class Doubt(Refusal):
    """A command may not be meant. `choosing.may_ask` offers a button that runs it all the same."""

    def __init__(self, text: str, party: OpenParty, caller: Caller, label: str) -> None:
        super().__init__(text)
        self.button = Moment(party.id, party.public).button(label, Again(caller.interaction_id))
        self.party_id = party.id


class Whom(Refusal):
    """A command needs a character. `choosing.may_ask` turns this into a menu."""

    def __init__(
        self, text: str, party_id: int, members: Sequence[Member], *, or_all: bool = False
    ) -> None:
        super().__init__(text)
        self.party_id, self.members, self.or_all = party_id, members, or_all


def is_retry(party: OpenParty, caller: Caller) -> bool:
    """Tell whether this repeats the caller's last change, with nobody's move between."""
    last = party.seats.requests.get(caller.user_id)
    if last is None or caller.sure:
        return False
    return last.digest == caller.request and 0 <= party.time - last.at <= _RETRY_SECONDS


def ask_if_retry(party: OpenParty, caller: Caller, question: str) -> None:
    """Call this before any change that would not be the same done twice as done once."""
    if is_retry(party, caller):
        text = f"You sent the same command a moment ago, and it went through. {question}"
        raise Doubt(text, party, caller, "Again")
    expect_retry(party, caller)


def expect_retry(party: OpenParty, caller: Caller) -> None:
    if caller.request:
        party.seats.requests[caller.user_id] = Request(caller.request, party.time)
