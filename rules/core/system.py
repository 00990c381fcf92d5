"""What a game must provide. Nothing outside a game's folder knows more of it than this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, get_type_hints

from pydantic import TypeAdapter

from rules.core.journal import Mark, Report
from rules.core.state import M, Party, Scene
from rules.core.turn import P, S, Turn
from rules.errors import Refusal
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.text import in_miles


class Plan(NamedTuple):
    """How to spend a turn. What is left out follows the standing orders."""

    pace: str | None = None
    hours: float | None = None
    stay: bool = False


@dataclass(slots=True)
class Outlook:
    """What lies ahead, judged from the public state alone."""

    # One line for the recap, such as "42 meals: 3 days of food".
    food: str
    # The stores cannot feed everyone for another whole turn.
    last_of_the_food: bool
    # Who would start losing HP, or be Doomed, in another turn on this plan.
    at_risk: list[str]
    warnings: list[str]


@dataclass(slots=True)
class SheetReading:
    """A character read from a file. Its name may be empty; the notes give each default used."""

    name: str
    sheet: Any
    notes: list[str] = field(default_factory=list)
    # The stats that such a file never holds. Importing again leaves them as they were set.
    unread: Sequence[str] = ()


class FudgeOffer(NamedTuple):
    """A button on the GM's screen, and the /gm fudge phrase that it stands for."""

    label: str
    phrase: str
    prominent: bool = False


