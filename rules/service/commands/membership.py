"""Coming and going: a GM's answer to a newcomer, handing a character over, and leaving."""

from rules import limits
from rules.core import roster
from rules.core.state import Member
from rules.errors import Refusal
from rules.service.actions.day import Join
from rules.service.actions.party import AcceptOffer, DeclineOffer
from rules.service.answers import Answer, Caller, Card, line
from rules.service.buttons import Moment
from rules.service.choosing import may_ask
from rules.service.party import access, bench, joining, questions
from rules.service.party.counters import Departure
from rules.service.party.narration import names
from rules.service.party.open_party import OpenParty
from rules.service.party.seats import Offer
from rules.service.service import Service
from rules.text import mention


async def let_in(service: Service, caller: Caller, member: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        user, members = _take_application(party, member)
        notes = joining.seat(party, members, user)
        if not party.out.posts:
            party.out.announce(Card())
        card = party.out.posts[-1].card
        card.lines.append(f"Welcome, {mention(user)}. /help shows how a turn goes.")
        card.pings = [user]
        return party.out.reply(Card(lines=[f"You have let {names(members)} in.", *notes]))


async def turn_away(service: Service, caller: Caller, member: int) -> Answer:
    async with service.change(caller, gm=True) as party:
        user, members = _take_application(party, member)
        party.seats.turned_away = [*party.seats.turned_away, user][-limits.APPLICANTS :]
        # The channel is the only way to reach a player, so the answer itself stays private.
        notice = line(
            f"{mention(user)}, the GM has answered your request.",
            Moment(party.id).button("See the answer", Join()),
        )
        notice.pings = [user]
        party.out.announce(notice)
        return party.out.reply(
            f"You have turned {names(members)} away. I have pinged their player, who alone sees "
            "your answer. To stop all requests, set Joining to Closed in the party's options."
        )


@may_ask
async def give(service: Service, caller: Caller, character: str | None, to: int | None) -> Answer:
    """Offer a character to another player or, with nobody named, make it the GM's NPC."""
    async with service.change(caller) as party:
        member = access.controlled(party, character)
        access.count_errand(party)
        if to is None or to == caller.user_id:
            return party.out.reply(_hand_over(party, member, to))
        offer = Offer(caller.user_id, to)
        _require_allowed(party, member, offer)
        present = {each.id for each in party.public.everyone}
        party.seats.offers = {m: o for m, o in party.seats.offers.items() if m in present}
        party.seats.offers[member.id] = offer
        button = Moment(party.id).button
        party.out.announce(
            line(
                f"{member.name} is offered to {access.player_name(party, to)}.",
                button("Accept", AcceptOffer(member.id)),
                button("Decline", DeclineOffer(member.id)),
            )
        )
        return party.out.reply(
            f"{member.name} changes hands once the other player presses Accept. I have not pinged "
            "that player, so let them know."
        )


async def accept(service: Service, caller: Caller, member: int) -> Answer:
    async with service.change(caller) as party:
        offered, offer = _take_offer(party, member)
        if caller.user_id != offer.to:
            raise Refusal(f"Only {access.player_name(party, offer.to)} can accept {offered.name}.")
        _require_allowed(party, offered, offer)
        _hand_over(party, offered, offer.to)
    return party.out.answer


async def decline(service: Service, caller: Caller, member: int) -> Answer:
    async with service.change(caller) as party:
        offered, offer = _take_offer(party, member)
        if not (party.is_gm or caller.user_id in (offer.by, offer.to)):
            raise Refusal(f"That offer is for {access.player_name(party, offer.to)} to answer.")
        party.out.announce(line(f"{offered.name} does not change hands."))
    return party.out.answer


@may_ask
async def remove(service: Service, caller: Caller, character: str | None) -> Answer:
    async with service.change(caller) as party:
        members, public, seats = access.all_controlled(party, character), party.public, party.seats
        questions.ask_if_retry(party, caller, f"Remove {names(members)} as well?")
        access.begin_errand(party, f"removing {names(members)}")
        for member in members:
            if not (party.is_gm or party.game.characters.may_leave(public, member)):
                raise Refusal(f"Leaving {member.name} behind is the GM's call. Ask them.")
        # One who was waiting for dawn has no place in today to come back to.
        phases = {member.id: public.phase for member in public.members}
        roster.dismiss(party.game, public, members, party.counters.pool)
        if played := [member for member in members if member.id in seats.owners]:
            for member in played:
                left = Departure(public.day, phases.get(member.id, "dawn"), by_gm=party.is_gm)
                party.counters.departures[member.id] = left
            bench.put(party, played)
        verb = "leaves" if len(members) == 1 else "leave"
        joining.tell_of_roster(
            party, f"{names(members)} {verb} the party.", *access.pass_the_lead(party, members)
        )
        return party.out.reply(
            f"Removed {names(members)}. The GM can take that back with /gm undo."
        )


def _take_application(party: OpenParty, member_id: int) -> tuple[int, list[Member]]:
    user = party.seats.applicants.get(member_id, 0)
    if not (members := joining.applications(party).get(user)):
        raise Refusal("That request has been answered or replaced. /danger shows any that wait.")
    joining.withdraw(party, user)
    return user, members


def _take_offer(party: OpenParty, member_id: int) -> tuple[Member, Offer]:
    member = next((each for each in party.public.everyone if each.id == member_id), None)
    if not (member and (offer := party.seats.offers.pop(member_id, None))):
        raise Refusal("That offer is closed. /character give makes a new one.")
    return member, offer


def _require_allowed(party: OpenParty, member: Member, offer: Offer) -> None:
    """A player's gift must not get round the limits on joining."""
    seats, public = party.seats, party.public
    if offer.by in seats.gms:
        return
    if seats.owners.get(member.id) != offer.by:
        raise Refusal(f"{member.name} is no longer theirs to give.")
    newcomer = offer.to not in (*seats.gms, *seats.players(public.everyone))
    if public.options.joining == "closed" or (
        public.options.joining == "ask" and party.has_begun and newcomer
    ):
        raise Refusal(f"The GM decides who joins this party. Ask them to hand {member.name} over.")
    joining.require_place_for(party, offer.to, [member])


def _hand_over(party: OpenParty, member: Member, to: int | None) -> str:
    seats = party.seats
    former = seats.owners.pop(member.id, None)
    seats.offers.pop(member.id, None)
    member.npc, member.orders.away = to is None, False
    if to is not None:
        seats.owners[member.id] = to
    seats.settle_leader(party.public.everyone, leaving=former)
    fate = "is now an NPC" if to is None else f"is now played by {mention(to)}"
    party.out.announce(Card(lines=[text := f"{member.name} {fate}."], pings=[to] if to else []))
    return text
