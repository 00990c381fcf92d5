"""The saves of an hour on the march: extended travel, extreme cold and extreme heat."""

from rules.games.dnd5e import exhaustion, terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.rulebook import Rulebook
from rules.games.dnd5e.state import DndPublic, DndTurn
from rules.overland.d20 import Edge


def extended_travel_dc(rules: Rulebook, hour: int) -> int:
    return rules.extended_travel_dc + rules.extended_travel_dc_rise * (hour - rules.travel_hours)


def is_crewed(public: DndPublic) -> bool:
    return public.options.crew and terrain.on_water(public)


def freezing(public: DndPublic, margin: int = 0) -> list[Adventurer]:
    """Return who must save against the cold, or would if it were `margin` degrees colder."""
    land = public.land
    if land.town or land.temperature is None:
        return []
    if land.temperature - margin > public.rules.extreme_cold:
        return []
    return [m for m in public.living if not (m.sheet.cold_gear or m.sheet.cold_resistance)]


def sweltering(public: DndPublic, *, watered: bool, margin: int = 0) -> list[Adventurer]:
    """Return who must save against the heat, or would if it were `margin` degrees hotter."""
    degrees = public.land.temperature
    if degrees is None or degrees + margin < public.rules.extreme_heat:
        return []
    if watered or public.stores.water or terrain.has_water(public):
        return []
    living = public.living
    if any(member.sheet.makes_water for member in living):
        return []
    return [member for member in living if not member.sheet.fire_resistance]


def save_for_hour(turn: DndTurn, hour: int) -> None:
    public, rules, today = turn.public, turn.public.rules, turn.public.today
    for member in freezing(public):
        exhaustion.save(turn, member, "cold", rules.cold_dc, hour)
    if exposed := sweltering(public, watered=today.watered):
        dc = rules.heat_dc + rules.heat_dc_rise * today.hot_hours
        today.hot_hours += 1
        for member in exposed:
            edge: Edge | None = (
                "disadvantage" if member.sheet.armor in ("medium", "heavy") else None
            )
            exhaustion.save(turn, member, "heat", dc, hour, edge)
    if hour > rules.travel_hours and not is_crewed(public):
        for member in public.members:
            exhaustion.save(turn, member, "extended travel", extended_travel_dc(rules, hour), hour)
