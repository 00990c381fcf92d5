"""Weather by biome and season, following on from yesterday."""

from functools import cache, lru_cache
from typing import Annotated, NamedTuple, get_args

from pydantic import BaseModel, Field, TypeAdapter

from rules.core.dice import Dice, KeyedDice
from rules.core.options import YEAR, Season
from rules.core.rulebook import read_toml
from rules.journey import land
from rules.overland.sky import COLDEST, FREEZING, HOTTEST, Fahrenheit, Snow, show_temperature
from rules.overland.state import OverlandTurn, rolls_weather
from rules.terrain import Biome

_THAW = 36
_HOT = 65
# Enough for snow to build, and for the weather before them to have worn off.
_DAYS_OF_HISTORY = 12
_DEPTHS: tuple[Snow, ...] = get_args(Snow)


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
    degrees = min(HOTTEST, max(COLDEST, degrees))
    return Weather(degrees, wet and degrees > FREEZING, _DEPTHS[min(3, max(0, depth))])


@lru_cache(maxsize=4096)
def sky(key: str, date: int, biome: Biome, season: Season) -> Weather:
    """Return the weather on a map, which is the same for every party there on that date."""
    dice, weather = KeyedDice(key), Weather(climates()[biome].temperature[season], False, "none")
    for day in range(date - _DAYS_OF_HISTORY, date + 1):
        weather = next_weather(biome, season, *weather, dice.on(day % YEAR))
    return weather


def follow_the_land(turn: OverlandTurn) -> None:
    """Change the weather at once where the place decides it, unless the GM has chosen today's."""
    public, here = turn.public, turn.public.land
    if not rolls_weather(public):
        return
    climate, untouched = climates()[here.biome], _as_set(turn) == turn.secret.weather_left
    if not climate.swing and (untouched or here.biome != turn.secret.weather_of):
        weather = Weather(climate.temperature[here.season], False, "none")
    elif turn.atlas and untouched:
        weather = sky(turn.atlas.key, public.date, here.biome, public.season or here.season)
    else:
        return
    if weather != (here.temperature, here.rain, here.snow):
        _bring(turn, weather)


def turn_over(turn: OverlandTurn) -> None:
    """Bring in tomorrow's weather: as rolled, and then as the GM has fudged it."""
    wished = {name: getattr(turn.secret.fudges, f"tomorrow_{name}") for name in Weather._fields}
    fudged = {name: value for name, value in wished.items() if value is not None}
    if rolls_weather(turn.public):
        _bring(turn, weather := _tomorrows(turn))
        turn.journal.note("Tomorrow's weather: ", weather._replace(**fudged), ".")
    if fudged:
        land.evolve(turn, fudged)


def _tomorrows(turn: OverlandTurn) -> Weather:
    public, here, rolled_for = turn.public, turn.public.land, turn.secret.weather_of
    season, degrees = public.season_on(public.day + 1) or here.season, here.temperature
    if turn.atlas:
        return sky(turn.atlas.key, public.date % YEAR + 1, here.biome, season)
    if degrees is not None and rolled_for:
        # What crosses into another biome is the warm or cold spell, not the temperature.
        there, now = (climates()[biome].temperature[season] for biome in (rolled_for, here.biome))
        degrees += now - there
    return next_weather(here.biome, season, degrees, here.rain, here.snow, turn.secret_dice)


def _bring(turn: OverlandTurn, weather: Weather) -> None:
    land.evolve(turn, weather._asdict())
    turn.secret.weather_of, turn.secret.weather_left = turn.public.land.biome, _as_set(turn)


def _as_set(turn: OverlandTurn) -> tuple[int | None, bool, Snow]:
    """Return the weather that is set for the party, whatever this stretch makes of it."""
    terms = turn.secret.land
    return terms.get("temperature"), terms.get("rain", False), terms.get("snow", "none")
