"""Stats, orders and land terms that do nothing as things stand, and when they will."""

from collections.abc import Iterator, Sequence

from rules.games.a5e import ledger
from rules.games.a5e.band import Band
from rules.games.a5e.state import A5ePublic
from rules.overland.boats import ASHORE, NO_BOAT, is_stranded
from rules.phrases.vocabulary import Changes
from rules.text import listing, sentence

_FOR_HUNTING = ("proficient", "knowledge", "snares", "tier", "winter")


def vet(public: A5ePublic, changes: Changes, members: Sequence[Band]) -> list[str]:
    return [*_relearn(changes, members), *_notes(public, changes)]


def _relearn(changes: Changes, members: Sequence[Band]) -> Iterator[str]:
    """Giving `knowledge` again after a migration says that the group knows its new hex."""
    strangers = [band for band in members if band.condition.moved_on and "knowledge" in changes]
    for band in strangers:
        band.condition.moved_on = False
    if strangers and changes["knowledge"]:
        yield f"Knowledge now covers this hex: {listing((b.name for b in strangers), most=3)}."


def _notes(public: A5ePublic, changes: Changes) -> Iterator[str]:
    land, orders = public.land, public.orders
    given = {name for name, value in changes.items() if value and value != "none"}
    idle = [f"“{name}”" for name in _FOR_HUNTING if name in given]
    if idle and (land.provides or ledger.hunting_quality(public) == "no hunt"):
        yield f"Nobody is hunting now. {sentence(listing(idle))} will count when the party hunts."
    elif "snares" in given and orders.plan == "migrate":
        yield "Snares will count in a month when the party stays where it is."
    if "depleted" in given and land.capacity is None:
        yield "“Depleted” applies once the land has a capacity, such as “capacity 2”."
    if "pace" in given and orders.plan == "stay":
        yield "This pace will be used in any month when the party migrates."
    if "boat" in given and not land.open_water:
        yield ASHORE
    if changes.keys() & {"boat", "open_water"} and is_stranded(public):
        yield NO_BOAT
