"""Stamina and HP. Every change to either goes through here, and so reaches Why?."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core.ledgers import STEP
from rules.games.gurps.abilities import full_hp, full_stamina
from rules.games.gurps.rulebook import Rulebook
from rules.games.gurps.state import Hiker, Turn
from rules.text import listing

NAMES_SHOWN = 4


def ceiling(hiker: Hiker) -> int:
    """Return the Stamina that a short rest can restore someone to.

    Losses that no longer fit a lowered FP stay owed, so that changing a sheet never heals.
    """
    return max(0, full_stamina(hiker.sheet) - hiker.condition.exhaustion)


def current(hiker: Hiker) -> int:
    return max(0, ceiling(hiker) - hiker.condition.fatigue)


def hit_points(hiker: Hiker) -> int:
    return full_hp(hiker.sheet) - hiker.condition.injury


def down(hiker: Hiker) -> bool:
    return hit_points(hiker) <= 0


def wounded(rules: Rulebook, hiker: Hiker) -> bool:
    return hit_points(hiker) < full_hp(hiker.sheet) * rules.body.wounded_below - STEP


def tireless(hiker: Hiker) -> bool:
    return hiker.sheet.fp == 0


def flagging(rules: Rulebook, hiker: Hiker) -> bool:
    return not tireless(hiker) and current(hiker) <= rules.body.low_stamina


def reserve(rules: Rulebook, hiker: Hiker) -> int:
    """Return how much more Exhaustion someone can take before it comes off HP."""
    return max(0, ceiling(hiker) - rules.body.low_stamina)


def weakest_first(hikers: list[Hiker]) -> list[Hiker]:
    return sorted(hikers, key=lambda hiker: (tireless(hiker), ceiling(hiker), hit_points(hiker)))


def exhaust(turn: Turn, hiker: Hiker, points: int, cause: str) -> int:
    """Add Exhaustion, and take from HP what would leave Stamina too low. Return what fitted."""
    if not points or tireless(hiker):
        return 0
    condition = hiker.condition
    taken = min(points, reserve(turn.public.rules, hiker))
    # Stamina stops at 0, so Fatigue that no longer fits turns into the Exhaustion.
    overlap = max(0, taken - current(hiker)) if condition.fatigue else 0
    condition.exhaustion += taken
    condition.fatigue -= overlap
    if taken:
        turn.journal.account(hiker, "Stamina", overlap - taken, cause)
    if points > taken:
        injure(turn, hiker, points - taken, "exhaustion", f", from {cause}")
    return taken


def tire(turn: Turn, hiker: Hiker, points: int, cause: str) -> None:
    """Add Fatigue, which comes off HP once Exhaustion has left no reserve."""
    if not points or tireless(hiker):
        return
    if not reserve(turn.public.rules, hiker):
        injure(turn, hiker, points, "exhaustion", f", from {cause}")
    elif taken := min(points, current(hiker)):
        hiker.condition.fatigue += taken
        turn.journal.account(hiker, "Stamina", -taken, f"{cause}, as Fatigue")
        if not current(hiker):
            befall(turn, hiker, "Passed out from Fatigue")


def rest_off(turn: Turn, hiker: Hiker, points: int, cause: str) -> None:
    if points := min(points, hiker.condition.fatigue):
        before = current(hiker)
        hiker.condition.fatigue -= points
        turn.journal.account(hiker, "Stamina", current(hiker) - before, cause)


def recover(turn: Turn, hiker: Hiker, points: int, cause: str, *, long_term: bool = False) -> None:
    """Remove ordinary Exhaustion, or else the long-term kind."""
    condition = hiker.condition
    owed = condition.long_term if long_term else condition.exhaustion - condition.long_term
    if (points := min(points, owed)) > 0:
        before = current(hiker)
        condition.exhaustion -= points
        condition.long_term -= points * long_term
        turn.journal.account(hiker, "Stamina", current(hiker) - before, cause)


def injure(turn: Turn, hiker: Hiker, points: int, cause: str, detail: str = "") -> None:
    """Take HP, down to 0. What happens there is for the GM."""
    if points <= 0:
        turn.journal.explain(hiker, f"unhurt by {cause}{detail}")
        return
    today, left = turn.public.today, max(0, hit_points(hiker))
    lost = min(points, left)
    hiker.condition.injury += lost
    today.harmed = True
    beyond = f"; {points - lost} more left to the GM at 0 HP" if points > lost else ""
    turn.journal.account(hiker, "HP", -lost, cause, detail, beyond)
    befall(turn, hiker, f"Lost HP to {cause}" if lost else f"Suffered {cause} at 0 HP")
    if left and lost == left and hiker.name not in today.fallen:
        today.fallen.append(hiker.name)


def change_hp(turn: Turn, hiker: Hiker, points: int, cause: str) -> None:
    if points := min(points, hiker.condition.injury):
        hiker.condition.injury -= points
        turn.journal.account(hiker, "HP", points, cause)


def befall(turn: Turn, hiker: Hiker, what: str) -> None:
    """Note something for the next card, which gives one line to all whom it befell."""
    turn.public.today.happenings.setdefault(what, []).append(hiker.name)


@contextmanager
def off_the_card(turn: Turn) -> Iterator[None]:
    """Keep what the GM does directly off the day's next card: it has an answer of its own."""
    today = turn.public.today
    waiting = today.happenings, today.fallen
    today.happenings, today.fallen = {}, []
    yield
    today.happenings, today.fallen = waiting


def take_stock(turn: Turn) -> None:
    """Put what has befallen the party on the card, and stop for anyone at 0 HP."""
    today = turn.public.today
    for what, names in today.happenings.items():
        turn.tell(f"{what}: {listing(dict.fromkeys(names), most=NAMES_SHOWN)}")
    today.happenings = {}
    if today.fallen:
        lines = [
            f"At 0 HP: {listing(today.fallen, most=10)}.",
            "The bot takes nobody lower. Rule on it, record it with /gm adjust, and resume.",
            "Until they heal they cannot walk, forage or hold a job. The party can rest, carry "
            "them or leave them.",
        ]
        turn.stop("hardship", "Down to 0 HP", lines)
        today.fallen = []
