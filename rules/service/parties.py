"""Starting a party, its settings, and who runs it."""

from collections.abc import Collection
from dataclasses import dataclass

from rules.core.dice import new_key
from rules.core.errors import Refusal
from rules.core.text import channel_link, clean_name, listing, mention, quoted
from rules.registry import SYSTEMS
from rules.service.answers import Answer, Caller, Card, Venue, line
from rules.service.campaign import Campaign
from rules.service.desk import UseCases, own_channel, require_vacant
from rules.service.forms import form_card
from rules.service.schedule import DAY_SECONDS, next_recap
from rules.service.seats import Claim

_CLAIM_DAYS = 7


@dataclass(frozen=True, slots=True, kw_only=True)
class RoleChanges:
    add_gm: int | None = None
    remove_gm: int | None = None
    leader: int | None = None
    gm_channel: int | None = None
    whisper_by_dm: bool = False


class Parties(UseCases):
    async def create(self, caller: Caller, name: str, system_key: str) -> Answer:
        if (system := SYSTEMS.get(system_key)) is None:
            raise Refusal(f"I don't play {quoted(system_key)}. Pick {listing(SYSTEMS, 'or')}.")
        party = system.new_party(clean_name(name), new_key(self._desk.entropy))
        async with self._desk.transaction(caller) as store:
            campaign = await self._desk.found(store, caller, own_channel(caller), system, party)
            welcome = [
                f"A {system.title} party, run by {mention(caller.user_id)}.",
                "Join with /character add. /help shows how a turn goes.",
            ]
            campaign.announce(Card(party.public.name, welcome))
            advice = [
                *system.advice(campaign.turn),
                "Set the scene with /gm land and /gm route. Secrets reach you by DM, and /danger "
                "shows them at any time.",
                _recap_line(campaign),
            ]
            card = Card(f"You are the GM of {party.public.name}", advice, secret=True)
            return Answer(card, [await campaign.save()])

    async def set_options(self, caller: Caller, phrase: str | None) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            vocabulary, public = campaign.system.options, campaign.public
            if not phrase:
                return Answer(form_card("Options", vocabulary, public.options, public.orders))
            changes = vocabulary.parse(phrase)
            vocabulary.apply(changes, public.options, public.orders)
            lines = [f"Set: {vocabulary.show(changes)}."]
            if changes.keys() & {"recap", "timezone"}:
                campaign.row.recap_due = next_recap(public.options, caller.now)
                lines.append(_recap_line(campaign))
            if public.options.autopilot and public.options.recap is None:
                lines.append("Autopilot plays at recap time, so it waits until you set one.")
            campaign.reply(Card(lines=lines))
        return campaign.answer

    async def roles(self, caller: Caller, changes: RoleChanges) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            seats, row = campaign.seats, campaign.row
            before = _roles_line(campaign)
            _change_gms(campaign, changes.add_gm, changes.remove_gm)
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

    async def move(self, caller: Caller, venue: Venue) -> Answer:
        async with self._desk.change(caller, gm=True) as campaign:
            await require_vacant(campaign.store, venue)
            campaign.row.channel_id = venue.channel_id
            campaign.announce(line(f"{campaign.public.name} now plays here. See /status."))
            campaign.answer.in_passing = line(
                f"The party has moved to {channel_link(venue.channel_id)}."
            )
            campaign.reply("Moved. Cards and recaps go to the new channel from now on.")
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
                seats.gms, seats.claim = [caller.user_id], None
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
                campaign.seats.forget(caller.user_id)
                await campaign.save()
            await store.unmention(caller.user_id)
        return Answer(
            line("Your Discord id is erased from every party. Your characters are now the GM's.")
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
    claim = campaign.seats.claim
    if claim is None or claim.user_id != campaign.user_id:
        return False
    hours = -((campaign.time - claim.since - _CLAIM_DAYS * DAY_SECONDS) // 3600)
    if hours > 0:
        raise Refusal(f"The GM has {hours} more hours to answer your notice. Claim again then.")
    return True


def _give_notice(campaign: Campaign) -> None:
    seats = campaign.seats
    seats.claim = Claim(campaign.user_id, campaign.time)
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


def _recap_line(campaign: Campaign) -> str:
    options = campaign.public.options
    if options.recap is None:
        return "The daily recap is off."
    return (
        f"The recap is posted daily at {options.recap:%H:%M} {options.timezone}; "
        "/party set changes that."
    )
