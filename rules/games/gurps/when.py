"""The settings in which a term matters. Panels hide it in any other, and `vetting` says so."""

from collections.abc import Callable
from typing import Any, NamedTuple


class When(NamedTuple):
    # Completes "It will apply …".
    words: str
    holds: Callable[[Any], object]

    def __call__(self, public: Any) -> bool:
        return bool(self.holds(public))


ON_FOOT = When("when the party is on foot", lambda public: public.options.on_foot)
RIDING = When("when the party has mounts, vehicles or a boat", lambda public: not ON_FOOT(public))
ON_WHEELS = When(
    "when the party has wagons or motor vehicles",
    lambda public: public.options.transport in ("wagons", "motor vehicles"),
)
EXPANDED = When(
    "on foot, with the option “hiking expanded”", lambda public: public.options.expanded
)
BY_THE_TABLE = When(
    "on foot, unless hiking is expanded", lambda public: ON_FOOT(public) and not EXPANDED(public)
)
TABLES = When(
    "when the option “survival” is hazards or full", lambda public: public.options.survival != "off"
)
NO_TENTS = When("with the option “shelter none”", lambda public: public.options.shelter == "none")
ON_A_ROAD = When(
    "on a road or a river", lambda public: public.land.road != "none" or public.land.river
)
IN_A_CITY = When("in urban land", lambda public: public.land.biome == "urban")
TEMPERATURE = When(
    "once the land has a temperature", lambda public: public.land.temperature is not None
)
IN_SNOW = When("in snow", lambda public: public.land.snow != "none")
ON_SKIS = When(
    "to those who cross snow on skis",
    lambda public: (
        "skis" in (public.options.snow_gear, *(hiker.sheet.snow_gear for hiker in public.members))
    ),
)
