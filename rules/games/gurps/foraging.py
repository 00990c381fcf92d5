"""Foraging rolls: who may make which, and at what odds. `haul` scores them at camp."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.game import Foraging, Plan
from rules.core.journal import Report
from rules.errors import Refusal
from rules.games.gurps import abilities, camp, haul, jobs, march, rations, rolls
from rules.games.gurps.orders import METHODS
from rules.games.gurps.rolls import Modifiers, Target
from rules.games.gurps.rulebook import Method, Pace, Rulebook
from rules.games.gurps.state import Attempt, Hiker, Public, Turn
from rules.text import counted, listing, quoted

_FISHABLE = ("beach", "ocean", "underwater")
_BY_DAY: tuple[Method, ...] = ("gather", "hunt", "fish")
# One roll of each kind a day, besides those that stopping buys.
_KIND = {"gather": "plants", "hunt": "game", "fish": "game", "trap": "traps"}


@dataclass(slots=True)
class Means:
    """How someone would go about a method."""

    method: Method
    target: Target
    melee: bool


def means(public: Public, hiker: Hiker, method: Method) -> Means | str:
    """Return the skill for a method, or why it cannot be tried."""
    sheet, land, stores = hiker.sheet, public.land, public.stores
    modifiers, melee = {"land": land.forage}, False
    if method == "gather":
        name, level = abilities.best_of(public.rules, sheet, ("survival", "naturalist"), land.biome)
    elif method == "hunt":
        melee = not sheet.missile or stores.ammunition <= public.today.shots
        weapons = sheet.melee if melee else sheet.missile
        if not weapons:
            if sheet.missile:
                return 'The ammunition is spent. The GM adds more with /gm adjust "ammo +20".'
            return 'Hunting takes a weapon skill. Add one with /character set stats:"Bow 12".'
        name = max(weapons, key=weapons.__getitem__)
        level, modifiers["hunting"] = weapons[name], public.rules.forage.hunting_penalty
    elif method == "fish":
        if land.water != "plentiful" and land.biome not in _FISHABLE:
            return "There is no water to fish here. Gather or hunt instead."
        name, level = "Fishing", abilities.skill(public.rules, sheet, "fishing")
        if (sheet.tackle or public.options.tackle) == "improvised":
            modifiers["improvised gear"] = public.rules.forage.improvised_tackle_penalty
        modifiers["damaged gear"] = -hiker.condition.tackle_damage
    else:
        if stores.traps <= public.today.traps_set:
            return 'There is no trap left to set. The GM adds one with /gm adjust "traps +1".'
        name, level = abilities.best_of(public.rules, sheet, ("survival", "traps"), land.biome)
        modifiers["trapping"] = public.rules.forage.trapping_penalty
    return Means(method, Target(name, level, modifiers), melee)


def _choices(public: Public, hiker: Hiker, ordered: str, penalty: int, least: int) -> list[Means]:
    """Return what someone could try without a melee weapon, the most promising first."""
    found = []
    for method in [each for each in METHODS if each == ordered] or _BY_DAY:
        way = means(public, hiker, method)
        if isinstance(way, Means) and not way.melee and way.target.skill + penalty >= least:
            found.append(way)
    meals = public.rules.meals
    return sorted(found, key=lambda w: -rolls.chance(w.target.skill + penalty) * meals[w.method])


def _expected_pace(public: Public) -> Pace | None:
    return march.orders_for(public, Plan()).pace if public.phase == "dawn" else public.today.pace


def _willing(public: Public) -> Iterator[tuple[Hiker, int, list[Means]]]:
    """Yield those whom the standing orders let forage, each with a penalty and what to try."""
    pace = _expected_pace(public)
    scouts, navigator = jobs.on_the_march(public)
    ahead = {hiker.id for hiker in scouts}
    for hiker in public.members:
        modifiers = haul.of_the_march(public.rules, pace, hiker is navigator, stopped=False)
        if modifiers is not None and hiker.orders.forage != "none" and hiker.id not in ahead:
            penalty = sum(modifiers.values())
            least = public.rules.forage.least_skill_to_forage
            yield hiker, penalty, _choices(public, hiker, hiker.orders.forage, penalty, least)


def still_to_roll(public: Public) -> list[Hiker]:
    return [h for h, _, ways in _willing(public) if ways and not h.condition.day.attempts]


def by_standing_order(turn: Turn) -> None:
    """When food is low, make the rolls that nobody has made."""
    public = turn.public
    enough = public.rules.forage.days_of_food_before_foraging * rations.a_day(public)
    if public.today.rest or public.stores.meals >= enough:
        return
    for hiker, penalty, ways in _willing(public):
        for way in ways:
            if not _earlier(hiker, way.method):
                _throw(turn, hiker, way, penalty, stopped=False).auto = True


def _earlier(hiker: Hiker, method: Method | None) -> list[Attempt]:
    """Return the rolls on the move that leave no room for this one."""
    moving = [made for made in hiker.condition.day.attempts if not made.stopped]
    return [made for made in moving if method is None or _KIND[made.method] == _KIND[method]]


def _throw(turn: Turn, hiker: Hiker, way: Means, expected: int, *, stopped: bool) -> Attempt:
    today, attempts = turn.public.today, hiker.condition.day.attempts
    # A roll keeps its dice whatever is rolled before it, and whichever method it is used for.
    purpose = "forage stopped" if stopped else f"forage {_KIND[way.method]}"
    nth = sum(made.stopped for made in attempts) if stopped else 0
    made = Attempt(
        method=way.method,
        skill=way.target.skill,
        working=str(way.target),
        faces=turn.dice.roll(3, 6, purpose, hiker.id, nth),
        expected=expected,
        stopped=stopped,
        melee=way.melee,
    )
    if way.method == "hunt" and stopped:
        level = abilities.skill(turn.public.rules, hiker.sheet, "tracking")
        tracking = Target("Tracking", level, {"land": turn.public.land.forage})
        made.tracking, made.tracking_working = tracking.skill, str(tracking)
        made.tracking_faces = turn.dice.roll(3, 6, "tracking", hiker.id, nth)
    if way.method == "hunt" and not way.melee:
        today.shots += haul.tracked(made, expected)
    today.traps_set += way.method == "trap"
    attempts.append(made)
    return made


def forage(turn: Turn, hiker: Hiker, how: Foraging) -> Report:
    """Make a player's own roll, or one for every two hours stopped."""
    asked, hours = how.method, how.hours
    public, day = turn.public, hiker.condition.day
    method = _read_method(asked)
    stopped = bool(hours)
    if not stopped and (earlier := _earlier(hiker, method)):
        hint = "For another roll, name another method or give hours."
        raise _repeat(public.rules, hiker, earlier, hint)
    scouts, navigator = jobs.on_the_march(public)
    if any(scout is hiker for scout in scouts):
        raise Refusal(f"{hiker.name} is scouting, and cannot forage. Change jobs with /orders.")
    extra = _hours_to_add(public, hiker, method, hours) if hours else 0
    pace = _expected_pace(public)
    modifiers = haul.of_the_march(public.rules, pace, hiker is navigator, stopped=stopped)
    if modifiers is None:
        raise Refusal("Nobody can forage at this pace. Slow down with /orders, or stop for hours.")
    penalty = sum(modifiers.values())
    way = _pick(public, hiker, method, modifiers)
    lines, each = [], public.rules.forage.hours_a_forage_roll
    for _ in range(extra // each or 1):
        made = _throw(turn, hiker, way, penalty, stopped=stopped)
        lines.append(haul.preview(public.rules, made, modifiers))
        day.hours_foraged += each * stopped
        day.evening_hours += each * (stopped and public.phase != "dawn")
        if means(public, hiker, way.method) != way:
            break  # the last shot is gone
    if stopped and public.phase == "dawn":
        lines.append(f"The {day.hours_foraged:g} h come out of today's travel.")
    warnings = ["A critical failure in a melee hunt costs 1d HP."] if way.melee else []
    return Report(f"{hiker.name} {haul.VERBS[way.method]}", lines, warnings)


def _read_method(asked: str | None) -> Method | None:
    if asked is None:
        return None
    for method in METHODS:
        if asked.strip().casefold() in (method, f"{method}ing", f"{method}ping"):
            return method
    raise Refusal(f"You can {listing(METHODS, 'or')}, not {quoted(asked)}.")


def _repeat(rules: Rulebook, hiker: Hiker, attempts: list[Attempt], hint: str) -> Refusal:
    shown = " ".join(
        f"{made.method.title()}: {haul.preview(rules, made, {'for the march': made.expected})}"
        for made in attempts
    )
    return Refusal(f"{hiker.name} has already rolled today. {shown} {hint}")


def _hours_to_add(public: Public, hiker: Hiker, method: Method | None, hours: float) -> int:
    """Check a stop. Its hours are a total, so that a double tap takes no more of the day."""
    day, today, each = hiker.condition.day, public.today, public.rules.forage.hours_a_forage_roll
    if method == "trap":
        raise Refusal("A trap works overnight and takes no hours. Leave hours out.")
    if hours < 0 or hours % each:
        raise Refusal("Each two hours buys a roll. Give hours as 2, 4, 6 and so on.")
    if public.phase == "dawn":
        spent, most = day.hours_foraged, camp.waking_hours(public)
    else:
        free = 0 if today.pace == "fast" else camp.waking_hours(public) - today.clock
        spent, most = day.evening_hours, min(public.rules.forage.evening_forage_hours, free)
    if hours <= spent:
        stops = [made for made in day.attempts if made.stopped]
        hint = f"That took {spent:g} h; give a larger total to go on."
        raise _repeat(public.rules, hiker, stops, hint)
    most = int(most + 0.01) // each * each
    if most <= 0:
        raise Refusal("Today's travel has left no free hours. Stop to forage before /travel.")
    if hours > most:
        raise Refusal(f"There are {counted(most, 'hour')} to forage in. Give that many or fewer.")
    return int(hours - spent)


def _pick(public: Public, hiker: Hiker, method: Method | None, of_the_march: Modifiers) -> Means:
    penalty = sum(of_the_march.values())
    if method is None:
        ordered = "any" if hiker.orders.forage == "trap" else hiker.orders.forage
        for order in (ordered, "any"):
            if ways := _choices(public, hiker, order, penalty, rolls.LOWEST_SKILL):
                return ways[0]
    way = means(public, hiker, method or "gather")
    if isinstance(way, str):
        raise Refusal(way)
    if way.target.skill + penalty < rolls.LOWEST_SKILL:
        target = f"{way.target}{rolls.itemised(of_the_march)}"
        raise Refusal(
            f"{hiker.name} would roll below 3 ({target}), which is too low to try. "
            "Use another method, or give hours to avoid the pace's penalty."
        )
    return way
