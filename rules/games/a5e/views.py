"""What the players read, from the public state alone."""

from rules.core.game import Outlook, Plan
from rules.core.journal import Mark, Report
from rules.games.a5e import feast, ledger
from rules.games.a5e.band import Band
from rules.games.a5e.migration import priced_land, pricing, standing_plan
from rules.games.a5e.month import doomed_by
from rules.games.a5e.state import A5ePublic
from rules.journey import progress as journey
from rules.journey.route_phrase import HEX_MILES
from rules.overland.boats import NO_BOAT, is_stranded
from rules.text import counted, figure, in_miles, listing, strong

GROUP_SIZE = 50


def hexes(miles: float) -> str:
    return counted(miles / HEX_MILES, "hex", "hexes")


def progress(public: A5ePublic) -> str:
    return journey.progress(public, hexes)


def _migrates(public: A5ePublic, plan: Plan) -> bool:
    return not plan.stay if public.phase == "dawn" else public.today.pace is not None


def outlook(public: A5ePublic, plan: Plan) -> Outlook:
    return _outlook(public, _migrates(public, plan))


def _outlook(public: A5ePublic, migrating: bool) -> Outlook:
    supply, change = public.stores.supply, ledger.total(ledger.ledger(public, migrating))
    balance = supply + change
    food = f"{supply:,} supply, {ledger.gain(change)} a month before the feast"
    if priced_land(public).provides:
        food = f"{supply:,} supply, and food is provided"
    if change < 0:
        months = supply // -change
        food += f": {counted(months, 'month') if months else 'under a month'} of food"
    levels = ledger.fatigue_from(public, balance)
    at_risk = doomed_by(public, levels)
    warnings = []
    if balance < 0:
        cost = f": {levels} fatigue" if levels else ""
        how = "migrating" if migrating else "here"
        warnings.append(f"A month {how} falls {-balance:,} short before the feast{cost}.")
    if names := [b.name for b in at_risk if b.condition.fatigue < public.rules.doomed_fatigue]:
        warnings[-1] += f" That would leave {listing(names, most=3)} Doomed."
    if migrating and is_stranded(public) and not public.reckoning.arrived:
        warnings.append(NO_BOAT)
    return Outlook(food, balance < 0, at_risk, warnings)


def _migrated(public: A5ePublic) -> str:
    chart = public.reckoning.chart
    # The rules' hexes are not this map's, unless they are as wide.
    shown = in_miles if chart and chart.miles != HEX_MILES else hexes
    return f"{shown(public.today.miles)} migrated at {public.today.pace} pace"


def _migration(public: A5ePublic) -> str:
    return f"{_migrated(public)} · {progress(public)}"


def _fatigue(public: A5ePublic) -> list[str]:
    doomed = public.rules.doomed_fatigue
    by_level: dict[int, list[str]] = {}
    for band in public.members:
        by_level.setdefault(band.condition.fatigue, []).append(band.name)
    return [
        f"{strong('Doomed') if level >= doomed else f'Fatigue {level}'}: {listing(names, most=2)}"
        for level, names in sorted(by_level.items(), reverse=True)
        if level
    ]


def _projection(public: A5ePublic, migrating: bool) -> list[str]:
    lines = ledger.ledger(public, migrating)
    balance = public.stores.supply + ledger.total(lines)
    shown = [*pricing(public), *map(str, lines), f"= {strong(figure(balance))}"]
    if feast.is_held(public):
        dice = public.today.feast_dice
        shown[-1] += " before the feast"
        shown.append(f"Feast: {feast.read(public, dice) if dice else feast.terms(public)}")
    return shown


def _stored(public: A5ePublic) -> str:
    return (
        f"{public.stores.supply:,} supply for {counted(public.groups, 'group')}, "
        f"who can store {ledger.storage(public):,}"
    )


def travel_report(public: A5ePublic) -> Report:
    return Report(
        f"Month {public.day} · {public.land}",
        [_migration(public), _stored(public), *_projection(public, migrating=True)],
        _outlook(public, migrating=True).warnings,
        gist=_migrated(public),
    )


def _account(public: A5ePublic) -> list[str]:
    """Show the settled month, with whatever the GM has changed since, in a Doomed scene."""
    month, supply = public.today, public.stores.supply
    if month.opening is None:
        return month.account
    groups = counted(public.groups, "group")
    since = [f"{ledger.gain(supply - month.kept)} from the GM"] if supply != month.kept else []
    return [
        f"Supply {month.opening:,} → {strong(f'{supply:,}')} for {groups}",
        *month.account,
        *since,
    ]


def camp_report(public: A5ePublic) -> Report:
    migrated = public.today.pace is not None
    warnings = _outlook(public, migrating=False).warnings
    if (migrated or not standing_plan(public).stay) and not public.reckoning.arrived:
        warnings += _outlook(public, migrating=True).warnings
    return Report(
        f"Month {public.day} ends · {public.land}",
        [*_account(public), *([_migration(public)] if migrated else []), *_fatigue(public)],
        warnings,
        gist=_account(public)[0],
    )


def status(public: A5ePublic) -> Report:
    migrating = _migrates(public, standing_plan(public))
    report = Report(f"Month {public.day} · {public.land}", [_stored(public)])
    if public.today.account:
        report.lines += _account(public)
    elif public.members:
        report.lines.append(f"This month, {'migrating' if migrating else 'staying here'}:")
        report.lines += _projection(public, migrating)
        report.warnings = _outlook(public, migrating).warnings
    if public.reckoning.length or public.reckoning.position:
        report.lines.append(f"Journey: {progress(public)}")
    report.lines += _fatigue(public)
    return report


def describe(public: A5ePublic, band: Band) -> list[str]:
    level, doomed = band.condition.fatigue, public.rules.doomed_fatigue
    state = "Doomed" if level >= doomed else f"fatigue {level} of {doomed}"
    lines = [
        f"{counted(band.groups, 'group')}, about {band.groups * GROUP_SIZE:,} people · {state}"
    ]
    if band.sheet.knowledge and not band.knows_the_land:
        lines.append(
            "It knew a hex that it has left, which is no help in hunting here. If it knows this "
            "one, switch Knowledge off and on again."
        )
    if supply := ledger.from_rangers_and_druids(public.rules, band.sheet):
        lines.append(f"Rangers and druids bring in {supply:,} supply a month")
    return lines


def mark(public: A5ePublic) -> Mark:
    worst = max((band.condition.fatigue for band in public.members), default=0)
    return Mark(
        position=public.reckoning.position,
        food=public.stores.supply,
        vigour=max(0, public.rules.doomed_fatigue - worst),
        shortfall=public.today.deficit,
        harmed=worst >= public.rules.doomed_fatigue,
        down=worst >= public.rules.doomed_fatigue,
        all_down=all(b.condition.fatigue >= public.rules.doomed_fatigue for b in public.members),
    )
