"""The buttons, menus and forms of /party rules."""

from rules.service.actions import Action


class ShowHouseRules(Action, name="rules"): ...


class OpenChapter(Action, name="rules-chapter"): ...


class ChangeNumbers(Action, name="rules-numbers", layout="{seen}:{first}"):
    # The path of the form's first number. On a menu it is empty, and the choice gives it.
    first: str = ""
    # As `forms.marks` gives it, once the form is open.
    seen: str = ""


class NewTerrain(Action, name="rules-new-terrain"): ...


class ChangeTerrain(Action, name="rules-terrain", layout="{terrain}"):
    # Likewise, the terrain's name.
    terrain: str = ""


class DownloadHouseRules(Action, name="rules-file"): ...
