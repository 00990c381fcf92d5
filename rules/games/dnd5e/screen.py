"""What only the GM is told, and the GM's adjustments."""

from collections.abc import Sequence

from rules.core.stores import adjust_stores
from rules.errors import Refusal
from rules.games.dnd5e import exhaustion, stores, terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.state import DndTurn
from rules.overland import screen
from rules.overland.state import rolls_weather
from rules.phrases.vocabulary import Changes
from rules.text import listing, signed


def briefing(turn: DndTurn) -> list[str]:
    public = turn.public
    lines = [
        *screen.briefing(turn),
        f"Navigation DC {terrain.navigation_dc(public)} · Foraging DC {terrain.foraging_dc(public)}"
        f" · Search DC {terrain.search_dc(public)}",
    ]
    unset = public.land.temperature is None and not rolls_weather(public)
    if unset and public.land.biome in ("arctic", "desert"):
        lines.append('Cold and heat count once you set a temperature, as in /gm land set:"-10F".')
    others = [
        f"{member.name} {does} at {signed(value)}"
        for member in public.hands
        for does, value in (
            ("navigates", member.sheet.navigation),
            ("forages", member.sheet.foraging),
        )
        if value is not None
    ]
    return lines + [f"In place of Survival, {listing(others, most=4)}."] * bool(others)


def advice(turn: DndTurn) -> list[str]:
    rules = turn.public.rules
    return [
        f"Everyone who joins on day 1 brings {rules.starting_days_of_food} days of food and "
        f"{rules.days_of_water_carried} of water. Water only runs down where it is scarce."
    ]


def adjust(turn: DndTurn, changes: Changes, members: Sequence[Adventurer]) -> list[str]:
    fatal, moves = turn.public.rules.fatal_level, []
    if (change := changes.get("exhaustion")) is not None:
        if not change.relative and change.amount > fatal:
            raise Refusal(f"Exhaustion runs from 0 to {fatal}. Give one of those levels.")
        moves = [
            (m, min(fatal, max(0, change.applied_to(m.condition.exhaustion)))) for m in members
        ]
    given: Changes = {kind: changes[kind] for kind in stores.KINDS if kind in changes}
    told = adjust_stores(turn.public.stores, given)
    lines = [f"{k.title()} {told[k]} {stores.UNITS[k]}" for k in stores.KINDS if k in told]
    alike: dict[str, list[str]] = {}
    for member, level in moves:
        alike.setdefault(f"{member.condition.exhaustion} → {level}", []).append(member.name)
        exhaustion.set_level(member, level)
    return lines + [f"Exhaustion {move}: {listing(who, most=3)}" for move, who in alike.items()]
