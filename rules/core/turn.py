"""What a rule is handed: the party, its dice and the journal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.core.atlas import Atlas
from rules.core.chart import Chart
from rules.core.dice import Dice, KeyedDice
from rules.core.journal import Journal
from rules.core.ledgers import Bearings
from rules.core.state import Party, Public, Scene, SceneKind, Secret
from rules.core.tables import NO_TABLES, Tables
from rules.errors import Refusal
from rules.maps.model import HexMap

if TYPE_CHECKING:
    from rules.core.game import AnyGame

T = TypeVar("T")
P = TypeVar("P", bound=Public[Any])
S = TypeVar("S", bound=Secret)
P_co = TypeVar("P_co", bound=Public[Any], covariant=True)
S_co = TypeVar("S_co", bound=Secret, covariant=True)


class Turn(Generic[P_co, S_co]):
    """`dice` are thrown in the open; `secret_dice` are the GM's, and a reroll changes them."""

    def __init__(
        self,
        game: "AnyGame",
        party: Party,
        *,
        dice: Dice | None = None,
        tables: Tables = NO_TABLES,
        atlas: Atlas | None = None,
        reported: bool = True,
    ) -> None:
        """A turn that is not `reported` writes no cards."""
        self.reported = reported
        # Nobody will read this turn's Why?.
        self.is_a_trial = not reported
        self.game = game.under(party)
        self.party = party
        self.public: P_co = party.public  # type: ignore[assignment]
        self.secret: S_co = party.secret  # type: ignore[assignment]
        self.tables = tables
        self.atlas = atlas
        # The step that is running was cut short, and is to be run again.
        self.unfinished = False
        self.journal = Journal(party.public.day)
        self._source = dice
        self.take_up_dice()

    def take_up_dice(self) -> None:
        day, secret = self.public.day, self.secret
        source = self._source or KeyedDice(secret.key_on(day))
        self.dice, self.secret_dice = source.on(day), source.on(day, 1 + secret.fudges.salt)

    def copy(self) -> "Turn[P_co, S_co]":
        """Return a turn with the same dice, to play without consequence."""
        party = self.game.copy(self.party)
        trial: Turn[P_co, S_co] = Turn(
            self.game, party, dice=self._source, tables=self.tables, atlas=self.atlas
        )
        trial.is_a_trial = True
        return trial

    @property
    def interrupted(self) -> bool:
        return bool(self.secret.scenes) or self.public.today.halted

    @property
    def chart(self) -> Chart:
        return _on_a_map(self.public.reckoning.chart)

    @property
    def bearings(self) -> Bearings:
        return _on_a_map(self.secret.course.bearings)

    @property
    def true_map(self) -> HexMap:
        return _on_a_map(self.atlas).map

    def tell(self, text: str) -> None:
        """Put an event on the next card."""
        self.public.news.append(text)

    def stop(
        self, kind: SceneKind, title: str, lines: Sequence[str], hours: float = 0.0, block: str = ""
    ) -> None:
        """Freeze the day for the GM once the current step ends. The first line says what it is."""
        self.secret.scenes_raised += 1
        self.secret.scenes.append(
            Scene(self.secret.scenes_raised, kind, title, [*lines], hours, block)
        )
        gist = " · ".join(lines[:2])
        self.journal.note(gist if title in lines[0] else f"{title}: {gist}")


def _on_a_map(part: T | None) -> T:
    if part is None:
        raise Refusal("This party is not on a map. The GM can put it on one with /gm map.")
    return part


AnyTurn = Turn[Public[Any], Secret]
