"""What a game must provide. Nothing outside a game's folder knows more of it than this.

A function that is handed only `public` writes for the players. One that refuses does so before it
changes anything. Members can leave, and the land and sheets can change, between any two steps.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import Any, Generic, Literal, NamedTuple, get_type_hints

from pydantic import TypeAdapter

from rules import limits
from rules.core import fudges, house_land
from rules.core.adapters import adapter_for
from rules.core.expression import Stat
from rules.core.fudges import FudgeOffer
from rules.core.journal import Mark, Report
from rules.core.ledgers import Following
from rules.core.numbers import with_numbers
from rules.core.options import Season
from rules.core.rulebook import Rules, reworded
from rules.core.state import M, Member, Party, Scene, Sheet
from rules.core.turn import P, S, Turn
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.terrain import Biome
from rules.text import in_miles


class Plan(NamedTuple):
    """How to spend a turn. What is left out follows the standing orders."""

    pace: str | None = None
    hours: float | None = None
    stay: bool = False
    # A new destination, as it was typed.
    to: str | None = None


class Foraging(NamedTuple):
    """How a player makes their own roll."""

    method: str | None = None
    hours: float | None = None
    # For this roll alone, as from a Hero Point.
    bonus: int = 0
    edge: Literal["advantage", "disadvantage"] | None = None
    # What the dice showed, if they were thrown elsewhere.
    thrown: int | None = None


class Ground(NamedTuple):
    """Land as a map gives it, which a game turns into its own terms."""

    biome: Biome
    # The party is walking along a road.
    road: bool = False
    # There is a river to drink from.
    river: bool = False
    following: Following = None


class Template(NamedTuple):
    stats: str
    # A line for someone who is choosing.
    about: str = ""


@dataclass(slots=True)
class Outlook:
    """What lies ahead, judged from the public state alone."""

    # One line for the recap, such as "42 meals: 3 days of food".
    food: str
    # The stores cannot feed everyone for another whole turn.
    last_of_the_food: bool
    # Who would start losing HP, or be Doomed, in another turn on this plan.
    at_risk: Sequence[Member]
    warnings: list[str]


@dataclass(slots=True)
class SheetReading:
    """A character read from a file. Its name may be empty; the notes give each default used."""

    name: str
    sheet: Sheet
    notes: list[str] = field(default_factory=list)
    # The stats that such a file never holds. Importing again leaves them as they were set.
    unread: Sequence[str] = ()


class SheetFile(NamedTuple):
    """How to know and to read the parsed JSON from a game's character builder."""

    recognises: Callable[[object], bool]
    read: Callable[[object], SheetReading]


@dataclass(frozen=True, kw_only=True)
class Words:
    turn: str = "day"
    # The buttons for setting out, and for spending the turn in place.
    go: str = "Travel"
    stay: str = "Camp"
    # One of the food, and several.
    meal: str
    food: str
    vigour: str
    # Completes "the chance that …" in a forecast.
    harm: str
    # The same for a mark's `down` and `all_down`.
    down: str
    all_down: str
    distance: Callable[[float], str] = in_miles
    # A line that gives a rulebook's numbers is made by `rulebook.worded`, as is a term's help.
    player_help: Sequence[str]
    gm_help: Sequence[str]


