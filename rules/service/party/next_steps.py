"""What can be done now. The rules are asked on a copy, so that no button leads to a refusal."""

from collections.abc import Callable, Iterable
from typing import Any

from rules.core.game import Foraging, Plan
from rules.core.state import Member, Public
from rules.errors import Refusal
from rules.journey import day, steering
from rules.service.answers import Card
from rules.service.party import access, told
from rules.service.party.open_party import OpenParty
from rules.service.views import offers

# How many turns of food /stock buys unless it is told.
USUAL_STOCK = {"day": 7, "month": 1}


def offer(
    party: OpenParty, card: Card, *, why: tuple[int, int] | None = None, personal: bool = False
) -> None:
    """End a card with whose move it is, and give it its buttons and menus.

    A `personal` card is for the caller alone, and offers only what they may do.
    """
    game, public = party.game, party.public
    can = _possible(party, personal=personal)
    can.why = why or _last_told(told.public(party))
    if public.members and not public.paused:
        card.lines += ["", access.awaited(party)[0]]
        card.lines += [offers.prompt(game, public, can)] * can.move
    offers.add_controls(card, party.id, game, public, can)


def can_travel(party: OpenParty, plan: Plan) -> bool:
    return _is_ready(party.public) and not _obstacle(party, plan)


def _is_ready(public: Public[Any]) -> bool:
    return public.may_walk and public.reckoning.has_a_course


def _obstacle(party: OpenParty, plan: Plan) -> str:
    """Return what /travel would be refused with, if anything."""
    turn = party.turn.copy()
    try:
        steering.require_a_course(turn)
        if not turn.public.today.halted:
            turn.game.day.set_out(turn, plan)
    except Refusal as refusal:
        return str(refusal)
    return ""


def can_rest(party: OpenParty) -> bool:
    return _is_allowed(party.game.day.make_camp, party.turn.copy(), True)


def able_to_forage(party: OpenParty, members: Iterable[Member]) -> Iterable[Member]:
    turn = None
    for member in members:
        # A refusal changes nothing, so one copy serves until somebody rolls.
        turn = turn or party.turn.copy()
        (double,) = (each for each in turn.public.everyone if each.id == member.id)
        if _is_allowed(day.forage, turn, double, Foraging()):
            turn = None
            yield member


def _possible(party: OpenParty, *, personal: bool) -> offers.Possible:
    public, own = party.public, access.own_members(party)
    anyone = party.is_gm or not personal
    can = offers.Possible(orders=bool(public.members and (anyone or own)))
    newcomer = not party.has_begun if anyone else not own
    can.join = newcomer and public.options.joining != "closed"
    if public.paused:
        can.screen = anyone
    elif public.members:
        can.move = anyone or party.user_id in access.movers(party)
        if can.move and _is_ready(public):
            can.obstacle = _obstacle(party, Plan())
            can.travel = not can.obstacle
        can.pace = (anyone or access.has_free_hand(party)) and public.phase == "dawn"
        played = [member for member in public.members if member.id in party.seats.owners]
        can.forage = any(able_to_forage(party, (played or public.members) if anyone else own))
        can.stock_up = can.orders and public.land.town and _lacks_stores(party)
    return can


def _lacks_stores(party: OpenParty) -> bool:
    turn, turns = party.turn.copy(), USUAL_STOCK[party.game.words.turn]
    allowed = _is_allowed(party.game.day.stock_up, turn, turns)
    return allowed and turn.public.stores != party.public.stores


def _last_told(public: Public[Any] | None) -> tuple[int, int] | None:
    last = public.day - (public.phase == "dawn") if public else 0
    return (last, last) if last else None


def _is_allowed(step: Callable[..., object], *arguments: object) -> bool:
    try:
        step(*arguments)
    except Refusal:
        return False
    return True
