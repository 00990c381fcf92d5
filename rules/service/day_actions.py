"""What the buttons and menus on the day's card can ask for, besides the released ones."""

from rules.service.actions import Action


class Join(Action, name="join", style="primary"): ...


class ShowOrders(Action, name="orders"): ...


class OpenScreen(Action, name="open-screen"): ...


class Stay(Action, name="stay", scope="this day"): ...


class GoOn(Action, name="go-on", scope="this day", style="primary"):
    # How far into the day the halt came, so that a second press does not pass the next one.
    minutes: int


class SetPace(Action, name="pace"): ...


class SetCourse(Action, name="course", scope="this day"): ...


class ForageAs(Action, name="forage-as", scope="this day"): ...


class ForageAnyway(Action, name="forage-anyway", scope="this day", style="danger"):
    member: int
