"""Settling a month's ledger."""

from rules.errors import Refusal
from rules.games.a5e import feast, ledger, migration
from rules.games.a5e.band import Band
from rules.games.a5e.ledger import Line
from rules.games.a5e.state import A5ePublic, A5eTurn
from rules.journey import land
from rules.text import counted, figure, listing


def make_camp(turn: A5eTurn, rest: bool) -> list[str]:
    if rest:
        raise Refusal(
            "This game has no rest days. A plain /camp settles the month, "
            f"and a month with enough to eat removes {turn.public.rules.fatigue_recovery} fatigue."
        )
    return ["settle"]


def stock_up(turn: A5eTurn, months: int) -> list[str]:
    public, stores = turn.public, turn.public.stores
    room, before = ledger.storage(public), stores.supply
    if before >= room:
        raise Refusal(
            f"The stores hold {room:,} at most, and they are full. The GM can allow for wagons "
            'with /gm adjust change:"extra storage +500".'
        )
    need = -public.rules.qualities["no hunt"].supply * public.groups * months
    stores.supply = max(before, min(room, need))
    full = ", which is all that the party can carry" * (room < need)
    return [f"Supply {before:,} → {stores.supply:,}{full}"]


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
    if migration.priced_land(public) == public.land:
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
    public.today.opening, public.today.kept = opening, kept
    public.today.account = [*migration.pricing(public), *map(str, lines), closing]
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
