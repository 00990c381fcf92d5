"""What the players read, from the public state alone."""

from rules.core.journal import Report
from rules.core.system import Outlook
from rules.games.a5e import feast, ledger
from rules.games.a5e.month import doomed_by
from rules.games.a5e.state import DOOMED, A5ePublic, Band
from rules.journey import walking
from rules.journey.route import HEX_MILES
from rules.text import counted, figure, listing, strong

GROUP_SIZE = 50


def hexes(miles: float) -> str:
    return counted(miles / HEX_MILES, "hex", "hexes")


def land_name(public: A5ePublic) -> str:
    land = public.land
    parts = [f"{land.quality.title()} land"]
    if land.tier:
        parts.append(f"tier {land.tier}")
    if land.winter != "none":
        parts.append(f"{land.winter} winter")
    if land.capacity is not None:
        of = f" of {figure(land.capacity)}" if land.depleted else ""
        parts.append(f"capacity {figure(land.capacity - land.depleted)}{of}")
    return ", ".join(parts)


def progress(public: A5ePublic) -> str:
    return walking.progress(public, hexes)


def outlook(public: A5ePublic, migrating: bool) -> Outlook:
    supply, change = public.stores.supply, ledger.total(ledger.ledger(public, migrating))
    balance = supply + change
    food = f"{supply:,} supply, {ledger.gain(change)} a month before the feast"
    if change < 0:
        months = supply // -change
        food += f": {counted(months, 'month') if months else 'under a month'} of food"
    levels = ledger.fatigue_from(balance, public.groups)
    at_risk = doomed_by(public, levels)
    warnings = []
    if balance < 0:
        cost = f": {levels} fatigue" if levels else ""
        how = "migrating" if migrating else "here"
        warnings.append(f"A month {how} falls {-balance:,} short before the feast{cost}.")
    if at_risk:
        warnings.append(f"That would leave {listing(at_risk, most=3)} Doomed.")
    return Outlook(food, balance < 0, at_risk, warnings)


def _migration(public: A5ePublic) -> str:
    month = public.today
    return f"{hexes(month.miles)} migrated at {month.pace} pace · {progress(public)}"


def _fatigue(public: A5ePublic) -> list[str]:
    by_level: dict[int, list[str]] = {}
    for band in public.members:
        by_level.setdefault(band.condition.fatigue, []).append(band.name)
    return [
        f"{strong('Doomed') if level == DOOMED else f'Fatigue {level}'}: {listing(names, most=2)}"
        for level, names in sorted(by_level.items(), reverse=True)
        if level
    ]


def _projection(public: A5ePublic, migrating: bool) -> list[str]:
    lines = ledger.ledger(public, migrating)
    balance = public.stores.supply + ledger.total(lines)
    shown = [*map(str, lines), f"= {strong(figure(balance))}"]
    if feast.is_held(public):
        dice = public.today.feast_dice
        shown[-1] += " before the feast"
        shown.append(f"Feast: {feast.read(public, dice) if dice else feast.terms(public)}")
    return shown


def _stored(public: A5ePublic) -> str:
    return (
        f"{public.stores.supply:,} supply for {counted(public.groups, 'group')}, "
        f"with room for {ledger.storage(public):,}"
    )


def travel_report(public: A5ePublic) -> Report:
    return Report(
        f"Month {public.day} · {land_name(public)}",
        [_migration(public), _stored(public), *_projection(public, migrating=True)],
        outlook(public, migrating=True).warnings,
    )


def camp_report(public: A5ePublic) -> Report:
    migrated = public.today.pace is not None
    return Report(
        f"Month {public.day} ends · {land_name(public)}",
        [*public.today.account, *([_migration(public)] if migrated else []), *_fatigue(public)],
        outlook(public, migrated).warnings,
    )


def status(public: A5ePublic, migrating: bool) -> Report:
    report = Report(f"Month {public.day} · {land_name(public)}", [_stored(public)])
    if public.today.account:
        report.lines += public.today.account
    elif public.members:
        report.lines.append(f"This month, {'migrating' if migrating else 'staying here'}:")
        report.lines += _projection(public, migrating)
        report.warnings = outlook(public, migrating).warnings
    if public.reckoning.length or public.reckoning.position:
        report.lines.append(f"Journey: {progress(public)}")
    report.lines += _fatigue(public)
    return report


def describe(band: Band) -> list[str]:
    level = band.condition.fatigue
    state = "Doomed" if level == DOOMED else f"fatigue {level} of {DOOMED}"
    lines = [
        f"{counted(band.groups, 'group')}, about {band.groups * GROUP_SIZE:,} people · {state}"
    ]
    if supply := ledger.from_rangers_and_druids(band.sheet):
        lines.append(f"Rangers and druids bring in {supply:,} supply a month")
    return lines
