"""Food and water: what the party needs and can carry, and how it is shared out."""

from math import ceil
from typing import Literal, NamedTuple

from rules import limits
from rules.core.ledgers import STEP
from rules.games.dnd5e import terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.state import DndPublic, DndTurn

Kind = Literal["food", "water"]
KINDS: tuple[Kind, ...] = ("food", "water")
UNITS: dict[Kind, str] = {"food": "lb", "water": "gal"}
_SHARES = {"full": 1.0, "half": 0.5, "quarter": 0.25}


class Sharing(NamedTuple):
    # The part of a day's need that each member gets, by id. Those left out are fed otherwise.
    shares: dict[int, float]
    used: int
    wanted: int


def need(public: DndPublic, member: Adventurer, kind: Kind) -> int:
    needs = member.needs(public.rules)
    return needs.food if kind == "food" else needs.water


def mouths(public: DndPublic, kind: Kind) -> list[Adventurer]:
    """Return who draws on the stores, in the order served: the worst off first, animals last."""
    living = public.living
    if kind == "food":
        magic = sum(member.sheet.feeds or 0 for member in living)
        if terrain.has_grazing(public):
            living = [member for member in living if not member.sheet.animal]
        if magic:
            living = sorted(living, key=lambda m: -need(public, m, kind))[magic:]
    return sorted(living, key=_claim)


def _claim(member: Adventurer) -> tuple[int, ...]:
    """Only the last night's wants count, so that the morning's warning names the right people."""
    condition = member.condition
    return member.sheet.animal, -condition.hunger - condition.thirst, -condition.days_unfed


def conjured_water(public: DndPublic) -> int:
    return sum(member.sheet.makes_water or 0 for member in public.living)


def ordered_share(public: DndPublic, kind: Kind) -> float:
    """No order cuts the water to where thirst is certain."""
    share = _SHARES[public.orders.rations]
    return max(share, public.rules.least_share) if kind == "water" else share


def daily(public: DndPublic, kind: Kind) -> int:
    whole = sum(need(public, member, kind) for member in mouths(public, kind))
    return ceil(whole * ordered_share(public, kind) - STEP)


def share_out(public: DndPublic, kind: Kind, held: int) -> Sharing:
    """Give everyone the least that does no harm, while it lasts, and then the rest of a share."""
    ordered, served = ordered_share(public, kind), mouths(public, kind)
    shares = {member.id: 0.0 for member in served}

    def serve(left: float, level: float) -> float:
        for member in served:
            whole = need(public, member, kind)
            given = min(left, (level - shares[member.id]) * whole)
            shares[member.id] += given / whole
            left -= given
        return left

    left = serve(serve(held, min(ordered, public.rules.least_share)), ordered)
    used = ceil(held - left - STEP)
    # The stores hold whole pounds and gallons, so the rest of the last one is served too.
    serve(max(0.0, used - (held - left)), 1.0)
    return Sharing(shares, used, daily(public, kind))


def _load(public: DndPublic, member: Adventurer, kind: Kind) -> int:
    rules = public.rules
    if kind == "food":
        return need(public, member, kind) * rules.days_of_food_carried
    by_the_boat = public.land.is_water or public.land.biome == "beach" or public.land.town
    casks = public.options.afloat and by_the_boat
    days = rules.days_of_water_afloat if casks else rules.days_of_water_carried
    return need(public, member, kind) * days + (member.sheet.carries_water or 0)


def capacity(public: DndPublic, kind: Kind) -> int:
    """Return the most that the party keeps of what it finds. The GM may give it more."""
    return sum(_load(public, member, kind) for member in public.living)


def provisions(public: DndPublic, member: Adventurer) -> dict[str, int]:
    days = 0 if member.sheet.animal else public.rules.starting_days_of_food
    return {"food": need(public, member, "food") * days, "water": _load(public, member, "water")}


def stock_up(turn: DndTurn, days: int) -> list[str]:
    public, stores = turn.public, turn.public.stores
    food, water = stores.food, stores.water
    # Nobody can tell in town whether there will be grazing, so the animals' feed is left out.
    people = sum(need(public, member, "food") for member in public.hands)
    stores.food = max(food, min(limits.STORES, people * days))
    stores.water = max(water, capacity(public, "water"))
    lines = [
        f"Food {food:,} → {stores.food:,} lb" if stores.food > food else "There is food enough.",
        f"Water {water:,} → {stores.water:,} gal" if stores.water > water else "Skins are full.",
    ]
    if any(member.sheet.animal for member in public.members):
        lines.append("That has no feed for animals, which need some where they cannot graze.")
    return lines
