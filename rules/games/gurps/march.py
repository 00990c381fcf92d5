"""A day's travel, from the orders to the last mile."""

from typing import NamedTuple

from rules.core.game import Plan
from rules.core.ledgers import STEP
from rules.errors import Refusal
from rules.games.gurps import (
    abilities,
    burdens,
    expanded,
    ground,
    hiking,
    jobs,
    navigation,
    stamina,
    survival,
)
from rules.games.gurps.orders import LONGEST_DAY
from rules.games.gurps.rulebook import Pace
from rules.games.gurps.state import Public, Turn
from rules.journey import walking
from rules.terrain import OPEN_WATER
from rules.text import figure, listing, quoted

_TABLE_PACES: dict[str, Pace] = {"slow": "slow", "normal": "normal", "fast": "fast"}
_EXPANDED_PACES: dict[str, Pace] = {"normal": "normal", "forced": "forced"}


class Orders(NamedTuple):
    pace: Pace
    hours: float


def paces(public: Public) -> dict[str, Pace]:
    return _EXPANDED_PACES if public.options.expanded else _TABLE_PACES


def orders_for(public: Public, plan: Plan) -> Orders:
    """Fill in a plan from the standing orders. A pace that the rules in force lack is Normal."""
    march = public.rules.march
    usual = march.expanded_travel_hours if public.options.expanded else march.travel_hours
    pace = paces(public).get((plan.pace or public.orders.pace).strip().casefold(), "normal")
    return Orders(pace, plan.hours or public.orders.hours or usual)


def set_out(turn: Turn, plan: Plan) -> None:
    public, today = turn.public, turn.public.today
    _require_sense(public, plan)
    pace, hours = orders_for(public, plan)
    foraged = max(hiker.condition.day.hours_foraged for hiker in public.members)
    if foraged >= hours:
        raise Refusal(
            f"Foraging has taken {foraged:g} h, the whole of today's travel. "
            "End the day with /camp, or give /travel more hours."
        )
    if obstacle := burdens.stranded(public):
        raise Refusal(obstacle)
    hopeful = _at_the_waterline(public) or survival.may_find_a_trail(public)
    if (obstacle := ground.barred(public)) and not hopeful:
        raise Refusal(obstacle)
    if pace == "forced":
        _require_strength(public)
        today.forced_from = min(public.orders.forced_after or 0.0, hours - foraged)
    today.pace, today.hours_planned, today.by_night = pace, hours, public.orders.night_travel
    today.clock, today.hours_left = foraged, hours - foraged
    if foraged:
        turn.journal.explain("Travel", f"{foraged:g} h of the day's travel went on foraging")


def _at_the_waterline(public: Public) -> bool:
    """Tell whether the party can embark or land: on a map, it leaves a hex's middle at once."""
    chart = public.reckoning.chart
    if not chart or chart.owed > STEP or not ground.on_the_water(public):
        return False
    if public.options.transport == "boat" and (here := chart.sight(chart.at)) and here.rivers:
        return True
    sights = filter(None, map(chart.sight, chart.layout.neighbours(chart.at)))
    biomes = [sight.biome for sight in sights if sight.biome]
    return any((biome in OPEN_WATER) == public.options.afloat for biome in biomes)


def require_pace(public: Public, pace: str) -> None:
    if pace.strip().casefold() not in (*paces(public), "medium"):
        hint = f" For a forced march, give more than {public.rules.march.travel_hours:g} hours."
        hint = "" if public.options.expanded else hint
        raise Refusal(
            f"This party's pace is {listing(paces(public), 'or')}, not {quoted(pace)}.{hint}"
        )


def _require_sense(public: Public, plan: Plan) -> None:
    if plan.pace:
        require_pace(public, plan.pace)
    if plan.hours is not None and not 0 < plan.hours <= LONGEST_DAY:
        raise Refusal(f"Give hours above 0 and up to {LONGEST_DAY}, or stay put with /camp.")


def _require_strength(public: Public) -> None:
    spent = [
        h.name for h in burdens.walkers(public) if not expanded.hours_to_the_floor(public, h, 0)
    ]
    if spent and not public.orders.forced_after:
        raise Refusal(
            f"{listing(spent, most=3)} cannot spare the FP for a forced pace. "
            'Use pace normal, or lower the floor with /orders set:"floor 2".'
        )


def begin(turn: Turn) -> None:
    """Hand out the jobs, and roll Hiking."""
    public = turn.public
    jobs.assign(public)
    jobs.tell_the_gm(turn)
    burdens.pack_for_the_march(turn)
    _come_round(turn)
    if public.options.on_foot:
        hiking.roll_for_the_day(turn)
        expanded.end_at_the_floor(turn)


