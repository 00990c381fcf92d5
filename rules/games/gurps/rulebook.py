"""Every number and table of the game. Rules reach them through `public.rules`."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from rules.core.rulebook import PERCENT, Called, Rules, read_toml
from rules.core.success import Outcome
from rules.games.gurps.sheet import Fitness
from rules.overland.rulebook import OverlandBook
from rules.overland.sky import Snow
from rules.terrain import Biome

Pace = Literal["slow", "normal", "fast", "forced"]
Terrain = Literal["good", "average", "bad", "very bad"]
Slope = Literal["level", "uphill", "downhill"]
Water = Literal["plentiful", "scarce", "none"]
Modifier = Annotated[int, Field(ge=-2, le=2)]
Effect = Literal[
    "food", "birds", "source", "drink", "shelter", "trail", "mirage", "tiring", "parched", "insects"
]
Circumstance = Literal[
    "weather", "warm", "dry", "full", "by day", "by night", "occupied", "abandoned"
]
Method = Literal["gather", "hunt", "fish", "trap"]

# Whatever divides, or sets a speed, stays above 0.
Points = Annotated[int, Field(ge=0, le=50)]
Several = Annotated[int, Field(ge=1, le=50)]
Bonus = Annotated[int, Field(ge=-20, le=20)]
Level = Annotated[int, Field(ge=3, le=30)]
Face = Annotated[int, Field(ge=1, le=7)]
Degrees = Annotated[int, Field(ge=-100, le=200)]
Hours = Annotated[float, Field(ge=1, le=24)]
WholeHours = Annotated[int, Field(ge=1, le=12)]
Speed = Annotated[float, Field(ge=0.1, le=200)]
Factor = Annotated[float, Field(ge=0.05, le=10)]
Rate = Annotated[float, Field(ge=0.05, le=5), PERCENT]
Stride = Annotated[float, Field(ge=0.05, le=3)]
Fraction = Annotated[float, Field(ge=0.01, le=1)]
Share = Annotated[Fraction, PERCENT]
Divisor = Annotated[float, Field(ge=1, le=1_000)]
Part = Annotated[float, Field(ge=0, le=0.95), PERCENT]

_LOADS = ("no load", "light load", "medium load", "heavy load", "extra-heavy load")


class Damage(NamedTuple):
    dice: Annotated[int, Field(ge=0, le=9)]
    adds: Annotated[int, Field(ge=-9, le=9)]


def _read_damage(text: str) -> Damage:
    match = re.fullmatch(r"(?:(\d)d)?([+-]?\d)?", text)
    if not match:
        raise ValueError(text)
    return Damage(int(match[1] or 0), int(match[2] or 0))


WrittenDamage = Annotated[Damage, BeforeValidator(_read_damage)]


class Skills(Rules):
    other_specialty_penalty: Bonus = -3
    naturalist_as_survival: Bonus = -3
    survival_as_camouflage: Bonus = -2
    road_navigation_bonus: Bonus = 6
    poor_navigation_below: Share = 0.5
    usual_foe_skill: Level = 11
    members_per_scout: Several = 4


class Body(Rules):
    low_stamina: Several = 3
    low_stamina_speed: Share = 0.5
    stamina_on_coming_round: Several = 4
    rest_minutes: Several = 10
    fit_rest_minutes: Several = 5
    meals_a_day: Several = 3
    quarts_a_day: Several = 2
    quarts_in_heat: Several = 3
    quarts_in_hot_desert: Several = 5
    thirst_damage: Points = 2
    starvation_damage: Points = 3
    days_before_starving: Points = 4
    dehydration_damage: Points = 3
    short_ration_meals: Several = 2
    # What each level of Reduced Consumption divides the needs by.
    reduced_consumption: Annotated[
        tuple[Divisor, Divisor, Divisor, Divisor],
        Called("reduced consumption", ("level 1", "level 2", "level 3", "level 4")),
    ] = (1.5, 3, 21, 90)
    animal_appetite: Several = 2
    grazing_above: Bonus = -2
    wounded_below: Share = 1 / 3
    wounded_speed: Share = 0.5


class March(Rules):
    travel_hours: Hours = 8.0
    forced_march_hours_a_point: Hours = 2.0
    hiking_success_speed: Rate = 1.2
    limp_on: Face = 5
    hiking_injury_on: Face = 6
    mph_per_basic_move: Stride = 0.5
    very_bad_road_speed: Share = 0.3
    rain_speed: Share = 0.5
    rain_speed_on_wheels: Share = 0.9
    average_road_mph: Speed = 50
    boat_mph: Speed = 3
    ship_mph: Speed = 5
    carrying_speed: Share = 0.5
    expanded_travel_hours: Hours = 14.0
    expanded_mph_per_move: Stride = 0.8
    rest_hours_a_point: Fraction = 0.1
    breath_control_rest_hours: Fraction = 0.02
    most_rest_an_hour: Part = 0.9


class Camp(Rules):
    no_supplies_penalty: Bonus = -2
    waking_hours: Hours = 12.0
    sleep_hours: WholeHours = 8
    night_recovery: Points = 4
    short_rations_recovery: Points = 3
    rest_day_recovery: Points = 8
    long_term_recovery: Points = 3
    nice_shelter_recovery: Points = 1
    rest_day_healing: Points = 1
    no_shelter_cost: Points = 1
    no_shelter_or_bedding_cost: Points = 2
    no_comfort_cost: Points = 1
    no_bedding_cost: Points = 2
    insect_nest_cost: Points = 3
    short_sleep_cost: Points = 1
    half_sleep_cost: Points = 2
    no_sleep_cost: Points = 3


class Climate(Rules):
    cold_below: Degrees = 35
    hot_above: Degrees = 90
    arctic_temperature: Degrees = 20
    arctic_snow: Snow = "ankle"
    hours_an_exposure_roll: WholeHours = 4
    night_cold_rolls: Points = 2
    wet_or_ill_clad_penalty: Bonus = -5
    warm_gear_bonus: Bonus = 5
    bad_exposure_margin: Several = 5


class Forage(Rules):
    least_skill_to_forage: Level = 6
    days_of_food_before_foraging: Points = 3
    hours_a_forage_roll: WholeHours = 2
    evening_forage_hours: Points = 4
    hunting_penalty: Bonus = -4
    trapping_penalty: Bonus = -5
    improvised_tackle_penalty: Bonus = -2
    navigator_forage_penalty: Bonus = -2
    tackle_damage: Points = 2
    big_game_extra_meals: Points = 1
    meals_from_a_find: Several = 1
    poison_one_on: Level = 17
    poison_all_on: Level = 18


class Kit(Rules):
    starting_days_of_food: Points = 7
    starting_quarts: Points = 10
    starting_ammunition: Points = 20
    starting_traps: Points = 1


class Weights(Rules):
    """Weights are in pounds. Loads, from none to extra-heavy, are in multiples of Basic Lift."""

    meal: Annotated[Factor, Called("meal weight")] = 0.5
    quart: Annotated[Factor, Called("quart weight")] = 2
    rider: Annotated[float, Field(ge=0, le=1_000), Called("rider weight")] = 140
    load_limits: Annotated[tuple[Factor, Factor, Factor, Factor], Called("{} limit", _LOADS)] = (
        1,
        2,
        3,
        6,
    )
    own_gear: Annotated[
        tuple[Factor, Factor, Factor, Factor, Factor], Called("{} own gear", _LOADS)
    ] = (0.5, 1.5, 2.5, 4.5, 8)
    animals_first_to: Factor = 2


class PaceRow(Rules):
    mph: Annotated[float, Field(ge=0.1, le=30)]
    alertness: Bonus
    forage: Bonus | None = None
    cost: Annotated[tuple[Points, Points, Points, Points, Points], Called("cost", _LOADS)]


class TerrainRow(Rules):
    legs: Annotated[Rate, Called("speed")]
    wheels: Annotated[float, Field(ge=0, le=5), PERCENT, Called("speed on wheels")]


class FitnessRow(Rules):
    health: Annotated[Bonus, Called("HT")]
    effort: Rate


class BiomeRow(Rules):
    terrain: Terrain
    forage: Modifier
    navigation: Modifier
    water: Water


class Row(Rules):
    at: Annotated[int, Field(ge=-999, le=999), Called("margin")]
    text: str
    effects: tuple[Effect, ...] = ()
    when: frozenset[Circumstance] = frozenset()
    on_the_march: bool = False
    at_night: bool = False
    damage: WrittenDamage | None = None
    armour: bool = False
    save: Literal["ht", "dx"] | None = None
    accident: bool = False
    wounded: bool = False
    peril: str | None = None


class SurvivalTable(Rules):
    """Harms are listed from the worst."""

    benefits: Annotated[tuple[Row, ...], Called("{}")]
    harms: Annotated[tuple[Row, ...], Called("{}")] = ()
    critical: str | None = None
    worst_only: bool = False
    shown_down_to: Bonus | None = None


class Trial(Rules):
    to: str
    skills: tuple[str, ...]
    modifier: Bonus = 0
    without_tent: Bonus = 0
    damage: WrittenDamage | None = None
    repeats: bool = False


class Peril(Rules):
    text: str
    biome: Biome | None = None
    trials: Annotated[tuple[Trial, ...], Called("{}")] = ()


class Rulebook(OverlandBook):
    FIXED = (
        # The expanded rules give a forced pace its own speed and costs.
        *("paces.forced.mph", "paces.forced.cost.*", "snow.none"),
        # A default for a land term, which the GM sets with /gm land.
        "climate.arctic_temperature",
        # Nobody rolls for this one.
        *("perils.pinned.trials.0.modifier", "perils.pinned.trials.0.without_tent"),
    )

    skills: Skills = Skills()
    body: Body = Body()
    march: March = March()
    camp: Camp = Camp()
    climate: Climate = Climate()
    forage: Forage = Forage()
    kit: Kit = Kit()
    weights: Weights = Weights()
    paces: dict[Pace, PaceRow]
    terrain: dict[Terrain, TerrainRow]
    snow: Annotated[dict[Snow, Rate], Called("{} snow speed")]
    skis: Annotated[dict[Slope, Rate], Called("{} ski speed")]
    fitness: Annotated[dict[Fitness, FitnessRow], Called("{}")]
    biomes: Annotated[dict[Biome, BiomeRow], Called("{}")]
    defaults: dict[str, tuple[Literal["dx", "iq", "ht", "per"], Bonus]]
    kindred: dict[Biome, tuple[Biome, ...]]
    lost_angles: dict[int, Literal[0, 60, 90, 120, 180]]
    camp_benefits: Annotated[dict[Outcome, Points], Called("camp benefits on {}")]
    meals: Annotated[dict[Method, Points], Called("{} meals")]
    tables: dict[str, SurvivalTable]
    perils: Annotated[dict[str, Peril], Called("{}")]

    def conflicts(self) -> Iterator[str]:
        if self.climate.cold_below > self.climate.hot_above:
            yield f"“cold below” can be at most “hot above”, which is {self.climate.hot_above}."
        if any(a >= b for a, b in pairwise(self.weights.load_limits)):
            yield "Each load's limit must be above that of the lighter load before it."
        for name, table in self.tables.items():
            if table.worst_only and any(a.at > b.at for a, b in pairwise(table.harms)):
                yield f"On the {name} table, a worse harm cannot have a higher margin."
            # Why? shows any margin above the veil, which would give a mirage away.
            veil = table.shown_down_to
            if veil is not None and any(r.at >= veil for r in table.harms if "mirage" in r.effects):
                yield f"The mirage's margin must be below “{name} table shown down to”, {veil}."


BOOK = Rulebook(**read_toml(__package__, "travel.toml"), **read_toml(__package__, "survival.toml"))
