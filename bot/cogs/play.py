"""/travel, /forage, /camp, /orders and /roll."""

from discord import Interaction
from discord.app_commands import Range, autocomplete, command, describe, rename

from bot.cogs.base import Cog, Hours, Name, Phrase, suggesting
from rules import limits
from rules.core.game import Plan
from rules.service.commands import characters, play
from rules.text import unquoted


class PlayCog(Cog):
    @command(description="Walk today's stretch.")
    @describe(
        pace="How fast, this once. /orders sets the usual pace.",
        hours="How long to walk, this once.",
        days="Play this many whole days on standing orders.",
    )
    @autocomplete(pace=suggesting("paces"))
    async def travel(
        self,
        interaction: Interaction,
        pace: Name | None = None,
        hours: Hours | None = None,
        days: Range[int, 1, limits.TRAVEL_DAYS] | None = None,
    ) -> None:
        plan = Plan(pace and unquoted(pace).casefold(), hours)
        await self.run(interaction, play.travel, plan, days)

    @command(description="Make your own roll for food.")
    @describe(
        method="Gather, hunt, fish or trap.",
        hours="Stop for this long to forage in earnest.",
        character="Which of your characters.",
    )
    @autocomplete(method=suggesting("forage_methods"), character=suggesting("characters"))
    async def forage(
        self,
        interaction: Interaction,
        method: Name | None = None,
        hours: Hours | None = None,
        character: Name | None = None,
    ) -> None:
        how = method and unquoted(method).casefold()
        await self.run(interaction, play.forage, how, hours, character)

    @command(description="Pitch camp, eat and sleep. This ends the day.")
    @describe(rest="Make it a full day of rest.")
    async def camp(self, interaction: Interaction, rest: bool = False) -> None:
        await self.run(interaction, play.camp, rest=rest)

    @command(description="Standing orders: what happens when you are not here.")
    @rename(phrase="set")
    @describe(phrase="Such as: job scout, away. Leave out to see them.", character="Whose orders.")
    @autocomplete(phrase=suggesting("orders"), character=suggesting("characters"))
    async def orders(
        self,
        interaction: Interaction,
        phrase: Phrase | None = None,
        character: Phrase | None = None,
    ) -> None:
        await self.run(interaction, characters.orders, phrase, character)

    @command(description="Roll any dice.")
    @describe(dice="Such as 3d6, 2d20kh1+5 or 3d vs 12.", secret="Only the GM sees the result.")
    async def roll(self, interaction: Interaction, dice: Phrase, secret: bool = False) -> None:
        await self.run(interaction, play.roll, dice, secret=secret)
