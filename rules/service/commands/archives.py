"""Taking a party out of the bot and bringing it back: export, import, delete and restore."""

import re
from collections.abc import Collection

from rules.errors import Refusal
from rules.games.registry import SYSTEMS
from rules.service import export_file
from rules.service.answers import Answer, Caller, Card, File, line
from rules.service.commands import records
from rules.service.party.campaign import Campaign
from rules.service.party.desk import UseCases
from rules.service.party.founding import found, own_channel, require_space, require_vacant
from rules.service.party.schedule import DAY_SECONDS
from rules.service.party.shelf import save_tables
from rules.service.views import screen
from rules.store.transaction import Transaction

RESTORE_DAYS = 30


class Archives(UseCases):
    async def export(self, caller: Caller) -> Answer:
        note = "The whole party, secrets included. /party import brings it back, here or elsewhere."
        return Answer(Card(lines=[note], files=[await self._file(caller)]))

    async def import_party(self, caller: Caller, data: bytes) -> Answer:
        async with self._desk.database.read() as store:
            await require_vacant(store, own_channel(caller))
        # However small the file, it may unpack to a great deal.
        unpacked = await self._desk.workers.run(export_file.unpack, data)
        async with self._desk.transaction(caller) as store:
            system, public = SYSTEMS[unpacked.system_key], unpacked.party.public
            new = await found(store, caller, own_channel(caller), system, unpacked.party)
            if unpacked.tables:
                await save_tables(new, unpacked.tables)
            if unpacked.journal:
                await store.append_journal(new.row.id, unpacked.journal)
            new.pulse.last_page = new.pulse.last_page_recapped = len(unpacked.journal)
            today = f"{system.turn_word} {public.day}"
            new.announce(line(f"{public.name} carries on here from {today}. See /status."))
            card = screen.briefing_card(new)
            card.lines[:0] = ["You are its GM. Hand out the characters with /character give.", ""]
            return Answer(card, [await new.save()])

    async def ask_to_delete(self, caller: Caller) -> Answer:
        async with self._desk.look(caller, gm=True) as campaign:
            return Answer(
                line(
                    f"Delete {campaign.public.name}? You get its export, and /party restore "
                    f"brings it back for {RESTORE_DAYS} days. After that it is gone.",
                    campaign.button("Delete", "delete"),
                )
            )

    async def delete(self, caller: Caller) -> Answer:
        note = f"Deleted. /party restore in its channel brings it back for {RESTORE_DAYS} days."
        card = Card(lines=[note])
        try:
            card.files = [await self._file(caller)]
        except export_file.TooLarge as refusal:
            card.lines.append(str(refusal))
        async with self._desk.change(caller, gm=True) as campaign:
            retire(campaign)
            campaign.reply(card)
        return campaign.answer

    async def homes(self, caller: Caller) -> list[int]:
        """Return the other channels that the caller's parties on this server call home."""
        async with self._desk.database.read() as store:
            homes = (_home(campaign) for campaign in await _own_parties(store, caller))
            return [home for home in homes if home and home != caller.channel_id]

    async def restore(self, caller: Caller, lost_channels: Collection[int] = ()) -> Answer:
        """Bring back the party last deleted from this channel, or else one whose own is lost."""
        async with self._desk.transaction(caller) as store:
            own = await _own_parties(store, caller)
            here = [c for c in own if c.row.former_channel_id == caller.channel_id]
            stranded = [c for c in own if _home(c) in lost_channels]
            if not (here or stranded):
                raise Refusal(
                    f"No party of yours was deleted here in the last {RESTORE_DAYS} days, or has "
                    "lost its channel. If you have an export, use /party import."
                )
            campaign = max(
                here or stranded, key=lambda c: c.row.deleted_at or caller.now.timestamp()
            )
            row, venue = campaign.row, own_channel(caller)
            await require_vacant(store, venue._replace(may_host=venue.may_host or bool(here)))
            if row.channel_id is None:
                await require_space(store, row.guild_id)
            row.channel_id, row.former_channel_id, row.deleted_at = caller.channel_id, None, None
            campaign.announce(line(f"{campaign.public.name} is back. See /status."))
            return Answer(line("Restored, just as it was."), [await campaign.save()])

    async def _file(self, caller: Caller) -> File:
        async with self._desk.look(caller, gm=True) as campaign:
            await self._desk.shelf.load(campaign)
            journal = await records.whole_journal(campaign)
        row = campaign.row
        data = await self._desk.workers.scaled(
            records.size_of(journal),
            export_file.pack,
            row.system,
            row.document,
            dict(campaign.tables),
            journal,
        )
        stem = re.sub(r"[^a-z0-9]+", "-", campaign.public.name.casefold()).strip("-") or "party"
        return File(f"{stem}.trailwarden.json.gz", data)


async def _own_parties(store: Transaction, caller: Caller) -> list[Campaign]:
    """Return the parties on this server that the caller runs, and that are not past restoring."""
    oldest = caller.now.timestamp() - RESTORE_DAYS * DAY_SECONDS
    campaigns = (
        Campaign(store, row, caller.now, caller.user_id)
        for row in await store.parties_seating(caller.user_id)
        if row.guild_id == caller.guild_id and (row.deleted_at is None or row.deleted_at > oldest)
    )
    return [campaign for campaign in campaigns if campaign.is_gm]


def _home(campaign: Campaign) -> int | None:
    return campaign.row.channel_id or campaign.row.former_channel_id


def retire(campaign: Campaign) -> None:
    """Take a party out of its channel. The daily purge erases it when its time is up."""
    row = campaign.row
    row.former_channel_id, row.channel_id = row.channel_id, None
    row.deleted_at, row.recap_due = campaign.time, None