class System(ABC, Generic[P, S, M]):
    """A game. It holds no state; methods that take only `public` write for the players.

    A method that refuses does so before it changes anything. Members can leave, and the land and
    sheets can change, between any two steps.
    """

    key: ClassVar[str]
    title: ClassVar[str]
    turn_word: ClassVar[str] = "day"
    # Also the name of the field of the stores that holds it.
    food_word: ClassVar[str]
    vigour_word: ClassVar[str]
    # Completes "the chance that …" in a forecast.
    harm_phrase: ClassVar[str]
    party_type: ClassVar[type[Party]]
    member_type: type[M]

    stats: ClassVar[Vocabulary]  # a member's sheet
    orders: ClassVar[Vocabulary]  # a member's orders, and the party's
    options: ClassVar[Vocabulary]  # the options, and the party's orders
    land: ClassVar[Vocabulary]  # the public land, and the secret ratings
    fudges: ClassVar[Vocabulary]
    adjustments: ClassVar[Vocabulary]
    # The model in `adjustments` whose terms apply to a member rather than to the party.
    member_adjustments: ClassVar[type]

    # Stats phrases, by template name.
    templates: ClassVar[Mapping[str, str]]
    # Land terms that hold on a leg of a route unless the leg says otherwise.
    leg_defaults: ClassVar[Mapping[str, object]] = {}
    paces: ClassVar[Sequence[str]] = ()
    forage_methods: ClassVar[Sequence[str]] = ()
    # Suggestions for /gm check.
    checks: ClassVar[Sequence[str]] = ()
    # For /help: how a turn goes, and example commands for the GM.
    player_help: ClassVar[Sequence[str]]
    gm_help: ClassVar[Sequence[str]]

    @cached_property
    def _adapter(self) -> TypeAdapter[Party]:
        return TypeAdapter(self.party_type)

    def load(self, document: str | bytes) -> Party:
        return self._adapter.validate_json(document)

    def dump(self, party: Party) -> bytes:
        return self._adapter.dump_json(party)

    def new_party(self, name: str, key: str) -> Party:
        return self._adapter.validate_python({"public": {"name": name}, "secret": {"key": key}})

    def new_sheet(self) -> Any:
        return get_type_hints(self.member_type)["sheet"]()

    # The roster

    def read_stats(self, phrase: str) -> tuple[Changes, list[str]]:
        """Read a stats phrase. Also return what in it had no bearing on travel."""
        return self.stats.parse(phrase), []

    def recognises_sheet(self, document: object) -> bool:
        """Tell whether parsed JSON looks like a file from this game's character builder."""
        return False

    def read_sheet(self, document: object) -> SheetReading:
        raise Refusal(f"{self.title} has no sheet files. Use /character add with stats.")

    def enlist(self, first_id: int, name: str, sheet: Any, count: int, npc: bool) -> list[M]:
        """Make the members that one /character add stands for, with ids from `first_id` up."""
        names = [name] if count == 1 else [f"{name} {n}" for n in range(1, count + 1)]
        # Each game's member type has defaults for its orders and condition.
        make: Callable[..., M] = self.member_type
        return [
            make(id=member_id, name=each, npc=npc, sheet=deepcopy(sheet))
            for member_id, each in enumerate(names, first_id)
        ]

    @abstractmethod
    def provisions(self, member: M) -> Mapping[str, int]:
        """Return what a founding member adds to the stores, by field name."""

    def may_leave(self, public: P, member: M) -> bool:
        """Tell whether the owner may remove this member, or only the GM."""
        return True

    def reconcile(self, public: P, member: M) -> None:
        """Bring a member's condition back within bounds after the sheet has changed."""

    # The turn

    @property
    @abstractmethod
    def steps(self) -> Mapping[str, Callable[[Turn[P, S]], None]]:
        """Every step that an agenda can name. Stored parties hold these names."""

    @abstractmethod
    def set_out(self, turn: Turn[P, S], plan: Plan) -> list[str]:
        """Begin /travel and return its agenda."""

    @abstractmethod
    def make_camp(self, turn: Turn[P, S], rest: bool) -> list[str]:
        """Begin /camp and return its agenda. The phase is still dawn on a day spent in place."""

    @abstractmethod
    def forage(
        self, turn: Turn[P, S], member: M, method: str | None, hours: float | None
    ) -> Report:
        """Make a player's own roll. A repeat is refused, in words that show the same roll."""

    @abstractmethod
    def foragers_to_roll(self, public: P) -> list[M]:
        """Return who could usefully roll /forage today and has not."""

    def close_day(self, turn: Turn[P, S]) -> None:
        """Prepare tomorrow, after the card is written and before `today` is replaced."""

    def dawn(self, turn: Turn[P, S]) -> None:
        """Begin a new day."""

    def standing_plan(self, public: P) -> Plan:
        """Return how a turn is spent when nobody chooses."""
        return Plan()

    # The GM

    @abstractmethod
    def adjust(self, turn: Turn[P, S], changes: Changes, members: Sequence[M]) -> list[str]:
        """Apply /gm adjust and return its public lines."""

    def check(self, turn: Turn[P, S], what: str, members: Sequence[M]) -> Report:
        """Roll /gm check, on fresh dice, and return its public account."""
        raise Refusal(f"{self.title} has no tables to check. Use /roll.")

    def fudge(self, turn: Turn[P, S], phrase: str) -> None:
        fudges = turn.secret.fudges
        self.fudges.apply(self.fudges.parse(phrase), fudges)
        if fudges.reroll:
            fudges.reroll = False
            fudges.salt += 1
            turn.take_up_dice()

    def fudge_offers(self, turn: Turn[P, S], coming: Sequence[Scene]) -> list[FudgeOffer]:
        return [FudgeOffer("Reroll", "reroll", prominent=True)]

    @abstractmethod
    def briefing(self, turn: Turn[P, S]) -> list[str]:
        """Open the briefing, changing nothing. The secret entries of a rehearsed day follow."""

    @abstractmethod
    def advice(self, turn: Turn[P, S]) -> list[str]:
        """Tell the GM of a new party what it starts with, and how to change that."""

    # The players' views

    def distance(self, miles: float) -> str:
        return in_miles(miles)

    @abstractmethod
    def land_name(self, public: P) -> str:
        """Name the land in a few words, such as "Forest, rain"."""

    @abstractmethod
    def travel_report(self, public: P) -> Report: ...

    @abstractmethod
    def camp_report(self, public: P) -> Report: ...

    @abstractmethod
    def status(self, public: P) -> Report: ...

    @abstractmethod
    def describe(self, public: P, member: M) -> list[str]:
        """Show a member's condition, and the values that the rules derive from the sheet."""

    @abstractmethod
    def outlook(self, public: P, plan: Plan) -> Outlook: ...

    @abstractmethod
    def mark(self, public: P) -> Mark:
        """Measure the day that is ending. Forecasts call this for every day, so keep it cheap."""

    @abstractmethod
    def plans(self, public: P) -> Mapping[str, Plan]:
        """Return the choices that a forecast compares, by label."""


AnySystem = System[Any, Any, Any]