def _come_round(turn: Turn) -> None:
    """Wait for anyone who has passed out."""
    today, minutes = turn.public.today, 0
    for hiker in turn.public.members:
        if hiker.condition.fatigue and stamina.ceiling(hiker) and not stamina.current(hiker):
            points = min(turn.public.rules.body.stamina_on_coming_round, stamina.ceiling(hiker))
            owed = hiker.condition.fatigue - stamina.ceiling(hiker)
            stamina.rest_off(turn, hiker, points + owed, "coming round")
            each = abilities.minutes_a_point(turn.public.rules, hiker.sheet)
            minutes = max(minutes, points * each)
    if minutes:
        hours = min(minutes / 60, today.hours_left)
        today.clock += hours
        today.hours_left -= hours
        turn.tell(f"The party waits {minutes} minutes for those who passed out.")


def obstacle_to(public: Public) -> str:
    return burdens.stranded(public) or ground.barred(public)


def speed(public: Public) -> float:
    """Return the miles an hour of the slowest member, on the land in force."""
    if obstacle_to(public):
        return 0.0
    if public.options.on_foot:
        litters = public.rules.march.carrying_speed if burdens.on_litters(public) else 1.0
        return hiking.slowest_stride(public) * litters * ground.going(public).rate
    rate = ground.going(public).rate * ground.through_snow(public, "none")
    return _riding(public) * rate


def _riding(public: Public) -> float:
    options, march = public.options, public.rules.march
    usual = {"boat": march.boat_mph, "ship": march.ship_mph}
    normal = options.mph or usual.get(options.transport) or public.rules.paces["normal"].mph
    mph = hiking.at_pace(public.rules, normal, public.today.pace or "normal")
    rough = public.land.road != "good" and not ground.on_the_water(public)
    if options.transport == "motor vehicles" and rough:
        return min(mph, march.average_road_mph / (ground.going(public).rate or 1))
    return mph


def walk(turn: Turn, hours: float) -> None:
    public, today = turn.public, turn.public.today
    hours = min(hours, today.hours_left)
    if hours < STEP:
        return
    if today.forced_from is not None:
        normal = today.forced_from - today.hours_walked
        if STEP < normal < hours - STEP:
            walk(turn, normal)
            if not turn.secret.scenes:
                walk(turn, hours - normal)
            return
    _come_round(turn)
    before = today.hours_walked
    walking.walk(turn, hours, speed, _enter_stretch)
    if public.options.on_foot:
        today.hours_on_foot += today.hours_walked - before


def _enter_stretch(turn: Turn) -> None:
    public, today = turn.public, turn.public.today
    navigation.navigate(turn)
    survival.on_entering(turn)
    mph = speed(public)
    if mph and walking.only_facing(turn):
        return
    if not mph and _at_the_waterline(public):
        return
    working = f"{_working(public)} = {mph:.3g} mph" if mph else "the party can go no further"
    if working != today.going:
        since = f"after {figure(today.hours_walked)} h, " if today.going else ""
        turn.journal.explain("Travel", since + working)
        today.going = working
        if not mph:
            turn.tell(f"The party can go no further. {obstacle_to(public)}")
        elif public.options.on_foot:
            today.slowest = hiking.slowest(public) or today.slowest


def _working(public: Public) -> str:
    factors: dict[str, float] = {}
    if public.options.on_foot:
        last = min(burdens.walkers(public), key=lambda hiker: hiking.stride(public, hiker))
        factors = hiking.speed_factors(public, last)
        if burdens.on_litters(public):
            factors["carrying the wounded"] = public.rules.march.carrying_speed
        mph = hiking.unhindered(public, last)
    else:
        mph = _riding(public)
        if public.land.snow != "none" and not ground.on_the_water(public):
            factors["snow"] = ground.through_snow(public, "none")
    shaped = "".join(f" × {100 * factor:.3g}% {cause}" for cause, factor in factors.items())
    return f"{mph:.3g} mph{shaped}{ground.going(public).working}"


def finish(turn: Turn) -> None:
    public, today = turn.public, turn.public.today
    turn.journal.explain("Travel", f"{figure(today.miles)} mi in {figure(today.hours_walked)} h")
    if public.options.hiking == "expanded":
        for hiker in burdens.walkers(public):
            expanded.pay_for_the_march(turn, hiker)
    else:
        hiking.pay_for_the_march(turn, today.pace if today.pace in _TABLE_PACES else "normal")
    stamina.take_stock(turn)
