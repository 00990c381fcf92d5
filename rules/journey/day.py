"""The turn that every game shares: dawn, travel, evening, camp, and the scenes between."""

from collections.abc import Callable
from typing import Any

from rules import limits
from rules.core.game import Foraging, Plan
from rules.core.journal import Report
from rules.core.ledgers import STEP, Drift
from rules.core.state import Member, Public, Scene
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import (
    arrival,
    calendar,
    house,
    house_marks,
    legs,
    on_map,
    places,
    progress,
    steering,
)
from rules.maps.grid import Hex

_MAKE_CAMP = "make camp"


def travel(turn: AnyTurn, plan: Plan) -> None:
    """Set out, or spend the hours that a halt has left."""
    public, today, day = turn.public, turn.public.today, turn.game.day
    require_play(public)
    if not public.may_walk:
        raise Refusal(
            f"The party has already travelled this {turn.game.words.turn}. End it with /camp."
        )
    if today.halted and (plan.pace or plan.hours):
        raise Refusal("Today's pace and hours were set on setting out. Leave them out to go on.")
    if not today.halted:
        house_marks.mark(turn, lambda copy: _play_out(copy, travel, plan._replace(to=None)))
    if public.reckoning.chart and not today.halted:
        if not day.speed(public):
            # The game knows better than the map why the party cannot move.
            day.set_out(turn.copy(), plan)
        on_map.look(turn, around=not turn.chart.owed)
    if plan.to:
        steering.steer(turn, plan.to)
    else:
        steering.require_a_course(turn)
    if not today.halted:
        turn.secret.agenda = day.set_out(turn, plan)
    places.save_the_scene(turn)
    left = public.reckoning.miles_left
    today.to_go = None if left is None else left + today.miles
    public.phase, today.halted = "travelling", False
    _advance(turn)


def camp(turn: AnyTurn, *, rest: bool = False) -> None:
    public, today = turn.public, turn.public.today
    require_play(public)
    house_marks.mark(turn, lambda copy: _play_out(copy, camp, rest=rest))
    if today.halted and not rest:
        # What is left of the day's blocks still passes.
        public.phase, today.halted, today.hours_left = "travelling", False, 0.0
        turn.secret.agenda.append(_MAKE_CAMP)
    else:
        searching = public.reckoning.chart and public.phase == "dawn" and not rest
        turn.secret.agenda = [places.SEARCH] * bool(searching) + turn.game.day.make_camp(turn, rest)
        public.phase = "night"
    _advance(turn)


def _play_out(turn: AnyTurn, move: Callable[..., None], *plan: Plan, **how: bool) -> None:
    move(turn, *plan, **how)
    _resume_all(turn)


def _resume_all(turn: AnyTurn) -> list[Scene]:
    scenes: list[Scene] = []
    while turn.public.paused:
        if len(scenes) > limits.SCENES_A_TURN:
            raise RuntimeError("These scenes never end")
        scenes.append(resume(turn))
    return scenes


def _make_camp(turn: AnyTurn) -> None:
    turn.public.phase = "evening"
    turn.secret.agenda = turn.game.day.make_camp(turn, False)
    turn.public.phase = "night"


# The steps that every game has, besides its own.
STEPS = {arrival.ARRIVE: arrival.arrive, places.SEARCH: places.search, _MAKE_CAMP: _make_camp}


def forage(turn: AnyTurn, member: Member, how: Foraging) -> None:
    require_play(turn.public)
    if member in turn.public.joining:
        raise Refusal(f"{member.name} starts at the next dawn, and can forage from then on.")
    place = turn.public.members.index(member)
    house_marks.mark(turn, lambda copy: forage(copy, copy.public.members[place], how))
    report = turn.game.day.forage(turn, member, how)
    for line in (report.title, *report.lines):
        turn.journal.write("roll", line)
    for warning in report.warnings:
        turn.journal.write("warning", warning)


def fudge(turn: AnyTurn, phrase: str) -> None:
    changes = turn.game.phrases.fudges.parse(phrase)
    for label in changes.get("site", ()):
        places.require_a_site(turn, Hex.from_label(label))
    if changes.get("site"):
        changes["site"] = list(dict.fromkeys(turn.secret.fudges.site + changes["site"]))
    turn.game.screen.fudge(turn, changes)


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


def play_through(turn: AnyTurn, plan: Plan) -> list[Scene]:
    """Play to the next dawn as if the GM resumed every scene at once, and return those scenes.

    A party that cannot travel stays where it is.
    """
    public = turn.public
    day, scenes = public.day, []
    while public.day == day:
        if public.paused:
            scenes += _resume_all(turn)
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
    today = public.today
    while True:
        today.halted &= today.hours_left > STEP
        if turn.interrupted or not secret.agenda:
            break
        step, later = secret.agenda.pop(0), len(secret.agenda)
        (STEPS.get(step) or game.day.steps[step])(turn)
        if turn.unfinished:
            # After any step that it has put first, such as an arrival.
            secret.agenda.insert(len(secret.agenda) - later, step)
            turn.unfinished = False
    public.paused = bool(secret.scenes)
    if public.paused:
        return
    if public.phase == "travelling":
        public.phase = "evening"
        progress.account_for_the_miles(turn)
        # The land may have changed since setting out.
        house_marks.mark(turn, lambda copy: copy.public.members and game.day.speed(copy.public))
        _write_card(turn, game.views.travel)
    elif public.phase == "night":
        _write_card(turn, lambda _: _camp_report(turn))
        _next_dawn(turn)


def _camp_report(turn: AnyTurn) -> Report:
    """A camp on the border of two legs is warned of tomorrow's land, which dawn will show."""
    report = turn.game.views.camp(turn.public)
    if legs.on_a_border(turn):
        dawn = turn.copy()
        dawn.secret.course.drift = Drift()
        legs.follow(dawn)
        if dawn.public.land != turn.public.land:
            report.lines.append(f"Ahead: {dawn.public.land}")
            report.warnings = turn.game.views.camp(dawn.public).warnings
    return report


def _write_card(turn: AnyTurn, view: Callable[[Any], Report]) -> None:
    news, turn.public.news = turn.public.news, []
    if not turn.reported:
        return
    report, write = view(turn.public), turn.journal.write
    chart = turn.public.reckoning.chart
    write("headline", report.title, f"{report.gist}, hex {chart.at}" if chart else report.gist)
    for line in report.lines:
        write("summary", line)
    for line in news:
        write("event", line)
    if turn.public.today.halted:
        write("summary", "The party halts with time to spare.")
    for line in report.warnings:
        write("warning", line)


def _next_dawn(turn: AnyTurn) -> None:
    public, secret, game = turn.public, turn.secret, turn.game
    mark, reckoning, course = game.views.mark(public), public.reckoning, secret.course
    mark.journey, mark.trail = reckoning.first_day, public.today.crossed
    mark.at = reckoning.chart.at if reckoning.chart else None
    turn.journal.end_day(mark, course)
    course.drift, course.worst_gap, secret.stops_today = Drift(), 0.0, 0
    if course.bearings:
        course.bearings.crossed, course.bearings.keen = [], False
    legs.follow(turn)
    for close in game.day.closing:
        close(turn)
    public.day += 1
    public.phase = "dawn"
    public.today = type(public.today)()
    public.members += public.joining
    public.joining = []
    secret.fudges = type(secret.fudges)()
    turn.take_up_dice()
    turn.journal.turn_page()
    house.turn_over(turn)
    calendar.turn_over(turn)
