"""Meals and water: who gets them, and what going without costs."""

from collections import Counter
from collections.abc import Callable
from math import ceil, floor

from rules.core.ledgers import STEP
from rules.games.gurps import stamina
from rules.games.gurps.state import Hiker, Public, Turn
from rules.text import counted

Need = Callable[[Public, Hiker], int]


def _scaled(public: Public, hiker: Hiker, usual: int) -> float:
    """Scale what a person needs in a day to someone's body."""
    sheet, body = hiker.sheet, public.rules.body
    usual *= 0 if sheet.doesnt_eat else body.animal_appetite if sheet.animal else 1
    level = sheet.reduced_consumption
    return usual / body.reduced_consumption[level - 1] if level else usual


def _due_today(public: Public, daily: float) -> int:
    """Let fractions of a meal or a quart add up over the days."""
    return floor(public.day * daily + STEP) - floor((public.day - 1) * daily + STEP)


def appetite(public: Public, hiker: Hiker) -> float:
    doubled = 2 ** (hiker.sheet.increased_consumption or 0)
    return _scaled(public, hiker, public.rules.body.meals_a_day * doubled)


def grazes(public: Public, hiker: Hiker) -> bool:
    land = public.land
    pasture = land.forage > public.rules.body.grazing_above and not land.is_water
    return hiker.sheet.animal and pasture


def meals_needed(public: Public, hiker: Hiker) -> int:
    return 0 if grazes(public, hiker) else _due_today(public, appetite(public, hiker))


def meals_ordered(public: Public, hiker: Hiker) -> int:
    needed, body = meals_needed(public, hiker), public.rules.body
    if public.orders.portions == "full":
        return needed
    return min(needed, ceil(needed * body.short_ration_meals / body.meals_a_day))


def a_day(public: Public) -> int:
    return sum(meals_ordered(public, hiker) for hiker in public.members)


def quarts_needed(public: Public, hiker: Hiker) -> int:
    """Return a day's water. A desert is hot unless its temperature says otherwise."""
    land, body = public.land, public.rules.body
    desert, quarts = land.biome == "desert", body.quarts_a_day
    if desert if land.temperature is None else land.temperature > public.rules.climate.hot_above:
        quarts = body.quarts_in_hot_desert if desert else body.quarts_in_heat
    return _due_today(public, _scaled(public, hiker, quarts))


def _fills_the_skins(public: Public) -> bool:
    land = public.land
    rain_falls = land.rain and land.biome not in ("underground", "underwater")
    return land.water == "plentiful" or land.town or (land.water == "scarce" and rain_falls)


def water_is_free(public: Public) -> bool:
    return _fills_the_skins(public) or public.land.provides


def quarts_a_day(public: Public) -> int:
    """Return what the party drinks from its skins in a day."""
    if water_is_free(public):
        return 0
    return sum(quarts_needed(public, hiker) for hiker in public.members)


def serve(public: Public, hikers: list[Hiker], need: Need, stock: int) -> Counter[int]:
    """Share out a stock, to people and then to animals. Return what each gets, by id."""
    wanted = Counter({hiker.id: need(public, hiker) for hiker in hikers})
    if stock >= wanted.total():
        return wanted
    served: Counter[int] = Counter()
    for animals in (False, True):
        queue = [h.id for h in stamina.weakest_first(hikers) if h.sheet.animal == animals]
        helpings = [(nth, who) for who in queue for nth in range(wanted[who])]
        if public.orders.rationing == "even":
            helpings.sort(key=lambda helping: helping[0])
        served.update(who for _, who in helpings[: stock - served.total()])
    return served


def eat_and_drink(turn: Turn) -> None:
    public = turn.public
    if not public.land.provides:
        _eat(turn, [hiker for hiker in public.members if not hiker.condition.day.fed])
    _drink(turn)
    full = public.options.survival == "full"
    for hiker in public.members:
        condition, day = hiker.condition, hiker.condition.day
        unfed = day.meals_missed and day.meals_missed == meals_needed(public, hiker)
        condition.days_unfed = condition.days_unfed + 1 if unfed else 0
        if day.meals_missed:
            stamina.befall(turn, hiker, "On short rations" if day.rationed else "Short of food")
        if day.quarts_missed:
            stamina.befall(turn, hiker, "Short of water")
        if day.meals_missed or day.quarts_missed:
            (_waste_away if full else _go_short)(turn, hiker)


def _eat(turn: Turn, hungry: list[Hiker]) -> None:
    public, stores, today = turn.public, turn.public.stores, turn.public.today
    served = serve(public, hungry, meals_ordered, stores.meals)
    for hiker in hungry:
        day, lacking = hiker.condition.day, meals_ordered(public, hiker) - served[hiker.id]
        day.meals_missed = meals_needed(public, hiker) - served[hiker.id]
        day.rationed = bool(day.meals_missed) and not lacking
        today.meals_missed += lacking
        if grazes(public, hiker):
            turn.journal.explain(hiker, "grazes, and needs no meals")
    today.eaten = served.total()
    stores.meals -= today.eaten


def _drink(turn: Turn) -> None:
    public, stores = turn.public, turn.public.stores
    before = stores.water
    if _fills_the_skins(public) or public.today.found_water:
        stores.water = max(before, stores.waterskins)
        if drawn := stores.water - before:
            turn.journal.explain(
                "Stores", f"Quarts: {before:,} + {drawn:,} drawn = {stores.water:,}"
            )
        if not water_is_free(public):
            turn.tell("Found water: everyone drinks, and the skins are full.")
    elif not water_is_free(public):
        thirsty = [hiker for hiker in public.members if not hiker.condition.day.watered]
        served, needed = serve(public, thirsty, quarts_needed, before), 0
        for hiker in thirsty:
            needed += (quarts := quarts_needed(public, hiker))
            hiker.condition.day.quarts_missed = quarts - served[hiker.id]
        drunk = served.total()
        stores.water, public.today.thirsty = before - drunk, drunk < needed
        short = f", and {needed - drunk:,} more were needed" * public.today.thirsty
        turn.journal.explain(
            "Stores", f"Quarts: {before:,} − {drunk:,} drunk = {stores.water:,}{short}"
        )


def add_up(turn: Turn) -> None:
    """Give the day's sums for Why?, once the traps are in."""
    public, stores, today = turn.public, turn.public.stores, turn.public.today
    before = stores.meals - today.found + today.eaten
    found = f" + {today.found:,} found" * bool(today.found)
    why = ", as food is provided here" * public.land.provides
    sums = f"Meals: {before:,}{found} − {today.eaten:,} eaten = {stores.meals:,}{why}"
    turn.journal.explain("Stores", sums)
    if shot := today.shots_spent:
        left = stores.ammunition
        turn.journal.explain("Stores", f"Ammunition: {left + shot:,} − {shot:,} shot = {left:,}")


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
    elif day.quarts_missed and day.quarts_missed == quarts_needed(turn.public, hiker):
        stamina.injure(turn, hiker, body.thirst_damage, "a day without water")
    if (days := hiker.condition.days_unfed) > body.days_before_starving:
        detail = f" (day {days} without food)"
        stamina.injure(turn, hiker, body.starvation_damage, "starvation", detail)
