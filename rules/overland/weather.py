"""Weather by biome and season, following on from yesterday."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

from rules.core.dice import Dice
from rules.overland.encounters import Biome
from rules.phrases.terms import read_number

Season = Literal["spring", "summer", "autumn", "winter"]
Snow = Literal["none", "ankle", "knee", "deep"]
Fahrenheit = Annotated[int, Field(ge=-150, le=200)]

FREEZING = 32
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
    source = files("rules.overland").joinpath("climates.toml").read_text("utf-8")
    return TypeAdapter(dict[Biome, Climate]).validate_python(tomllib.loads(source))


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


def read_temperature(text: str) -> int:
    """Read °F or °C as °F. A bare number could be either, so it is refused."""
    match = re.fullmatch(
        r"(.+?) ?(?:°|o|deg(?:rees?)?)? ?(f|c|fahrenheit|celsius)", text.casefold()
    )
    if not match:
        raise ValueError(text)
    degrees = read_number(match[1], negative=True)
    return round(degrees * 9 / 5 + FREEZING if match[2][0] == "c" else degrees)


def show_temperature(degrees: int) -> str:
    return f"{degrees}°F".replace("-", "−")
