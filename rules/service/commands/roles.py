"""Who runs a party: naming GMs and the leader, claiming it, and being forgotten."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

from rules.core.dice import new_key
from rules.errors import Refusal
from rules.service.answers import Answer, Caller, Card, line
from rules.service.party.campaign import Campaign
from rules.service.party.desk import DAMAGE, UseCases
from rules.service.party.schedule import DAY_SECONDS
from rules.text import listing, mention

_CLAIM_DAYS = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class RoleChanges:
    add_gm: int | None = None
    remove_gm: int | None = None
    leader: int | None = None
    gm_channel: int | None = None
    whisper_by_dm: bool = False


class Roles(UseCases):
    async def change(self, caller: Caller, changes: RoleChanges) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            seats, row = campaign.seats, campaign.row
            before = _roles_line(campaign)
            _change_gms(campaign, changes.add_gm, changes.remove_gm)
            if changes.remove_gm:
                self._change_the_dice(campaign)
            seats.leader = changes.leader or seats.leader
            if changes.whisper_by_dm:
                row.gm_channel_id = None
            elif changes.gm_channel is not None:
                hosted = await campaign.store.parties_at(changes.gm_channel)
                if any(other.channel_id == changes.gm_channel for other in hosted):
                    raise Refusal("A party plays in that channel. Pick one that only GMs can read.")
                row.gm_channel_id = changes.gm_channel
            if (after := _roles_line(campaign)) != before:
                campaign.announce(line(after))
            whispers = (
                "Whispers go to the GM channel, or by DM while a player or former GM can read it."
                if row.gm_channel_id
                else "Whispers go by DM."
            )
            campaign.reply(Card(lines=[after, whispers]))
        return campaign.answer

    async def gms(self, caller: Caller) -> list[int]:
        async with self._desk.look(caller) as campaign:
            return campaign.seats.gms

    async def claim(self, caller: Caller, departed: Collection[int]) -> Answer:
        """Take over at once if the GMs are all among `departed`, or else after notice."""
        async with self._desk.change(caller) as campaign:
            seats = campaign.seats
            if campaign.is_gm:
                raise Refusal("You are already a GM of this party. See /party roles.")
            if not caller.manages_server:
                raise Refusal("Claiming a party takes Manage Server. Ask someone who has it.")
            if set(seats.gms) <= set(departed) or _notice_has_run(campaign):
                seats.former_gms = sorted({*seats.former_gms, *seats.gms})
                seats.gms, seats.claimed_at = [caller.user_id], None
                self._change_the_dice(campaign)
                campaign.announce(line(_roles_line(campaign)))
                campaign.reply("You are now the GM. /danger shows where things stand.")
            else:
                _give_notice(campaign)
        return campaign.answer

    async def keep(self, caller: Caller) -> Answer:
        """Answer a claim. Opening the party as its GM is what cancels one."""
        async with self._desk.change(caller, gm=True) as campaign:
            campaign.reply("The party stays yours.")
        return campaign.answer

    async def forget(self, caller: Caller, *, sure: bool = False) -> Answer:
        """Erase a user's id from every party, on every server."""
        async with self._desk.transaction(caller) as store:
            rows = await store.parties_seating(caller.user_id)
            campaigns = [Campaign(store, row, caller.now) for row in rows]
            orphans = [c for c in campaigns if c.seats.gms == [caller.user_id] and c.row.channel_id]
            if orphans and not sure:
                return Answer(
                    line(
                        f"You are the only GM of {listing(c.public.name for c in orphans)}. "
                        "Name another with /party roles first, or leave it for /party claim.",
                        orphans[0].button("Forget me anyway", "forget"),
                    )
                )
            for campaign in campaigns:
                if caller.user_id in campaign.seats.gms:
                    self._change_the_dice(campaign)
                _leave_the_gm_channel(campaign, caller.user_id)
                campaign.seats.forget(caller.user_id)
            parcels = [await campaign.save() for campaign in campaigns]
            await store.unmention(caller.user_id)
        done = "Your Discord id is erased from every party. Your characters are now the GM's."
        return Answer(line(done), parcels)

    def _change_the_dice(self, campaign: Campaign) -> None:
        """A GM who leaves may hold an export, whose key would foretell every throw."""
        with suppress(*DAMAGE):
            tomorrow, secret = campaign.public.day + 1, campaign.party.secret
            earlier = {day: key for day, key in secret.later_keys.items() if day < tomorrow}
            secret.later_keys = earlier | {tomorrow: new_key(self._desk.entropy)}


def _leave_the_gm_channel(campaign: Campaign, user_id: int) -> None:
    """With no id, there is no telling whether someone who was a GM can still read it."""
    seats = campaign.seats
    if campaign.row.gm_channel_id and user_id in (*seats.gms, *seats.former_gms):
        campaign.row.gm_channel_id = None
        campaign.whisper(
            line(
                "A former GM has had their id erased, so whispers go by DM from now on. "
                "Once they cannot read the GM channel, name it again with /party roles."
            )
        )


def _change_gms(campaign: Campaign, added: int | None, removed: int | None) -> None:
    seats = campaign.seats
    if added is not None and added not in seats.gms:
        seats.gms.append(added)
    if removed is None:
        return
    if removed not in seats.gms:
        raise Refusal(f"{mention(removed)} is not a GM here. /party roles alone lists them.")
    if seats.gms == [removed]:
        raise Refusal("A party needs a GM. Name another with add_gm first.")
    seats.gms.remove(removed)
    seats.former_gms = sorted({*seats.former_gms, removed})


def _notice_has_run(campaign: Campaign) -> bool:
    if (claimed_at := campaign.seats.claimed_at) is None:
        return False
    hours = -((campaign.time - claimed_at - _CLAIM_DAYS * DAY_SECONDS) // 3600)
    if hours > 0:
        raise Refusal(f"The GM has {hours} more hours to answer the notice. Claim again then.")
    return True


def _give_notice(campaign: Campaign) -> None:
    seats = campaign.seats
    seats.claimed_at = campaign.time
    notice = line(
        f"{mention(campaign.user_id)} asks to take over {campaign.public.name}. That can go ahead "
        f"in {_CLAIM_DAYS} days, unless a GM presses Keep or plays on.",
        campaign.button("Keep", "keep"),
    )
    notice.pings = list(seats.gms)
    campaign.announce(notice)
    campaign.reply(f"Notice is posted. With no answer, claim again in {_CLAIM_DAYS} days.")


def _roles_line(campaign: Campaign) -> str:
    seats = campaign.seats
    leader = mention(seats.leader) if seats.leader else "the first player to join"
    return f"GM: {listing(map(mention, seats.gms))} · Leader: {leader}"