@dataclass(frozen=True, kw_only=True)
class Phrases:
    stats: Vocabulary  # a member's sheet
    orders: Vocabulary  # a member's orders, and the party's
    options: Vocabulary  # the options, and the party's orders
    land: Vocabulary  # the public land, and the secret ratings
    fudges: Vocabulary
    adjustments: Vocabulary
    # The model in `adjustments` whose terms apply to a member rather than to the party.
    member_adjustments: type
    # What a distance with no unit is in.
    unit: str = "mi"
    # Land terms that hold on a leg of a route unless the leg says otherwise.
    leg_defaults: Changes = field(default_factory=dict)
    # Gives the kind of land first, and leaves out the presets that this brings.
    ground: Callable[[Ground], Changes]
    # The land's presets, if they hold any of a rulebook's numbers.
    presets: Callable[[Any], house_land.Presets] = lambda book: {}
    # The terms that a season sets. On a stretch, these outlast it.
    seasonal: Callable[[Season], Changes] = lambda season: {"season": season}
    # The land's fields, if any, for what a hex has lost to hunting, and for other parties there.
    wear: str = ""
    crowd: str = ""
    # Is called once stats, orders, options or land have been changed, with the members concerned.
    # Refuses a change that can have no effect, and says when any that has none yet will apply.
    vet: Callable[[Any, Changes, Sequence[Any]], list[str]] = lambda public, changes, members: []

    @cached_property
    def kind(self) -> str:
        """The land's field that says what kind of land it is."""
        return next(iter(self.ground(Ground("plains"))))


@dataclass(frozen=True, kw_only=True)
class Characters(Generic[P, M]):
    member: type[M]
    templates: Mapping[str, Template]
    # What a founding member adds to the stores, by field name.
    provisions: Callable[[P, M], Mapping[str, int]]
    # Reads more than a plain phrase, and also returns what in it had no bearing on travel.
    read_stats: Callable[[str], tuple[Changes, list[str]]] | None = None
    file: SheetFile | None = None
    # What /roll takes for a stat that someone names, such as "Survival". None if there is none.
    stat: Callable[[P, M, str], Stat | None] = lambda public, member, name: None
    # Whether the owner may remove this member, or only the GM.
    may_leave: Callable[[P, M], bool] = lambda public, member: True
    # Brings a member's condition back within bounds after the sheet has changed.
    reconcile: Callable[[P, M], None] = lambda public, member: None


