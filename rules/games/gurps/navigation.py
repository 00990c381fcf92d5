"""The secret navigation roll: getting lost and realising it."""

from functools import cache
from itertools import product

from rules.games.gurps import jobs, rolls, when
from rules.games.gurps.rolls import Target
from rules.games.gurps.rulebook import Pace
from rules.games.gurps.state import Hiker, Public, Turn
from rules.journey import straying
from rules.text import strong

_PROGRESS = {
    0: "they keep to their course all the same",
    60: "they veer 60° off course, so each mile gains only half a mile",
    90: "they walk at right angles to their course, so each mile gains nothing",
    120: "they veer 120° off course, so each mile loses half a mile",
    180: "they walk the opposite way, so each mile loses a mile",
}


def navigate(turn: Turn) -> None:
    """Make the day's one roll, as soon as the party is somewhere that calls for it."""
    public, secret = turn.public, turn.secret
    if secret.navigated or straying.way_back(public):
        return
    fudge = secret.fudges.navigation
    _, navigator = jobs.on_the_march(public)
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
    one_way = when.ON_A_ROAD(public) and not land.forks
    return one_way or land.landmark or navigator.sheet.absolute_direction


def _target(public: Public, navigator: Hiker, pace: Pace, rating: int) -> Target:
    modifiers = {
        "pace": public.rules.paces[pace].alertness,
        "land": rating,
        "road": public.rules.skills.road_navigation_bonus * when.ON_A_ROAD(public),
    }
    return Target(*jobs.wayfinding(public, navigator), modifiers)


@cache
def _chance_with_lore(skill: int, lore: int) -> float:
    """Return the chance of keeping to the way when Area Knowledge is rolled first."""
    margins = [rolls.score(faces, lore).margin for faces in product(range(1, 7), repeat=3)]
    return sum(rolls.chance(skill + margin) for margin in margins) / len(margins)


def warning(public: Public, pace: Pace) -> list[str]:
    """Tell a party that it cannot navigate. The odds leave out the land's secret rating."""
    _, navigator = jobs.on_the_march(public)
    if not navigator or _way_is_plain(public, navigator):
        return []
    target, lore = _target(public, navigator, pace, 0), navigator.sheet.area_knowledge
    odds = max(rolls.chance(target.skill), _chance_with_lore(target.skill, lore) if lore else 0)
    if odds >= public.rules.skills.poor_navigation_below:
        return []
    return [
        f"You are likely to get lost: {navigator.name} makes about {odds:.0%} of navigation rolls "
        f"({target}). A road, a slower pace or a better navigator would help."
    ]


def _roll(turn: Turn, navigator: Hiker) -> bool:
    pace, rating = turn.public.today.pace or "normal", turn.secret.ratings.navigation
    target, lore = _target(turn.public, navigator, pace, rating), navigator.sheet.area_knowledge
    if lore and _chance_with_lore(target.skill, lore) > rolls.chance(target.skill):
        recall = rolls.attempt(turn.secret_dice, lore, "area knowledge")
        target.modifiers["Area Knowledge"] = recall.margin
        turn.journal.note(f"{navigator.name}'s Area Knowledge: {recall}.")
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
