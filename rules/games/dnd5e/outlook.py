"""What lies ahead, judged at its worst: nothing is found, and every save fails."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from rules.core.game import Outlook, Plan
from rules.core.ledgers import STEP
from rules.core.roster import names
from rules.games.dnd5e import exposure, pace, stores, terrain, travel
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.state import DndPublic
from rules.games.dnd5e.stores import UNITS, Kind
from rules.overland.sky import show_temperature
from rules.overland.state import rolls_weather
from rules.overland.weather import climates
from rules.text import counted

# The furthest that the weather's 2d6 fall from 7.
_SWINGS = 5


class Risk(NamedTuple):
    members: list[Adventurer]
    warning: str


def lasting(public: DndPublic, kind: Kind) -> str:
    """Say how much is held, and for how long it would last with nothing found."""
    held: int = getattr(public.stores, kind)
    line = f"{held:,} {UNITS[kind]} of {kind}"
    if kind == "water" and terrain.has_water(public):
        return f"{line}, with plenty here"
    made = stores.conjured_water(public) if kind == "water" else 0
    if (daily := stores.daily(public, kind) - made) <= 0 or not held:
        return line
    return f"{line} ({counted(held // daily, 'day') if held >= daily else 'under a day'})"


def stores_line(public: DndPublic) -> str:
    return f"{lasting(public, 'food')} · {lasting(public, 'water')}"


def outlook(public: DndPublic, plan: Plan) -> Outlook:
    risks = [*_from_the_march(public, plan)]
    last_of_the_food = False
    if not public.land.provides:
        # Once the night has begun, today's finds and streams are no help to tomorrow.
        tonight = public.phase != "night"
        hauls = (member.condition.haul for member in public.members if tonight)
        found = sum(haul.found for haul in hauls if haul)
        last_of_the_food = public.stores.food + found < stores.daily(public, "food")
        risks += _from_hunger(public, public.stores.food + found)
        if not (terrain.has_water(public) or (tonight and public.today.watered)):
            risks += _from_thirst(public, public.stores.water + found)
    threatened = {member.id for risk in risks for member in risk.members}
    at_risk = [member for member in public.members if member.id in threatened]
    warnings = [risk.warning for risk in risks]
    fatal = public.rules.fatal_level
    if failing := [m for m in at_risk if m.condition.exhaustion == fatal - 1]:
        warnings.append(f"One more level of Exhaustion is death for {names(public, failing)}.")
    if why := travel.cannot_go(public):
        warnings.append(why)
    return Outlook(stores_line(public), last_of_the_food, at_risk, warnings)


def _from_the_march(public: DndPublic, plan: Plan) -> Iterator[Risk]:
    rules, today = public.rules, public.today
    if plan.stay or today.arrived or (public.phase == "evening" and not today.halted):
        return
    whole = today.hours_walked + today.hours_left
    hours = ceil((whole if today.halted else pace.planned_hours(public, plan)) - STEP)
    if hours > rules.travel_hours and not exposure.is_crewed(public):
        saves = counted(hours - rules.travel_hours, "Constitution save")
        dc = exposure.extended_travel_dc(rules, hours)
        warning = f"So long a march takes {saves} against Exhaustion, up to DC {dc}."
        yield Risk(public.living, warning)
    coldest, hottest = _temperatures(public)
    if cold := exposure.freezing(public, coldest):
        yield Risk(
            cold,
            f"At {show_temperature(rules.extreme_cold)} or below, each hour of travel is a DC "
            f"{rules.cold_dc} save against Exhaustion for {names(public, cold)}. Anyone with "
            'winter clothes can use /character set stats:"cold gear".',
        )
    if hot := exposure.sweltering(public, hottest, watered=today.halted and today.watered):
        yield Risk(
            hot,
            f"At {show_temperature(rules.extreme_heat)} or above with no water, each hour of "
            f"travel is a save against Exhaustion, from DC {rules.heat_dc} up.",
        )


def _temperatures(public: DndPublic) -> tuple[float | None, float | None]:
    """Return the next march's range. The night's card is written before the weather is rolled."""
    land = public.land
    if public.phase != "night" or not rolls_weather(public):
        return land.temperature, land.temperature
    climate = climates()[land.biome]
    usual = climate.temperature[land.season]
    ends = usual, usual if land.temperature is None else land.temperature
    return min(ends) - _SWINGS * climate.swing, max(ends) + _SWINGS * climate.swing


def _from_hunger(public: DndPublic, held: int) -> Iterator[Risk]:
    rules, sharing = public.rules, stores.share_out(public, "food", held)
    served = [(m, sharing.shares[m.id]) for m in public.members if m.id in sharing.shares]
    if sharing.used < sharing.wanted:
        short = sharing.wanted - sharing.used
        yield Risk([], f"The next meal is {short:,} lb short, unless someone finds food.")
    # Someone large who has nothing may yet be handed what is left of a small find.
    pinched = [
        member
        for member, share in served
        if share < rules.least_share - STEP
        and (share > STEP or member.needs(rules).food > 1 or public.orders.rations == "quarter")
    ]
    if pinched:
        save = f"a DC {rules.malnutrition_dc} save against Exhaustion"
        yield Risk(
            pinched,
            f"Too small a meal is {save} for {names(public, pinched)}.",
        )
    unfed = [m for m, share in served if share <= STEP]
    if starving := [m for m in unfed if m.condition.days_unfed + 1 >= rules.starving_days]:
        who = names(public, starving)
        yield Risk(starving, f"Another day with no food is a level of Exhaustion for {who}.")


def _from_thirst(public: DndPublic, held: int) -> Iterator[Risk]:
    made = stores.conjured_water(public)
    sharing, least = stores.share_out(public, "water", held + made), public.rules.least_share
    if parched := [m for m in public.members if sharing.shares.get(m.id, 1) < least - STEP]:
        who = names(public, parched)
        yield Risk(
            parched, f"Unless someone finds water, thirst is a level of Exhaustion for {who}."
        )
    elif held < 2 * (sharing.wanted - made):
        advice = " Half rations, under Orders, make it last." * (public.orders.rations == "full")
        yield Risk([], f"The water is nearly gone.{advice}")
