"""Where the tables in a GM's file will apply, from the file's suggestions to the GM's last word."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules import limits
from rules.core.tables import Table, Tables
from rules.maps.model import HexMap
from rules.overland.encounters import BY_NAME, Purpose, Time, named, table_key
from rules.overland.entries import linked, missing_links
from rules.phrases.terms import squash
from rules.terrain import Biome
from rules.text import clean
from rules.uploads.table_file import Reading

Where = Biome | Literal["all", "by name", "nowhere"]
Use = Time | Literal["discoveries"]


class Place(NamedTuple):
    where: Where
    use: Use = "both"

    def key(self, table: Table) -> str | None:
        if self.where == "nowhere":
            return None
        if self.where == "by name":
            return BY_NAME + squash(table.name)[: limits.NAME_LENGTH]
        biome = None if self.where == "all" else self.where
        if self.use == "discoveries":
            return table_key("discoveries", biome)
        return table_key("encounters", biome, self.use)


@dataclass(slots=True)
class Proposal:
    """Kept between taps, for a day."""

    tables: list[Table]
    places: list[Place]
    notes: list[str]
    # The table that the menus are about.
    current: int = 0
    # For a lone table that went into use at once: its key, and what had been there.
    used_at: str = ""
    displaced: dict[str, Table] = field(default_factory=dict)

    @property
    def keys(self) -> list[str | None]:
        return [place.key(table) for place, table in zip(self.places, self.tables, strict=True)]

    @property
    def clashes(self) -> set[str]:
        return {key for key, count in Counter(self.keys).items() if key and count > 1}

    def base(self, own: Tables) -> Tables:
        """Return the party's tables as they would be had the file not come."""
        if own.get(self.used_at) != self.tables[0]:
            return own
        return {key: table for key, table in own.items() if key != self.used_at} | self.displaced

    def applied_to(self, own: Tables) -> Tables:
        new = {key: table for key, table in zip(self.keys, self.tables, strict=True) if key}
        # The new ones come last, so that links prefer them to older ones of the same name.
        return {key: table for key, table in self.base(own).items() if key not in new} | new


def propose(
    reading: Reading, file_name: str, purpose: Purpose, biome: Biome | None, own: Tables
) -> Proposal:
    """Follow the file where it says something, and the command's options where it does not."""
    stem = clean(file_name.rsplit(".", 1)[0].replace("_", " "))[: limits.NAME_LENGTH]
    tables = [
        Table(rows=found.table.rows, name=next(filter(squash, (found.name, stem, f"Table {n}"))))
        for n, found in enumerate(reading.tables, 1)
    ]
    inner = _link_targets(tables, own)
    pairs = list(zip(reading.tables, tables, strict=True))
    # A region that every table shares is the file's title, and tells none from the rest.
    titled = len({found.scope.region for found, table in pairs if table.name not in inner}) == 1
    proposal = Proposal(tables, [], reading.notes)
    taken: set[str | None] = set()
    for found, table in pairs:
        scope = found.scope
        discoveries = purpose == "discoveries" or re.search(r"\bdiscover", found.name, re.I)
        place = Place(scope.biome or biome or "all", "discoveries" if discoveries else scope.time)
        is_inner = table.name in inner and (scope.region or not scope.biome)
        if is_inner or (scope.region and not titled) or place.key(table) in taken:
            place = place._replace(where="by name")
        taken.add(place.key(table))
        proposal.places.append(place)
    return proposal


def dead_links(tables: Tables) -> list[str]:
    find = named(tables)
    return list(dict.fromkeys(name for t in tables.values() for name in missing_links(t, find)))


def unserved(hex_map: HexMap, tables: Tables) -> list[str]:
    """Name the tables that hexes ask for, and that the party does not have."""
    find = named(tables)
    names = dict.fromkeys(cell.table for cell in hex_map.cells.values() if cell.table)
    return [n for n in names if not (find(n) or find(f"{n} day") or find(f"{n} night"))]


def _link_targets(tables: list[Table], own: Tables) -> set[str]:
    """Name the tables that another links to, or that the party already has only by name."""
    find = named({table.name: table for table in tables})
    names = {
        target.name
        for table in (*tables, *own.values())
        for target in linked(table, find)
        if target.name != table.name
    }
    return names | {table.name for table in tables if Place("by name").key(table) in own}
