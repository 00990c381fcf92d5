"""What players read: the day's two cards, the status and a character's description."""

from rules.core.game import Plan
from rules.core.journal import Mark, Report
from rules.core.roster import names
from rules.games.gurps import (
    abilities,
    burdens,
    jobs,
    march,
    navigation,
    outlook,
    rations,
    stamina,
)
from rules.games.gurps.state import Hiker, Public
from rules.journey.progress import progress
from rules.text import counted, figure, listing, sentence, strong

MEMBERS_SHOWN = 8


def travel_report(public: Public) -> Report:
    today, needed = public.today, rations.a_day(public)
    parts = [f"{(today.pace or 'normal').title()} pace, {figure(today.hours_walked)} h"]
    if today.slowest:
        parts.append(f"slowest: {today.slowest}")
    distance = f"{_done(public)} · {progress(public)}"
    lines = [distance, " · ".join(parts + _jobs(public)), _vigour(public)]
    warnings = burdens.carrying(public)
    if public.day == public.reckoning.first_day and not today.arrived:
        warnings += navigation.warning(public, today.pace or "normal")
    if public.stores.meals < needed and not public.land.provides:
        warnings.append(f"Tonight takes {needed} meals, and the packs hold {public.stores.meals}.")
    if names := [hiker.name for hiker in outlook.at_risk(public, Plan(stay=True))]:
        warnings.append(f"As things stand, tonight costs {listing(names, most=4)} HP.")
    return Report(f"Day {public.day} · {public.land}", lines, warnings, gist=_done(public))


def camp_report(public: Public) -> Report:
    today, meals = public.today, public.stores.meals
    food = f"Ate {counted(today.eaten, 'meal')}"
    if public.land.provides:
        food = (
            f"Found {counted(today.found, 'meal')}; food provided"
            if today.found
            else "Food provided"
        )
    elif today.found:
        food = f"Found {counted(today.found, 'meal')}, ate {today.eaten}"
    lasts = f" ({outlook.days_of(meals, rations.a_day(public))})" if meals else ""
    benefits = today.camp if "comfort" in today.camp else [*today.camp, "no comfort"]
    left = counted(meals, "meal") if public.land.provides else f"{meals:,}"
    supplies = [f"{food}, {strong(f'{left} left')}{lasts}", *_water(public)]
    distance = f"{_done(public)} · {progress(public)}"
    night = "A night under a roof, in town" if public.land.town else f"Camp: {', '.join(benefits)}"
    lines = [distance, " · ".join(supplies), *_on_orders(public), night, _vigour(public)]
    again = Plan(today.pace, today.hours_planned or None, stay=today.pace is None)
    warnings = outlook.outlook(public, again).warnings + outlook.running_low(public)
    return Report(f"Day {public.day} ends · {public.land}", lines, warnings, gist=_done(public))


def status(public: Public) -> Report:
    ahead = outlook.outlook(public, Plan())
    stores, options = public.stores, public.options
    supplies = [ahead.food, *_water(public)]
    if any(hiker.sheet.missile for hiker in public.members):
        supplies.append(f"{stores.ammunition:,} ammunition")
    pace, hours = march.orders_for(public, Plan())
    orders = [f"{pace.title()} pace, {hours:g} h" + " by night" * public.orders.night_travel]
    if public.orders.portions == "short":
        orders.append("short rations")
    if not public.options.on_foot:
        orders.append(options.transport)
    lines = [sentence(progress(public)), " · ".join(supplies)]
    if public.members:
        lines += [" · ".join(orders + _jobs(public)), _vigour(public)]
    return Report(
        f"Day {public.day} · {public.land}",
        lines,
        ahead.warnings + outlook.running_low(public) + navigation.warning(public, pace),
    )


