"""What a month brings in and costs, before the feast."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.games.a5e.band import Druid, Sheet
from rules.games.a5e.migration import priced_land
from rules.games.a5e.rulebook import Quality, Rulebook
from rules.games.a5e.state import A5ePublic
from rules.text import counted, figure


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
    land = priced_land(public)
    capacity = land.capacity_now
    return 0 if capacity is None else max(0, public.groups + land.crowd - capacity)


def hunting_quality(public: A5ePublic) -> Quality:
    hunted_out = groups_over_capacity(public) >= public.rules.groups_over_until_no_hunt
    return "no hunt" if hunted_out or not public.orders.hunt else priced_land(public).quality


def ledger(public: A5ePublic, migrating: bool) -> list[Line]:
    land, quality = priced_land(public), hunting_quality(public)
    if land.provides:
        return [Line("with food provided", 0, "nobody hunts, or draws on the stores")]
    label = f"{quality.title()} land"
    if quality != land.quality:
        label = "No Hunt, " + ("far over capacity" if public.orders.hunt else "by order")
    modifiers = [] if quality == "no hunt" else list(_hunting(public, migrating))
    modifiers += _rangers_and_druids(public)
    base = for_groups(label, public.rules.qualities[quality].supply, public.groups)
    return [base, *(line for line in modifiers if line.amount)]


def _hunting(public: A5ePublic, migrating: bool) -> Iterator[Line]:
    land, bands, groups, rules = priced_land(public), public.members, public.groups, public.rules
    hardship = rules.qualities[land.quality].hardship
    yield for_groups(f"tier {land.tier}", -hardship * land.tier, groups)
    yield for_groups(f"{land.winter} winter", -hardship * rules.winter_tiers[land.winter], groups)
    if migrating:
        yield for_groups("migrating", -hardship, groups)
    proficient = sum(band.groups for band in bands if band.sheet.proficient)
    yield for_groups("proficient in Survival", rules.proficiency_supply, proficient)
    if not migrating:
        knowing = sum(band.groups for band in bands if band.knows_the_land)
        yield for_groups("knowledge of the land", rules.knowledge_supply, knowing)
        snares = sum(band.sheet.snares for band in bands)
        each, season = rules.snare_supply, ""
        if land.winter != "none":
            each = rules.winter_snare_supply
            season = ", halved by winter" if 2 * each == rules.snare_supply else " in winter"
        yield Line(f"from {counted(snares, 'snare')}", snares * each, f"+{each} each{season}")


def _rangers_and_druids(public: A5ePublic) -> Iterator[Line]:
    rules = public.rules
    by_level = (
        f"+{rules.ranger_supply} each, "
        f"or +{rules.veteran_ranger_supply} from level {rules.veteran_level}"
    )
    if rangers := [_ranger(rules, n) for band in public.members for n in band.sheet.rangers]:
        yield Line(f"from {counted(len(rangers), 'ranger')}", sum(rangers), by_level)
    if druids := [_druid(rules, druid) for band in public.members for druid in band.sheet.druids]:
        working = f"{by_level}, times their level if committed"
        yield Line(f"from {counted(len(druids), 'druid')}", sum(druids), working)


def _ranger(rules: Rulebook, level: int) -> int:
    return rules.veteran_ranger_supply if level >= rules.veteran_level else rules.ranger_supply


def _druid(rules: Rulebook, druid: Druid) -> int:
    return _ranger(rules, druid.level) * (druid.level if druid.committed else 1)


def from_rangers_and_druids(rules: Rulebook, sheet: Sheet) -> int:
    rangers = sum(_ranger(rules, level) for level in sheet.rangers)
    return rangers + sum(_druid(rules, druid) for druid in sheet.druids)


def total(lines: list[Line]) -> int:
    return sum(line.amount for line in lines)


def storage(public: A5ePublic) -> int:
    return public.rules.storage_a_group * public.groups + public.stores.extra_storage


def fatigue_from(public: A5ePublic, balance: int) -> int:
    return -balance // public.groups // public.rules.deficit_a_fatigue if balance < 0 else 0
