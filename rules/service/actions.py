"""What a button can ask for. `presses` says what each one does.

Buttons stay in channels for good, so a released action keeps its name and its layout.
"""

from dataclasses import dataclass
from typing import ClassVar, Literal, dataclass_transform

# What a button is good for. Once that has passed, a press is turned away.
Scope = Literal["any time", "this day", "this scene", "this throw", "this reveal"]
Style = Literal["primary", "secondary", "danger"]

ACTIONS: dict[str, type["Action"]] = {}


@dataclass_transform(frozen_default=True)
class Action:
    """Each subclass becomes a frozen dataclass, whose fields travel in the button's id."""

    name: ClassVar[str]
    scope: ClassVar[Scope]
    style: ClassVar[Style]
    # The argument in the id. Only its last part may hold the character that separates them.
    layout: ClassVar[str]

    def __init_subclass__(
        cls, name: str, scope: Scope = "any time", style: Style = "secondary", layout: str = ""
    ) -> None:
        dataclass(frozen=True)(cls)
        parts = ["stamp"] * (scope != "any time") + list(cls.__annotations__)
        cls.name, cls.scope, cls.style = name, scope, style
        cls.layout = layout or "-".join(f"{{{part}}}" for part in parts)
        ACTIONS[name] = cls


class Why(Action, name="why"):
    first: int
    last: int


class Travel(Action, name="travel", scope="this day", style="primary"): ...


class Forage(Action, name="forage", scope="this day"): ...


class Camp(Action, name="camp", scope="this day", style="primary"): ...


class CampAgain(Action, name="camp-again", scope="this day", style="danger"):
    rest: bool


class ReadJournal(Action, name="journal"):
    day: int


class DownloadJournal(Action, name="journal-file"): ...


class ReadPrivacy(Action, name="privacy"): ...


class ForgetMe(Action, name="forget", style="danger"): ...


class PickParty(Action, name="pick"):
    question: int


class Resume(Action, name="resume", scope="this scene", style="primary"): ...


class SkipScene(Action, name="skip", scope="this scene"): ...


class Fudge(Action, name="fudge", scope="this throw", layout="{stamp}:{phrase}"):
    phrase: str


class MoreFudges(Action, name="screen"): ...


class PostReveal(
    Action,
    name="reveal",
    scope="this reveal",
    style="primary",
    layout="{first}-{last}-{stamp}-{digest}",
):
    first: int
    last: int
    digest: str


class ShowTable(Action, name="table"): ...


class RemoveTable(Action, name="table-remove", style="danger"):
    table: str


class PickTable(Action, name="table-pick"):
    draft: int


class PlaceTable(Action, name="table-where"):
    draft: int
    table: int


class TimeTable(Action, name="table-when"):
    draft: int
    table: int


class UseTables(Action, name="tables-use", style="primary"):
    draft: int


class DropTables(Action, name="tables-drop"):
    draft: int


class KeepParty(Action, name="keep"): ...


class AskToDelete(Action, name="delete", style="danger"): ...


class DeleteParty(Action, name="delete-now", style="danger"):
    asked_at: int
    last_post: int


class Again(Action, name="again", scope="this day", style="danger"):
    question: int


class Repair(Action, name="repair", style="primary"): ...


class LetIn(Action, name="let-in", style="primary"):
    member: int


class TurnAway(Action, name="turn-away"):
    member: int


class AcceptOffer(Action, name="accept", style="primary"):
    member: int


class DeclineOffer(Action, name="decline"):
    member: int


class StockUp(Action, name="stock", scope="this day"): ...


class ListMembers(Action, name="members"): ...


class ListParties(Action, name="parties"):
    start: int


class RemoveIdle(Action, name="remove-idle", style="danger"): ...
