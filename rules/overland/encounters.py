"""Encounter and discovery tables: the built-in ones, and those that a GM brings."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from rules.core.dice import Dice
from rules.core.rulebook import read_toml
from rules.core.tables import Prompt, Table, Tables
from rules.overland.entries import Lookup, by_name
from rules.terrain import Biome

Purpose = Literal["encounters", "discoveries"]
Time = Literal["day", "night", "both"]

# How the key begins of a table that only a link or a hex draws from.
BY_NAME = "named/"


def table_key(purpose: Purpose, biome: Biome | None, time: Time = "both") -> str:
    return f"{purpose}/{biome or 'all'}" + f"/{time}" * (time != "both")


def own_table(own: Tables, purpose: Purpose, biome: Biome, time: Time = "day") -> Table | None:
    """Pick the GM's table for this biome, else theirs for all. One for the hour comes first."""
    times: tuple[Time, ...] = (time, "both")
    keys = (table_key(purpose, where, when) for where in (biome, None) for when in times)
    return next((own[key] for key in keys if key in own), None)


def named(own: Tables) -> Lookup:
    """Find the GM's tables by their names. Of two with one name, the newer is meant."""
    return by_name({table.name: table for table in own.values()})


@cache
def built_in(biome: Biome) -> dict[str, Table]:
    read = read_toml("rules.overland", "prompts", f"{biome}.toml")
    tables = {purpose: {"rows": rows} for purpose, rows in read.items()}
    return TypeAdapter(dict[str, Table]).validate_python(tables)


def draw_fresh(
    table: Table,
    recent: list[int],
    dice: Dice,
    purpose: str,
    fits: Callable[[Prompt], bool],
    share: float,
) -> Prompt:
    """Draw a row that is not among the `recent` ones, and add it. They keep a `share` of rows.

    A used row gives way to the next, so that skipping one encounter seldom changes another.
    """
    size = len(table.rows)
    (face,) = dice.roll(1, size, purpose)
    rows = [row % size for row in range(face - 1, face - 1 + size) if fits(table.rows[row % size])]
    row = next((row for row in rows if row not in recent), rows[0])
    recent.append(row)
    del recent[: -int(size * share)]
    return table.rows[row]
