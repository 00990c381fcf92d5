"""The secret navigation roll: getting lost and realising it."""

from rules.games.gurps import jobs, rolls
from rules.games.gurps.rolls import Target
from rules.games.gurps.state import Hiker, Public, Turn
from rules.journey import straying
from rules.text import strong

_PROGRESS = {
    0: "they make full progress",
    60: "half of today's miles count",
    90: "today's miles count for nothing",
    120: "each mile walked takes them half a mile backwards",
    180: "each mile walked takes them a mile backwards",
}


def navigate(turn: Turn) -> None:
    """Make the day's one roll, as soon as the party is somewhere that calls for it."""
    public, secret = turn.public, turn.secret
    if secret.navigated or straying.way_back(public):
        return
    fudge = secret.fudges.navigation
    navigator = next((h for h in public.members if h.condition.day.navigating), None)
    if fudge != "as rolled":
        turn.journal.note(f"Navigation is fudged: {fudge}.")
        on_course = fudge == "on course"
    elif navigator and not _way_is_plain(public, navigator):
        on_course = _roll(turn, navigator)
    elif secret.course.lost:
        on_course = True
    else:
        return
    secret.navigated = True
    if not on_course:
        _stray(turn, surely=fudge == "lost")
    elif secret.course.lost:
        turn.journal.alert("They realise that they are lost.")
        straying.realise(turn)


def _way_is_plain(public: Public, navigator: Hiker) -> bool:
    land = public.land
    on_one_road = land.road != "none" and not land.forks
    return on_one_road or land.landmark or navigator.sheet.absolute_direction


def _roll(turn: Turn, navigator: Hiker) -> bool:
    land, rules = turn.public.land, turn.public.rules
    name, level = jobs.wayfinding(rules, navigator)
    modifiers = {
        "pace": rules.paces[turn.public.today.pace or "normal"].alertness,
        "land": turn.secret.ratings.navigation,
        "road": rules.skills.road_navigation_bonus if land.road != "none" else 0,
    }
    if (local := navigator.sheet.area_knowledge or 0) >= rules.skills.least_area_knowledge:
        recall = rolls.attempt(turn.secret_dice, local, "area knowledge")
        modifiers["Area Knowledge"] = recall.margin
        turn.journal.note(f"{navigator.name}'s Area Knowledge: {recall}.")
    target = Target(name, level, modifiers)
    roll = rolls.attempt(turn.secret_dice, target.skill, "navigation")
    turn.journal.note(navigator.name, " navigates (", target, "): ", roll, ".")
    return roll.made


def _stray(turn: Turn, *, surely: bool) -> None:
    course = turn.secret.course
    (face,) = turn.secret_dice.roll(1, 6, "lost")
    if surely and face == 1:
        face += turn.secret_dice.roll(1, 5, "lost again")[0]
    angle = turn.public.rules.lost_angles[face]
    if not angle and not course.lost:
        turn.journal.note(f"Lost die {face}: by luck they keep to the way.")
        return
    state = strong("They are still lost." if course.lost else "They get lost.")
    turn.journal.alert(f"{state} Lost die {face}: {_PROGRESS[angle]}.")
    straying.stray(turn, angle)
