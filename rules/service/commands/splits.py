"""Splitting a party, and joining it again. Stores are conserved, in one transaction."""

from copy import deepcopy

from rules import limits
from rules.core import roster
from rules.core.dice import derived_key
from rules.core.options import YEAR
from rules.core.state import Member
from rules.core.stores import move_stores
from rules.errors import Refusal
from rules.journey import fog, pathfinding
from rules.service import pages
from rules.service.answers import Answer, Caller, Card, Venue
from rules.service.choosing import may_ask
from rules.service.party import access, questions
from rules.service.party.founding import found, retire
from rules.service.party.narration import chronicle, hand_over
from rules.service.party.open_party import OpenParty
from rules.service.party.table_cache import save_tables
from rules.service.service import Service
from rules.service.views import history, screen
from rules.service.views.own_tables import as_files
from rules.text import channel_link, counted, listing, new_name


async def split(
    service: Service, caller: Caller, names: str, venue: Venue, name: str | None
) -> Answer:
    async with service.change(caller, gm=True) as old:
        game, public = old.game, old.public
        leaving = {member.id: member for member in leavers(old, names)}
        state = deepcopy(old.state)
        state.public.name = new_name(name or f"{public.name[: limits.NAME_LENGTH - 3]} II")
        *_, newest = state.secret.key, *state.secret.later_keys.values()
        state.secret.key = derived_key(newest, f"split {old.counters.last_page}")
        state.secret.later_keys = {}
        for half, goes in ((state.public, True), (public, False)):
            half.members = [m for m in half.members if (m.id in leaving) == goes]
            half.joining = [m for m in half.joining if (m.id in leaving) == goes]
        state.public.stores = type(public.stores)()
        gone, left = (roster.total_shares(half.everyone) for half in (state.public, public))
        move_stores(public.stores, state.public.stores, gone, gone + left)

        new = await found(old.store, caller, venue, game, state)
        new.row.gm_channel_id = old.row.gm_channel_id
        leader = old.seats.leader
        new.seats.gms, new.seats.claimed_at = list(old.seats.gms), old.seats.claimed_at
        succession = access.pass_the_lead(old, list(leaving.values()))
        _move_seats(old, new, {member_id: member_id for member_id in leaving})
        new.seats.leader = leader
        new.seats.settle_leader(new.public.everyone, leaving=leader)
        if old.tables:
            save_tables(new, old.tables)
        await service.maps.load(new)
        who = listing((member.name for member in leaving.values()), most=6)
        chronicle(
            old,
            f"The party splits. The new party, {state.public.name}, is {who}.",
            *succession,
            aside=f"They play in {channel_link(venue.channel_id)}.",
        )
        hand_over(new, f"{state.public.name} splits from {public.name}: {who}.")
        new.out.whisper(screen.briefing_card(new.id, new.turn), durable=False)
        old.end_undo_history()
        old.out.reply(f"Split. {state.public.name} has its share of the stores, and its own dice.")
        old.out.answer.batches.append(await new.save())
    return old.out.answer


def leavers(party: OpenParty, names: str) -> list[Member]:
    """Return those named, if the party can split so."""
    if party.public.paused:
        raise Refusal("A scene is open. End it with Resume, then split.")
    leaving = access.find_members(party, names)
    if len({member in leaving for member in party.public.members}) < 2:
        raise Refusal("Each half needs someone in it. To move them all, use /party move.")
    return leaving


