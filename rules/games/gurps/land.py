"""The land's terms, and how a map's ground turns into them."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal, cast

from pydantic import Field

from rules.core.game import Ground
from rules.core.house_land import Presets
from rules.games.gurps import when
from rules.games.gurps.rulebook import BOOK, BiomeRow, Modifier, Rulebook, Slope, Terrain, Water
from rules.overland.sky import SNOW_WORDS, Snow
from rules.overland.state import OverlandLand, OverlandRatings
from rules.phrases.terms import Term
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.terrain import BIOME_WORDS, Biome

Road = Literal["none", "very bad", "bad", "average", "good"]

_TERRAIN_WORDS = {
    **dict.fromkeys(("ice", "solid ice"), "average"),
    **dict.fromkeys(("steep", "broken"), "bad"),
    "soft sand": "very bad",
}
_ROAD_WORDS = {
    "off road": "none",
    **dict.fromkeys(("trail", "track", "path"), "very bad"),
    "dirt road": "bad",
    "road": "average",
}
_IDIOMS = {
    "rolling hills": "hills",
    "steep hills": "hills, terrain bad",
    "light forest": "forest, terrain average",
    "dense forest": "forest, terrain very bad",
    "hard-packed desert": "desert",
    "level plain": "plains",
    "occupied city": "urban, city occupied",
    "abandoned city": "urban, city abandoned",
}
# Stands for snow of which the GM has said nothing, until the biome settles it.
_UNSAID = cast(Snow, "")

_ground = partial(Term, group="Ground")
_way = partial(Term, group="Roads and rivers")
_living = partial(Term, group="Food and water")
_weather = partial(Term, group="Weather", lasting=True)


def presets(book: Rulebook) -> Presets:
    return {
        "biome": {
            biome: {name: getattr(row, name) for name in BiomeRow.model_fields}
            for biome, row in book.biomes.items()
        }
    }


@dataclass(slots=True, kw_only=True, frozen=True)
class Land(OverlandLand):
    biome: Annotated[
        Biome,
        _ground(
            "Sets terrain, forage, navigation and water, and picks the survival table.",
            # Here “barren” is a word for the forage.
            words={word: biome for word, biome in BIOME_WORDS.items() if word != "barren"},
            bare=True,
            presets=presets(BOOK)["biome"],
            rank=1,
        ),
    ] = "plains"
    snow: Annotated[
        Snow, _weather("How deep the snow lies. Deep snow stops wheels.", words=SNOW_WORDS)
    ] = _UNSAID
    terrain: Annotated[
        Terrain, _ground("How fast the going is, off the road.", words=_TERRAIN_WORDS, rank=2)
    ] = "good"
    road: Annotated[Road, _way("The road that the party follows.", words=_ROAD_WORDS, rank=1)] = (
        "none"
    )
    river: Annotated[
        bool, _way("The party follows a river, which gives water and carries a boat.")
    ] = False
    forks: Annotated[
        bool, _way("The road or river forks, so navigation is rolled.", applies=when.ON_A_ROAD)
    ] = False
    landmark: Annotated[bool, _way("A landmark shows the way: no navigation roll.")] = False
    forage: Annotated[
        Modifier,
        _living(
            "The modifier to foraging, from barren to bountiful.",
            aliases=("foraging",),
            words={"bountiful": "2", "barren": "-2"},
        ),
    ] = 0
    water: Annotated[
        Water, _living("Unless it is plentiful, the party drinks what it carries.")
    ] = "plentiful"
    exposure: Annotated[
        int,
        Field(ge=-10, le=0),
        _weather(
            "The penalty on heat and cold rolls, for humidity, wind or extremes.",
            aliases=("humidity", "wind", "wind chill"),
            examples=("-2", "-5", "0"),
            applies=when.TEMPERATURE,
        ),
    ] = 0
    wet: Annotated[
        bool, _weather("The party is soaked, and feels the cold more.", applies=when.TEMPERATURE)
    ] = False
    slope: Annotated[
        Slope, _ground("Skis are slow uphill, and fast downhill.", applies=when.ON_SKIS)
    ] = "level"
    city: Annotated[
        Literal["occupied", "abandoned"],
        _ground(
            "Whether people still live here, for the urban survival table.", applies=when.IN_A_CITY
        ),
    ] = "occupied"

    def __post_init__(self) -> None:
        """Fill in what follows from other terms, so that it ends when they do."""
        settle, arctic = partial(object.__setattr__, self), self.biome == "arctic"
        if self.snow == _UNSAID:
            settle("snow", BOOK.climate.arctic_snow if arctic else "none")
        if arctic and self.temperature is None:
            settle("temperature", BOOK.climate.arctic_temperature)
        if self.river:
            settle("water", "plentiful")


@dataclass(slots=True, kw_only=True, frozen=True)
class Ratings(OverlandRatings):
    navigation: Annotated[
        Modifier, _way("Secret. The modifier to navigation rolls in this land.")
    ] = 0


LAND = Vocabulary(Land, Ratings, idioms=_IDIOMS)


def from_a_map(ground: Ground) -> Changes:
    terms: Changes = {
        "biome": ground.biome,
        "road": "average" if ground.road else "none",
        "river": bool(ground.following) and not ground.road,
        "forks": ground.following == "forks",
    }
    if ground.river:
        terms["water"] = "plentiful"
    return terms
