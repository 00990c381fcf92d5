"""A month on the move, and which of the lands crossed sets its price."""

from dataclasses import replace
from typing import get_args

from rules.core.game import Ground, Plan
from rules.core.ledgers import STEP
from rules.errors import Refusal
from rules.games.a5e.rulebook import BOOK, Pace
from rules.games.a5e.state import A5ePublic, A5eTurn, Land, PartyOrders, Sojourn
from rules.journey import land, walking
from rules.journey.route_phrase import HEX_MILES
from rules.overland.boats import NO_BOAT, is_stranded
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.terrain import OPEN_WATER
from rules.text import counted, listing

# The journey is counted in hours, eight to a day.
HOURS_A_DAY = 8.0
WALKING_HOURS = HOURS_A_DAY * A5ePublic.DAYS_A_TURN
PACES: tuple[Pace, ...] = get_args(Pace)
_ORDERS = Vocabulary(PartyOrders)


def land_terms(ground: Ground) -> Changes:
    quality = BOOK.biomes[ground.biome]
    return {
        "quality": BOOK.by_a_river[quality] if ground.river else quality,
        "open_water": ground.biome in OPEN_WATER,
    }


def standing_plan(public: A5ePublic) -> Plan:
    return Plan(stay=public.orders.plan == "stay")


def plans(public: A5ePublic) -> dict[str, Plan]:
    return {"Stay": Plan(stay=True)} | {pace.title(): Plan(pace) for pace in PACES}


def set_out(turn: A5eTurn, plan: Plan) -> list[str]:
    if plan.hours is not None:
        raise Refusal(
            "A migration takes the whole month, so leave out hours. "
            f"This game takes a pace: {listing(PACES, 'or')}."
        )
    if is_stranded(turn.public):
        raise Refusal(NO_BOAT)
    today, usual = turn.public.today, turn.public.orders.pace
    today.pace = usual if plan.pace is None else _ORDERS.slots["pace"].read(plan.pace)
    today.hours_left = WALKING_HOURS
    return ["migrate"]


def speed(public: A5ePublic) -> float:
    if is_stranded(public):
        return 0.0
    hexes = public.rules.hexes_a_month[public.today.pace or public.orders.pace]
    return hexes * HEX_MILES * (public.land.speed or 1) / WALKING_HOURS


def migrate(turn: A5eTurn) -> None:
    public, today = turn.public, turn.public.today
    if not today.hours_walked:
        # What the party has hunted out stays behind.
        land.forget(turn, "depleted")
    before = today.miles
    walking.walk(turn, WALKING_HOURS, speed, _book_the_days)
    _book_the_days(turn)
    if today.miles > before:
        _leave_knowledge_behind(turn)
    if not turn.unfinished:
        pace = today.pace or public.orders.pace
        hexes = public.rules.hexes_a_month[pace]
        here = f", and {public.land.speed:.0%} of that here" if public.land.speed else ""
        turn.journal.explain(
            "Travel", f"{pace} pace: {hexes} hexes a month, of {HEX_MILES} mi each{here}"
        )


def _leave_knowledge_behind(turn: A5eTurn) -> None:
    if knowing := [band for band in turn.public.members if band.knows_the_land]:
        names = listing((band.name for band in knowing), most=3)
        turn.tell(f"Knowledge of the land stays behind in the old hex: {names}.")
    for band in knowing:
        band.condition.moved_on = True


def _book_the_days(turn: A5eTurn) -> None:
    """On coming to other land, put the time since the last change down to the land just left."""
    today = turn.public.today
    left, today.latest_land = today.latest_land, turn.public.land
    hours = today.hours_walked - sum(sojourn.hours for sojourn in today.sojourns)
    if left is None or left == turn.public.land or hours < STEP:
        return
    if earlier := next((sojourn for sojourn in today.sojourns if sojourn.land == left), None):
        earlier.hours += hours
    else:
        today.sojourns.append(Sojourn(left, hours))


def longest_sojourn(public: A5ePublic) -> Sojourn:
    """Return the kind of land that has most of the month's days, the worse on a tie."""
    here, earlier = public.land, public.today.sojourns
    by_kind: dict[object, Sojourn] = {}
    # Whatever of the month is not booked is spent where the party stands.
    for each in (Sojourn(here, WALKING_HOURS - sum(s.hours for s in earlier)), *earlier):
        kind = (each.land.quality, each.land.tier, each.land.provides)
        by_kind.setdefault(kind, Sojourn(each.land, 0.0)).hours += each.hours

    def claim(sojourn: Sojourn) -> tuple[float, bool, int]:
        row = public.rules.qualities[sojourn.land.quality]
        supply = row.supply - row.hardship * sojourn.land.tier
        return round(sojourn.hours, 3), not sojourn.land.provides, -supply

    return max(by_kind.values(), key=claim)


def priced_land(public: A5ePublic) -> Land:
    """Return the land that this month is priced by, or the next one once this is settled."""
    if not public.today.sojourns or public.today.account:
        return public.land
    return replace(longest_sojourn(public).land, winter=public.land.winter)


def pricing(public: A5ePublic) -> list[str]:
    """Say which land prices the month, if the party has left it behind."""
    if (priced := priced_land(public)) == public.land:
        return []
    days = counted(longest_sojourn(public).hours / HOURS_A_DAY, "day")
    return [f"This month's supply comes from the land where the party spent {days}: {priced}."]
