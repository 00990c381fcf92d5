"""Encounter and discovery tables: the built-in ones, and those that a GM brings."""

from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from rules.core.rulebook import read_toml
from rules.core.tables import Table, Tables
from rules.terrain import Biome

Purpose = Literal["encounters", "discoveries"]


def table_key(purpose: Purpose, biome: Biome | None) -> str:
    return f"{purpose}/{biome or 'all'}"


def table_for(own: Tables, purpose: Purpose, biome: Biome) -> Table:
    """Pick the GM's table for this biome, else theirs for all, else the built-in one."""
    chosen = own and (own.get(table_key(purpose, biome)) or own.get(table_key(purpose, None)))
    return chosen or built_in(biome)[purpose]


@cache
def built_in(biome: Biome) -> dict[str, Table]:
    read = read_toml("rules.overland", "prompts", f"{biome}.toml")
    tables = {purpose: {"rows": rows} for purpose, rows in read.items()}
    return TypeAdapter(dict[str, Table]).validate_python(tables)
