"""What panels, a character's card and /help can ask for. `whom` is a member's id, or 0."""

from typing import Literal

from rules.service.actions import Action

# Each is the name of one of a game's vocabularies.
Topic = Literal["stats", "orders", "options", "land", "fudges", "adjustments"]
HelpPage = Literal["taps", "rules", "commands"]


class OpenPanel(Action, name="panel"):
    topic: Topic
    whom: int = 0


class PickWhose(Action, name="panel-whose"):
    topic: Topic


class SetTerm(Action, name="panel-set"):
    """On a menu, the value is what is picked."""

    topic: Topic
    whom: int
    term: str
    value: str = ""


class OpenGroup(Action, name="panel-form", layout="{topic}:{whom}:{seen}:{page}"):
    """On a menu, the page is what is picked. `seen` tells what a form held when it opened."""

    topic: Topic
    whom: int = 0
    page: str = ""
    seen: str = ""


class AddNpc(Action, name="add-npc"): ...


class Rename(Action, name="rename"):
    whom: int
    seen: str = ""


class SendSheet(Action, name="sheet-send"):
    whom: int


class UseSheet(Action, name="sheet-use"):
    """For nobody, it makes a new character."""

    draft: int
    whom: int


class ReadHelp(Action, name="help"):
    page: HelpPage


class ShowStatus(Action, name="status", style="primary"): ...
