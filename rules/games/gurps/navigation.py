"""The secret navigation roll: getting lost, realising it, and retracing the way."""

from rules.games.gurps import jobs, rolls
from rules.games.gurps.rolls import Target
from rules.games.gurps.state import Hiker, Public, Turn, WayBack
from rules.journey import route, walking
from rules.journey.route import STEP
from rules.text import figure, strong

_PROGRESS = {
    1.0: "they make full progress",
    0.5: "half of today's miles count",
    0.0: "today's miles count for nothing",
    -0.5: "each mile walked takes them half a mile backwards",
    -1.0: "each mile walked takes them a mile backwards",
}


def navigate(turn: Turn) -> None:
    """Make the day's one roll, as soon as the party is somewhere that calls for it."""
    public, secret = turn.public, turn.secret
    if secret.navigated or way_back(public):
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
        astray = _miles_astray(turn)
        walking.realise(turn)
        _turn_back(turn, astray)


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
    secret, course = turn.secret, turn.secret.course
    (face,) = turn.secret_dice.roll(1, 6, "lost")
    if surely and face == 1:
        face += turn.secret_dice.roll(1, 5, "lost again")[0]
    headway = turn.public.rules.headway[face]
    course.headway *= headway
    if face == 1 and not course.lost:
        turn.journal.note("Lost die 1: by luck they keep to the way.")
        return
    state = strong("They are still lost." if course.lost else "They get lost.")
    progress = _PROGRESS.get(headway, f"each mile walked counts as {headway:g}")
    turn.journal.alert(f"{state} Lost die {face}: {progress}.")
    if not course.lost:
        course.lost = True
        secret.strayed_at, secret.believed_then = course.position, turn.public.reckoning.position


def arrive(turn: Turn) -> None:
    """Settle an arrival. A lost party that finds itself overdue may turn back."""
    course = turn.secret.course
    astray = _miles_astray(turn) if course.lost else 0.0
    walking.arrive(turn)
    if not course.lost and not turn.public.reckoning.arrived:
        _turn_back(turn, astray)


def _miles_astray(turn: Turn) -> float:
    return turn.public.reckoning.position - turn.secret.believed_then


def _journey(public: Public) -> tuple[str, int]:
    return public.reckoning.destination, public.reckoning.first_day


def _turn_back(turn: Turn, miles: float) -> None:
    public = turn.public
    if public.orders.retrace and miles > STEP:
        position = turn.secret.strayed_at
        public.way_back = WayBack(miles=miles, position=position, journey=_journey(public))
        turn.tell(f"You turn back to retrace {figure(miles)} mi.")


def way_back(public: Public) -> WayBack | None:
    """Return what is left to retrace, unless a new order or a new route has ended it."""
    way = public.way_back
    return way if way and public.orders.retrace and way.journey == _journey(public) else None


def retrace(turn: Turn, way: WayBack, hours: float, mph: float) -> float:
    """Walk back along the party's own tracks, and return the hours that it took."""
    public, today = turn.public, turn.public.today
    spent = min(hours, way.miles / mph) if mph else hours
    way.miles -= spent * mph
    today.walk(spent, spent * mph)
    if way.miles < STEP:
        public.reckoning.position = turn.secret.course.position = way.position
        public.way_back = None
        route.follow(turn)
        turn.tell("You are back where you left the way.")
    return spent
