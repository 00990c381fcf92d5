"""The warning before hardship lands, from what the players know."""

from collections import Counter

from rules.core.game import Outlook, Plan
from rules.games.gurps import camp, expanded, exposure, hiking, march, rations, stamina
from rules.games.gurps.state import Hiker, Public
from rules.text import counted, listing


def days_of(stock: int, a_day: int) -> str:
    if not stock or not a_day:
        return "none needed" if stock else "none"
    return counted(stock // a_day, "day") if stock >= a_day else "under a day"


def quarts_a_day(public: Public) -> int:
    """Return what the party drinks from its skins in a day."""
    if public.land.water == "plentiful":
        return 0
    return rations.quarts_each(public) * len(rations.eaters(public))


def outlook(public: Public, plan: Plan) -> Outlook:
    meals, needed = public.stores.meals, rations.a_day(public)
    risking = at_risk(public, plan)
    warnings = []
    if names := [hiker.name for hiker in risking]:
        verb = ("keep" if public.today.harmed else "start") + "s" * (len(names) == 1)
        warnings.append(f"Another day like this and {listing(names, most=4)} {verb} losing HP.")
    if public.stores.water < (quarts := quarts_a_day(public)):
        warnings.append(
            f"Water is short: {public.stores.water:,} quarts, and a day takes {quarts}."
        )
    food = counted(meals, "meal")
    if meals and needed:
        food += f": {days_of(meals, needed)} of food"
    return Outlook(food, meals < needed, risking, warnings)


def at_risk(public: Public, plan: Plan) -> list[Hiker]:
    """Return those who would lose HP in a day with no luck, good or bad."""
    eaters, stores = rations.eaters(public), public.stores
    body = public.rules.body
    hunger = rations.shortfalls(public, eaters, body.meals_a_day, stores.meals)
    quarts = rations.quarts_each(public)
    short = rations.shortfalls(public, eaters, quarts, stores.water)
    thirst = short if quarts_a_day(public) else []
    costs: Counter[int] = Counter()
    wasting = set()
    if public.options.survival == "full":
        unfed = [hiker for hiker, missed in hunger if missed == body.meals_a_day]
        wasting = {h.id for h in unfed if h.condition.days_unfed >= body.days_before_starving}
        wasting |= {hiker.id for hiker, missed in thirst if missed == quarts}
    else:
        for hiker, missed in hunger + thirst:
            costs[hiker.id] += missed
    outside = camp.in_the_open(public)
    walked = public.today.hours_walked if public.phase == "evening" else 0.0
    orders = march.orders_for(public, plan)
    hours = walked if plan.stay else orders.hours
    for hiker in public.members:
        if hiker.id in outside and camp.needs_shelter(public, hiker):
            costs[hiker.id] += public.rules.camp.no_shelter_cost
        if public.phase == "evening":
            costs[hiker.id] += expanded.lasting(public, hiker.condition.day.effort)
        costs[hiker.id] += exposure.likely_cost(public, hiker, hours)
        costs[hiker.id] += 0 if plan.stay else _cost_of_travel(public, hiker, orders)
    return [
        hiker
        for hiker in public.members
        if hiker.id in wasting
        or (costs[hiker.id] > stamina.reserve(public.rules, hiker) and not stamina.tireless(hiker))
    ]


def _cost_of_travel(public: Public, hiker: Hiker, orders: march.Orders) -> int:
    rules, (pace, hours) = public.rules, orders
    cost = camp.sleep_cost(rules, hiker, camp.hours_abed(public, hours))
    # Once today's walk has begun, the next one is a dusk further on.
    shift = int(hiker.condition.lame > (public.phase != "dawn"))
    if hiking.is_expanded(public):
        moving = hours * (1 - expanded.rest_share(rules, hiker, shift))
        cost += expanded.lasting(public, moving * expanded.fp_an_hour(rules, hiker, shift))
    elif hiking.on_foot(public):
        cost += hiking.table_cost(rules, hiker, pace, shift, hours)
        cost += hiking.forced_march_cost(rules, hours)
    return cost
