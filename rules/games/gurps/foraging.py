"""Foraging rolls: by players and by standing order. `haul` scores them at camp."""

from rules.core.dice import Faces
from rules.core.game import Foraging, Plan
from rules.core.journal import Report
from rules.errors import Refusal
from rules.games.gurps import abilities, camp, haul, jobs, march, rations, rolls
from rules.games.gurps.methods import Means, choices, means
from rules.games.gurps.orders import METHODS
from rules.games.gurps.rolls import Modifiers, Target
from rules.games.gurps.rulebook import Method, Pace, Rulebook
from rules.games.gurps.state import Attempt, Hiker, Public, Turn
from rules.text import counted, listing, quoted

# One roll of each kind a day, besides those that stopping buys.
_KIND = {"gather": "plants", "hunt": "game", "fish": "game", "trap": "traps"}
_PLAINLY = Foraging()
_THROWS = range(3, 19)


def _expected_pace(public: Public) -> Pace | None:
    return march.orders_for(public, Plan()).pace if public.phase == "dawn" else public.today.pace


def _penalty(public: Public, hiker: Hiker, duties: jobs.Duties) -> int | str:
    """Return what the march takes off someone's rolls, or why they cannot forage."""
    scouts, navigator = duties
    if not jobs.can_work(hiker):
        return "Nobody forages at 0 HP."
    if any(scout is hiker for scout in scouts):
        return "Scouts forage only on a day spent in place."
    pace = _expected_pace(public)
    modifiers = haul.of_the_march(public.rules, pace, hiker is navigator, stopped=False)
    return f"Nobody forages at a {pace} pace." if modifiers is None else sum(modifiers.values())


def _as_ordered(public: Public, hiker: Hiker, penalty: int) -> list[Means] | str:
    """Return what someone's order has them try, or why it can do nothing."""
    order = hiker.orders.forage
    if order == "any" or order == "none":
        least = public.rules.forage.least_skill_to_forage
        return choices(public, hiker, "any", penalty, least) or f"No skill comes to {least} here."
    way = means(public, hiker, order, melee_too=False)
    if isinstance(way, Means) and way.target.skill + penalty < rolls.LOWEST_SKILL:
        return f"The skill comes to less than {rolls.LOWEST_SKILL} here."
    return way if isinstance(way, str) else [way]


def hindrance(public: Public, hiker: Hiker, duties: jobs.Duties | None = None) -> str:
    """Say why someone's forage order can do nothing today."""
    penalty = _penalty(public, hiker, duties or jobs.on_the_march(public))
    ways = penalty if isinstance(penalty, str) else _as_ordered(public, hiker, penalty)
    return ways if isinstance(ways, str) else ""


def _yet_to_roll(public: Public) -> list[Hiker]:
    return [
        hiker
        for hiker in jobs.people(public)
        if hiker.orders.forage != "none" and not hiker.condition.day.attempts
    ]


def still_to_roll(public: Public) -> list[Hiker]:
    duties, in_town = jobs.on_the_march(public), public.land.town
    return [] if in_town else [h for h in _yet_to_roll(public) if not hindrance(public, h, duties)]


def by_standing_order(turn: Turn) -> None:
    """Roll for those who have not: every day if their orders say so, or else when food is low."""
    public, forage = turn.public, turn.public.rules.forage
    enough = forage.days_of_food_before_foraging * rations.a_day(public)
    low = public.stores.meals < enough and not public.land.provides
    idle = (
        "The party is in town." if public.land.town else "It is a day of rest." * public.today.rest
    )
    duties = jobs.on_the_march(public)
    for hiker in _yet_to_roll(public):
        if not (low or hiker.orders.forage != "any" or hiker.orders.job == "forager"):
            continue
        penalty = idle or _penalty(public, hiker, duties)
        ways = penalty if isinstance(penalty, str) else _as_ordered(public, hiker, penalty)
        if isinstance(ways, str):
            doing = "forage" if hiker.orders.forage == "any" else hiker.orders.forage
            turn.journal.explain(hiker, f"did not {doing}. {ways}")
        if isinstance(penalty, str):
            continue
        if isinstance(ways, str):
            ways = choices(public, hiker, "any", penalty, forage.least_skill_to_forage) * low
        for way in ways:
            if not _earlier(hiker, way.method):
                _throw(turn, hiker, way, penalty, stopped=False).auto = True


def _earlier(hiker: Hiker, method: Method | None) -> list[Attempt]:
    """Return the rolls on the move that leave no room for this one."""
    moving = [made for made in hiker.condition.day.attempts if not made.stopped]
    return [made for made in moving if method is None or _KIND[made.method] == _KIND[method]]


