"""What the GM's briefing, checklist, route and undo can ask for."""

from rules.service.actions import Action


class ShowBriefing(Action, name="briefing"): ...


class Pause(Action, name="pause", scope="this day"): ...


class TakeTime(Action, name="resume-late", scope="this scene"): ...


class CampHere(Action, name="resume-camp", scope="this scene"): ...


class PreviewReveal(Action, name="reveal-preview"): ...


class ShowChecklist(Action, name="checklist"): ...


class SetScenes(Action, name="checklist-scenes"):
    # As `forms.marks` gives it, once the form is open.
    seen: str = ""


class SetRecap(Action, name="checklist-recap"):
    seen: str = ""


class PickGmChannel(Action, name="checklist-channel"): ...


class WhisperByDm(Action, name="checklist-dm"): ...


class AskToUndo(Action, name="undo-ask"):
    """On a menu, how many steps is what is picked."""

    to_dawn: bool = False


class Undo(Action, name="undo", style="danger"):
    # `Counters.revision`, when the GM was told what this takes back.
    revision: int
    steps: int
    to_dawn: bool


class Redo(Action, name="redo"):
    revision: int


class ShowRoute(Action, name="route"):
    # The index of the first leg to list, or 0 to start near the party.
    first: int = 0


# In each of these, `seen` is a digest of the route as the GM saw it.


class NewRoute(Action, name="route-new"):
    seen: str


class AddLeg(Action, name="route-add", style="primary"):
    seen: str


class ChangeLeg(Action, name="route-change"):
    """On a menu, the leg's number is what is picked."""

    seen: str
    number: int = 0


class DropLeg(Action, name="route-drop"):
    seen: str


class PickWhom(Action, name="whom"):
    draft: int


class Resume(Action, name="resume", scope="this scene", style="primary"): ...


class SkipScene(Action, name="skip", scope="this scene"): ...


class Fudge(Action, name="fudge", scope="this throw", layout="{stamp}:{phrase}"):
    phrase: str


class MoreFudges(Action, name="screen"): ...
