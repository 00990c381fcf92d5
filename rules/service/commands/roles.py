"""Who runs a party: naming GMs and the leader, claiming it, and being forgotten."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.errors import Refusal
from rules.service.actions.party import ForgetMe, KeepParty
from rules.service.answers import Answer, Caller, Card, PickedChannel, line
from rules.service.buttons import Moment
from rules.service.party import access, settings
from rules.service.party.founding import change_the_dice
from rules.service.party.open_party import OpenParty, open_each
from rules.service.party.schedule import DAY_SECONDS
from rules.service.service import Service
from rules.text import listing, mention

_CLAIM_DAYS = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class RoleChanges:
    add_gm: int | None = None
    remove_gm: int | None = None
    leader: int | None = None
    gm_channel: PickedChannel | None = None
    whisper_by_dm: bool = False


async def change(service: Service, caller: Caller, changes: RoleChanges) -> Answer:
    async with service.change(caller, gm=True) as party:
        seats, row = party.seats, party.row
        gms, leader = list(seats.gms), seats.leader
        _change_gms(party, changes.add_gm, changes.remove_gm)
        if changes.remove_gm:
            change_the_dice(party, service.entropy)
        seats.leader = changes.leader or seats.leader
        if changes.whisper_by_dm:
            row.gm_channel_id = None
        elif changes.gm_channel is not None:
            await settings.set_gm_channel(party, changes.gm_channel)
        _tell_of_roles(party, gms, leader)
        lines = [_roles_line(party), *settings.where_whispers_go(party, changes.gm_channel)]
        return party.out.reply(Card(lines=lines))


async def gms(service: Service, caller: Caller) -> list[int]:
    async with service.look(caller) as party:
        return party.seats.gms


async def claim(service: Service, caller: Caller, departed: Collection[int]) -> Answer:
    """Take over at once if the GMs are all among `departed`, or else after notice."""
    async with service.change(caller) as party:
        seats = party.seats
        if party.is_gm:
            raise Refusal("You are already a GM of this party. See /party roles.")
        if not caller.manages_server:
            raise Refusal("Claiming a party takes Manage Server. Ask someone who has it.")
        if set(seats.gms) <= set(departed) or _notice_has_run(party):
            seats.former_gms = sorted({*seats.former_gms, *seats.gms})
            gms, seats.gms, seats.claimed_at = seats.gms, [caller.user_id], None
            change_the_dice(party, service.entropy)
            _tell_of_roles(party, gms, seats.leader)
            party.out.reply("You are now the GM. /danger shows where things stand.")
        else:
            _give_notice(party)
    return party.out.answer


async def keep(service: Service, caller: Caller) -> Answer:
    """Answer a claim. Opening the party as its GM is what cancels one."""
    async with service.change(caller, gm=True) as party:
        return party.out.reply("The party stays yours.")


async def forget(service: Service, caller: Caller, *, sure: bool = False) -> Answer:
    """Erase a user's id from every party, on every server."""
    async with service.transaction(caller) as store:
        rows = await store.parties_seating(caller.user_id)
        parties = open_each(store, rows, caller.now)
        orphans = [c for c in parties if c.seats.gms == [caller.user_id] and c.row.channel_id]
        if orphans and not sure:
            return Answer(
                line(
                    f"You are the only GM of {listing(c.name for c in orphans)}. "
                    "Name another with /party roles first, or leave it for /party claim.",
                    Moment(orphans[0].id).button("Forget me anyway", ForgetMe()),
                )
            )
        for party in parties:
            if caller.user_id in party.seats.gms:
                change_the_dice(party, service.entropy)
            _leave_the_gm_channel(party, caller.user_id)
            party.seats.forget(caller.user_id)
        batches = [await party.save() for party in parties]
        for row in rows:
            if row.id not in {party.id for party in parties}:
                row.seats = row.seats.replace(str(caller.user_id), "0")
                store.save_party(row, ["seats"])
                store.reseat(row.id, come=(), gone=[caller.user_id])
        store.unmention(caller.user_id)
    done = "Your Discord id is erased from every party. Your characters are now the GM's."
    return Answer(line(done), batches)


def _leave_the_gm_channel(party: OpenParty, user_id: int) -> None:
    """With no id, there is no telling whether someone who has sat at this table can read it."""
    seats = party.seats
    if party.row.gm_channel_id and user_id in (*seats.gms, *seats.outsiders()):
        party.row.gm_channel_id = None
        party.out.whisper(
            line(
                f"Someone who played in or ran {party.name} has had their id erased, so whispers "
                "go by DM from now on. Once you are sure that no player can read the GM channel, "
                "name it again with /party roles."
            )
        )


def _change_gms(party: OpenParty, added: int | None, removed: int | None) -> None:
    seats = party.seats
    if added is not None and added not in seats.gms:
        seats.gms.append(added)
    if removed is None:
        return
    if removed not in seats.gms:
        raise Refusal(
            f"{mention(removed)} is not a GM here. /party roles, with no option, lists the GMs."
        )
    if seats.gms == [removed]:
        raise Refusal("A party needs a GM. Name another with add_gm first.")
    seats.gms.remove(removed)
    seats.former_gms = sorted({*seats.former_gms, removed})


def _notice_has_run(party: OpenParty) -> bool:
    if (claimed_at := party.seats.claimed_at) is None:
        return False
    hours = -((party.time - claimed_at - _CLAIM_DAYS * DAY_SECONDS) // 3600)
    if hours > 0:
        raise Refusal(f"The GM has {hours} more hours to answer the notice. Claim again then.")
    return True


def _give_notice(party: OpenParty) -> None:
    seats = party.seats
    seats.claimed_at = party.time
    notice = line(
        f"{mention(party.user_id)} asks to take over {party.name}. That can go ahead "
        f"in {_CLAIM_DAYS} days, unless a GM presses Keep or plays on.",
        Moment(party.id).button("Keep", KeepParty()),
    )
    notice.pings = [party.user_id, *seats.gms]
    party.out.announce(notice)
    party.out.reply(f"Notice is posted. With no answer, claim again in {_CLAIM_DAYS} days.")


def _tell_of_roles(party: OpenParty, gms: list[int], leader: int | None) -> None:
    """Say what differs from these, and ping whoever has a new role."""
    seats = party.seats
    added = [user for user in seats.gms if user not in gms]
    card = Card(lines=[f"{mention(user)} is now a GM." for user in added], pings=added)
    if gone := len(set(gms) - set(seats.gms)):
        card.lines.append(f"{'A GM has' if gone == 1 else 'The earlier GMs have'} stood down.")
    if seats.leader and seats.leader != leader:
        card.lines.append(f"{mention(seats.leader)} now leads the party.")
        card.pings = list(dict.fromkeys([*added, seats.leader]))
    if card.lines:
        party.out.announce(card)


def _roles_line(party: OpenParty) -> str:
    seats = party.seats
    leader = access.player_name(party, seats.leader) if seats.leader else "the first player to join"
    return f"GM: {listing(map(mention, seats.gms))} · Leader: {leader}"
