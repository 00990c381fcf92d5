"""Putting house rules in force: at once, or at the next dawn."""

from typing import NamedTuple

from rules.core.game import AnyGame
from rules.core.house import House, Terrains
from rules.core.state import Party
from rules.core.turn import AnyTurn
from rules.errors import Refusal
from rules.journey import land, own_terrain, pathfinding
from rules.text import quoted


class HouseRules(NamedTuple):
    public: House
    # The secret terms of each terrain that has any.
    ratings: Terrains


def in_force(party: Party) -> HouseRules:
    return HouseRules(party.public.house, party.secret.house_ratings)


def wanted(party: Party) -> HouseRules:
    """Return the rules as the GM last set them, which may be waiting for the dawn."""
    public, ratings = party.public, party.secret.next_house_ratings
    return HouseRules(
        public.next_house or public.house,
        party.secret.house_ratings if ratings is None else ratings,
    )


def require_readable(game: AnyGame, party: Party) -> None:
    """Refuse stored terrains that are not land phrases of this game."""
    for rules in (in_force(party), wanted(party)):
        for name, terms in rules.public.terrains.items():
            stated = game.phrases.land.stated(f"{terms}, {rules.ratings.get(name, '')}")
            if game.phrases.kind not in stated or "called" in stated:
                raise Refusal(f"The terrain {quoted(name)} is not a kind of land.")


def put_off(party: Party, rules: HouseRules) -> None:
    """Keep rules for the next dawn. A change to secret ratings alone shows nowhere in public."""
    public, secret = party.public, party.secret
    public.next_house = None if rules.public == public.house else rules.public
    secret.next_house_ratings = None if rules.ratings == secret.house_ratings else rules.ratings


def adopt(turn: AnyTurn, rules: HouseRules) -> None:
    public, before, seen = turn.public, turn.game, rules.public != turn.public.house
    public.house, turn.secret.house_ratings = rules
    put_off(turn.party, rules)
    turn.game = before.under(turn.party)
    own_terrain.restate(turn, before)
    land.compute(turn)
    if seen:
        for member in public.everyone:
            turn.game.characters.reconcile(public, member)
        pathfinding.replan(turn.game, public)


def turn_over(turn: AnyTurn) -> None:
    if turn.public.next_house:
        turn.tell("The new house rules are in force. /party rules lists them.")
    if turn.public.next_house or turn.secret.next_house_ratings is not None:
        adopt(turn, wanted(turn.party))


def carry_over(current: Party, earlier: AnyTurn) -> None:
    """Undo leaves house rules alone, but a day that has begun ends under its own."""
    if earlier.public.phase == "dawn" and in_force(current) != in_force(earlier.party):
        adopt(earlier, in_force(current))
    put_off(earlier.party, wanted(current))
