"""The evening meal, and what going without does."""

from rules.core.ledgers import STEP
from rules.games.dnd5e import exhaustion, foraging, stores, terrain
from rules.games.dnd5e.adventurer import Adventurer
from rules.games.dnd5e.state import DndTurn
from rules.games.dnd5e.stores import UNITS, Kind, Sharing
from rules.overland.state import NIGHT
from rules.overland.watches import before_camp


def make_camp(turn: DndTurn, rest: bool) -> list[str]:
    daylight = before_camp(turn, rest)
    turn.public.today.resting = rest
    return [*daylight, "eat", *NIGHT, "long rest"]


def eat(turn: DndTurn) -> None:
    public, today, living = turn.public, turn.public.today, turn.public.living
    today.watered |= terrain.has_water(public)
    today.food_found = found = foraging.bring_in(turn)
    food = _draw(turn, "food", {"found": found}, free=public.land.provides)
    if today.watered:
        water = _fill_the_skins(turn)
    else:
        water = _draw(turn, "water", {"found": found, "made": stores.conjured_water(public)})
    today.eaten, today.drunk = food.used, water.used
    today.food_lacked, today.thirsty = food.wanted - food.used, water.used < water.wanted
    for member in living:
        _feed(turn, member, food.shares.get(member.id, 1.0))
        _water(turn, member, water.shares.get(member.id, 1.0))
    exhaustion.stop_for_the_fallen(turn, living)


def _draw(turn: DndTurn, kind: Kind, gains: dict[str, int], *, free: bool = False) -> Sharing:
    public = turn.public
    before: int = getattr(public.stores, kind)
    held = before + sum(gains.values())
    sharing = Sharing({}, 0, 0) if free else stores.share_out(public, kind, held)
    kept = min(held - sharing.used, max(before, stores.capacity(public, kind)))
    setattr(public.stores, kind, kept)
    used = "eaten" if kind == "food" else "drunk"
    sums = [f" + {amount:,} {source}" for source, amount in gains.items() if amount]
    sums.append(f" − {sharing.used:,} {used}")
    if excess := held - sharing.used - kept:
        sums.append(f" − {excess:,} too much to carry")
    turn.journal.explain(kind.title(), f"{before:,}", *sums, f" = {kept:,} {UNITS[kind]}")
    if free:
        turn.journal.explain("Food", "meals are provided here")
    elif others := len(public.living) - len(sharing.shares):
        turn.journal.explain("Food", f"{others} fed by magic or by grazing")
    return sharing


def _fill_the_skins(turn: DndTurn) -> Sharing:
    held, before = turn.public.stores, turn.public.stores.water
    held.water = max(before, stores.capacity(turn.public, "water"))
    sums = f"{before:,} + {held.water - before:,} drawn = {held.water:,} gal"
    turn.journal.explain("Water", sums, ", and everyone drank their fill on the way")
    return Sharing({}, 0, 0)


def _feed(turn: DndTurn, member: Adventurer, share: float) -> None:
    rules, condition = turn.public.rules, member.condition
    condition.days_unfed = 0 if share > STEP else condition.days_unfed + 1
    if share > 1 - STEP:
        condition.hunger = 0
    elif condition.days_unfed >= rules.starving_days:
        exhaustion.gain(turn, member, "hunger", f", on day {condition.days_unfed} with no food")
    elif condition.days_unfed:
        days = f"day {condition.days_unfed} with no food"
        turn.journal.explain(member, days, f"; Exhaustion starts on day {rules.starving_days}")
    elif share < rules.least_share - STEP:
        exhaustion.save(turn, member, "hunger", rules.malnutrition_dc)
    else:
        turn.journal.explain(member, f"{share:.0%} of a day's food, which is enough to go on")


def _water(turn: DndTurn, member: Adventurer, share: float) -> None:
    if share > 1 - STEP:
        member.condition.thirst = 0
    elif share < turn.public.rules.least_share - STEP:
        exhaustion.gain(turn, member, "thirst", f", on {share:.0%} of a day's water")
    else:
        turn.journal.explain(member, f"{share:.0%} of a day's water, which is enough to go on")
