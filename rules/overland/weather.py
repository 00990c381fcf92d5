"""Weather by biome and season, following on from yesterday."""

from functools import cache
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field, TypeAdapter

from rules.core.dice import Dice
from rules.core.rulebook import read_toml
from rules.journey import land
from rules.overland.sky import FREEZING, Fahrenheit, Season, Snow, show_temperature
from rules.overland.state import OverlandTurn, rolls_weather
from rules.terrain import Biome

_THAW = 36
_HOT = 65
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
    if not climate.swing:
        return Weather(usual, False, "none")
    # Half of a warm or cold spell carries over, and a wet day makes the next one likelier.
    spell = 0 if temperature is None else (temperature - usual) / 2
    degrees = round(usual + spell + (sum(dice.roll(2, 6, "temperature")) - 7) * climate.swing)
    wet = dice.roll(1, 100, "precipitation")[0] <= (min(90, chance * 2) if rain else chance)
    depth = _DEPTHS.index(snow)
    if degrees >= _HOT or not climate.snow_lies:
        depth = 0
    elif degrees >= _THAW:
        depth -= 1
    elif wet and degrees <= FREEZING:
        depth += 1
    elif depth > 1 and dice.roll(1, 6, "snow settles")[0] <= 3:
        depth -= 1
    return Weather(degrees, wet and degrees > FREEZING, _DEPTHS[min(3, max(0, depth))])


def _carried_over(turn: OverlandTurn) -> tuple[int | None, bool, Snow]:
    """Return today's weather. What crosses into another biome is the warm or cold spell alone."""
    here, rolled_for = turn.public.land, turn.secret.weather_of
    if here.temperature is None or rolled_for in (None, here.biome):
        return here.temperature, here.rain, here.snow
    there, now = (climates()[biome].temperature[here.season] for biome in (rolled_for, here.biome))
    return here.temperature - there + now, here.rain, here.snow


def follow_the_land(turn: OverlandTurn) -> None:
    """Change the weather at once where the land alone decides it."""
    here = turn.public.land
    if not rolls_weather(turn.public) or here.biome == turn.secret.weather_of:
        return
    if not climates()[here.biome].swing:
        steady = next_weather(here.biome, here.season, None, False, "none", turn.secret_dice)
        turn.secret.weather_of = here.biome
        land.evolve(turn, steady._asdict())


def turn_over(turn: OverlandTurn) -> None:
    """Bring in tomorrow's weather: as rolled, and then as the GM has fudged it."""
    here, fudges, changes = turn.public.land, turn.secret.fudges, {}
    if auto := rolls_weather(turn.public):
        today = _carried_over(turn)
        changes = next_weather(here.biome, here.season, *today, turn.secret_dice)._asdict()
        turn.secret.weather_of = here.biome
    for name in Weather._fields:
        if (fudged := getattr(fudges, f"tomorrow_{name}")) is not None:
            changes[name] = fudged
    if changes:
        land.evolve(turn, changes)
    if auto:
        turn.journal.note("Tomorrow's weather: ", Weather(**changes), ".")
