"""What the players read, from the public state alone."""

from rules.core.game import Plan
from rules.core.journal import Mark, Report
from rules.core.roster import names
from rules.games.dnd5e import exhaustion, navigation, pace, rolls, terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.outlook import outlook, stores_line
from rules.games.dnd5e.rulebook import Pace
from rules.games.dnd5e.state import DndPublic
from rules.journey.progress import progress
from rules.text import counted, figure, listing, sentence, signed


def _walked(public: DndPublic) -> str:
    today = public.today
    if today.pace is None:
        return "A day of rest" if today.resting else "A day in place"
    usual = abs(today.hours_walked - public.rules.travel_hours) < 0.05
    hours = "" if usual else f" in {figure(today.hours_walked)} h"
    return f"{figure(today.miles)} mi travelled{hours}"


def _effects(public: DndPublic, kept: Pace) -> str:
    row = public.rules.paces[kept]
    edges = {"Perception": row.alertness, "Survival": row.alertness, "Stealth": row.stealth}
    return "; ".join(
        f"{edge} on {listing(test for test in edges if edges[test] == edge)}"
        for edge in dict.fromkeys(edges.values())
        if edge
    )


def _pace_line(public: DndPublic, kept: Pace, wanted: Pace, cause: str) -> str:
    if public.land.is_water:
        return "The vessel sets the pace" if public.options.afloat else ""
    line = f"{kept.title()} pace"
    if cause:
        line += f", held {'back in places' if kept == wanted else 'to it'} by {cause}"
    return ": ".join(filter(None, (line, _effects(public, kept))))


def _conditions(public: DndPublic) -> list[str]:
    groups: dict[tuple[int, str], list[Adventurer]] = {}
    for member in public.members:
        if level := member.condition.exhaustion:
            groups.setdefault((level, exhaustion.lacking(member)), []).append(member)
    return [
        f"Exhaustion {level}: {names(public, members)}" + f" (short of {lacks})" * bool(lacks)
        for (level, lacks), members in sorted(groups.items(), reverse=True, key=lambda g: g[0])
    ]


def _gains(public: DndPublic) -> list[str]:
    gained = [f"{counted(n, 'level')} from {cause}" for cause, n in public.today.gained.items()]
    in_all = ", for all members together" * (len(public.members) > 1)
    return [f"Exhaustion gained today{in_all}: {listing(gained)}"] if gained else []


def _report(public: DndPublic, title: str, lines: list[str]) -> Report:
    journey, gained = f"{_walked(public)} · {progress(public)}", public.today.gained
    return Report(
        f"{title} · {public.land}",
        [journey, *filter(None, lines), stores_line(public), *_gains(public), *_conditions(public)],
        outlook(public, Plan()).warnings,
        gist=_walked(public) + (f", Exhaustion from {listing(gained)}" if gained else ""),
    )


def travel_report(public: DndPublic) -> Report:
    today, wanted = public.today, pace.ordered(public)
    line = _pace_line(public, today.fastest or wanted, wanted, today.held_by)
    return _report(public, f"Day {public.day}", [line])


def _foraged(public: DndPublic) -> str:
    hauls = [(member, haul) for member in public.members if (haul := member.condition.haul)]
    if not hauls:
        return ""
    line, found = "Foraging found nothing", public.today.food_found
    if finders := listing((member.name for member, haul in hauls if haul.found), most=3):
        water = "" if public.today.watered else f" and {found:,} gal of water"
        line = f"{finders} found {found:,} lb of food{water}"
    auto = [member for member, haul in hauls if haul.auto]
    return f"{line}. Standing orders rolled for {names(public, auto)}." if auto else line


def camp_report(public: DndPublic) -> Report:
    today = public.today
    meal = f"Ate {today.eaten:,} lb" + ("" if today.watered else f" and drank {today.drunk:,} gal")
    if public.land.provides:
        meal = "Meals are provided here"
    elif today.food_lacked or today.thirsty:
        meal += ", which was not enough to go round"
    elif not today.eaten and today.watered:
        meal = "Nobody needed the stores, as magic or grazing fed everyone"
    elif public.orders.rations != "full":
        meal += f", on {public.orders.rations} rations"
    return _report(public, f"Day {public.day} ends", [_foraged(public), meal])


def status(public: DndPublic) -> Report:
    title, lines = f"Day {public.day} · {public.land}", [sentence(progress(public))]
    if not public.members:
        return Report(title, lines)
    wanted, rules = public.orders.pace, public.rules
    kept = pace.kept(public, wanted)
    lines += [stores_line(public), _pace_line(public, kept.pace, wanted, kept.cause)]
    if miles := pace.miles_an_hour(public, wanted) * rules.travel_hours:
        lines.append(f"{figure(miles)} mi in {rules.travel_hours} h")
    lines += [_wayfinding(public), f"Foraging is DC {terrain.foraging_dc(public)}"]
    lines += _conditions(public)
    return Report(title, [*filter(None, lines)], outlook(public, Plan()).warnings)


def _wayfinding(public: DndPublic) -> str:
    if terrain.way_is_plain(public):
        return "The way is plain, so nobody has to navigate"
    if (guide := navigation.navigator(public)) is None:
        return "Nobody can navigate, so the party will lose its way"
    bonus = signed(guide.bonus(public.rules, "Navigation"))
    return f"{guide.name} navigates, at {bonus} against DC {terrain.navigation_dc(public)}"


def describe(public: DndPublic, member: Adventurer) -> list[str]:
    rules, condition, needs = public.rules, member.condition, member.needs(public.rules)
    eyes = rolls.passive(rules, member.bonus(rules, "Perception"), member.edges("Perception"))
    lines = [
        f"Passive Perception {eyes} · "
        f"needs {needs.food} lb of food and {needs.water} gal of water a day"
    ]
    if level := condition.exhaustion:
        penalty = signed(-rules.exhaustion_penalty * level)
        lines.append(f"Exhaustion {level}: {penalty} to d20 tests, Speed {member.speed(rules)} ft")
    if lacks := exhaustion.lacking(member):
        held = counted(condition.hunger + condition.thirst, "level")
        lines.append(f"No rest removes {held} of that until a full day's {lacks}")
    if condition.days_unfed:
        lines.append(f"{counted(condition.days_unfed, 'day')} with no food")
    return lines


def mark(public: DndPublic) -> Mark:
    today = public.today
    return Mark(
        position=public.reckoning.position,
        food=public.stores.food,
        vigour=sum(not member.condition.exhaustion for member in public.members),
        shortfall=today.food_lacked,
        harmed=bool(today.gained),
        thirsty=today.thirsty,
        down=any(member.immobile(public.rules) for member in public.members),
        all_down=all(member.immobile(public.rules) for member in public.members),
    )
