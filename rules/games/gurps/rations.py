"""Meals and water: who gets them, and what going without costs."""

from rules.games.gurps import stamina
from rules.games.gurps.state import Hiker, Public, Turn
from rules.text import counted


def provisions(public: Public, hiker: Hiker) -> dict[str, int]:
    """Return what a founding member brings."""
    rules, kit = public.rules, public.rules.kit
    gear = {"ammunition": kit.starting_ammunition, "traps": kit.starting_traps}
    if hiker.sheet.doesnt_eat:
        return gear
    meals = kit.starting_days_of_food * rules.body.meals_a_day
    return {"meals": meals, "water": kit.starting_quarts, "waterskins": kit.starting_quarts, **gear}


def eaters(public: Public) -> list[Hiker]:
    return [hiker for hiker in public.members if not hiker.sheet.doesnt_eat]


def a_day(public: Public) -> int:
    return public.rules.body.meals_a_day * len(eaters(public))


def quarts_each(public: Public) -> int:
    """Return a day's water for one. A desert is hot unless its temperature says otherwise."""
    land, body = public.land, public.rules.body
    desert = land.biome == "desert"
    if desert if land.temperature is None else land.temperature > public.rules.climate.hot_above:
        return body.quarts_in_hot_desert if desert else body.quarts_in_heat
    return body.quarts_a_day


def shortfalls(
    public: Public, hikers: list[Hiker], each: int, stock: int
) -> list[tuple[Hiker, int]]:
    """Share out a stock, and return who goes short and by how much."""
    if stock >= each * len(hikers):
        return []
    queue = enumerate(stamina.weakest_first(hikers))
    if public.orders.rationing == "even":
        share, spare = divmod(stock, len(hikers))
        served = [(hiker, share + (place < spare)) for place, hiker in queue]
    else:
        served = [(hiker, max(0, stock - place * each)) for place, hiker in queue]
    return [(hiker, each - got) for hiker, got in served if got < each]


def eat_and_drink(turn: Turn) -> None:
    public = turn.public
    everyone = eaters(public)
    _eat(public, [hiker for hiker in everyone if not hiker.condition.day.fed])
    _drink(turn, everyone)
    full = public.options.survival == "full"
    for hiker in everyone:
        condition, day = hiker.condition, hiker.condition.day
        unfed = day.meals_missed == public.rules.body.meals_a_day
        condition.days_unfed = condition.days_unfed + 1 if unfed else 0
        if day.meals_missed:
            stamina.befall(turn, hiker, "Short of food")
        if day.quarts_missed:
            stamina.befall(turn, hiker, "Short of water")
        if day.meals_missed or day.quarts_missed:
            (_waste_away if full else _go_short)(turn, hiker)


def _eat(public: Public, hungry: list[Hiker]) -> None:
    stores, today = public.stores, public.today
    for hiker, missed in shortfalls(public, hungry, public.rules.body.meals_a_day, stores.meals):
        hiker.condition.day.meals_missed = missed
        today.meals_missed += missed
    today.eaten = min(stores.meals, public.rules.body.meals_a_day * len(hungry))
    stores.meals -= today.eaten


def _drink(turn: Turn, everyone: list[Hiker]) -> None:
    public, stores = turn.public, turn.public.stores
    if public.land.water == "plentiful" or public.today.found_water:
        stores.water = max(stores.water, stores.waterskins)
        if public.land.water != "plentiful":
            turn.tell("Found water: everyone drinks, and the skins are full.")
        return
    thirsty, each = [h for h in everyone if not h.condition.day.watered], quarts_each(public)
    for hiker, missed in shortfalls(public, thirsty, each, stores.water):
        hiker.condition.day.quarts_missed = missed
        public.today.thirsty = True
    drunk = min(stores.water, each * len(thirsty))
    stores.water -= drunk
    turn.journal.explain("Water", f"{len(thirsty)} need {each} quarts each; drank {drunk}")


def _go_short(turn: Turn, hiker: Hiker) -> None:
    day = hiker.condition.day
    for missed, what in ((day.meals_missed, "missed meal"), (day.quarts_missed, "missed quart")):
        stamina.exhaust(turn, hiker, missed, counted(missed, what))


def _waste_away(turn: Turn, hiker: Hiker) -> None:
    """Charge hunger and thirst as the survival tables do, in HP."""
    day, body = hiker.condition.day, turn.public.rules.body
    if day.parched and day.quarts_missed:
        stamina.tire(turn, hiker, body.dehydration_damage, "dehydration")
        stamina.injure(turn, hiker, body.dehydration_damage, "dehydration")
    elif day.quarts_missed == quarts_each(turn.public):
        stamina.injure(turn, hiker, body.thirst_damage, "a day without water")
    if (days := hiker.condition.days_unfed) > body.days_before_starving:
        detail = f" (day {days} without food)"
        stamina.injure(turn, hiker, body.starvation_damage, "starvation", detail)
