"""What the buttons on a forecast, and after a reveal, can ask for."""

from rules.service.actions import Action


class FollowPlan(Action, name="plan"):
    label: str


class ShowForecast(Action, name="forecast-show", scope="this day"):
    # 0 for the whole route.
    turns: int


class CorrectReckoning(Action, name="reckoning", scope="this day", style="primary"): ...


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