def describe(public: Public, hiker: Hiker) -> list[str]:
    rules = public.rules
    sheet, condition, biome = hiker.sheet, hiker.condition, public.land.biome
    vigour = "No FP: never tires"
    if not stamina.tireless(hiker):
        vigour = f"Stamina {stamina.current(hiker)}/{abilities.full_stamina(sheet)}"
    counts = {
        "Exhaustion": condition.exhaustion,
        "of it long-term": condition.long_term,
        "Fatigue": condition.fatigue,
        "days without food": condition.days_unfed,
        "off Fishing for damaged gear": condition.tackle_damage,
    }
    state = [vigour, _hp(hiker), *(f"{count} {what}" for what, count in counts.items() if count)]
    if condition.lame:
        state.append("limping")
    if stamina.down(hiker):
        state.append("cannot walk, forage or hold a job")
    elif stamina.flagging(rules, hiker) or stamina.wounded(rules, hiker):
        state.append("Move halved")
    if hiker.load != sheet.load:
        state.append(f"load {hiker.load} with what they carry for the party")
    if sheet.animal:
        lift = f"Basic Lift {figure(abilities.basic_lift(sheet))} lb"
        return [" · ".join(state), f"An animal · Move {abilities.move(sheet, hiker.load)} · {lift}"]
    rolled = {
        "Move": abilities.move(sheet, hiker.load),
        "Per": abilities.perception(sheet),
        "Hiking": abilities.skill(rules, sheet, "hiking"),
        f"Survival ({biome})": abilities.survival(rules, sheet, biome),
        "Navigation": jobs.wayfinding(public, hiker)[1],
        **{n.title(): abilities.skill(rules, sheet, n) for n in ("tracking", "fishing", "stealth")},
    }
    # The card lists the sheet too, so only what is worked out from it is given here.
    stated = {
        "Move": sheet.move,
        "Per": sheet.per,
        f"Survival ({biome})": sheet.survival.get("any"),
    }
    stated |= {name: getattr(sheet, name.lower()) for name in rolled if name not in stated}
    derived = [f"{name} {figure(n)}" for name, n in rolled.items() if n != stated[name]]
    return [" · ".join(state), f"Worked out from the sheet: {', '.join(derived)}" * bool(derived)]


def _done(public: Public) -> str:
    today = public.today
    if today.pace is None:
        return "A day of rest" if today.rest else "A day in place"
    return f"{figure(today.miles)} mi {'walked' if public.options.on_foot else 'travelled'}"


def _water(public: Public) -> list[str]:
    if not (needed := rations.quarts_a_day(public)):
        return []
    quarts = public.stores.water
    return [f"Water: {quarts:,} qt ({outlook.days_of(quarts, needed)})" if quarts else "No water"]


def _jobs(public: Public) -> list[str]:
    scouts, navigator = jobs.on_the_march(public)
    parts = [f"{navigator.name} navigates"] if navigator else []
    if scouts:
        verb = "scouts" if len(scouts) == 1 else "scout"
        parts.append(f"{listing((hiker.name for hiker in scouts), most=2)} {verb}")
    return parts


def _vigour(public: Public) -> str:
    """Give everyone's Stamina, or in a large party that of the weakest."""
    members = public.members
    if len(members) <= MEMBERS_SHOWN:
        return "Stamina: " + " · ".join(map(_one, members))
    weakest = stamina.weakest_first(members)[: MEMBERS_SHOWN - 2]
    rest = f"{len(members) - len(weakest)} more, no weaker"
    return "Stamina: " + " · ".join([*map(_one, weakest), rest])


def _one(hiker: Hiker) -> str:
    parts = []
    if not stamina.tireless(hiker):
        parts.append(f"{stamina.current(hiker)}/{abilities.full_stamina(hiker.sheet)}")
    if hiker.condition.injury or not parts:
        parts.append(_hp(hiker))
    return f"{hiker.name} {', '.join(parts)}"


def _on_orders(public: Public) -> list[str]:
    tried = ((hiker, hiker.condition.day.attempts) for hiker in public.members)
    absent = [hiker for hiker, made in tried if made and all(each.auto for each in made)]
    return [f"Standing orders rolled the foraging for {names(public, absent)}."] if absent else []


def _hp(hiker: Hiker) -> str:
    return f"HP {figure(stamina.hit_points(hiker))}/{abilities.full_hp(hiker.sheet)}"


def mark(public: Public) -> Mark:
    levels = [stamina.current(hiker) for hiker in public.members if not stamina.tireless(hiker)]
    return Mark(
        position=public.reckoning.position,
        food=public.stores.meals,
        vigour=sum(levels) / len(levels) if levels else 0.0,
        shortfall=public.today.meals_missed,
        harmed=public.today.harmed,
        thirsty=public.today.thirsty,
        down=any(map(stamina.down, jobs.people(public))),
        all_down=all(map(stamina.down, jobs.people(public))),
    )
