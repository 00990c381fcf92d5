"""/travel, /forage, /camp, /orders and /roll."""

from typing import Literal

from discord import Interaction
from discord.app_commands import Range, autocomplete, command, describe, rename

from bot.cogs.base import Cog, Days, Hours, Name, Phrase, suggesting
from rules import limits
from rules.core.game import Foraging, Plan
from rules.service.commands import characters, foraging, play, rolls
from rules.text import unquoted

Bonus = Range[int, -limits.FORAGE_BONUS, limits.FORAGE_BONUS]


class PlayCog(Cog):
    @command(description="Set out, and travel for the day.")
    @describe(
        to="A place, a hex or a compass point on your map, or back.",
        pace="How fast, this once. /orders sets the usual pace.",
        hours="How long to walk, this once.",
        days="Play this many whole days on standing orders.",
    )
    @autocomplete(to=suggesting("ways"), pace=suggesting("paces"))
    async def travel(
        self,
        interaction: Interaction,
        to: Name | None = None,
        pace: Name | None = None,
        hours: Hours | None = None,
        days: Days | None = None,
    ) -> None:
        plan = Plan(pace and unquoted(pace).casefold(), hours, to=to)
        await self.run(interaction, play.travel, plan, days)

    @command(description="Make your own roll for food.")
    @describe(
        method="Gather, hunt, fish or trap.",
        hours="Stop for this long to forage in earnest.",
        character="Which of your characters.",
        bonus="A bonus or penalty for this roll alone.",
        edge="Advantage or disadvantage, for this roll alone.",
        roll="What the dice showed, if you threw them elsewhere and the GM allows it.",
    )
    @autocomplete(method=suggesting("forage_methods"), character=suggesting("characters"))
    async def forage(
        self,
        interaction: Interaction,
        method: Name | None = None,
        hours: Hours | None = None,
        character: Name | None = None,
        bonus: Bonus = 0,
        edge: Literal["advantage", "disadvantage"] | None = None,
        roll: Range[int, 1, 100] | None = None,
    ) -> None:
        how = Foraging(method and unquoted(method).casefold(), hours, bonus, edge, roll)
        await self.run(interaction, foraging.forage, how, character)

    @command(description="Pitch camp, eat and sleep. This ends the day.")
    @describe(rest="Make it a full day of rest.", days="Stay here this many days, counting today.")
    async def camp(
        self, interaction: Interaction, rest: bool = False, days: Days | None = None
    ) -> None:
        await self.run(interaction, play.camp, rest=rest, days=days)

    @command(description="Fill the party's stores, in a town.")
    @describe(days="How many days they should last: 7 unless you say. In Level Up, months.")
    async def stock(
        self, interaction: Interaction, days: Range[int, 1, limits.STOCK_TURNS] | None = None
    ) -> None:
        await self.run(interaction, play.stock_up, days)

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
    @describe(
        dice="Such as 3d6, 2d20kh1+5 or 3d vs 12.",
        secret="Only the GM sees the result.",
        character="Who rolls, if you have several characters.",
    )
    @autocomplete(character=suggesting("characters"))
    async def roll(
        self,
        interaction: Interaction,
        dice: Phrase,
        secret: bool = False,
        character: Name | None = None,
    ) -> None:
        await self.run(interaction, rolls.roll, dice, character, secret=secret)
