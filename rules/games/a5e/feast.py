"""The month's one d20, thrown for all groups."""

from typing import NamedTuple

from rules.core.game import Foraging
from rules.core.journal import Report
from rules.core.success import Outcome
from rules.errors import Refusal
from rules.games.a5e.band import Band
from rules.games.a5e.ledger import Line, for_groups, gain, groups_over_capacity, hunting_quality
from rules.games.a5e.migration import priced_land
from rules.games.a5e.state import A5ePublic, A5eTurn
from rules.overland import d20
from rules.text import quoted, signed


class Feast(NamedTuple):
    outcome: Outcome
    # The dice and what was made of them, such as "rolled 14 vs DC 10".
    working: str

    def __str__(self) -> str:
        return f"{self.working}, {self.outcome}"


def is_held(public: A5ePublic) -> bool:
    return hunting_quality(public) != "no hunt" and not priced_land(public).provides


def is_to_throw(public: A5ePublic) -> bool:
    return is_held(public) and not public.today.feast_dice


def forage(turn: A5eTurn, member: Band, how: Foraging) -> Report:
    method, hours = how.method, how.hours
    public = turn.public
    if method is not None or hours is not None:
        given = "hours" if method is None else quoted(method)
        raise Refusal(f"Here /forage is the month's feast roll. Use it without {given}.")
    d20.require_sound(how)
    if priced_land(public).provides:
        raise Refusal("Food is provided this month, so there is no feast roll. Settle with /camp.")
    if not is_held(public):
        raise Refusal("A No Hunt month has no feast roll. See /status, or settle with /camp.")
    if dice := public.today.feast_dice:
        raise Refusal(f"This month's feast is thrown: {read(public, dice)}. Settle it with /camp.")
    month = public.today
    month.feast_bonus, month.feast_edge = how.bonus, how.edge
    if how.thrown is not None:
        month.feast_dice, month.thrown_elsewhere = (how.thrown, how.thrown), True
    result = throw(turn)
    month.announced = result.outcome
    haul = gain(entry(public, result).amount)
    return Report(
        f"{member.name} makes the feast roll for month {public.day}",
        [str(result), f"{haul} supply when the month is settled"],
    )


def _penalty(public: A5ePublic) -> int:
    return public.rules.over_capacity_penalty * groups_over_capacity(public)


def throw(turn: A5eTurn) -> Feast:
    """Throw the dice, unless they are on the table already. Until then they are the GM's."""
    month = turn.public.today
    if month.feast_dice is None:
        first, second = (turn.secret_dice.roll(1, 20, "feast", nth=nth)[0] for nth in range(2))
        month.feast_dice = (first, second)
    return read(turn.public, month.feast_dice)


def _edge(public: A5ePublic) -> d20.Edge | None:
    by_land = public.rules.qualities[priced_land(public).quality].feast
    if by_land == "plain" or by_land == "none":
        return public.today.feast_edge
    return d20.net_edge(by_land, public.today.feast_edge)


def read(public: A5ePublic, dice: tuple[int, int]) -> Feast:
    month = public.today
    die = (
        d20.Die(dice[0], elsewhere=True)
        if month.thrown_elsewhere
        else d20.keep(*dice, _edge(public))
    )
    if die.face in (1, 20):
        return Feast("critical success" if die.face == 20 else "critical failure", str(die))
    modifiers = (("over capacity", _penalty(public)), ("bonus", month.feast_bonus))
    result = d20.pass_or_fail(die, public.rules.feast_dc, modifiers)
    return Feast(result.outcome, f"{die}{d20.in_words(modifiers)} vs DC {result.dc}")


def entry(public: A5ePublic, feast: Feast) -> Line:
    return for_groups(f"feast: {feast}", public.rules.feasts[feast.outcome].supply, public.groups)


def terms(public: A5ePublic) -> str:
    """Say how the feast will be rolled."""
    edge = _edge(public)
    text = f"d20 vs DC {public.rules.feast_dc}" + (f", with {edge}" if edge else "")
    penalty = _penalty(public)
    return f"{text}, at {signed(penalty)} over capacity" if penalty else text
