"""What a rule is handed: the party, its dice and the journal."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from rules.core.dice import Dice, KeyedDice
from rules.core.journal import Journal
from rules.core.state import Party, Public, Scene, SceneKind, Secret
from rules.overland.encounters import NO_TABLES, Tables

if TYPE_CHECKING:
    from rules.core.system import System

P = TypeVar("P", bound=Public[Any])
S = TypeVar("S", bound=Secret)
P_co = TypeVar("P_co", bound=Public[Any], covariant=True)
S_co = TypeVar("S_co", bound=Secret, covariant=True)


class Turn(Generic[P_co, S_co]):
    """`dice` are thrown in the open; `secret_dice` are the GM's, and a reroll changes them."""

    __slots__ = (
        "_source",
        "dice",
        "journal",
        "party",
        "public",
        "secret",
        "secret_dice",
        "system",
        "tables",
    )

    def __init__(
        self,
        system: "System[Any, Any, Any]",
        party: Party,
        *,
        dice: Dice | None = None,
        tables: Tables = NO_TABLES,
        kept: bool = True,
    ) -> None:
        self.system = system
        self.party = party
        self.public: P_co = party.public  # type: ignore[assignment]
        self.secret: S_co = party.secret  # type: ignore[assignment]
        self.tables = tables
        self.journal = Journal(party.public.day, kept=kept)
        self._source = dice
        self.take_up_dice()

    def take_up_dice(self) -> None:
        day, secret = self.public.day, self.secret
        source = self._source or KeyedDice(secret.key_on(day))
        self.dice, self.secret_dice = source.on(day), source.on(day, 1 + secret.fudges.salt)

    def copy(self) -> "Turn[P_co, S_co]":
        """Return a turn with the same dice, to play without consequence."""
        party = self.system.load(self.system.dump(self.party))
        return Turn(self.system, party, dice=self._source, tables=self.tables)

    def tell(self, text: str) -> None:
        """Put an event on the next card."""
        self.public.news.append(text)

    def stop(self, kind: SceneKind, title: str, lines: Sequence[str], hours: float = 0.0) -> None:
        """Freeze the day for the GM once the current step ends. The first line says what it is."""
        secret = self.secret
        secret.scenes_raised += 1
        secret.scenes.append(
            Scene(
                number=secret.scenes_raised, kind=kind, title=title, lines=list(lines), hours=hours
            )
        )
        if self.journal.kept:
            self.journal.note(f"{title}: {' · '.join(lines[:2])}")


AnyTurn = Turn[Public[Any], Secret]
