"""Foraging: a player's own roll, and those made at camp on standing orders."""

from dataclasses import replace

from rules.core.game import Foraging
from rules.core.journal import Report
from rules.errors import Refusal
from rules.games.dnd5e import rolls, stores, terrain
from rules.games.dnd5e.adventurer import Adventurer, Haul
from rules.games.dnd5e.state import DndPublic, DndTurn
from rules.overland.d20 import Edge, require_sound
from rules.phrases.terms import squash
from rules.text import quoted


def forage(turn: DndTurn, member: Adventurer, how: Foraging) -> Report:
    public = turn.public
    if how.method is not None and squash(how.method) != "forage":
        raise Refusal(f"D&D has one way to forage, not {quoted(how.method)}. Use a plain /forage.")
    if how.hours is not None:
        raise Refusal("Foraging is one Survival check a day, along the way. Leave out hours.")
    require_sound(how)
    if member not in public.hands:
        why = "is an animal" if member.sheet.animal else "is too Exhausted"
        raise Refusal(f"{member.name} {why}, and cannot forage.")
    if haul := member.condition.haul:
        when = " It comes in at /camp." * bool(haul.found)
        raise Refusal(f"{member.name} has foraged today: {haul}.{when}")
    haul = _roll(turn, member, how, auto=False)
    lines = [str(haul)]
    if haul.early:
        lines.append("If today's pace gives advantage or disadvantage, its die is added at camp.")
    return Report(f"{member.name} forages", lines)


def _pace_edge(public: DndPublic) -> Edge | None:
    """A day in place is as good as a Slow one, and a march is as bad as its fastest hour."""
    return public.rules.paces[public.today.fastest or "slow"].alertness


def _roll(turn: DndTurn, member: Adventurer, how: Foraging, *, auto: bool) -> Haul:
    public, rules = turn.public, turn.public.rules
    at_dawn = public.phase == "dawn"
    edges = [*member.edges("Foraging"), how.edge, None if at_dawn else _pace_edge(public)]
    modifiers = (*member.modifiers(rules, "Foraging"), ("bonus", how.bonus))
    dc = terrain.foraging_dc(public)
    roll = rolls.check(turn.dice, "forage", dc, modifiers, edges, member.id, thrown=how.thrown)
    (die,) = turn.dice.roll(1, rules.forage_die, "forage yield", member.id)
    early = tuple(edges) if at_dawn and how.thrown is None else ()
    member.condition.haul = Haul(roll, max(1, die + member.sheet.wisdom), auto, early)
    return member.condition.haul


def is_low(public: DndPublic) -> bool:
    """Water is low as soon as the skins cannot be refilled."""
    if public.stores.food < stores.daily(public, "food") * public.rules.low_food_days:
        return True
    if public.today.watered or terrain.has_water(public):
        return False
    left = public.stores.water + stores.conjured_water(public) - stores.daily(public, "water")
    return left < stores.daily(public, "water") * public.rules.low_water_days


def yet_to_forage(public: DndPublic) -> list[Adventurer]:
    if public.land.provides or public.today.resting or public.today.arrived:
        return []
    willing = ("always", "when low") if is_low(public) else ("always",)
    return [m for m in public.hands if m.orders.forage in willing and not m.condition.haul]


def bring_in(turn: DndTurn) -> int:
    """Roll for those who have not, and return the pounds found, which is also the gallons."""
    public = turn.public
    for member in yet_to_forage(public):
        _roll(turn, member, Foraging(), auto=True)
    found, hands = 0, {member.id for member in public.hands}
    for member in public.members:
        if haul := member.condition.haul:
            if haul.early and (edge := _pace_edge(public)):
                # The day's dice are fixed, so the first is as it was.
                dc, modifiers, edges = haul.roll.dc, haul.roll.modifiers, [*haul.early, edge]
                again = rolls.check(turn.dice, "forage", dc, modifiers, edges, member.id)
                member.condition.haul = haul = replace(haul, roll=again, early=())
            found += haul.found
            turn.journal.explain(member, "forage (auto): " if haul.auto else "forage: ", haul)
        elif member.orders.forage == "always" and member.id in hands:
            turn.journal.explain(member, "no foraging on a day of rest, in town or on arriving")
    return found


def close_day(turn: DndTurn) -> None:
    for member in turn.public.members:
        member.condition.haul = None
