"""Taking a party out of the bot and bringing it back: export, import, delete and restore."""

import re

from rules.core.errors import Refusal
from rules.registry import SYSTEMS
from rules.service import export_file, records, screen
from rules.service.answers import Answer, Caller, Card, File, Venue, line
from rules.service.campaign import Campaign
from rules.service.desk import UseCases, own_channel, require_space, require_vacant, save_tables
from rules.service.schedule import DAY_SECONDS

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
            new = await self._desk.found(store, caller, own_channel(caller), system, unpacked.party)
            if unpacked.tables:
                new.tables = unpacked.tables
                await save_tables(new, unpacked.tables)
            if unpacked.journal:
                await store.append_journal(new.row.id, unpacked.journal)
            new.pulse.pages = new.pulse.recapped_pages = len(unpacked.journal)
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

    async def restore(self, caller: Caller) -> Answer:
        """Bring back the party that the caller last deleted from this channel."""
        async with self._desk.transaction(caller) as store:
            oldest = caller.now.timestamp() - RESTORE_DAYS * DAY_SECONDS
            rows = await store.parties_deleted_from(caller.channel_id)
            rows = sorted(rows, key=lambda row: row.deleted_at or 0, reverse=True)
            recent = (row for row in rows if (row.deleted_at or 0) > oldest)
            campaigns = (Campaign(store, row, caller.now, caller.user_id) for row in recent)
            if (campaign := next((c for c in campaigns if c.is_gm), None)) is None:
                raise Refusal(
                    f"No party of yours was deleted here in the last {RESTORE_DAYS} days. "
                    "If you have its export, use /party import."
                )
            row = campaign.row
            await require_vacant(store, Venue(caller.channel_id, may_host=True))
            await require_space(store, row.guild_id)
            row.channel_id, row.former_channel_id, row.deleted_at = caller.channel_id, None, None
            campaign.announce(line(f"{campaign.public.name} is back. See /status."))
            return Answer(line("Restored, just as it was."), [await campaign.save()])

    async def _file(self, caller: Caller) -> File:
        async with self._desk.look(caller, gm=True) as campaign:
            await self._desk.load_tables(campaign)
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


def retire(campaign: Campaign) -> None:
    """Take a party out of its channel. The daily purge erases it when its time is up."""
    row = campaign.row
    row.former_channel_id, row.channel_id = row.channel_id, None
    row.deleted_at, row.recap_due = campaign.time, None
