"""What a party sets out with, and what it takes on in a town."""

from math import ceil

from rules import limits
from rules.core.ledgers import STEP
from rules.games.gurps import burdens, jobs, rations
from rules.games.gurps.state import Hiker, Public, Turn


def provisions(public: Public, hiker: Hiker) -> dict[str, int]:
    """Return what a founding member brings."""
    rules, kit = public.rules, public.rules.kit
    if hiker.sheet.animal:
        return {}
    gear = {"ammunition": kit.starting_ammunition, "traps": kit.starting_traps}
    if hiker.sheet.doesnt_eat:
        return gear
    meals = kit.starting_days_of_food * rules.body.meals_a_day
    return {"meals": meals, "water": kit.starting_quarts, "waterskins": kit.starting_quarts, **gear}


def _meals_for(public: Public, days: int) -> int:
    """Return full rations for the people. Animals are expected to graze."""
    eaters = (hiker for hiker in public.everyone if not hiker.sheet.animal)
    return sum(ceil(days * rations.appetite(public, hiker) - STEP) for hiker in eaters)


def stock_up(turn: Turn, days: int) -> list[str]:
    """Top the food up to so many days, and the water and gear to what a new party has."""
    public, stores = turn.public, turn.public.stores
    kit, heads = public.rules.kit, len(jobs.people(public))
    quarts = kit.starting_quarts * sum(not hiker.sheet.doesnt_eat for hiker in public.everyone)
    if public.options.transport in ("boat", "ship"):
        quarts = max(quarts, days * sum(rations.quarts_needed(public, h) for h in public.everyone))
    stores.waterskins = min(limits.STORES, max(stores.waterskins, quarts))
    wanted = {
        "meals": _meals_for(public, days),
        "water": stores.waterskins,
        "ammunition": kit.starting_ammunition * heads,
        "traps": kit.starting_traps * heads,
    }
    lines = []
    for name, amount in wanted.items():
        if (held := getattr(stores, name)) < (amount := min(amount, limits.STORES)):
            setattr(stores, name, amount)
            lines.append(f"{name.title()}: {held:,} → {amount:,}")
    burdens.share_out(public)
    return lines
