"""The GM's adjustments, and what only the GM is told."""

from collections.abc import Sequence

from rules.core import fudges
from rules.core.stores import adjust_stores
from rules.errors import Refusal
from rules.games.a5e import feast, ledger, migration, views
from rules.games.a5e.band import Band
from rules.games.a5e.state import A5eTurn
from rules.journey.progress import true_progress
from rules.phrases.vocabulary import Changes
from rules.text import listing

_STORES = {"supply": "Supply", "extra_storage": "Extra storage"}


def adjust(turn: A5eTurn, changes: Changes, members: Sequence[Band]) -> list[str]:
    stores = turn.public.stores
    told = adjust_stores(stores, {name: changes[name] for name in changes if name in _STORES})
    lines = [f"{_STORES[name]} {change}" for name, change in told.items()]
    room = ledger.storage(turn.public)
    if lines and stores.supply > room and turn.public.members:
        lines.append(f"The stores keep {room:,} at most when the month ends")
    if fatigue := changes.get("fatigue"):
        for band in members:
            level = fatigue.applied_to(band.condition.fatigue)
            band.condition.fatigue = min(max(0, level), turn.public.rules.doomed_fatigue)
        levels = (f"{band.condition.fatigue} for {band.name}" for band in members)
        lines.append(f"Fatigue is now {listing(levels, most=5)}")
    return lines


def briefing(turn: A5eTurn) -> list[str]:
    public = turn.public
    lines = [true_progress(turn)] if public.reckoning.chart else []
    lines.append(views.outlook(public, migration.standing_plan(public)).food)
    if public.reckoning.length:
        lines.append(f"Journey: {views.progress(public)}")
    if feast.is_held(public) and (dice := public.today.feast_dice):
        lines.append(f"Feast, already thrown: {feast.read(public, dice)}.")
    return lines


def advice(turn: A5eTurn) -> list[str]:
    return [
        f"Good land of tier 0 lets a group break even. Each group that joins in the "
        f"first month brings {turn.public.rules.starting_supply} supply."
    ]


def fudge(turn: A5eTurn, changes: Changes) -> None:
    if changes.get("reroll") and turn.public.today.feast_dice:
        raise Refusal("This month's feast is already thrown. Go back with /gm undo first.")
    fudges.apply(turn, changes)
