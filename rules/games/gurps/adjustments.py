"""/gm adjust: the GM's changes to the stores and to members."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from rules.core.stores import adjust_stores
from rules.games.gurps import abilities, burdens, stamina
from rules.games.gurps.state import Hiker, Turn
from rules.phrases.terms import Change, Term, adjustable
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.text import figure, listing

BY_THE_GM = "the GM's adjustment"
# GURPS has nothing left of a body at ten times its HP below zero.
WORST_INJURY = 11


_of_stores = partial(adjustable, group="Supplies")
_of_members = partial(adjustable, group="Hurt or heal")


@dataclass(slots=True, kw_only=True)
class StoreChanges:
    meals: Annotated[
        Change | None, _of_stores("Meals carried.", aliases=("meal", "food", "rations"), rank=1)
    ] = None
    waterskins: Annotated[
        Change | None, _of_stores("The quarts that the party can carry.", aliases=("capacity",))
    ] = None
    water: Annotated[Change | None, _of_stores("Quarts carried.", aliases=("quarts",))] = None
    ammunition: Annotated[
        Change | None, _of_stores("Shots for hunting.", aliases=("ammo", "arrows"))
    ] = None
    traps: Annotated[Change | None, _of_stores("Traps carried.", aliases=("trap",))] = None


@dataclass(slots=True, kw_only=True)
class HikerChanges:
    hp: Annotated[Change | None, _of_members("Hit points.", "HP", ("hit points",), rank=1)] = None
    exhaustion: Annotated[
        Change | None, _of_members("Stamina that only sleep restores.", "Exhaustion")
    ] = None
    fatigue: Annotated[
        Change | None, _of_members("Stamina that a short rest restores.", "Fatigue")
    ] = None
    stamina: Annotated[
        Change | None,
        _of_members(
            "A loss is Fatigue; a gain clears Fatigue, then Exhaustion.", "Stamina", ("FP",)
        ),
    ] = None
    sleep: Annotated[
        Change | None, adjustable("Hours of sleep tonight.", group="Rest and mend")
    ] = None
    repair: Annotated[
        bool,
        Term(
            "Mend damaged fishing gear.",
            aliases=("repair gear", "gear repaired"),
            group="Rest and mend",
        ),
    ] = False
    cure: Annotated[bool, Term("End the limp from a hiking injury.", group="Rest and mend")] = False


ADJUSTMENTS = Vocabulary(StoreChanges, HikerChanges)


def adjust(turn: Turn, changes: Changes, hikers: Sequence[Hiker]) -> list[str]:
    lines = _adjust_stores(turn, ADJUSTMENTS.part(changes, StoreChanges))
    if personal := ADJUSTMENTS.part(changes, HikerChanges):
        wanted = HikerChanges(**personal)
        results = [f"{hiker.name}: {_adjust_hiker(turn, hiker, wanted)}" for hiker in hikers]
        lines += results if len(results) <= 8 else [*results[:6], f"and {len(results) - 6} more"]
    burdens.share_out(turn.public)
    return lines


def _adjust_stores(turn: Turn, changes: Changes) -> list[str]:
    stores = turn.public.stores
    lines = [f"{name.title()}: {told}" for name, told in adjust_stores(stores, changes).items()]
    if "water" in changes:
        stores.waterskins = max(stores.waterskins, stores.water)
    stores.water = min(stores.water, stores.waterskins)
    return lines


def _adjust_hiker(turn: Turn, hiker: Hiker, wanted: HikerChanges) -> str:
    condition, sheet = hiker.condition, hiker.sheet
    hp_before, stamina_before = stamina.hit_points(hiker), stamina.current(hiker)
    if wanted.hp:
        lowest = abilities.full_hp(sheet) * (1 - WORST_INJURY)
        target = max(lowest, wanted.hp.applied_to(hp_before))
        stamina.change_hp(turn, hiker, target - hp_before, BY_THE_GM)
    with stamina.off_the_card(turn):
        _adjust_stamina(turn, hiker, wanted)
    results = []
    if wanted.hp or stamina.hit_points(hiker) != hp_before:
        results.append(f"HP {figure(hp_before)} → {figure(stamina.hit_points(hiker))}")
    if wanted.exhaustion or wanted.fatigue or wanted.stamina:
        out = ", passed out" if condition.fatigue and not stamina.current(hiker) else ""
        results.append(f"Stamina {stamina_before} → {stamina.current(hiker)}{out}")
    if wanted.sleep:
        needed = abilities.sleep_needed(turn.public.rules, sheet)
        hours = max(0, min(needed, wanted.sleep.applied_to(needed - condition.day.sleep_lost)))
        condition.day.sleep_lost = needed - hours
        results.append(f"{hours} of {needed} h of sleep tonight")
    if wanted.repair:
        condition.tackle_damage = 0
        results.append("fishing gear mended")
    if wanted.cure:
        condition.lame = 0
        results.append("no longer limping")
    return listing(results) or "no change"


def _adjust_stamina(turn: Turn, hiker: Hiker, wanted: HikerChanges) -> None:
    condition = hiker.condition
    if wanted.exhaustion:
        more = wanted.exhaustion.applied_to(condition.exhaustion) - condition.exhaustion
        stamina.exhaust(turn, hiker, max(0, more), BY_THE_GM)
        _relieve(turn, hiker, -more)
    if wanted.fatigue:
        more = wanted.fatigue.applied_to(condition.fatigue) - condition.fatigue
        stamina.tire(turn, hiker, max(0, more), BY_THE_GM)
        stamina.rest_off(turn, hiker, max(0, -more), BY_THE_GM)
    if wanted.stamina:
        target = wanted.stamina.applied_to(stamina.current(hiker))
        gain = target - stamina.current(hiker)
        stamina.tire(turn, hiker, max(0, -gain), BY_THE_GM)
        if gain > 0:
            stamina.rest_off(turn, hiker, gain, BY_THE_GM)
            _relieve(turn, hiker, target - stamina.current(hiker))


def _relieve(turn: Turn, hiker: Hiker, points: int) -> None:
    """Remove Exhaustion, the long-term kind last."""
    left = hiker.condition.exhaustion - points
    for long_term in (False, True):
        owed = hiker.condition.exhaustion - left
        stamina.recover(turn, hiker, owed, BY_THE_GM, long_term=long_term)
