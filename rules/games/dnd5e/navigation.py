"""The GM's secret rolls: keeping to the way, and searching a hex."""

from rules.games.dnd5e import pace, rolls, terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.sheet import Test
from rules.games.dnd5e.state import DndPublic, DndTurn
from rules.journey import straying
from rules.overland.d20 import Edge
from rules.text import counted, strong


def best_at(public: DndPublic, test: Test, among: list[Adventurer]) -> Adventurer | None:
    return max(
        among,
        key=lambda m: rolls.passive(public.rules, m.bonus(public.rules, test), m.edges(test)),
        default=None,
    )


def navigator(public: DndPublic) -> Adventurer | None:
    hands = public.hands
    return best_at(public, "Navigation", [m for m in hands if m.orders.job == "navigator"] or hands)


def navigate(turn: DndTurn) -> None:
    """The day has one die, which is read again on entering harder land. It fails once at most."""
    public, secret = turn.public, turn.secret
    dc, fudge = terrain.navigation_dc(public), secret.fudges.navigation
    if straying.way_back(public):
        return
    if fudge == "lost":
        if not secret.strayed:
            _stray(turn)
    elif fudge == "on course" or terrain.way_is_plain(public):
        _keep_course(turn)
    elif dc > secret.navigated and not secret.strayed:
        secret.navigated = dc
        (_keep_course if _roll(turn, dc) else _stray)(turn)


def _roll(turn: DndTurn, dc: int) -> bool:
    public = turn.public
    if (guide := navigator(public)) is None:
        return False
    edges = [*guide.edges("Navigation"), pace.alertness(public)]
    modifiers = guide.modifiers(public.rules, "Navigation")
    roll = rolls.check(turn.secret_dice, "navigation", dc, modifiers, edges)
    turn.journal.note(guide.name, " navigates (", public.land.biome, "): ", roll, ".")
    return roll.passed


def _keep_course(turn: DndTurn) -> None:
    if turn.secret.course.lost:
        turn.journal.alert("They realise that they went astray.")
        straying.realise(turn)


def _stray(turn: DndTurn) -> None:
    rules = turn.public.rules
    (hours,) = turn.secret_dice.roll(1, rules.lost_hours_die, "hours lost")
    state = strong("They are still lost." if turn.secret.course.lost else "They get lost.")
    if turn.public.reckoning.chart:
        turn.journal.alert(f"{state} They veer {rules.lost_degrees}° for the rest of the day.")
    else:
        turn.journal.alert(f"{state} That wastes {counted(hours, 'hour')} of travel.")
    turn.secret.strayed = True
    straying.stray(turn, rules.lost_degrees, wasted=hours)


def close_day(turn: DndTurn) -> None:
    turn.secret.navigated, turn.secret.strayed = 0, False


def search(turn: DndTurn) -> bool:
    """The keenest eye searches, with the Help of anyone else."""
    public, hands = turn.public, turn.public.hands
    if public.today.resting or (seeker := best_at(public, "Perception", hands)) is None:
        return False
    helped: Edge | None = "advantage" if len(hands) > 1 else None
    modifiers = seeker.modifiers(public.rules, "Perception")
    edges = [*seeker.edges("Perception"), helped]
    roll = rolls.check(turn.secret_dice, "search", terrain.search_dc(public), modifiers, edges)
    turn.journal.note(seeker.name, " searches: ", roll, ".")
    return roll.passed
