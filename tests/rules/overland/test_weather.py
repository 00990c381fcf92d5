from random import Random
from statistics import mean

import pytest

from rules.core.dice import FreshDice
from rules.core.game import Plan
from rules.games.registry import GAMES
from rules.journey import day
from rules.overland.sky import read_temperature
from rules.overland.weather import climates, next_weather
from rules.terrain import BIOMES
from tests.scripted import ScriptedDice, seat


@pytest.mark.parametrize("biome", BIOMES)
@pytest.mark.parametrize("season", ["spring", "summer", "autumn", "winter"])
def test_a_long_run_of_days_centres_on_the_climate_and_never_rains_in_a_frost(biome, season):
    dice, days = FreshDice(Random(1)), [(None, False, "none")]
    for _ in range(400):
        days.append(next_weather(biome, season, *days[-1], dice))
    usual = climates()[biome].temperature[season]
    assert mean(weather.temperature for weather in days[1:]) == pytest.approx(usual, abs=3)
    assert not any(weather.rain and weather.temperature <= 32 for weather in days[1:])


def test_a_cold_spell_carries_over_and_its_snow_builds_then_melts():
    wet = ScriptedDice({"temperature": 7, "precipitation": 1})
    assert next_weather("forest", "winter", 10, False, "ankle", wet) == (20, False, "knee")
    assert next_weather("forest", "spring", 54, False, "knee", wet) == (54, True, "ankle")


@pytest.mark.parametrize(
    ("text", "degrees"), [("95F", 95), ("-5 °C", 23), ("35 degrees celsius", 95)]
)
def test_temperatures_are_read_in_either_scale(text, degrees):
    assert read_temperature(text) == degrees


@pytest.mark.parametrize("game", ["gurps", "pf2e"])
def test_the_gm_sees_tomorrows_weather_and_can_override_it(game):
    turn = seat(GAMES[game], {"Ash": ""}, options="weather auto")
    day.fudge(turn, "tomorrow 50F, tomorrow rain")
    day.play_through(turn, Plan())
    assert (turn.public.land.temperature, turn.public.land.rain) == (50, True)
    assert turn.journal.pages[0].secret[-1].text == "Tomorrow's weather: 50°F, rain."


def test_weather_stays_as_the_gm_set_it_by_default():
    turn = seat(GAMES["gurps"], {"Ash": ""}, land="rain")
    day.play_through(turn, Plan())
    assert (turn.public.land.temperature, turn.public.land.rain) == (None, True)
