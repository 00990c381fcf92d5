"""What a month brings in and costs, before the feast."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.games.a5e.state import A5ePublic, Druid, Sheet
from rules.games.a5e.tables import TABLES, Quality
from rules.text import counted, figure

SKILL_BONUS = 150
SNARE = 50
STORAGE_A_GROUP = 500
DEFICIT_A_FATIGUE = 50
HUNTED_OUT = 5


class Line(NamedTuple):
    label: str
    amount: int
    # The sum behind the amount, for Why?.
    working: str

    def __str__(self) -> str:
        return f"{gain(self.amount)} {self.label}"


def gain(amount: int) -> str:
    return f"+{amount:,}" if amount >= 0 else figure(amount)


def for_groups(label: str, each: int, groups: int) -> Line:
    return Line(label, each * groups, f"{gain(each)} × {counted(groups, 'group')}")


def groups_over_capacity(public: A5ePublic) -> int:
    capacity = public.land.capacity_now
    return 0 if capacity is None else max(0, public.groups - capacity)


def hunting_quality(public: A5ePublic) -> Quality:
    if not public.orders.hunt or groups_over_capacity(public) >= HUNTED_OUT:
        return "no hunt"
    return public.land.quality


def ledger(public: A5ePublic, migrating: bool) -> list[Line]:
    quality = hunting_quality(public)
    label = f"{quality.title()} land"
    if quality != public.land.quality:
        label = "No Hunt, " + ("far over capacity" if public.orders.hunt else "by order")
    modifiers = [] if quality == "no hunt" else list(_hunting(public, migrating))
    modifiers += _rangers_and_druids(public)
    base = for_groups(label, TABLES.qualities[quality].supply, public.groups)
    return [base, *(line for line in modifiers if line.amount)]


def _hunting(public: A5ePublic, migrating: bool) -> Iterator[Line]:
    land, bands, groups = public.land, public.members, public.groups
    hardship = TABLES.qualities[land.quality].hardship
    yield for_groups(f"tier {land.tier}", -hardship * land.tier, groups)
    yield for_groups(f"{land.winter} winter", -hardship * TABLES.winter_tiers[land.winter], groups)
    if migrating:
        yield for_groups("migrating", -hardship, groups)
    proficient = sum(band.groups for band in bands if band.sheet.proficient)
    yield for_groups("proficient in Survival", SKILL_BONUS, proficient)
    knowing = sum(band.groups for band in bands if band.sheet.knowledge)
    yield for_groups("knowledge of the land", SKILL_BONUS, knowing)
    if not migrating:
        snares = sum(band.sheet.snares for band in bands)
        each, season = (SNARE, "") if land.winter == "none" else (SNARE // 2, ", halved by winter")
        yield Line(f"from {counted(snares, 'snare')}", snares * each, f"+{each} each{season}")


def _rangers_and_druids(public: A5ePublic) -> Iterator[Line]:
    by_level = "+50 each, or +100 from level 5"
    if rangers := [level for band in public.members for level in band.sheet.rangers]:
        yield Line(f"from {counted(len(rangers), 'ranger')}", sum(map(_ranger, rangers)), by_level)
    if druids := [druid for band in public.members for druid in band.sheet.druids]:
        working = f"{by_level}, times their level if committed"
        yield Line(f"from {counted(len(druids), 'druid')}", sum(map(_druid, druids)), working)


def _ranger(level: int) -> int:
    return 100 if level >= 5 else 50


def _druid(druid: Druid) -> int:
    return _ranger(druid.level) * (druid.level if druid.committed else 1)


def from_rangers_and_druids(sheet: Sheet) -> int:
    return sum(map(_ranger, sheet.rangers)) + sum(map(_druid, sheet.druids))


def total(lines: list[Line]) -> int:
    return sum(line.amount for line in lines)


def storage(public: A5ePublic) -> int:
    return STORAGE_A_GROUP * public.groups + public.stores.extra_storage


def fatigue_from(balance: int, groups: int) -> int:
    return -balance // groups // DEFICIT_A_FATIGUE if balance < 0 else 0
