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
