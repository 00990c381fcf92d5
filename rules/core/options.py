"""The GM's settings that every game has."""

import re
from dataclasses import dataclass
from datetime import time
from typing import Annotated, Literal

from pydantic import AfterValidator

from rules.phrases.terms import Term
from rules.phrases.zones import known_zone, read_zone


def _read_clock(text: str) -> time:
    match = re.fullmatch(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?m)?", text.casefold())
    if not match or (match[3] and not 1 <= int(match[1]) <= 12):
        raise ValueError(text)
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


@dataclass(slots=True, kw_only=True)
class Options:
    """The GM's settings. Undo leaves them alone."""

    recap: Annotated[
        time | None,
        Term(
            "When the daily recap is posted.",
            read=_read_clock,
            takes="a time such as 09:00, or off",
            show=lambda at: f"{at:%H:%M}",
            examples=("09:00", "18:00", "off"),
        ),
    ] = time(9)
    timezone: Annotated[
        str,
        AfterValidator(known_zone),
        Term(
            "The clock that the recap follows.",
            aliases=("time zone", "tz"),
            read=read_zone,
            takes="a city or an IANA zone, such as Europe/Berlin",
            examples=("UTC", "Europe/London", "Europe/Berlin", "America/New_York"),
        ),
    ] = "UTC"
    movers: Annotated[
        Literal["gm", "leader", "anyone"], Term("Who may /travel and /camp, besides the GM.")
    ] = "leader"
    joining: Annotated[
        Literal["ask", "open", "closed"],
        Term(
            "Whether players may add their own characters. With ask, a newcomer waits for a GM's "
            "tap once the journey has begun."
        ),
    ] = "ask"
    outside_dice: Annotated[
        bool, Term("Players may give /forage a roll that they made elsewhere.")
    ] = False
    autopilot: Annotated[bool, Term("Play one turn at recap time if nobody has.")] = False

    @property
    def afloat(self) -> bool:
        """Whether the party travels in something that crosses open water."""
        return False
