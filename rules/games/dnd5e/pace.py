"""How fast the party goes, and what that does to its wits."""

from rules.core.game import Plan
from rules.core.ledgers import STEP
from rules.games.dnd5e import terrain
from rules.games.dnd5e.rulebook import PACES, Pace
from rules.games.dnd5e.state import DndPublic
from rules.games.dnd5e.terrain import Limit
from rules.overland.d20 import Edge
from rules.text import listing


def ordered(public: DndPublic) -> Pace:
    return public.today.pace or public.orders.pace


def planned_hours(public: DndPublic, plan: Plan) -> float:
    if plan.hours is not None:
        return plan.hours
    return public.orders.hours or public.rules.travel_hours


def kept(public: DndPublic, wanted: Pace) -> Limit:
    """Return the pace that the party keeps here, and what holds it below the one wanted."""
    if public.land.is_water:
        return Limit("normal", "")
    limit = terrain.top_pace(public)
    if laggards := [member.name for member in public.members if member.lags(public.rules)]:
        limit = Limit("slow", listing(laggards, most=1))
    return limit if PACES.index(limit.pace) < PACES.index(wanted) else Limit(wanted, "")


def thin_air(public: DndPublic) -> bool:
    return public.land.high_altitude and not all(m.sheet.acclimated for m in public.members)


def miles_an_hour(public: DndPublic, wanted: Pace, *, beyond: bool = False) -> float:
    rules, land = public.rules, public.land
    share = land.speed or 1
    if public.land.is_water:
        return (public.options.boat_mph or rules.boat_mph) * share if public.options.afloat else 0.0
    row = rules.paces[kept(public, wanted).pace]
    mph = row.beyond if beyond else row.miles / rules.travel_hours
    mph *= max(1, share) if land.road == "good" else share
    # An hour that counts as two covers half the ground for each hour that it counts as.
    return mph / rules.altitude_hours if thin_air(public) else mph


def speed(public: DndPublic) -> float:
    beyond = public.today.hours_walked > public.rules.travel_hours - STEP
    return miles_an_hour(public, ordered(public), beyond=beyond and public.phase == "travelling")


def alertness(public: DndPublic) -> Edge | None:
    """Return the edge on Perception and Survival at this moment of the march."""
    return public.rules.paces[kept(public, ordered(public)).pace].alertness


def plans(public: DndPublic) -> dict[str, Plan]:
    """One for each pace, but for those that would only repeat a slower one."""
    if public.land.is_water:
        return {"Under way": Plan()}
    return {
        p.title(): Plan(pace=p)
        for p in PACES
        if p == public.orders.pace or kept(public, p).pace == p
    }
