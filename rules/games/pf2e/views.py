"""What the players read, from the public state alone."""

from rules.core import roster
from rules.core.game import Outlook, Plan
from rules.core.journal import Mark, Report
from rules.games.pf2e import camp, night, subsist, travel
from rules.games.pf2e.state import ACTION_HOURS, Pf2ePublic, Sacrifice
from rules.games.pf2e.survivor import Survivor
from rules.journey.progress import progress
from rules.overland import provisions
from rules.overland.boats import NO_BOAT, is_stranded
from rules.text import counted, figure, listing, sentence, signed, strong

_CAUSES = {"other": "by the GM's ruling"}


def _lasting(public: Pf2ePublic) -> str:
    days = public.stores.rations // max(1, night.daily_rations(public))
    short = "" if public.orders.rations == "full" else f" on {public.orders.rations} rations"
    return (counted(days, "day") if days else "under a day") + short


def _food(public: Pf2ePublic) -> str:
    rations = counted(public.stores.rations, "ration")
    of_food = " of food" * (public.orders.rations == "full")
    lasts = public.members and public.stores.rations
    return f"{rations}: {_lasting(public)}{of_food}" if lasts else rations


def _remedy(public: Pf2ePublic) -> str:
    ways = []
    if public.orders.rations == "full" and len(public.members) > 1:
        ways.append("half rations make it last")
    ways.append("a second Subsist finds more")
    return f"Under Orders, {listing(ways)}, at the risk of Fatigue."


