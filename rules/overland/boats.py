"""Open water, for a game with no transport of its own."""

from typing import Annotated, Any

from rules.core.state import Public
from rules.phrases.terms import Term

Boat = Annotated[
    bool,
    Term(
        "The party has a boat, or some other way across open water.",
        aliases=("boats", "ship"),
        group="Travel",
        rank=3,
    ),
]

NO_BOAT = (
    "The party cannot cross open water on foot. The GM can give it a boat with "
    '/party set options:"boat", or set another route.'
)
ASHORE = "The boat is used once the party is on open water. On land, everyone walks."


def is_stranded(public: Public[Any]) -> bool:
    return public.land.is_water and not public.options.afloat
