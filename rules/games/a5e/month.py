"""The steps of a month: migrating, and settling the ledger."""

from rules.games.a5e import feast, ledger
from rules.games.a5e.ledger import Line
from rules.games.a5e.state import DOOMED, A5ePublic, A5eTurn
from rules.games.a5e.tables import TABLES
from rules.journey import walking
from rules.journey.route import HEX_MILES
from rules.text import counted, figure, listing, strong

# The journey is counted in hours: thirty days of eight.
WALKING_HOURS = 240.0


def migrate(turn: A5eTurn) -> None:
    public = turn.public
    pace = public.today.pace or public.orders.pace
    hexes = TABLES.hexes_a_month[pace]
    walking.walk(turn, WALKING_HOURS, lambda _: hexes * HEX_MILES / WALKING_HOURS)
    turn.journal.explain("Travel", f"{pace} pace: {hexes} hexes a month, of {HEX_MILES} mi each")
    # Nobody has hunted the new hex yet.
    public.land.depleted = 0


def settle(turn: A5eTurn) -> None:
    public, stores = turn.public, turn.public.stores
    lines = ledger.ledger(public, migrating=public.today.pace is not None)
    lines += _hold_feast(turn)
    opening = stores.supply
    balance = opening + ledger.total(lines)
    stores.supply = min(max(0, balance), ledger.storage(public))
    public.today.deficit = max(0, -balance)
    if turn.journal.kept:
        _write_account(turn, opening, lines, balance)
    if balance < 0:
        _go_hungry(turn, ledger.fatigue_from(balance, public.groups))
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
        turn.journal.note(f"Feast: {result}.")
    elif announced != result.outcome:
        turn.tell(f"The feast was a {announced} when thrown. As the month ended, it is not.")
    _change_capacity(turn, TABLES.feasts[result.outcome].capacity)
    return [line]


def _change_capacity(turn: A5eTurn, change: int) -> None:
    land = turn.public.land
    if land.capacity is not None and change and land.depleted >= change:
        land.depleted -= change
        verb = "recovers" if change > 0 else "falls"
        turn.tell(f"The hex's capacity {verb} to {figure(land.capacity - land.depleted)}.")


def _write_account(turn: A5eTurn, opening: int, lines: list[Line], balance: int) -> None:
    public = turn.public
    kept = public.stores.supply
    closing = f"= {figure(balance)}"
    if balance > kept:
        closing += f", of which the stores hold {kept:,}"
        room = f"{ledger.STORAGE_A_GROUP} a group and {public.stores.extra_storage:,} extra"
        turn.journal.account("Ledger", "supply", kept - balance, f"no room: storage is {room}")
    headline = f"Supply {opening:,} → {strong(f'{kept:,}')} for {counted(public.groups, 'group')}"
    public.today.account = [headline, *map(str, lines), closing]
    for line in lines:
        turn.journal.account("Ledger", "supply", line.amount, f"{line.label} ({line.working})")


def _go_hungry(turn: A5eTurn, levels: int) -> None:
    public = turn.public
    deficit = public.today.deficit
    turn.journal.explain(
        "Fatigue",
        f"{deficit:,} short ÷ {counted(public.groups, 'group')} ÷ {ledger.DEFICIT_A_FATIGUE}, "
        f"rounded down, is {levels}",
    )
    if not levels:
        return
    turn.tell(f"{deficit:,} short: every group gains {levels} fatigue.")
    names = doomed_by(public, levels)
    for band in public.members:
        band.condition.fatigue = min(DOOMED, band.condition.fatigue + levels)
    if names:
        lines = [
            f"Doomed, at {DOOMED} fatigue: {listing(names, most=5)}.",
            f"The month ends {deficit:,} supply short.",
            'Decide their fate: /character remove, or /gm adjust change:"fatigue -1".',
        ]
        turn.stop("hardship", "Doomed", lines)


def doomed_by(public: A5ePublic, levels: int) -> list[str]:
    if not levels:
        return []
    return [band.name for band in public.members if band.condition.fatigue + levels >= DOOMED]


def _recover(turn: A5eTurn) -> None:
    weary = [band for band in turn.public.members if band.condition.fatigue]
    for band in weary:
        band.condition.fatigue -= 1
        turn.journal.account(band.name, "fatigue", -1, "a month with enough to eat")
    if weary:
        turn.tell("A month with enough to eat removes 1 fatigue.")
