"""Who carries the stores, and who carries the wounded."""

from bisect import bisect_left

from rules.core.ledgers import STEP
from rules.games.gurps import abilities, jobs, rations, stamina
from rules.games.gurps.sheet import LOADS
from rules.games.gurps.state import Hiker, Public, Turn
from rules.text import figure, listing


def walkers(public: Public) -> list[Hiker]:
    return [hiker for hiker in public.members if not stamina.down(hiker)]


def _riders(public: Public) -> list[tuple[Hiker, Hiker]]:
    """Pair each person at 0 HP with an animal, while there are animals."""
    fallen = [hiker for hiker in jobs.people(public) if stamina.down(hiker)]
    mounts = [hiker for hiker in walkers(public) if hiker.sheet.animal] if fallen else []
    return list(zip(fallen, mounts, strict=False))


def on_litters(public: Public) -> list[Hiker]:
    """Return those whom the others must carry themselves."""
    fallen = [hiker for hiker in public.members if stamina.down(hiker)]
    if not fallen or not public.options.on_foot:
        return []
    riding = {rider.id for rider, _ in _riders(public)}
    return [hiker for hiker in fallen if hiker.id not in riding]


def stranded(public: Public) -> str:
    """Say why too few are on their feet to travel, with the remedy."""
    if len(jobs.able(public)) >= max(1, len(on_litters(public))):
        return ""
    if not jobs.people(public):
        return "Animals cannot travel on their own. Join with /character add."
    if public.stores.meals < public.rules.body.meals_a_day and not public.land.provides:
        return (
            "Too few are on their feet to travel, and nobody heals without food. Only the GM "
            "can change that, by giving food or HP with /gm adjust."
        )
    return (
        "Too few are on their feet to travel. A day of /camp rest:true with full meals can heal, "
        "or you can leave someone behind with /character remove."
    )


def carrying(public: Public) -> list[str]:
    """Say how those at 0 HP travel."""
    fallen = [hiker.name for hiker in public.members if stamina.down(hiker)]
    if not fallen:
        return []
    how = stranded(public)
    if not how and on_litters(public):
        how = (
            f"Carrying them cuts the party's speed to {public.rules.march.carrying_speed:.0%}. "
            "You can rest instead, or leave them behind."
        )
    how = how or "They are carried along, and slow nobody."
    if public.orders.portions == "short":
        how += " Nobody heals on short rations."
    return [f"At 0 HP: {listing(fallen, most=4)}. {how}"]


def weight_of_stores(public: Public) -> float:
    """Return pounds. Where water is plentiful, nobody carries more than the day's."""
    weights, quarts = public.rules.weights, public.stores.water
    if public.land.water == "plentiful":
        quarts = min(quarts, sum(rations.quarts_needed(public, h) for h in jobs.people(public)))
    return public.stores.meals * weights.meal + quarts * weights.quart


def _shares(public: Public) -> list[tuple[Hiker, float]]:
    """Share the stores by Basic Lift, animals first. Each share is a multiple of Basic Lift."""
    if not public.options.weigh_stores or not public.options.on_foot:
        return []
    weights, left = public.rules.weights, weight_of_stores(public)
    ridden = {mount.id for _, mount in _riders(public)}
    bearers = [hiker for hiker in walkers(public) if hiker.id not in ridden]
    lift = {hiker.id: abilities.basic_lift(hiker.sheet) for hiker in bearers}
    room = {
        hiker.id: max(0.0, weights.animals_first_to - _own_gear(public, hiker))
        for hiker in bearers
        if hiker.sheet.animal
    }
    packs = sum(lift[animal] * times for animal, times in room.items())
    filled = min(1.0, left / packs) if packs else 0.0
    rest = (left - packs * filled) / (sum(lift.values()) or 1)
    return [(hiker, room.get(hiker.id, 0.0) * filled + rest) for hiker in bearers]


def _own_gear(public: Public, hiker: Hiker) -> float:
    return public.rules.weights.own_gear[LOADS.index(hiker.sheet.load)]


def share_out(public: Public) -> None:
    """Work out how many load levels the stores, or a rider, add for each member."""
    for hiker in public.members:
        hiker.condition.packed = 0
    rider = public.rules.weights.rider
    mounts = [(mount, rider / abilities.basic_lift(mount.sheet)) for _, mount in _riders(public)]
    for hiker, share in _shares(public) + mounts:
        level = bisect_left(
            public.rules.weights.load_limits, _own_gear(public, hiker) + share - STEP
        )
        hiker.condition.packed = max(0, level - LOADS.index(hiker.sheet.load))


def pack_for_the_march(turn: Turn) -> None:
    public = turn.public
    share_out(public)
    for rider, mount in _riders(public):
        turn.journal.explain(rider, f"at 0 HP, so rides {mount.name}")
    for hiker, share in _shares(public):
        if pounds := share * abilities.basic_lift(hiker.sheet):
            turn.journal.explain(hiker, f"carries {figure(pounds)} lb of stores: load {hiker.load}")
