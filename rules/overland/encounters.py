"""Encounter and discovery tables: the built-in ones, and those that a GM brings."""

from collections.abc import Callable
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from rules.core.dice import Dice
from rules.core.rulebook import read_toml
from rules.core.tables import Prompt, Table, Tables
from rules.overland.rulebook import BOOK
from rules.terrain import Biome

Purpose = Literal["encounters", "discoveries"]


def table_key(purpose: Purpose, biome: Biome | None) -> str:
    return f"{purpose}/{biome or 'all'}"


def own_table(own: Tables, purpose: Purpose, biome: Biome) -> Table | None:
    """Pick the GM's table for this biome, else theirs for all."""
    return own.get(table_key(purpose, biome)) or own.get(table_key(purpose, None))


def table_for(own: Tables, purpose: Purpose, biome: Biome) -> Table:
    return own_table(own, purpose, biome) or built_in(biome)[purpose]


@cache
def built_in(biome: Biome) -> dict[str, Table]:
    read = read_toml("rules.overland", "prompts", f"{biome}.toml")
    tables = {purpose: {"rows": rows} for purpose, rows in read.items()}
    return TypeAdapter(dict[str, Table]).validate_python(tables)


def draw_fresh(
    table: Table, recent: list[int], dice: Dice, purpose: str, fits: Callable[[Prompt], bool]
) -> Prompt:
    """Draw a row that is not among the `recent` ones, and add it to them.

    A used row gives way to the next, so that skipping one encounter seldom changes another.
    """
    size = len(table.rows)
    (face,) = dice.roll(1, size, purpose)
    rows = [row % size for row in range(face - 1, face - 1 + size) if fits(table.rows[row % size])]
    row = next((row for row in rows if row not in recent), rows[0])
    recent.append(row)
    del recent[: -int(size * BOOK.share_before_repeats)]
    return table.rows[row]