@may_ask
async def merge(service: Service, caller: Caller, channel_id: int) -> Answer:
    """Move this party into the one in another channel, whose day and ledgers go on."""
    async with service.change(caller, gm=True) as source:
        rows = await source.store.parties_at(channel_id)
        row = next((row for row in rows if row.channel_id == channel_id), None)
        if row is None or row.id == source.id:
            raise Refusal("Name the channel of the other party, the one that this one joins.")
        target = OpenParty(source.store, row, caller.now, caller.user_id)
        _require_ready(source, target)
        if source.turn.atlas and target.id in source.others:
            await service.maps.load(target)
            _ask_if_apart(source, target, caller)
            fog.share(source.turn, target.turn)
            pathfinding.replan(target.game, target.public)

        movers = source.public.members
        roster.require_room(target.public, movers)
        new_ids = {m.id: n for n, m in enumerate(movers, target.counters.last_member + 1)}
        for member in movers:
            member.id = new_ids[member.id]
        target.counters.last_member += len(movers)
        target.public.members += movers
        renamed = roster.tell_apart(target.public.members)
        source.public.members = []
        move_stores(source.public.stores, target.public.stores, 1, 1)
        _move_seats(source, target, new_ids)

        who = listing((member.name for member in movers), most=6) or "nobody"
        hand_over(target, f"{source.public.name} joins the party, bringing {who}.", *renamed)
        source.out.bid_farewell(
            source.row.channel_id, f"This party has rejoined {channel_link(channel_id)}."
        )
        target.end_undo_history()
        source.end_undo_history()
        retire(source.row, source.time)
        # Empty, it is not worth restoring.
        source.row.former_channel_id = None
        await _take_in_journal(source, target)
        source.out.reply(f"Merged into {target.public.name}, whose /journal now tells of both.")
        await _hand_back_tables(service, source, target)
        source.out.answer.batches.append(await target.save())
    return source.out.answer


async def _take_in_journal(source: OpenParty, target: OpenParty) -> None:
    """File each page under its own day, or under today if the other party had got ahead."""
    rows = []
    for row in await source.read_journal():
        page = history.told_apart(pages.whole(row), source.name, source.game.words.turn)
        page.day = min(page.day, target.public.day)
        target.counters.last_page += 1
        number = target.counters.last_page
        rows.append(pages.to_row(page, number, undoable=False, withdrawn=row.withdrawn))
    if rows:
        target.store.append_journal(target.id, rows)


async def _hand_back_tables(service: Service, source: OpenParty, target: OpenParty) -> None:
    """The other party's tables stay in force, so any that it lacks go back to the GM."""
    await service.tables.load(target)
    kept = target.tables.values()
    if gone := [(key, table) for key, table in source.tables.items() if table not in kept]:
        note = (
            f"{target.name} keeps its own tables. Those that only {source.name} had are attached."
        )
        source.out.answer.aside = Card(lines=[note], files=as_files(gone), secret=True)


def _move_seats(source: OpenParty, target: OpenParty, new_ids: dict[int, int]) -> None:
    for old_id, new_id in new_ids.items():
        if (owner := source.seats.owners.pop(old_id, None)) is not None:
            target.seats.owners[new_id] = owner
    # Whoever was an outsider to one half's GM channel is an outsider to the other's.
    target.seats.played = sorted({*target.seats.played, *source.seats.played})
    target.seats.former_gms = sorted({*target.seats.former_gms, *source.seats.former_gms})
    target.seats.settle_leader(target.public.everyone)


def _ask_if_apart(source: OpenParty, target: OpenParty, caller: Caller) -> None:
    here, there = source.turn.bearings.at, target.turn.bearings.at
    differences = []
    if here != there:
        differences.append(f"{source.name} is in hex {here}, and {target.name} in hex {there}.")
    if source.public.date != target.public.date:
        behind = (target.public.date - source.public.date + YEAR // 2) % YEAR - YEAR // 2
        when = "behind" if behind > 0 else "ahead of"
        differences.append(f"{source.name} is {counted(abs(behind), 'day')} {when} {target.name}.")
    if differences and not caller.confirmed:
        text = f"{' '.join(differences)} Merge them at the place and date of {target.name}?"
        raise questions.Doubt(text, source, caller, "Merge")


def _require_ready(source: OpenParty, target: OpenParty) -> None:
    if not target.is_gm:
        raise Refusal("You must be a GM of both parties. Ask the other's GM for /party roles.")
    if source.game.key != target.game.key:
        raise Refusal(f"That party plays {target.game.title}. Only one game's parties can merge.")
    for half in (source, target):
        public = half.public
        if public.paused or public.phase != "dawn":
            raise Refusal(f"Parties merge at dawn. Finish the turn of {public.name} first.")
