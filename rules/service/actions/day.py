"""What the buttons and menus on the day's card can ask for."""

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


class Again(Action, name="again", scope="this day", style="danger"):
    draft: int


class StockUp(Action, name="stock", scope="this day"): ...


class ListMembers(Action, name="members"): ...
