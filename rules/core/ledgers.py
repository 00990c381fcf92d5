"""The two ledgers, as they are stored. Only `rules.journey` writes in them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules import limits
from rules.core.chart import Chart, Name, Trail
from rules.maps.grid import Hex
from rules.phrases.vocabulary import Changes

# Distances closer than this are the same place: sums of floats never land exactly.
STEP = 1e-6

Miles = Annotated[float, Field(allow_inf_nan=False)]
# The party follows a road or a river, and that does or does not fork here.
Following = Literal["plain", "forks"] | None


@dataclass(slots=True, kw_only=True)
class WayBack:
    """Miles of the party's own tracks still to retrace, and where they lead."""

    miles: Miles
    position: Miles


@dataclass(slots=True, kw_only=True)
class Reckoning:
    """The players' ledger: where the party believes it is."""

    destination: Name = ""
    # Where a route began, and whether that was in a town.
    origin: Name = ""
    from_town: bool = False
    # On a map, `position` counts the miles walked, and `length` adds those still planned.
    length: Annotated[Miles, Field(gt=0)] | None = None
    position: Miles = 0.0
    arrived: bool = False
    first_day: int = 1
    way_back: WayBack | None = None
    chart: Chart | None = None

    @property
    def at_the_end(self) -> bool:
        """Whether the party has arrived, and has not walked on since."""
        return self.arrived and abs(self.position - (self.length or 0)) < STEP

    @property
    def has_a_course(self) -> bool:
        """Off a map there is always a way on. On one, the party must have chosen where to go."""
        chart = self.chart
        return not chart or (not self.arrived and (chart.goal, chart.heading) != (None, None))

    @property
    def by_compass(self) -> bool:
        """Whether `destination` is a compass point, and not a place."""
        return self.chart is not None and self.chart.goal is None

    @property
    def miles_left(self) -> float | None:
        if self.length is None or self.arrived:
            return None
        return max(0.0, self.length - self.position)


@dataclass(slots=True, kw_only=True)
class Leg:
    end: Miles
    terms: Changes
    # The name of the town at its end, if there is one.
    town: Name = ""
    # What the GM has changed here since.
    changes: Changes = field(default_factory=dict)


@dataclass(slots=True, kw_only=True)
class Drift:
    """How today's miles go astray: the degrees off the party's aim, and the share that count."""

    angle: Annotated[int, Field(ge=0, le=180)] = 0
    factor: Annotated[float, Field(ge=0, le=1)] = 1.0
    # On a route: the hours walked until which no mile counts, in place of the angle.
    wasted_until: Miles | None = None
    # On a map: the side, the hexes walked so, and whether they strayed in spite of a road.
    clockwise: bool = True
    steps: int = 0
    off_the_road: bool = False


@dataclass(slots=True)
class Misplaced:
    drawn: Hex
    name: Name
    really: Hex


_Glimpses = Annotated[list[Hex], Field(max_length=limits.GLIMPSES)]


@dataclass(slots=True, kw_only=True)
class Bearings:
    """Where a party really is on a map."""

    map: int
    at: Hex
    trail: Trail = field(default_factory=list)
    # The hexes entered today.
    crossed: Trail = field(default_factory=list)
    # How the party came into this hex, or is about to leave it.
    road: bool = False
    following: Following = None
    # A Discovery die has hit, and the next site that the party crosses is found.
    keen: bool = False
    # The party's share in what each hex has lost to hunting.
    wear: Annotated[dict[Hex, int], Field(max_length=limits.MAP_HEXES)] = field(
        default_factory=dict
    )

    # While astray: the hexes put on the party's map, the true ones seen, and the places.
    strayed_at: Hex | None = None
    misdrawn: _Glimpses = field(default_factory=list)
    glimpsed: _Glimpses = field(default_factory=list)
    misplaced: Annotated[list[Misplaced], Field(max_length=limits.KNOWN_PLACES)] = field(
        default_factory=list
    )
    # The part of a hex that they have walked without gaining it.
    lag: Annotated[float, Field(ge=0, le=2)] = 0.0


@dataclass(slots=True, kw_only=True)
class Course:
    """The GM's ledger: where the party really is, and the way ahead."""

    position: Miles = 0.0
    lost: bool = False
    drift: Drift = field(default_factory=Drift)
    # Where a lost party left the way, on each ledger.
    strayed_at: Miles = 0.0
    believed_then: Miles = 0.0
    # The furthest apart that the ledgers have been today.
    worst_gap: Miles = 0.0
    # The party stands in a town, until it walks on.
    in_town: bool = False
    bearings: Bearings | None = None
    legs: list[Leg] = field(default_factory=list)
    leg: int = 0
    # What the weather, or the GM on a hex, has made of the stretch in force. It ends on leaving.
    passing: Changes = field(default_factory=dict)
