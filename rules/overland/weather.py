"""Weather by biome and season, following on from yesterday."""

from functools import cache
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

from rules.core.dice import Dice
from rules.core.rulebook import read_toml
from rules.journey import land
from rules.overland.sky import FREEZING, Fahrenheit, Season, Snow, show_temperature
from rules.overland.state import OverlandTurn
from rules.terrain import Biome

_THAW = 36
_DEPTHS: tuple[Snow, ...] = ("none", "ankle", "knee", "deep")


class Weather(NamedTuple):
    temperature: Fahrenheit
    rain: bool
    snow: Snow

    def __str__(self) -> str:
        lying = "" if self.snow == "none" else f", snow {self.snow}"
        return f"{show_temperature(self.temperature)}, {'rain' if self.rain else 'dry'}{lying}"


class Climate(BaseModel):
    temperature: dict[Season, Fahrenheit]
    wet_days: dict[Season, Annotated[int, Field(ge=0, le=100)]]
    swing: float
    snow_lies: bool = True


@cache
def climates() -> dict[Biome, Climate]:
    read = read_toml("rules.overland", "climates.toml")
    return TypeAdapter(dict[Biome, Climate]).validate_python(read)


def next_weather(
    biome: Biome, season: Season, temperature: int | None, rain: bool, snow: Snow, dice: Dice
) -> Weather:
    climate = climates()[biome]
    usual, chance = climate.temperature[season], climate.wet_days[season]
    # Half of a warm or cold spell carries over, and a wet day makes the next one likelier.
    spell = 0 if temperature is None else (temperature - usual) / 2
    degrees = round(usual + spell + (sum(dice.roll(2, 6, "temperature")) - 7) * climate.swing)
    wet = dice.roll(1, 100, "precipitation")[0] <= (min(90, chance * 2) if rain else chance)
    depth = _DEPTHS.index(snow)
    if degrees >= _THAW or not climate.snow_lies:
        depth -= 1
    elif wet and degrees <= FREEZING:
        depth += 1
    elif depth > 1 and dice.roll(1, 6, "snow settles")[0] <= 3:
        depth -= 1
    return Weather(degrees, wet and degrees > FREEZING, _DEPTHS[min(3, max(0, depth))])


def turn_over(turn: OverlandTurn) -> None:
    """Bring in tomorrow's weather: as rolled, and then as the GM has fudged it."""
    here, fudges, changes = turn.public.land, turn.secret.fudges, {}
    if auto := turn.public.options.weather == "auto":
        today = (here.temperature, here.rain, here.snow)
        changes = next_weather(here.biome, here.season, *today, turn.secret_dice)._asdict()
    for name in Weather._fields:
        if (fudged := getattr(fudges, f"tomorrow_{name}")) is not None:
            changes[name] = fudged
    if changes:
        land.evolve(turn, changes)
    if auto:
        turn.journal.note("Tomorrow's weather: ", Weather(**changes), ".")
