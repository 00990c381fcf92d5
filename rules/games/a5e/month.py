"""The steps of a month: migrating, and settling the ledger."""

from typing import get_args

from rules.core.game import Ground, Plan
from rules.errors import Refusal
from rules.games.a5e import feast, ledger
from rules.games.a5e.ledger import Line
from rules.games.a5e.rulebook import BOOK, Pace
from rules.games.a5e.state import A5ePublic, A5eTurn, Band, PartyOrders
from rules.journey import land, walking
from rules.journey.route_phrase import HEX_MILES
from rules.overland.boats import NO_BOAT
from rules.phrases.vocabulary import Changes, Vocabulary
from rules.terrain import OPEN_WATER
from rules.text import counted, figure, listing, strong

# The journey is counted in hours: thirty days of eight.
WALKING_HOURS = 240.0
PACES: tuple[Pace, ...] = get_args(Pace)
_ORDERS = Vocabulary(PartyOrders)


def land_terms(ground: Ground) -> Changes:
    quality = BOOK.biomes[ground.biome]
    return {
        "quality": BOOK.by_a_river[quality] if ground.river else quality,
        "open_water": ground.biome in OPEN_WATER,
    }


def is_stranded(public: A5ePublic) -> bool:
    return public.land.open_water and not public.options.afloat


def standing_plan(public: A5ePublic) -> Plan:
    return Plan(stay=public.orders.plan == "stay")


def plans(public: A5ePublic) -> dict[str, Plan]:
    return {"Stay": Plan(stay=True)} | {pace.title(): Plan(pace) for pace in PACES}


def set_out(turn: A5eTurn, plan: Plan) -> list[str]:
    if plan.hours is not None:
        raise Refusal(
            "A migration takes the whole month, so leave out hours. "
            f"This game takes a pace: {listing(PACES, 'or')}."
        )
    if is_stranded(turn.public):
        raise Refusal(NO_BOAT)
    today, usual = turn.public.today, turn.public.orders.pace
    today.pace = usual if plan.pace is None else _ORDERS.slots["pace"].read(plan.pace)
    today.hours_left = WALKING_HOURS
    return ["migrate"]


def make_camp(turn: A5eTurn, rest: bool) -> list[str]:
    if rest:
        raise Refusal(
            "This game has no rest days. A plain /camp settles the month, "
            f"and a month with enough to eat removes {turn.public.rules.fatigue_recovery} fatigue."
        )
    return ["settle"]


def speed(public: A5ePublic) -> float:
    if is_stranded(public):
        return 0.0
    hexes = public.rules.hexes_a_month[public.today.pace or public.orders.pace]
    return hexes * HEX_MILES / WALKING_HOURS


def migrate(turn: A5eTurn) -> None:
    public = turn.public
    pace = public.today.pace or public.orders.pace
    hexes = public.rules.hexes_a_month[pace]
    walking.walk(turn, WALKING_HOURS, speed)
    turn.journal.explain("Travel", f"{pace} pace: {hexes} hexes a month, of {HEX_MILES} mi each")
    # Nobody has hunted the new hex yet.
    land.evolve(turn, {"depleted": 0})


def settle(turn: A5eTurn) -> None:
    public, stores = turn.public, turn.public.stores
    lines = ledger.ledger(public, migrating=public.today.pace is not None)
    lines += _hold_feast(turn)
    opening = stores.supply
    balance = opening + ledger.total(lines)
    stores.supply = min(max(0, balance), ledger.storage(public))
    public.today.deficit = max(0, -balance)
    _write_account(turn, opening, lines, balance)
    if balance < 0:
        _go_hungry(turn, ledger.fatigue_from(public, balance))
    else:
        _recover(turn)


def _hold_feast(turn: A5eTurn) -> list[Line]:
    public, announced = turn.public, turn.public.today.announced
    if not feast.is_held(public):
        if announced:
            turn.tell("The feast roll is set aside: the month ended with no hunt.")
        return []
    result = feast.throw(turn)
    # Scored first, because the capacity that it changes is next month's.
    line = feast.entry(public, result)
    if announced is None:
        turn.journal.note("Feast: ", result, ".")
    elif announced != result.outcome:
        turn.tell(f"The feast was a {announced} when thrown. As the month ended, it is not.")
    _change_capacity(turn, public.rules.feasts[result.outcome].capacity)
    return [line]


def _change_capacity(turn: A5eTurn, change: int) -> None:
    capacity, depleted = turn.public.land.capacity, turn.public.land.depleted
    change = min(change, depleted)
    if capacity is not None and change:
        land.evolve(turn, {"depleted": depleted - change})
        verb = "recovers" if change > 0 else "falls"
        turn.tell(f"The hex's capacity {verb} to {figure(capacity - depleted + change)}.")


def _write_account(turn: A5eTurn, opening: int, lines: list[Line], balance: int) -> None:
    public = turn.public
    kept = public.stores.supply
    closing = f"= {figure(balance)}"
    if balance > kept:
        closing += f", of which the stores hold {kept:,}"
        room = f"{public.rules.storage_a_group} a group and {public.stores.extra_storage:,} extra"
        turn.journal.account("Ledger", "supply", kept - balance, f"no room: storage is {room}")
    headline = f"Supply {opening:,} → {strong(f'{kept:,}')} for {counted(public.groups, 'group')}"
    public.today.account = [headline, *map(str, lines), closing]
    for line in lines:
        turn.journal.account("Ledger", "supply", line.amount, f"{line.label} ({line.working})")


def _go_hungry(turn: A5eTurn, levels: int) -> None:
    public = turn.public
    deficit, rules = public.today.deficit, public.rules
    turn.journal.explain(
        "Fatigue",
        f"{deficit:,} short ÷ {counted(public.groups, 'group')} ÷ {rules.deficit_a_fatigue}, "
        f"rounded down, is {levels}",
    )
    if not levels:
        return
    turn.tell(f"{deficit:,} short: every group gains {levels} fatigue.")
    names = [band.name for band in doomed_by(public, levels)]
    for band in public.members:
        band.condition.fatigue = min(rules.doomed_fatigue, band.condition.fatigue + levels)
    if names:
        lines = [
            f"Doomed, at {rules.doomed_fatigue} fatigue: {listing(names, most=5)}.",
            f"The month ends {deficit:,} supply short.",
            'Decide their fate: /character remove, or /gm adjust change:"fatigue -1".',
        ]
        turn.stop("hardship", "Doomed", lines)


def doomed_by(public: A5ePublic, levels: int) -> list[Band]:
    if not levels:
        return []
    least = public.rules.doomed_fatigue - levels
    return [band for band in public.members if band.condition.fatigue >= least]


def _recover(turn: A5eTurn) -> None:
    recovery = turn.public.rules.fatigue_recovery
    weary = [band for band in turn.public.members if band.condition.fatigue]
    for band in weary:
        removed = min(recovery, band.condition.fatigue)
        band.condition.fatigue -= removed
        turn.journal.account(band, "fatigue", -removed, "a month with enough to eat")
    if weary:
        turn.tell(f"A month with enough to eat removes {recovery} fatigue.")
