"""What each panel holds for the caller, who is shown only what they may see and set."""

from collections.abc import Sequence
from functools import partial

from rules.core.state import Member
from rules.errors import Refusal
from rules.service.actions.day import Join
from rules.service.actions.house import ShowHouseRules
from rules.service.actions.more import AskToLeave, ShowMore
from rules.service.actions.panels import AddNpc, OpenPanel, Rename, SendSheet, Topic
from rules.service.answers import Answer
from rules.service.buttons import Moment
from rules.service.party import access, told
from rules.service.party.open_party import OpenParty
from rules.service.party.questions import Question
from rules.service.views.offers import screen_button
from rules.service.views.panels import Subject, panel_card, settings_by_group, sheet_by_group
from rules.text import strong


def reply(
    party: OpenParty, topic: Topic, notes: Sequence[str] = (), member: Member | None = None
) -> Answer:
    """Answer with a panel, in place of the one that was pressed if there was one."""
    return party.out.turn_page(panel_card(subject(party, topic, member), notes))


def subject(party: OpenParty, topic: Topic, member: Member | None = None) -> Subject:
    if topic not in ("stats", "orders"):
        return _gms(party, topic)
    member = member or next(iter(access.own_members(party)), None)
    return _orders(party, member) if topic == "orders" else _stats(party, member)


def named(party: OpenParty, whom: int) -> Member:
    """Return the member that a button names, if the caller may still act for them."""
    everyone: list[Member] = party.public.everyone
    for each in everyone:
        if each.id == whom:
            access.require_control(party, each)
            return each
    raise Refusal("That character has left the party. /status shows who is in it.")


def within_reach(party: OpenParty) -> list[Member]:
    """Return everyone for whom the caller may act."""
    return party.public.everyone if party.is_gm else access.own_members(party)


def _gms(party: OpenParty, topic: Topic) -> Subject:
    access.require_gm(party)
    phrases, public, secret = party.game.phrases, party.public, party.state.secret
    vocabulary = getattr(phrases, topic)
    make = partial(Subject, party_id=party.id, topic=topic, vocabulary=vocabulary, public=public)
    if topic == "adjustments":
        return make(
            title="Adjustments",
            current={},
            models={slot.model for slot in vocabulary.slots.values()},
            asks_whom=[phrases.member_adjustments],
            lines=["Hurt or heal someone, or change the supplies. The party is told of each."],
        )
    held: dict[Topic, tuple[str, list[object]]] = {
        "options": ("Options", [public.options]),
        "land": ("The land", [public.land, secret.ratings]),
        "fudges": ("Fudges", [secret.fudges]),
    }
    title, targets = held[topic]
    current = vocabulary.values(*targets)
    button = Moment(party.id).button
    more = [button("Orders", OpenPanel("orders")), button("House rules", ShowHouseRules())]
    return make(
        title=title,
        current=current,
        models=[type(target) for target in targets],
        lines=settings_by_group(vocabulary, current, public) or ["Nothing is set."],
        buttons=more if topic == "options" else [],
        secret=topic != "options",
    )


def _orders(party: OpenParty, member: Member | None) -> Subject:
    vocabulary, seen, shared = (
        party.game.phrases.orders,
        told.for_caller(party),
        party.public.orders,
    )
    own = [member.orders] if member else []
    holders = [*([(member.name, member.orders)] if member else []), ("The party", shared)]
    lines = []
    for name, orders in holders:
        given = settings_by_group(vocabulary, vocabulary.values(orders), seen)
        lines += [strong(name), " · ".join(given) or "No orders."]
    targets = [*own, *[shared] * access.has_free_hand(party)]
    button = Moment(party.id).button
    buttons = [button("Sheet", OpenPanel("stats", member.id))] if member else []
    if not (member or party.is_gm or seen.options.joining == "closed"):
        buttons.append(button("Join", Join()))
    buttons.append(button("More", ShowMore()))
    buttons += [screen_button(party.id)] * party.is_gm
    return Subject(
        party_id=party.id,
        topic="orders",
        title="Standing orders",
        vocabulary=vocabulary,
        public=seen,
        current=vocabulary.values(*targets),
        models=[type(target) for target in targets],
        member=member,
        members=within_reach(party),
        lines=lines,
        buttons=buttons,
    )


def _stats(party: OpenParty, member: Member | None) -> Subject:
    game, seen, members = party.game, told.for_caller(party), within_reach(party)
    if not members:
        if party.is_gm:
            raise Question(
                "Nobody has joined yet.", Moment(party.id).button("Add an NPC", AddNpc())
            )
        raise access.outsider(party, "You have no character in this party.")
    member = member or members[0]
    known = next((each for each in seen.everyone if each.id == member.id), member)
    current, button = game.phrases.stats.values(member.sheet), Moment(party.id).button
    buttons = [
        button("Orders", OpenPanel("orders", member.id)),
        button("Rename", Rename(member.id)),
    ]
    if game.characters.file:
        buttons.append(button("Send a sheet", SendSheet(member.id)))
    buttons.append(button("Leave or hand over", AskToLeave(member.id)))
    return Subject(
        party_id=party.id,
        topic="stats",
        title=f"{member.name} (NPC)" if member.npc else member.name,
        vocabulary=game.phrases.stats,
        public=seen,
        current=current,
        models=[type(member.sheet)],
        member=member,
        members=members,
        lines=[
            *filter(None, game.views.character(seen, known)),
            *sheet_by_group(game.phrases.stats, current, seen),
        ],
        buttons=buttons,
    )
