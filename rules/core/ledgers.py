"""The two ledgers, as they are stored. Only `rules.journey` writes in them."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.phrases.vocabulary import Changes

# Distances closer than this are the same place: sums of floats never land exactly.
STEP = 1e-6

Miles = Annotated[float, Field(allow_inf_nan=False)]


@dataclass(slots=True, kw_only=True)
class WayBack:
    """Miles of the party's own tracks still to retrace, and where they lead."""

    miles: Miles
    position: Miles


@dataclass(slots=True, kw_only=True)
class Reckoning:
    """The players' ledger: where the party believes it is."""

    destination: str = ""
    length: Annotated[Miles, Field(gt=0)] | None = None
    position: Miles = 0.0
    arrived: bool = False
    first_day: int = 1
    way_back: WayBack | None = None

    @property
    def miles_left(self) -> float | None:
        if self.length is None or self.arrived:
            return None
        return max(0.0, self.length - self.position)


@dataclass(slots=True, kw_only=True)
class Leg:
    end: Miles
    terms: Changes
    # What the GM has changed here since.
    changes: Changes = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Drift:
    """How today's miles go astray: the degrees off the party's aim, and the share that count."""

    angle: Annotated[int, Field(ge=0, le=180)] = 0
    factor: Annotated[float, Field(ge=0, le=1)] = 1.0


@dataclass(slots=True, kw_only=True)
class Course:
    """The GM's ledger: where the party really is, and the way ahead."""

    position: Miles = 0.0
    lost: bool = False
    drift: Drift = field(default_factory=Drift)
    # Where a lost party left the way, on each ledger.
    strayed_at: Miles = 0.0
    believed_then: Miles = 0.0
    legs: list[Leg] = field(default_factory=list)
    leg: int = 0
    # What the weather, or hunting, has made of the stretch in force. It ends on leaving.
    passing: Changes = field(default_factory=dict)
