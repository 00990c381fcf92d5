"""The warning before hardship lands, from what the players know."""

from collections import Counter

from rules.core.game import Outlook, Plan
from rules.games.gurps import (
    burdens,
    camp,
    expanded,
    exposure,
    hiking,
    jobs,
    march,
    rations,
    stamina,
)
from rules.games.gurps.state import Hiker, Public
from rules.overland import provisions
from rules.text import counted, listing

_FIND_MORE = "A slow pace, or stopping with /forage hours, finds more."


def days_of(stock: int, a_day: int) -> str:
    if not stock or not a_day:
        return "none needed" if stock else "none"
    return counted(stock // a_day, "day") if stock >= a_day else "under a day"


def outlook(public: Public, plan: Plan) -> Outlook:
    meals, needed = public.stores.meals, rations.a_day(public)
    risking = at_risk(public, plan)
    warnings = []
    if names := [hiker.name for hiker in risking]:
        verb = "will be" if public.today.harmed else "start" + "s" * (len(names) == 1)
        warnings.append(f"Another day like this and {listing(names, most=4)} {verb} losing HP.")
    if public.stores.water < (quarts := rations.quarts_a_day(public)):
        warnings.append(
            f"Water is short: {public.stores.water:,} quarts, and a day takes {quarts}."
        )
    food = counted(meals, "meal")
    if meals and needed:
        food += f": {days_of(meals, needed)} of food"
    last = meals < needed and not _provided_for(public, plan)
    if last and jobs.able(public):
        remedy = "Stock up before you leave." if public.land.town else _FIND_MORE
        warnings.append(
            f"Food is short: {counted(meals, 'meal')}, and a day takes {needed}. {remedy}"
        )
    return Outlook(food, last, risking, warnings + burdens.carrying(public))


def running_low(public: Public) -> list[str]:
    if not (needed := rations.a_day(public)):
        return []
    remedy = _FIND_MORE
    if public.orders.portions != "short":
        remedy += " Short rations, under Orders, make it last, and /forecast compares your choices."
    miles = march.speed(public) * march.orders_for(public, Plan()).hours
    return provisions.running_low(public, public.stores.meals // needed, miles, remedy)


def at_risk(public: Public, plan: Plan) -> list[Hiker]:
    """Return those who would lose HP in a day with no luck, good or bad."""
    costs, wasting = (Counter(), set()) if _provided_for(public, plan) else _going_short(public)
    outside = camp.in_the_open(public)
    walked = public.today.hours_walked if public.phase == "evening" else 0.0
    orders = march.orders_for(public, plan)
    hours = walked if plan.stay else orders.hours
    for hiker in public.members:
        if hiker.id in outside and camp.needs_shelter(public, hiker):
            costs[hiker.id] += camp.cost_of_no_shelter(public, hiker)
        if public.phase == "evening":
            costs[hiker.id] += expanded.lasting(public, hiker.condition.day.effort)
        if public.today.halted:  # the march is paid for only when it ends
            so_far = march.Orders(public.today.pace or "normal", public.today.hours_on_foot)
            costs[hiker.id] += _cost_of_travel(public, hiker, so_far)
        costs[hiker.id] += exposure.likely_cost(public, hiker, hours)
        costs[hiker.id] += 0 if plan.stay else _cost_of_travel(public, hiker, orders)
    return [
        hiker
        for hiker in burdens.walkers(public)
        if hiker.id in wasting
        or (costs[hiker.id] > stamina.reserve(public.rules, hiker) and not stamina.tireless(hiker))
    ]


def _cost_of_travel(public: Public, hiker: Hiker, orders: march.Orders) -> int:
    rules, (pace, hours) = public.rules, orders
    cost = camp.sleep_cost(rules, hiker, camp.hours_abed(public, hours))
    # Once today's walk has begun, the next one is a dusk further on.
    shift = int(hiker.condition.lame > (public.phase != "dawn"))
    if public.options.expanded:
        moving = hours * (1 - expanded.rest_share(rules, hiker, shift))
        cost += expanded.lasting(public, moving * expanded.fp_an_hour(rules, hiker, shift))
    elif public.options.on_foot:
        cost += hiking.table_cost(rules, hiker, pace, shift, hours)
        cost += hiking.forced_march_cost(rules, hours)
    return cost


def _provided_for(public: Public, plan: Plan) -> bool:
    return public.land.food_provided or (public.land.town and plan.stay)


def _going_short(public: Public) -> tuple[Counter[int], set[int]]:
    """Return what hunger and thirst would cost each in Exhaustion, and whom they would cost HP."""
    members, stores = public.members, public.stores
    meals = rations.serve(public, members, rations.meals_ordered, stores.meals)
    quarts = rations.serve(public, members, rations.quarts_needed, stores.water)
    costs: Counter[int] = Counter()
    wasting = set()
    for hiker in members:
        hunger = rations.meals_needed(public, hiker) - meals[hiker.id]
        thirst = rations.quarts_needed(public, hiker) - quarts[hiker.id]
        if rations.water_is_free(public):
            thirst = 0
        starved = hiker.condition.days_unfed >= public.rules.body.days_before_starving
        if public.options.survival != "full":
            costs[hiker.id] = hunger + thirst
        elif (hunger and starved and not meals[hiker.id]) or (thirst and not quarts[hiker.id]):
            wasting.add(hiker.id)
    return costs, wasting
