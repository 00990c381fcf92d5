"""The saves of an hour on the march: extended travel, extreme cold and extreme heat."""

from rules.core.ledgers import STEP
from rules.games.dnd5e import exhaustion, terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.rulebook import Rulebook
from rules.games.dnd5e.state import DndPublic, DndTurn
from rules.text import strong


def extended_travel_dc(rules: Rulebook, hour: int) -> int:
    return rules.extended_travel_dc + rules.extended_travel_dc_rise * (hour - rules.travel_hours)


def is_crewed(public: DndPublic) -> bool:
    return public.options.crew and public.land.is_water


def freezing(public: DndPublic, degrees: float | None) -> list[Adventurer]:
    if degrees is None or degrees > public.rules.extreme_cold:
        return []
    return [m for m in public.living if not (m.sheet.cold_gear or m.sheet.cold_resistance)]


def sweltering(public: DndPublic, degrees: float | None, *, watered: bool) -> list[Adventurer]:
    if degrees is None or degrees < public.rules.extreme_heat:
        return []
    if watered or public.stores.water or terrain.has_water(public):
        return []
    living = public.living
    if any(member.sheet.makes_water for member in living):
        return []
    return [member for member in living if not member.sheet.fire_resistance]


def is_extreme(public: DndPublic) -> bool:
    degrees, watered = public.land.temperature, public.today.watered
    return bool(freezing(public, degrees) or sweltering(public, degrees, watered=watered))


def save_for_hour(turn: DndTurn, hour: int) -> None:
    public, rules, today = turn.public, turn.public.rules, turn.public.today
    if not public.land.town and is_extreme(public):
        if today.braving:
            _save_against_the_weather(turn, hour)
        else:
            # Nobody chose this on setting out, so they choose now.
            today.braving = True
            today.halted |= today.hours_left > STEP
            turn.tell(strong("The weather here is dangerous to travel in."))
    if hour > rules.travel_hours and not is_crewed(public):
        for member in public.members:
            exhaustion.save(turn, member, "extended travel", extended_travel_dc(rules, hour), hour)


def _save_against_the_weather(turn: DndTurn, hour: int) -> None:
    public, rules, today = turn.public, turn.public.rules, turn.public.today
    for member in freezing(public, public.land.temperature):
        exhaustion.save(turn, member, "cold", rules.cold_dc, hour)
    if exposed := sweltering(public, public.land.temperature, watered=today.watered):
        dc = rules.heat_dc + rules.heat_dc_rise * today.hot_hours
        today.hot_hours += 1
        for member in exposed:
            armored = member.sheet.armor in ("medium", "heavy")
            exhaustion.save(turn, member, "heat", dc, hour, "disadvantage" if armored else None)
