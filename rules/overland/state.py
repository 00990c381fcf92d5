"""The state that a day-by-day game builds on."""

from abc import abstractmethod
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from rules.core.options import Options, Season
from rules.core.rulebook import worded
from rules.core.state import Fudges, Land, M, Public, Ratings, Secret
from rules.core.tables import PROMPT_LENGTH
from rules.core.turn import Turn
from rules.overland.rulebook import BOOK, OverlandBook
from rules.overland.sky import SNOW_WORDS, Fahrenheit, Snow, read_temperature, show_temperature
from rules.phrases.terms import Term, squash
from rules.terrain import BIOMES, OPEN_WATER, Biome
from rules.text import sentence

Block = Literal["morning", "noon", "afternoon", "evening", "midnight", "predawn"]
BLOCKS: tuple[Block, ...] = get_args(Block)
DAYLIGHT, NIGHT = BLOCKS[:3], BLOCKS[3:]


def _temperature(description: str, key: str, aliases: tuple[str, ...], **details: Any) -> Term:
    return Term(
        description,
        key,
        aliases,
        read=read_temperature,
        takes="degrees with their scale, such as 95F or -5C",
        show=show_temperature,
        examples=("95F", "20F", "35C", "-5C"),
        **details,
    )


def rolls_weather(public: "OverlandPublic[Any]") -> bool:
    return public.options.weather == "auto"


@dataclass(slots=True, kw_only=True, frozen=True)
class OverlandLand(Land):
    """A game declares `biome` again, with a term that holds its own presets."""

    biome: Biome = "plains"
    rain: Annotated[
        bool,
        Term(
            "It is raining.",
            words={"dry": "off", "clear": "off", "raining": "on"},
            group="Weather",
            rank=2,
            lasting=True,
        ),
    ] = False
    snow: Annotated[
        Snow,
        Term(
            "How deep the snow lies.",
            words=SNOW_WORDS,
            group="Weather",
            rank=3,
            lasting=True,
        ),
    ] = "none"
    temperature: Annotated[
        Fahrenheit | None,
        _temperature(
            "The day's temperature.",
            "temperature",
            ("temp",),
            bare=True,
            group="Weather",
            rank=4,
            lasting=True,
        ),
    ] = None
    season: Annotated[
        Season,
        Term(
            "The time of year, which “weather auto” follows.",
            words={"fall": "autumn"},
            bare=True,
            group="Weather",
            rank=5,
            applies=rolls_weather,
            lasting=True,
        ),
    ] = "spring"

    @property
    def is_water(self) -> bool:
        return self.biome in OPEN_WATER

    @property
    def hides_the_view(self) -> bool:
        return self.rain

    def __str__(self) -> str:
        parts = [sentence(self.called or self.biome)]
        if self.rain:
            parts.append("rain")
        if self.snow != "none":
            parts.append("deep snow" if self.snow == "deep" else f"{self.snow}-deep snow")
        if self.temperature is not None:
            parts.append(show_temperature(self.temperature))
        if self.provides:
            parts.append("town" if self.town else "food provided")
        return ", ".join(parts)


DangerRating = Annotated[
    int,
    Field(ge=0, le=5),
    Term(
        worded(
            BOOK,
            lambda book: (
                f"Secret. Each of the day's {book.danger.danger_checks} checks is an encounter "
                f"on 1d{book.danger.danger_die} at or under this."
            ),
        ),
        group="Danger",
        rank=1,
        lasting=True,
    ),
]
DiscoveryRating = Annotated[
    int,
    Field(ge=0, le=6),
    Term(
        worded(
            BOOK,
            lambda book: (
                f"Secret. A day's travel holds a discovery on 1d{book.danger.discovery_die} "
                "at or under this."
            ),
        ),
        group="Danger",
        rank=2,
        lasting=True,
    ),
]


@dataclass(slots=True, kw_only=True, frozen=True)
class OverlandRatings(Ratings):
    danger: DangerRating = 1
    discovery: DiscoveryRating = 1


_SCENE_WORDS = {
    **dict.fromkeys(("off", "none", "no", "false", "nolimit", "every"), "all"),
    **dict.fromkeys(("on", "default", "normal", "some"), "usual"),
    **dict.fromkeys(("few", "fewer", "quiet", "quieter"), "rare"),
}


def _read_scenes(text: str) -> str | int:
    return int(text) if text.isdigit() else _SCENE_WORDS.get(squash(text), squash(text))


@dataclass(slots=True, kw_only=True)
class OverlandOptions(Options):
    scenes: Annotated[
        Literal["usual", "rare", "all"] | Annotated[int, Field(ge=0, le=9)],
        Term(
            "How often encounters and discoveries stop play. The rest reach the GM as signs.",
            read=_read_scenes,
            takes="usual (about one day in three), rare, all, or the most in a day, from 0 to 9",
            examples=("usual", "rare", "all", "1", "0"),
            group="Play",
            rank=1,
        ),
    ] = "usual"
    weather: Annotated[
        Literal["auto", "off"],
        Term(
            "Roll each day's weather from the biome and season.",
            words={"weather on": "auto"},
            group="Play",
            rank=2,
        ),
    ] = "off"