def _faces(turn: Turn, how: Foraging, purpose: str, who: int, nth: int) -> tuple[Faces, str]:
    """Throw as the player asks, and return the words that say so."""
    if how.thrown is not None:
        return tuple((how.thrown + die) // 3 for die in range(3)), "Thrown elsewhere: "
    first = turn.dice.roll(3, 6, purpose, who, nth)
    if not how.edge:
        return first, ""
    second = turn.dice.roll(3, 6, f"{purpose} again", who, nth)
    keep, word = (min, "better") if how.edge == "advantage" else (max, "worse")
    return keep(first, second, key=sum), f"The {word} of {sum(first)} and {sum(second)}: "


def _require_one_throw(how: Foraging, count: int) -> None:
    if how.thrown not in _THROWS:
        raise Refusal(f"3d6 show from 3 to 18, not {how.thrown}. Give the dice without modifiers.")
    if how.edge:
        raise Refusal(f"Give either your own throw or {how.edge}. If you threw twice, give one.")
    if count > 1:
        raise Refusal("Those hours buy several rolls. With your own throw, stop for one at a time.")


def _throw(
    turn: Turn, hiker: Hiker, way: Means, expected: int, how: Foraging = _PLAINLY, *, stopped: bool
) -> Attempt:
    today, attempts = turn.public.today, hiker.condition.day.attempts
    # A roll keeps its dice whatever is rolled before it, and whichever method it is used for.
    purpose = "forage stopped" if stopped else f"forage {_KIND[way.method]}"
    nth = sum(made.stopped for made in attempts) if stopped else 0
    target = way.target._replace(modifiers=way.target.modifiers | {"bonus": how.bonus})
    faces, remark = _faces(turn, how, purpose, hiker.id, nth)
    made = Attempt(
        method=way.method,
        skill=target.skill,
        working=f"{remark}{target}",
        faces=faces,
        elsewhere=how.thrown is not None,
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
    if not jobs.can_work(hiker):
        cause = "an animal" if hiker.sheet.animal else "at 0 HP"
        raise Refusal(f"{hiker.name} is {cause}, and cannot forage.")
    method = _read_method(asked)
    stopped = bool(hours)
    if not stopped and (earlier := _earlier(hiker, method)):
        hint = "For another roll, name another method or give hours."
        raise _repeat(public.rules, hiker, earlier, hint)
    scouts, navigator = jobs.on_the_march(public)
    scouting = any(scout is hiker for scout in scouts) and not stopped
    if scouting and public.phase != "dawn":
        raise Refusal(f"{hiker.name} is scouting, and can forage only by stopping for hours.")
    extra = _hours_to_add(public, hiker, method, hours) if hours else 0
    pace = None if scouting else _expected_pace(public)
    # At dawn the party may yet stay, or go slower than its orders say.
    hurried = pace and public.rules.paces[pace].forage is None and not stopped
    if hurried and public.phase == "dawn":
        pace = None
    modifiers = haul.of_the_march(
        public.rules, pace, hiker is navigator and not hurried, stopped=stopped
    )
    if modifiers is None:
        raise Refusal("Nobody can forage at today's pace. Choose a slower one tomorrow.")
    penalty = sum(modifiers.values())
    way = _pick(public, hiker, method, modifiers | {"bonus": how.bonus})
    lines, each = [], public.rules.forage.hours_a_forage_roll
    if how.thrown is not None:
        _require_one_throw(how, extra // each)
    for nth in range(extra // each or 1):
        made = _throw(turn, hiker, way, penalty, _PLAINLY if nth else how, stopped=stopped)
        lines.append(haul.preview(public.rules, made, modifiers))
        day.hours_foraged += each * stopped
        day.evening_hours += each * (stopped and public.phase != "dawn")
        if means(public, hiker, way.method, melee_too=way.melee) != way:
            break  # the last shot is gone
    if stopped and public.phase == "dawn":
        lines.append(f"The {day.hours_foraged:g} h come out of today's travel.")
    warnings = ["A critical failure in a melee hunt costs 1d HP."] if way.melee else []
    if scouting:
        warnings.append(f"{hiker.name} is a scout, so this counts only if the party stays here.")
    if hurried:
        warnings.append(
            "The party's pace is too fast for foraging, so the roll counts only if the party "
            "slows down or stays here today."
        )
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
        raise Refusal(f"Every {each} hours buy a roll. Give hours as {each}, {2 * each} and so on.")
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
            if ways := choices(public, hiker, order, penalty, rolls.LOWEST_SKILL):
                return ways[0]
    way = means(public, hiker, method or ("fish" if public.land.is_water else "gather"))
    if isinstance(way, str):
        raise Refusal(way)
    if way.target.skill + penalty < rolls.LOWEST_SKILL:
        target = f"{way.target}{rolls.itemised(of_the_march)}"
        raise Refusal(
            f"{hiker.name} would roll below 3 ({target}), which is too low to try. "
            "Use another method, or give hours to avoid the pace's penalty."
        )
    return way
