"""The GM's settings that every game has."""

import re
from dataclasses import dataclass
from datetime import time
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from rules.phrases.terms import Term, squash
from rules.phrases.zones import known_zone, read_zone

Season = Literal["spring", "summer", "autumn", "winter"]
SEASONS: tuple[Season, ...] = get_args(Season)
_SEASON_DAYS = 90
YEAR = _SEASON_DAYS * len(SEASONS)


def _read_clock(text: str) -> time:
    match = re.fullmatch(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?m)?", text.casefold())
    if not match or (match[3] and not 1 <= int(match[1]) <= 12):
        raise ValueError(text)
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


def _read_date(text: str) -> int:
    days = re.findall(r"\d+", text)
    words = re.sub(r"\d+(?:st|nd|rd|th)?|\b(?:of|day)\b", "", text.casefold())
    season = squash(words).replace("fall", "autumn")
    if not season and len(days) == 1:
        return int(days[0])
    if len(days) > 1 or not 1 <= (day := int(days[0]) if days else 1) <= _SEASON_DAYS:
        raise ValueError(text)
    return list[str](SEASONS).index(season) * _SEASON_DAYS + day


def show_date(date: int) -> str:
    season, day = divmod(date - 1, _SEASON_DAYS)
    return f"{SEASONS[season]} {day + 1}"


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
            group="Recap",
            rank=3,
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
            group="Recap",
            rank=3,
        ),
    ] = "UTC"
    movers: Annotated[
        Literal["gm", "leader", "anyone"],
        Term("Who may move the party and make camp, besides the GM.", group="Players", rank=3),
    ] = "leader"
    joining: Annotated[
        Literal["ask", "open", "closed"],
        Term(
            "Whether players may join. With ask, a GM lets each one in once the journey has begun.",
            group="Players",
            rank=3,
        ),
    ] = "ask"
    outside_dice: Annotated[
        bool, Term("Players may give /forage a roll that they made elsewhere.", group="Players")
    ] = False
    autopilot: Annotated[
        bool, Term("The bot plays a turn at recap time, if nobody has moved.", group="Recap")
    ] = False
    date: Annotated[
        Annotated[int, Field(ge=1, le=YEAR)] | None,
        Term(
            "Today's date, in a year of four 90-day seasons. The season then follows it.",
            read=_read_date,
            takes="a season and a day from 1 to 90, such as summer 12, or a day from 1 to 360",
            show=show_date,
            examples=("spring 1", "summer 1", "autumn 1", "winter 1", "off"),
            group="Calendar",
        ),
    ] = None
    # The party's turn on which `date` was today's.
    dated_on: int = 1

    @property
    def afloat(self) -> bool:
        """Whether the party travels in something that crosses open water."""
        return False
