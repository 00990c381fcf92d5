"""Word that the food will not last, while there is still time to do something about it."""

from typing import Any

from rules.core.state import Public
from rules.text import counted

_DAYS_OF_NOTICE = 3


def running_low(public: Public[Any], days: int, miles_a_day: float, remedy: str) -> list[str]:
    """`days` is how many whole days the stores would feed. With none, a game says more."""
    reckoning, left = public.reckoning, public.reckoning.miles_left
    in_reach = left is not None and 0 < left <= days * miles_a_day
    if not 0 < days <= _DAYS_OF_NOTICE or in_reach or public.land.food_provided:
        return []
    if public.land.town:
        remedy = "Stock up before you leave."
    short = f", which will not get you to {reckoning.destination}" if left else ""
    return [f"There is food for {counted(days, 'more day')}{short}. {remedy}"]