def _running_low(public: Pf2ePublic) -> list[str]:
    if camp.expected_rations(public) >= (daily := night.daily_rations(public)):
        return []
    miles = travel.miles_an_hour(public) * public.orders.hours
    return provisions.running_low(public, public.stores.rations // daily, miles, _remedy(public))


def _would_give_up(public: Pf2ePublic, plan: Plan) -> Sacrifice | None:
    if public.phase == "evening":
        return public.today.given_up
    twice = not plan.stay and (plan.hours or public.orders.hours) > ACTION_HOURS
    return public.orders.second_travel if twice else None


def outlook(public: Pf2ePublic, plan: Plan) -> Outlook:
    """Judge the next night at its worst: nothing found, and every save failed."""
    tier, provided = night.tier_in_reach(public), public.land.provides
    short = not provided and (tier is None or tier.save is not None)
    lacking = 0 if provided else max(0, night.daily_rations(public) - public.stores.rations)
    given_up = _would_give_up(public, plan)
    at_risk = []
    for member in public.members:
        overworks = member.orders.second != "none" and given_up != "give up camp"
        lasting = "other" in member.condition.sources
        sources = short + (given_up == "give up rest") + overworks + lasting
        if member.would_be_unable(public.rules, sources):
            at_risk.append(member)
    warnings = []
    if short:
        cost = "everyone Fatigued"
        if tier:
            cost = f"{tier.name} rations and Fortitude DC {night.hunger_dc(public)}"
        want = f"The next meal is {lacking} short of {public.orders.rations}. With no more food"
        warnings.append(f"{want if lacking else 'The next meal, by order'}: {cost}.")
    if is_stranded(public) and not public.reckoning.arrived:
        warnings.append(NO_BOAT)
    if names := [member.name for member in at_risk]:
        warnings.append(f"{listing(names, most=2)} could be left unable to travel.")
    return Outlook(_food(public), lacking > 0, at_risk, warnings)


def _conditions(public: Pf2ePublic) -> list[str]:
    alike: dict[tuple[str, str], list[Survivor]] = {}
    for member in public.members:
        if state := member.state(public.rules):
            causes = ", ".join(_CAUSES.get(s, s) for s in member.condition.sources)
            alike.setdefault((state, causes), []).append(member)
    return [
        f"{state}: {roster.names(public, members)}" + f" ({causes})" * bool(causes)
        for (state, causes), members in sorted(alike.items(), reverse=True, key=lambda g: g[0])
    ]


def _journey(public: Pf2ePublic) -> str:
    return f"{travel.walked(public)} · {progress(public)}"


def travel_report(public: Pf2ePublic) -> Report:
    today, rules = public.today, public.rules
    warnings = []
    if today.bearing == rules.sense_direction["critical failure"] < 0 and not today.arrived:
        warnings.append("A critical failure risks leaving the party Hopelessly Lost.")
    if today.given_up == "give up camp":
        cost = signed(-camp.feet_without_camp(rules))
        warnings.append(f"Travelling twice gives up Camp: no Subsist, and {cost} ft tomorrow.")
    elif today.given_up:
        warnings.append("Travelling twice gives up Rest: everyone is Fatigued tomorrow.")
    return Report(
        f"Day {public.day} · {public.land}",
        [_journey(public), *today.lines, travel.speed_line(public), _food(public)],
        warnings + outlook(public, Plan()).warnings,
        gist=travel.walked(public),
    )


def camp_report(public: Pf2ePublic) -> Report:
    today = public.today
    ate = f"ate {today.eaten}" + (f" ({today.meal})" if today.meal else "")
    left = strong(f"{public.stores.rations:,} left")
    food = f"Found {counted(today.found, 'ration')}, {ate}, {left}"
    food += f" ({_lasting(public)})" if public.stores.rations else ""
    if today.provided:
        found = f" · {today.found:,} found" if today.found else ""
        food = f"Meals provided{found} · {_food(public)}"
    slowed = [
        f"{signed(public.rules.feet_a_category * shift)} ft {cause}"
        for cause, shift in travel.hindrances(public)
        if shift
    ]
    warnings = [f"Speed tomorrow: {', '.join(slowed)}."] if slowed else []
    return Report(
        f"Day {public.day} ends · {public.land}",
        [_journey(public), food, *today.lines, *_conditions(public)],
        warnings + outlook(public, Plan()).warnings + _running_low(public),
        gist=travel.walked(public),
    )


def status(public: Pf2ePublic) -> Report:
    title, so_far = f"Day {public.day} · {public.land}", progress(public)
    lines = [f"{sentence(so_far)} · {_food(public)}"]
    if not public.members:
        return Report(title, lines)
    npcs = sum(member.npc for member in public.members)
    party = counted(len(public.members), "member")
    lines.append(f"{party}, with {counted(npcs, 'NPC')}" if npcs else party)
    miles = figure(travel.miles_an_action(public))
    lines.append(f"{travel.speed_line(public)} · {miles} mi in {ACTION_HOURS} h")
    guide, director = travel.navigator(public), camp.camper(public)
    way = "not needed here" if public.land.clear_way else guide.name if guide else "a flat check"
    site = "not needed here" if public.land.town else director.name if director else "nobody"
    lines.append(f"Sense Direction: {way} · Set Camp: {site}")
    if public.land.provides:
        lines.append("Meals are provided here")
    if not public.land.town:
        lines.append(
            f"Subsist finds about {counted(camp.expected_rations(public), 'ration')} a day"
        )
    warnings = outlook(public, Plan()).warnings + _running_low(public)
    return Report(title, lines + _conditions(public), warnings)


def describe(public: Pf2ePublic, member: Survivor) -> list[str]:
    sheet, condition, rules = member.sheet, member.condition, public.rules
    found = counted(subsist.expected(public, member), "ration")
    lines = [f"{sheet.proficiency.title()} in Survival · one Subsist finds about {found}"]
    if member.state(rules):
        lines.append(
            f"{member.ailment(rules)}: Speed {member.speed(rules)} ft, "
            f"Fortitude {signed(sum(amount for _, amount in member.fortitude(rules)))}"
        )
    if condition.lean_days:
        days = counted(condition.lean_days, "day")
        lines.append(f"{signed(rules.lean_penalty)} to Subsist for {days}")
    return lines


def mark(public: Pf2ePublic) -> Mark:
    # Food that the party chose to go without is no shortfall.
    forgone = len(public.members) - night.daily_rations(public)
    fresh = sum(not member.fatigued for member in public.members)
    return Mark(
        position=public.reckoning.position,
        food=public.stores.rations,
        vigour=fresh,
        shortfall=max(0, public.today.unfed - forgone),
        harmed=fresh < len(public.members),
        down=any(member.unable(public.rules) for member in public.members),
        all_down=all(member.unable(public.rules) for member in public.members),
    )
