"""A party's state: one document with a public part and a secret part.

Each game subclasses these, and narrows the fields that hold its own types.
"""

import re
from dataclasses import dataclass, field
from datetime import time
from functools import cache
from typing import Annotated, Any, Generic, Literal, TypeVar
from zoneinfo import available_timezones

from pydantic import AfterValidator, Field

from rules import limits
from rules.phrases.terms import Term, squash

FORMAT = 2

Phase = Literal["dawn", "travelling", "evening", "night"]
SceneKind = Literal["encounter", "discovery", "arrival", "pause", "hardship"]
Name = Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]
DiceKey = Annotated[str, Field(pattern="^[0-9a-f]{32}$")]
Miles = Annotated[float, Field(allow_inf_nan=False)]


def _read_clock(text: str) -> time:
    match = re.fullmatch(r"(\d{1,2})(?:[:.h]?(\d\d))? ?(?:([ap])\.?m)?", text.casefold())
    if not match or (match[3] and not 1 <= int(match[1]) <= 12):
        raise ValueError(text)
    hour = int(match[1]) % 12 + 12 * (match[3] == "p") if match[3] else int(match[1])
    return time(hour, int(match[2] or 0))


@cache
def _zones() -> dict[str, str]:
    # Etc/GMT+2 is two hours behind Greenwich, the opposite of what anyone who types it means.
    zones = sorted(zone for zone in available_timezones() if not re.search(r"GMT[+-]", zone))
    return {squash(name): zone for zone in zones for name in (zone.rpartition("/")[2], zone)}


def _read_zone(text: str) -> str:
    if zone := _zones().get(squash(text)):
        return zone
    raise ValueError(text)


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
        AfterValidator(_read_zone),
        Term(
            "The clock that the recap follows.",
            aliases=("time zone", "tz"),
            read=_read_zone,
            takes="an IANA zone such as Europe/Berlin",
            examples=("UTC", "Europe/London", "Europe/Berlin", "America/New_York"),
        ),
    ] = "UTC"
    movers: Annotated[
        Literal["gm", "leader", "anyone"], Term("Who may /travel and /camp, besides the GM.")
    ] = "leader"
    joining: Annotated[
        Literal["open", "closed"], Term("Whether players may add their own characters.")
    ] = "open"
    autopilot: Annotated[bool, Term("Play one turn at recap time if nobody has.")] = False


@dataclass(slots=True, kw_only=True)
class Orders:
    """One member's standing orders."""

    away: Annotated[
        bool, Term("Nobody waits for you or pings you.", words={"back": "off", "here": "off"})
    ] = False


@dataclass(slots=True, kw_only=True)
class Member:
    """Undo rewinds `condition`. It leaves `sheet` and `orders` as the player last set them."""

    id: int
    name: Name
    npc: bool = False
    sheet: Any
    orders: Orders
    condition: Any

    @property
    def shares(self) -> int:
        """How many shares of the stores go with this member in a split."""
        return 1


@dataclass(slots=True, kw_only=True)
class Today:
    """The day so far. Replaced at each dawn."""

    miles: Miles = 0.0
    hours_walked: float = 0.0
    hours_left: float = 0.0
    # Hours since setting out, those spent in scenes included.
    clock: float = 0.0
    arrived: bool = False

    def walk(self, hours: float, miles: float) -> None:
        self.hours_left -= hours
        self.hours_walked += hours
        self.clock += hours
        self.miles += miles


@dataclass(slots=True, kw_only=True)
class Reckoning:
    """The players' ledger: where the party believes it is."""

    destination: str = ""
    length: Annotated[Miles, Field(gt=0)] | None = None
    position: Miles = 0.0
    arrived: bool = False
    first_day: int = 1


M = TypeVar("M", bound=Member)


@dataclass(slots=True, kw_only=True)
class Public(Generic[M]):
    """All that players may know. Whatever builds their messages is handed only this."""

    name: Name
    day: Annotated[int, Field(ge=1, le=10**9)] = 1
    phase: Phase = "dawn"
    paused: bool = False
    members: list[M] = field(default_factory=list)
    # Those who came after the day began. They become members at dawn.
    joining: list[M] = field(default_factory=list)
    reckoning: Reckoning = field(default_factory=Reckoning)
    # Events that wait for the next card.
    news: list[str] = field(default_factory=list)
    options: Options
    orders: Any
    land: Any
    # A dataclass of counts, which a split divides and a merge adds up.
    stores: Any
    today: Today

    @property
    def everyone(self) -> list[M]:
        return self.members + self.joining


@dataclass(slots=True, kw_only=True)
class Leg:
    end: Miles
    terms: dict[str, Any]


@dataclass(slots=True, kw_only=True)
class Course:
    """The GM's ledger: where the party really is, and the way ahead."""

    position: Miles = 0.0
    lost: bool = False
    # What a mile walked today adds to the true position.
    headway: float = 1.0
    legs: list[Leg] = field(default_factory=list)
    leg: int = 0
    # What the leg in force has overridden, to put back when the party leaves it.
    displaced: dict[str, Any] = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Scene:
    number: int
    kind: SceneKind
    title: str
    lines: list[str]
    # The hours that it takes, unless the GM says otherwise or skips it.
    hours: float = 0.0


@dataclass(slots=True, kw_only=True)
class Fudges:
    """The GM's changes to today's secrets. Replaced at each dawn."""

    reroll: Annotated[bool, Term("Throw today's remaining secret dice again.")] = False
    salt: int = 0


@dataclass(slots=True, kw_only=True)
class Secret:
    key: DiceKey
    # Keys that take over from it, in order, by their first day.
    later_keys: dict[int, DiceKey] = field(default_factory=dict)
    course: Course = field(default_factory=Course)
    # The steps still to run, so that a day resumes where a scene stopped it.
    agenda: list[str] = field(default_factory=list)
    scenes: list[Scene] = field(default_factory=list)
    scenes_raised: int = 0
    ratings: Any
    fudges: Fudges

    def key_on(self, day: int) -> str:
        return [self.key, *(key for first, key in self.later_keys.items() if first <= day)][-1]


@dataclass(slots=True, kw_only=True)
class Party:
    format: int = FORMAT
    public: Public[Any]
    secret: Secret
