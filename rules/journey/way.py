"""A way is geometry: which stretch a place lies on, and where some miles lead from it."""

from bisect import bisect_right
from collections.abc import Sequence
from math import cos, inf, radians
from typing import NamedTuple

from rules.core.ledgers import STEP, Drift, Leg


class Route(NamedTuple):
    """A line of legs. With none, it is open country with no end."""

    legs: Sequence[Leg]

    def stretch_at(self, mile: float) -> int:
        index = bisect_right(self.legs, mile + STEP, key=lambda leg: leg.end)
        return max(0, min(index, len(self.legs) - 1))

    def ahead(self, stretch: int, mile: float) -> float:
        """Return the miles to the end of a stretch."""
        return max(0.0, self.legs[stretch].end - mile) if self.legs else inf

    def ends_with(self, stretch: int) -> bool:
        return stretch == len(self.legs) - 1

    def lead(self, mile: float, miles: float, drift: Drift) -> float:
        # Rounded, so that walking at a right angle gains exactly nothing.
        return mile + miles * (round(cos(radians(drift.angle)), 9) * drift.factor)