@dataclass(frozen=True, kw_only=True)
class Day(Generic[P, S, M]):
    """A game's turn, however long that is."""

    # Every step that an agenda can name. Stored parties hold these names.
    steps: Mapping[str, Callable[[Turn[P, S]], None]]
    # Where to take up an agenda that a scene has stopped, when the real one is secret.
    scene_steps: Collection[str] = ()
    # Begin /travel and /camp, and return their agendas. A day in place camps at dawn.
    set_out: Callable[[Turn[P, S], Plan], list[str]]
    make_camp: Callable[[Turn[P, S], bool], list[str]]
    # Miles an hour on `public.land`: 0 where the party cannot go. It changes nothing.
    speed: Callable[[P], float]
    # Whether a day spent in place finds what is hidden there.
    search: Callable[[Turn[P, S]], bool] = lambda turn: True
    # Fills the stores for so many turns, in a town, and returns the public lines.
    stock_up: Callable[[Turn[P, S], int], list[str]] = lambda turn, turns: []
    # Prepare tomorrow, after the card is written and before `today` is replaced.
    closing: Sequence[Callable[[Turn[P, S]], None]] = ()
    # A player's own roll. A repeat is refused in words that show the roll.
    forage: Callable[[Turn[P, S], M, Foraging], Report]
    foragers_to_roll: Callable[[P], Sequence[M]] = lambda public: ()
    standing_plan: Callable[[P], Plan] = lambda public: Plan()
    # The choices that a forecast compares, by label.
    plans: Callable[[P], Mapping[str, Plan]]
    # The phrase that makes one of those the party's standing order.
    as_an_order: Callable[[Plan], str] = lambda plan: f"pace {plan.pace}"
    paces: Sequence[str] = ()
    forage_methods: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Screen(Generic[P, S, M]):
    """What the GM reads and does."""

    # Opens the briefing, changing nothing. The secret entries of a rehearsed day follow.
    briefing: Callable[[Turn[P, S]], list[str]]
    # For the checklist: what a new party starts with, and how often dice will stop play.
    advice: Callable[[Turn[P, S]], list[str]]
    how_often: Callable[[Turn[P, S]], str] = lambda turn: ""
    # Applies /gm adjust, and returns its public lines.
    adjust: Callable[[Turn[P, S], Changes, Sequence[M]], list[str]]
    fudge: Callable[[Turn[P, S], Changes], None] = fudges.apply
    # Is also handed a copy on which the rest of the day was played, and the scenes that came.
    fudge_offers: Callable[[Turn[P, S], Turn[P, S], Sequence[Scene]], list[FudgeOffer]]
    # Rolls /gm check, on fresh dice. `checks` are suggestions for it.
    check: Callable[[Turn[P, S], str, list[M]], Report] | None = None
    checks: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Views(Generic[P, M]):
    """What the players read."""

    travel: Callable[[P], Report]
    camp: Callable[[P], Report]
    status: Callable[[P], Report]
    # A member's condition, and the values that the rules derive from the sheet.
    character: Callable[[P, M], list[str]]
    outlook: Callable[[P, Plan], Outlook]
    # Measures the day that is ending. Forecasts call this for every day, so keep it cheap.
    mark: Callable[[P], Mark]


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(Generic[P, S, M]):
    key: str
    title: str
    # A line that tells it from the other games.
    about: str = ""
    # A d20 check in /roll has four degrees of success, not two.
    graded: bool = True
    party: type[Party]
    words: Words
    phrases: Phrases
    characters: Characters[P, M]
    day: Day[P, S, M]
    screen: Screen[P, S, M]
    views: Views[P, M]

    # These two are set by `under`: the game without house rules, and each terrain's terms.
    origin: "AnyGame | None" = None
    terrains: Mapping[str, Changes] = field(default_factory=dict)

    @property
    def as_written(self) -> "AnyGame":
        return self.origin or self

    @cached_property
    def book(self) -> Rules:
        """The rulebook, without house rules."""
        book: Rules = get_type_hints(self.party)["public"].TEXT
        return book

    def under(self, party: Party) -> "AnyGame":
        """Return the game as a party plays it: its help and land phrases follow the house rules."""
        house, ratings = party.public.house, party.secret.house_ratings
        if not (house.numbers or house.terrains):
            return self.as_written
        terrains = [(name, f"{t}, {ratings.get(name, '')}") for name, t in house.terrains.items()]
        return _under(self.as_written, tuple(house.numbers.items()), tuple(terrains))

    @property
    def _adapter(self) -> TypeAdapter[Party]:
        return adapter_for(self.party)

    def new_party(self, name: str, key: str) -> Party:
        return self._adapter.validate_python({"public": {"name": name}, "secret": {"key": key}})

    def copy(self, party: Party) -> Party:
        return self._adapter.validate_json(self._adapter.dump_json(party))


AnyGame = Game[Any, Any, Any]


@lru_cache(maxsize=limits.BOOKS_KEPT)
def _under(
    game: AnyGame, numbers: tuple[tuple[str, float], ...], phrases: tuple[tuple[str, str], ...]
) -> AnyGame:
    book, text = with_numbers(game.book, dict(numbers)), game.phrases
    spoken: dict[str, Any] = {
        name: _reworded(vocabulary, book)
        for name, vocabulary in vars(text).items()
        if isinstance(vocabulary, Vocabulary)
    }
    terrains, presets = {name: text.land.stated(said) for name, said in phrases}, text.presets(book)
    if terrains or presets != text.presets(game.book):
        spoken["land"] = house_land.amended(spoken["land"], presets, terrains)
    words = replace(
        game.words,
        player_help=[reworded(line, book) for line in game.words.player_help],
        gm_help=[reworded(line, book) for line in game.words.gm_help],
    )
    return replace(
        game, origin=game, terrains=terrains, words=words, phrases=replace(text, **spoken)
    )


def _reworded(vocabulary: Vocabulary, book: Rules) -> Vocabulary:
    terms = {
        name: replace(slot.term, help=line)
        for name, slot in vocabulary.slots.items()
        if (line := reworded(slot.term.help, book)) != slot.term.help
    }
    return vocabulary.with_terms(terms) if terms else vocabulary
