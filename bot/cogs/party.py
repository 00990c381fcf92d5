"""/party."""

from functools import partial

import discord
from discord import Attachment, Interaction, TextChannel, User
from discord.app_commands import Choice, Group, autocomplete, choices, describe, rename

from bot.callers import download, person, venue_of
from bot.channels import ChannelOption
from bot.cogs.base import Cog, Name, Phrase, suggesting
from bot.taps import picked_channel
from rules.games.registry import GAMES
from rules.service.answers import Answer, Caller
from rules.service.commands import archives, house_rules, idle, parties, roles, splits
from rules.service.commands.roles import RoleChanges


class PartyCog(Cog):
    party = Group(name="party", description="Start, set up and look after a party.")

    @party.command(description="Start a party in this channel, with you as its GM.")
    @describe(name="What the party or its journey is called.", system="The game.")
    @choices(system=[Choice(name=f"{g.title}: {g.about}", value=key) for key, g in GAMES.items()])
    async def create(self, interaction: Interaction, name: Name, system: str) -> None:
        await self.run(interaction, parties.create, name, system)

    @party.command(name="set", description="GM: change the party's options.")
    @describe(options="Such as: recap 18:00, timezone Europe/Berlin. Leave out to see them.")
    @autocomplete(options=suggesting("options"))
    async def set_(self, interaction: Interaction, options: Phrase | None = None) -> None:
        await self.run(interaction, parties.set_options, options)

    @party.command(description="See this table's house rules. The GM can change any number.")
    @describe(
        phrase="GM: names and values, or a terrain such as: shroom forest = forest, speed 40%",
        file="GM: a file downloaded from /party rules. It replaces all the house rules.",
    )
    @rename(phrase="set")
    @autocomplete(phrase=suggesting("rules"))
    async def rules(
        self, interaction: Interaction, phrase: Phrase | None = None, file: Attachment | None = None
    ) -> None:
        async def work(by: Caller) -> Answer:
            data = (await download(file)).data if file else None
            return await house_rules.rules(self.service, by, phrase, data)

        await self.answer(interaction, work, slow=file is not None)

    @party.command(description="GM: name GMs and the leader, and choose where whispers go.")
    @describe(
        add_gm="A co-GM, who will see every secret.",
        remove_gm="A GM to stand down.",
        leader="The player who moves the party.",
        gm_channel="A channel for whispers, which players cannot read.",
        whisper_by_dm="Stop using a GM channel.",
    )
    async def roles(
        self,
        interaction: Interaction,
        add_gm: User | None = None,
        remove_gm: User | None = None,
        leader: User | None = None,
        gm_channel: TextChannel | None = None,
        whisper_by_dm: bool = False,
    ) -> None:
        async def work(by: Caller) -> Answer:
            changes = RoleChanges(
                add_gm=person(add_gm),
                remove_gm=person(remove_gm),
                leader=person(leader),
                gm_channel=picked_channel(gm_channel) if gm_channel else None,
                whisper_by_dm=whisper_by_dm,
            )
            return await roles.change(self.service, by, changes)

        await self.answer(interaction, work)

    @party.command(description="GM: move the party to another channel or thread.")
    @describe(channel="Where it will play.")
    async def move(self, interaction: Interaction, channel: ChannelOption) -> None:
        await self.answer(
            interaction, lambda by: parties.move(self.service, by, venue_of(channel, interaction))
        )

    @party.command(description="GM: send some members off as a party of their own.")
    @describe(
        members="Their names, with commas between.",
        channel="Where they will play.",
        name="The new party's name.",
    )
    async def split(
        self,
        interaction: Interaction,
        members: Phrase,
        channel: ChannelOption,
        name: Name | None = None,
    ) -> None:
        split = partial(splits.split, self.service, names=members, name=name)
        await self.answer(interaction, lambda by: split(by, venue=venue_of(channel, interaction)))

    @party.command(description="GM: join this party to another, at dawn.")
    @describe(into="The channel of the party that carries on.")
    async def merge(self, interaction: Interaction, into: ChannelOption) -> None:
        await self.run(interaction, splits.merge, into.id)

    @party.command(description="GM: get the whole party as a file.")
    async def export(self, interaction: Interaction) -> None:
        await self.run(interaction, archives.export)

    @party.command(name="import", description="Bring an exported party into this channel.")
    @describe(file="A file from /party export.")
    async def import_(self, interaction: Interaction, file: Attachment) -> None:
        async def work(by: Caller) -> Answer:
            return await archives.import_party(self.service, by, (await download(file)).data)

        await self.answer(interaction, work, slow=True)

    @party.command(description="GM: delete the party. It asks first.")
    async def delete(self, interaction: Interaction) -> None:
        await self.run(interaction, archives.ask_to_delete)

    @party.command(
        description="GM: bring back a party that was deleted here, or whose channel was."
    )
    async def restore(self, interaction: Interaction) -> None:
        async def work(by: Caller) -> Answer:
            homes = await archives.homes(self.service, by)
            lost = [home for home in homes if await _is_deleted(interaction.client, home)]
            return await archives.restore(self.service, by, lost)

        await self.answer(interaction, work)

    @party.command(description="Take over a party whose GM has gone. Needs Manage Server.")
    async def claim(self, interaction: Interaction) -> None:
        async def work(by: Caller) -> Answer:
            gms = await roles.gms(self.service, by) if by.manages_server else []
            departed = [gm for gm in gms if await _has_left(interaction.guild, gm)]
            return await roles.claim(self.service, by, departed)

        await self.answer(interaction, work)

    @party.command(name="list", description="See and remove idle parties. Needs Manage Server.")
    async def list_(self, interaction: Interaction) -> None:
        await self.run(interaction, idle.show)

    @party.command(name="forget-me", description="Erase your Discord id from every party.")
    async def forget_me(self, interaction: Interaction) -> None:
        await self.run(interaction, roles.forget)


async def _is_deleted(client: discord.Client, channel_id: int) -> bool:
    try:
        return not (client.get_channel(channel_id) or await client.fetch_channel(channel_id))
    except (discord.NotFound, discord.Forbidden) as error:
        return isinstance(error, discord.NotFound)


async def _has_left(guild: discord.Guild | None, user_id: int) -> bool:
    try:
        return guild is not None and not await guild.fetch_member(user_id)
    except discord.NotFound:
        return True