def _is_dawn(public: Public[Any]) -> bool:
    return public.phase == "dawn"


def _is_on_the_way(public: Public[Any]) -> bool:
    return public.phase in ("dawn", "travelling")


BlockFudge = Annotated[
    Literal[
        "as rolled",
        "skip",
        "add",
        "play",
        "to morning",
        "to noon",
        "to afternoon",
        "to evening",
        "to midnight",
        "to predawn",
    ],
    Term(
        "Skip, add or move that block's encounter. “Play” makes sure that it is a scene.",
        takes="skip, add, play, as rolled, or “to” and another block",
        group="Encounters",
        rank=2,
    ),
]


@dataclass(slots=True, kw_only=True)
class OverlandFudges(Fudges):
    morning: BlockFudge = "as rolled"
    noon: BlockFudge = "as rolled"
    afternoon: BlockFudge = "as rolled"
    evening: BlockFudge = "as rolled"
    midnight: BlockFudge = "as rolled"
    predawn: BlockFudge = "as rolled"
    discovery: Annotated[
        Literal["as rolled", "skip", "add", "play"],
        Term(
            "Skip, add or play today's discovery.", group="Journey", rank=1, applies=_is_on_the_way
        ),
    ] = "as rolled"
    navigation: Annotated[
        Literal["as rolled", "lost", "on course"],
        Term("Decide today's navigation.", group="Journey", rank=1, applies=_is_dawn),
    ] = "as rolled"
    position: Annotated[
        Annotated[float, Field(ge=-10_000_000, le=10_000_000)] | None,
        Term(
            "Put the party's true position at this mile, no further than they believe.",
            aliases=("true position",),
            units=("mi",),
            takes="a mile of the route",
            group="Journey",
            rank=3,
        ),
    ] = None
    sign: Annotated[
        Annotated[int, Field(ge=1, le=10**9)] | None,
        Term(
            "Make a scene, now, of something that has passed as signs.",
            aliases=("play sign",),
            takes="the number of a sign in the briefing",
            examples=("1",),
            group="Encounters",
            rank=3,
        ),
    ] = None
    tomorrow_temperature: Annotated[
        Fahrenheit | None,
        _temperature(
            "Override tomorrow's temperature.",
            "tomorrow temperature",
            ("tomorrow",),
            group="Weather",
            rank=4,
        ),
    ] = None
    tomorrow_rain: Annotated[
        bool | None,
        Term("Override tomorrow's rain.", words={"tomorrow dry": "off"}, group="Weather", rank=3),
    ] = None
    tomorrow_snow: Annotated[
        Snow | None,
        Term(
            "Override tomorrow's snow.", words={"tomorrow snow": "ankle"}, group="Weather", rank=5
        ),
    ] = None

    def moved_to(self, block: Block) -> list[Block]:
        wanted = f"to {block}"
        return [source for source in BLOCKS if getattr(self, source) == wanted]


@dataclass(slots=True, kw_only=True)
class OverlandPublic(Public[M]):
    options: OverlandOptions
    land: OverlandLand

    @property
    @abstractmethod
    def rules(self) -> OverlandBook: ...


# The rows lately drawn from each built-in table, oldest first.
Drawn = dict[Annotated[str, Field(max_length=40)], Annotated[list[int], Field(max_length=100)]]
# Two days hold fewer than this.
SIGNS_KEPT = 20


@dataclass(slots=True, kw_only=True)
class Sign:
    """An encounter or discovery that did not stop play, kept so that the GM can still use it."""

    number: int
    day: int
    kind: Literal["encounter", "discovery"]
    block: Block
    lines: Annotated[
        list[Annotated[str, Field(max_length=2 * PROMPT_LENGTH)]],
        Field(min_length=1, max_length=20),
    ]
    played: bool = False

    @property
    def title(self) -> str:
        return f"{self.block.title()} {self.kind}"


@dataclass(slots=True, kw_only=True)
class OverlandSecret(Secret):
    ratings: OverlandRatings
    fudges: OverlandFudges
    blocks_passed: int = 0
    # Today's and yesterday's.
    signs: Annotated[list[Sign], Field(max_length=SIGNS_KEPT)] = field(default_factory=list)
    drawn: Annotated[Drawn, Field(max_length=3 * len(BIOMES))] = field(default_factory=dict)
    # The biome that the weather was last rolled for.
    weather_of: Biome | None = None
    # The party's weather as the dice left it. If it differs now, the GM has chosen today's.
    weather_left: tuple[Fahrenheit | None, bool, Snow] = (None, False, "none")


OverlandTurn = Turn[OverlandPublic[Any], OverlandSecret]
