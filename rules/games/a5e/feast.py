"""The month's one d20, thrown for all groups."""

from typing import NamedTuple

from rules.core.success import Outcome
from rules.games.a5e.ledger import Line, for_groups, groups_over_capacity, hunting_quality
from rules.games.a5e.state import A5ePublic, A5eTurn
from rules.games.a5e.tables import TABLES
from rules.text import signed

DC = 10
PENALTY_A_GROUP = -2


class Feast(NamedTuple):
    outcome: Outcome
    # The dice and what was made of them, such as "rolled 14 vs DC 10".
    working: str

    def __str__(self) -> str:
        return f"{self.working}, {self.outcome}"


def is_held(public: A5ePublic) -> bool:
    return hunting_quality(public) != "no hunt"


def throw(turn: A5eTurn) -> Feast:
    """Throw the dice, unless they are on the table already. Until then they are the GM's."""
    month = turn.public.today
    if month.feast_dice is None:
        first, second = (turn.secret_dice.roll(1, 20, "feast", nth=nth)[0] for nth in range(2))
        month.feast_dice = (first, second)
    return read(turn.public, month.feast_dice)


def read(public: A5ePublic, dice: tuple[int, int]) -> Feast:
    edge = TABLES.qualities[public.land.quality].feast
    face = {"advantage": max(dice), "disadvantage": min(dice)}.get(edge, dice[0])
    penalty = PENALTY_A_GROUP * groups_over_capacity(public)
    working = (
        f"rolled {face}" if edge == "plain" else f"rolled {face} ({edge}: {dice[0]}, {dice[1]})"
    )
    if face in (1, 20):
        return Feast("critical success" if face == 20 else "critical failure", working)
    if penalty:
        working += f" {signed(penalty)} over capacity"
    return Feast("success" if face + penalty >= DC else "failure", f"{working} vs DC {DC}")


def entry(public: A5ePublic, feast: Feast) -> Line:
    return for_groups(f"feast: {feast}", TABLES.feasts[feast.outcome].supply, public.groups)


def terms(public: A5ePublic) -> str:
    """Say how the feast will be rolled."""
    edge = TABLES.qualities[public.land.quality].feast
    text = f"d20 vs DC {DC}" + ("" if edge == "plain" else f", with {edge}")
    over = groups_over_capacity(public)
    return f"{text}, at {signed(PENALTY_A_GROUP * over)} over capacity" if over else text
