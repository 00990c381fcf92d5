"""What the players read, from the public state alone."""

from rules.core.journal import Report
from rules.core.system import Outlook, Plan
from rules.games.pf2e import camp, night, subsist, travel
from rules.games.pf2e.state import ACTION_HOURS, Pf2ePublic, Sacrifice
from rules.games.pf2e.survivor import SOURCES, Survivor
from rules.journey import walking
from rules.text import counted, figure, listing, sentence, signed, strong


def _lasting(public: Pf2ePublic) -> str:
    days = public.stores.rations // max(1, len(public.members))
    return counted(days, "day") if days else "under a day"


def _food(public: Pf2ePublic) -> str:
    rations = counted(public.stores.rations, "ration")
    return f"{rations}: {_lasting(public)} of food" if public.members else rations


def _would_give_up(public: Pf2ePublic, plan: Plan) -> Sacrifice | None:
    if public.phase == "evening":
        return public.today.given_up
    twice = not plan.stay and (plan.hours or public.orders.hours) > ACTION_HOURS
    return public.orders.second_travel if twice else None


def outlook(public: Pf2ePublic, plan: Plan) -> Outlook:
    """Judge the next night at its worst: nothing found, and every save failed."""
    headcount = len(public.members)
    tier = night.tier_in_reach(public.stores.rations, headcount)
    short = tier is None or tier.save is not None
    given_up = _would_give_up(public, plan)
    at_risk = []
    for member in public.members:
        overworks = member.orders.second != "none" and given_up != "give up camp"
        lasting = "other" in member.condition.sources
        if member.would_be_unable(short + (given_up == "give up rest") + overworks + lasting):
            at_risk.append(member.name)
    warnings = []
    if short:
        cost = "everyone Fatigued"
        if tier:
            cost = f"{tier.name} rations and Fortitude DC {night.hunger_dc(public)}"
        need = headcount - public.stores.rations
        warnings.append(f"The next meal is {need} short of full. With no more food: {cost}.")
    if at_risk:
        warnings.append(f"{listing(at_risk, most=2)} could be left unable to travel.")
    return Outlook(_food(public), short, at_risk, warnings)


def _conditions(public: Pf2ePublic) -> list[str]:
    by_state: dict[str, list[Survivor]] = {}
    for member in public.members:
        if member.state:
            by_state.setdefault(member.state, []).append(member)
    lines = []
    for state, members in sorted(by_state.items(), reverse=True):
        causes = [s for s in SOURCES if any(s in member.condition.sources for member in members)]
        everyone = len(members) == len(public.members) > 1
        names = "everyone" if everyone else listing((member.name for member in members), most=3)
        lines.append(f"{state}: {names}" + (f" ({', '.join(causes)})" if causes else ""))
    return lines


def travel_report(public: Pf2ePublic, title: str) -> Report:
    today = public.today
    warnings = []
    if today.bearing == -2:
        warnings.append("A critical failure risks leaving the party Hopelessly Lost.")
    if today.given_up == "give up camp":
        warnings.append("Travelling twice gives up Camp: no Subsist, and −5 ft tomorrow.")
    elif today.given_up:
        warnings.append("Travelling twice gives up Rest: everyone is Fatigued tomorrow.")
    return Report(
        title,
        [travel.walked(public), *today.lines, travel.speed_line(public), _food(public)],
        warnings + outlook(public, Plan()).warnings,
    )


def forage_warnings(public: Pf2ePublic, member: Survivor) -> list[str]:
    director = camp.camper(public)
    warnings = [
        f"{other.name} has two camp activities ({listing(plan)}): "
        f"Fortitude DC {camp.OVERWORK_DC} tonight, or Fatigued tomorrow."
        for other, plan in camp.evening(public)
        if len(plan) > 1 and (other is member or (other is director and other.condition.hauls))
    ]
    if director is None:
        warnings.append("Nobody is left to Set Camp, which costs 5 ft tomorrow.")
    return warnings


def camp_report(public: Pf2ePublic, title: str) -> Report:
    today = public.today
    ate = f"ate {today.eaten}" + (f" ({today.meal})" if today.meal else "")
    left = strong(f"{public.stores.rations:,} left")
    food = f"Found {counted(today.found, 'ration')}, {ate}, {left} ({_lasting(public)})"
    slowed = [
        f"{signed(travel.CATEGORY_FEET * shift)} ft {cause}"
        for cause, shift in travel.hindrances(public)
        if shift
    ]
    warnings = [f"Speed tomorrow: {', '.join(slowed)}."] if slowed else []
    return Report(
        title,
        [travel.walked(public), food, *today.lines, *_conditions(public)],
        warnings + outlook(public, Plan()).warnings,
    )


def status(public: Pf2ePublic, title: str) -> Report:
    progress = walking.progress(public)
    lines = [f"{sentence(progress)} · {_food(public)}"]
    if not public.members:
        return Report(title, lines)
    npcs = sum(member.npc for member in public.members)
    party = counted(len(public.members), "survivor")
    lines.append(f"{party}, with {counted(npcs, 'NPC')}" if npcs else party)
    miles = figure(travel.miles_an_action(public))
    lines.append(f"{travel.speed_line(public)} · {miles} mi in {ACTION_HOURS} h")
    guide, director = travel.navigator(public), camp.camper(public)
    lines.append(
        f"Sense Direction: {guide.name if guide else 'a flat check'} · "
        f"Set Camp: {director.name if director else 'nobody'}"
    )
    lines.append(f"Subsist finds about {figure(camp.expected_rations(public))} a day")
    return Report(title, lines + _conditions(public), outlook(public, Plan()).warnings)


def describe(public: Pf2ePublic, member: Survivor) -> list[str]:
    sheet, condition = member.sheet, member.condition
    found = counted(subsist.expected(public, member), "ration")
    lines = [f"{sheet.proficiency.title()} in Survival · one Subsist finds about {found}"]
    if member.state:
        lines.append(
            f"{night.ailment(member)}: Speed {member.speed} ft, "
            f"Fortitude {signed(sheet.fortitude - member.fatigued)}"
        )
    if condition.lean_days:
        lines.append(f"−2 to Subsist for {counted(condition.lean_days, 'day')}")
    return lines
