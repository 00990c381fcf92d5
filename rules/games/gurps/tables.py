"""The game's tables, checked as they load."""

import re
import tomllib
from importlib.resources import files
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from rules.games.gurps.sheet import Fitness
from rules.overland.encounters import Biome
from rules.overland.weather import Snow

Pace = Literal["slow", "normal", "fast", "forced"]
Terrain = Literal["good", "average", "bad", "very bad"]
Slope = Literal["level", "uphill", "downhill"]
Water = Literal["plentiful", "scarce", "none"]
Modifier = Annotated[int, Field(ge=-2, le=2)]
Effect = Literal[
    "food", "birds", "source", "drink", "shelter", "trail", "mirage", "tiring", "parched", "insects"
]
Circumstance = Literal["weather", "full", "by day", "by night", "occupied", "abandoned"]


class Damage(NamedTuple):
    dice: int
    adds: int


def _read_damage(text: str) -> Damage:
    match = re.fullmatch(r"(?:(\d)d)?([+-]?\d)?", text)
    if not match:
        raise ValueError(text)
    return Damage(int(match[1] or 0), int(match[2] or 0))


WrittenDamage = Annotated[Damage, BeforeValidator(_read_damage)]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class PaceRow(_Data):
    mph: float
    alertness: int
    forage: int | None = None
    cost: tuple[int, int, int, int, int]


class TerrainRow(_Data):
    legs: float
    wheels: float


class FitnessRow(_Data):
    health: int
    effort: float


class BiomeRow(_Data):
    terrain: Terrain
    forage: Modifier
    navigation: Modifier
    water: Water


class _Travel(_Data):
    paces: dict[Pace, PaceRow]
    terrain: dict[Terrain, TerrainRow]
    snow: dict[Snow, float]
    skis: dict[Slope, float]
    fitness: dict[Fitness, FitnessRow]
    biomes: dict[Biome, BiomeRow]


class Row(_Data):
    at: int
    text: str
    effects: tuple[Effect, ...] = ()
    when: frozenset[Circumstance] = frozenset()
    on_the_march: bool = False
    damage: WrittenDamage | None = None
    armour: bool = False
    save: Literal["ht", "dx"] | None = None
    accident: bool = False
    wounded: bool = False
    peril: str | None = None


class SurvivalTable(_Data):
    """Harms are listed from the worst."""

    benefits: tuple[Row, ...]
    harms: tuple[Row, ...] = ()
    critical: str | None = None
    worst_only: bool = False
    shown_down_to: int | None = None


class Trial(_Data):
    to: str
    skills: tuple[str, ...]
    modifier: int = 0
    without_tent: int = 0
    damage: WrittenDamage | None = None
    repeats: bool = False


class Peril(_Data):
    text: str
    biome: Biome | None = None
    trials: tuple[Trial, ...] = ()


class _Survival(_Data):
    tables: dict[Biome | Literal["climbing"], SurvivalTable]
    perils: dict[str, Peril]


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files("rules.games.gurps").joinpath(name).read_text("utf-8"))


_TRAVEL = _Travel.model_validate(_read("travel.toml"))
_SURVIVAL = _Survival.model_validate(_read("survival.toml"))

PACES = _TRAVEL.paces
TERRAIN = _TRAVEL.terrain
SNOW = _TRAVEL.snow
SKIS = _TRAVEL.skis
FITNESS = _TRAVEL.fitness
BIOME_PRESETS = {biome: row.model_dump() for biome, row in _TRAVEL.biomes.items()}
SURVIVAL_TABLES: dict[str, SurvivalTable] = {
    str(name): table for name, table in _SURVIVAL.tables.items()
}
PERILS = _SURVIVAL.perils
