"""Commands that show how things stand."""

from discord import Interaction
from discord.app_commands import Range, autocomplete, command, describe

from bot.cogs.base import Cog, Name, suggesting
from rules import limits
from rules.service.commands import charts, forecasts, gm, guidance, recaps, records


class LookingCog(Cog):
    @command(description="Where the party is, how it is doing, and whose move it is.")
    async def status(self, interaction: Interaction) -> None:
        await self.run(interaction, records.status)

    @command(description="The party's map, and the places that it knows.")
    @describe(
        at="Look round this hex or place.", note="Pin a note there, or “none” to take it off."
    )
    @autocomplete(at=suggesting("places"))
    async def map(
        self, interaction: Interaction, at: Name | None = None, note: Name | None = None
    ) -> None:
        await self.run(interaction, charts.show, at, note)

    @command(description="Will we make it? Compares your choices, in private.")
    @describe(turns="How many days or months to look ahead. Leave out for the whole route.")
    async def forecast(
        self, interaction: Interaction, turns: Range[int, 1, limits.FORECAST_TURNS] | None = None
    ) -> None:
        await self.answer(
            interaction, lambda by: forecasts.forecast(self.service, by, turns), slow=True
        )

    @command(description="Catch up on the journey.")
    @describe(day="Start from this day.", file="Get the whole journey as a Markdown file.")
    async def journal(
        self, interaction: Interaction, day: Range[int, 1, None] | None = None, file: bool = False
    ) -> None:
        if file:
            await self.run(interaction, records.journal_file)
        else:
            await self.run(interaction, records.journal, day)

    @command(description="Post what has happened since the last daily recap.")
    async def recap(self, interaction: Interaction) -> None:
        await self.run(interaction, recaps.on_demand)

    @command(description="How a turn goes, and the commands for it.")
    async def help(self, interaction: Interaction) -> None:
        await self.run(interaction, guidance.show_help)

    @command(description="GM: today's secrets, in private.")
    @describe(
        level="Set the Danger here, from 0 (no encounters) to 5.",
        discovery="Set the chance in 6 of a discovery each day.",
    )
    async def danger(
        self,
        interaction: Interaction,
        level: Range[int, 0, 5] | None = None,
        discovery: Range[int, 0, 6] | None = None,
    ) -> None:
        await self.run(interaction, gm.danger, level, discovery)
