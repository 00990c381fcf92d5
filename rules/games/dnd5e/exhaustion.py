"""Gaining Exhaustion, and the long rest that removes it."""

from rules.games.dnd5e import rolls
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.state import Cause, DndTurn
from rules.overland.d20 import Edge
from rules.text import listing, strong


def save(
    turn: DndTurn,
    member: Adventurer,
    cause: Cause,
    dc: int,
    hour: int = 0,
    edge: Edge | None = None,
) -> None:
    """Make a Constitution save, and gain a level on a failure."""
    rules = turn.public.rules
    if member.fallen(rules):
        return
    modifiers, edges = member.modifiers(rules, "Constitution"), member.edges("Constitution")
    roll = rolls.check(turn.dice, cause, dc, modifiers, [*edges, edge], member.id, hour)
    when = f", hour {hour}" if hour else ""
    if roll.passed:
        turn.journal.explain(member, cause, when, ": ", roll)
    else:
        gain(turn, member, cause, when, ": ", roll)


def gain(turn: DndTurn, member: Adventurer, cause: Cause, *detail: object) -> None:
    condition, gained = member.condition, turn.public.today.gained
    if member.fallen(turn.public.rules):
        return
    condition.exhaustion += 1
    condition.hunger += cause == "hunger"
    condition.thirst += cause == "thirst"
    gained[cause] = gained.get(cause, 0) + 1
    turn.journal.account(member, "Exhaustion", 1, cause, *detail)


def stop_for_the_fallen(turn: DndTurn, were_living: list[Adventurer]) -> None:
    rules = turn.public.rules
    if not (fallen := [member.name for member in were_living if member.fallen(rules)]):
        return
    names = listing(fallen, most=5)
    reached = f"{names} {'reaches' if len(fallen) == 1 else 'reach'} Exhaustion {rules.fatal_level}"
    turn.tell(strong(f"{reached}."))
    lines = [
        f"{reached}, which by the rules is death. That is yours to decide.",
        'To spare someone, use /gm adjust change:"Exhaustion -1" with their name. Otherwise use '
        "/character remove. The party cannot travel until you do one or the other.",
    ]
    turn.stop("hardship", f"Exhaustion {rules.fatal_level}", lines)


def long_rest(turn: DndTurn) -> None:
    public, rules = turn.public, turn.public.rules
    most = rules.rest_day_levels if public.today.resting else rules.long_rest_levels
    for member in public.living:
        condition = member.condition
        if removed := min(most, condition.exhaustion - condition.hunger - condition.thirst):
            condition.exhaustion -= removed
            turn.journal.account(member, "Exhaustion", -removed, "long rest")
        elif condition.exhaustion:
            turn.journal.explain(member, f"no rest helps until a full day's {lacking(member)}")


def lacking(member: Adventurer) -> str:
    """Name what a member must have in full before rest removes every level."""
    condition = member.condition
    return listing(["food"] * bool(condition.hunger) + ["water"] * bool(condition.thirst))


def set_level(member: Adventurer, level: int) -> None:
    """The levels that rest would remove go first."""
    condition = member.condition
    condition.exhaustion = level
    condition.thirst = min(condition.thirst, level)
    condition.hunger = min(condition.hunger, level - condition.thirst)
