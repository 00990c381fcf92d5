"""The turn that every game shares: dawn, travel, evening, camp, and the scenes between."""

from collections.abc import Callable
from typing import Any

from rules.core.game import Foraging, Plan
from rules.core.journal import Report
from rules.core.ledgers import Drift
from rules.core.state import Member, Public, Scene
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import arrival, land

# The steps that every game has, besides its own.
STEPS = {arrival.ARRIVE: arrival.arrive}


def travel(turn: AnyTurn, plan: Plan) -> None:
    require_play(turn.public)
    if turn.public.phase != "dawn":
        raise Refusal(
            f"The party has already travelled this {turn.game.words.turn}. End it with /camp."
        )
    turn.secret.agenda = turn.game.day.set_out(turn, plan)
    turn.public.phase = "travelling"
    _advance(turn)


def camp(turn: AnyTurn, *, rest: bool = False) -> None:
    require_play(turn.public)
    turn.secret.agenda = turn.game.day.make_camp(turn, rest)
    turn.public.phase = "night"
    _advance(turn)


def forage(turn: AnyTurn, member: Member, how: Foraging) -> None:
    require_play(turn.public)
    if member in turn.public.joining:
        raise Refusal(f"{member.name} starts at the next dawn, and can forage from then on.")
    report = turn.game.day.forage(turn, member, how)
    for line in (report.title, *report.lines):
        turn.journal.write("roll", line)
    for warning in report.warnings:
        turn.journal.write("warning", warning)


def fudge(turn: AnyTurn, phrase: str) -> None:
    turn.game.screen.fudge(turn, turn.game.phrases.fudges.parse(phrase))


def pause(turn: AnyTurn) -> None:
    if turn.public.paused:
        raise Refusal("Play is already stopped. Carry on with /gm resume.")
    turn.stop("pause", "Your scene", ["You stopped play."])
    turn.public.paused = True


def resume(
    turn: AnyTurn, *, hours: float | None = None, halt: bool = False, skip: bool = False
) -> Scene:
    """End the open scene. Its hours come out of the day's walking; `halt` ends the walking."""
    if not turn.secret.scenes:
        raise Refusal("No scene is open, so there is nothing to resume. See /danger.")
    scene = turn.secret.scenes.pop(0)
    today = turn.public.today
    if turn.public.phase == "travelling":
        wanted = (0.0 if skip else scene.hours) if hours is None else hours
        if spent := min(wanted, today.hours_left):
            today.clock += spent
            today.hours_left -= spent
            turn.journal.explain("Travel", f"{spent:g} h of the day's walking went on a scene")
        if halt:
            today.hours_left = 0.0
    _advance(turn)
    return scene


def play_whole(turn: AnyTurn, plan: Plan) -> None:
    """Play the rest of the day on standing orders, unless a scene stops it."""
    if turn.public.phase == "dawn" and not plan.stay:
        travel(turn, plan)
    if not turn.public.paused:
        camp(turn)


def play_through(turn: AnyTurn, plan: Plan) -> list[Scene]:
    """Play to the next dawn as if the GM resumed every scene at once, and return those scenes.

    A party that cannot travel stays where it is.
    """
    public = turn.public
    day, scenes = public.day, []
    while public.day == day:
        if public.paused:
            scenes.append(resume(turn))
        elif public.phase == "dawn" and not plan.stay:
            try:
                travel(turn, plan)
            except Refusal as refusal:
                turn.journal.note(str(refusal))
                camp(turn)
        else:
            camp(turn)
    return scenes


def require_play(public: Public[Any]) -> None:
    if public.paused:
        raise Refusal("The GM has the scene. Play carries on when they use /gm resume.")
    require_members(public)


def require_members(public: Public[Any]) -> None:
    if not public.members:
        raise Refusal("The party has nobody in it yet. Join with /character add.")


def _advance(turn: AnyTurn) -> None:
    public, secret, game = turn.public, turn.secret, turn.game
    while secret.agenda and not secret.scenes:
        step = secret.agenda.pop(0)
        (STEPS.get(step) or game.day.steps[step])(turn)
    public.paused = bool(secret.scenes)
    if public.paused:
        return
    if public.phase == "travelling":
        public.phase = "evening"
        _write_card(turn, game.views.travel)
    elif public.phase == "night":
        _write_card(turn, game.views.camp)
        _next_dawn(turn)


def _write_card(turn: AnyTurn, view: Callable[[Any], Report]) -> None:
    news, turn.public.news = turn.public.news, []
    if not turn.reported:
        return
    report, write = view(turn.public), turn.journal.write
    write("headline", report.title, report.gist)
    for line in report.lines:
        write("summary", line)
    for line in news:
        write("event", line)
    for line in report.warnings:
        write("warning", line)


def _next_dawn(turn: AnyTurn) -> None:
    public, secret, game = turn.public, turn.secret, turn.game
    mark, true_position = game.views.mark(public), secret.course.position
    land.follow(turn)
    secret.course.drift, secret.stops_today = Drift(), 0
    for close in game.day.closing:
        close(turn)
    public.day += 1
    public.phase = "dawn"
    public.today = type(public.today)()
    public.members += public.joining
    public.joining = []
    secret.fudges = type(secret.fudges)()
    turn.take_up_dice()
    turn.journal.end_day(mark, true_position)
