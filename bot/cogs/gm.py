"""/gm. The service checks who is a GM, and answers every one of these in private."""

from typing import Literal

from discord import Attachment, Interaction
from discord.app_commands import Group, Range, autocomplete, describe, rename

from bot.callers import download
from bot.cogs.base import Cog, Hours, Name, Phrase, suggesting
from rules import limits
from rules.errors import Refusal
from rules.overland.encounters import Biome, Purpose
from rules.service.answers import Answer, Caller

_WHOM = "A name, several with commas between, or all."


class GmCog(Cog):
    gm = Group(name="gm", description="The GM's screen.")

    @gm.command(description="Set the terrain and weather, here and now.")
    @rename(phrase="set")
    @describe(phrase="What has changed. Leave out to see the land and its terms.")
    @autocomplete(phrase=suggesting("land"))
    async def land(self, interaction: Interaction, phrase: Phrase | None = None) -> None:
        await self.answer(interaction, lambda by: self.service.gm.land(by, phrase))

    @gm.command(description="Start a journey. Players learn only its length.")
    @describe(to="The destination.", legs="Such as: 12 mi plains; 18 mi forest, danger 2")
    @autocomplete(legs=suggesting("legs"))
    async def route(self, interaction: Interaction, to: Name, legs: Phrase) -> None:
        await self.answer(interaction, lambda by: self.service.gm.route(by, to, legs))

    @gm.command(description="Change supplies, or a character's condition.")
    @describe(change="Such as: meals +6, or HP -3. A number with no sign sets.", character=_WHOM)
    @autocomplete(change=suggesting("adjustments"), character=suggesting("everyone"))
    async def adjust(
        self,
        interaction: Interaction,
        change: Phrase | None = None,
        character: Phrase | None = None,
    ) -> None:
        await self.answer(interaction, lambda by: self.service.gm.adjust(by, change, character))

    @gm.command(description="Change today's secrets. Players see nothing.")
    @rename(phrase="set")
    @describe(phrase="Such as: noon skip, navigation lost, or reroll.")
    @autocomplete(phrase=suggesting("fudges"))
    async def fudge(self, interaction: Interaction, phrase: Phrase | None = None) -> None:
        await self.answer(interaction, lambda by: self.service.gm.fudge(by, phrase))

    @gm.command(description="Stop play for a scene of your own.")
    async def pause(self, interaction: Interaction) -> None:
        await self.answer(interaction, self.service.gm.pause)

    @gm.command(description="End the scene, and carry on where play stopped.")
    @describe(hours="Walking hours that the scene took.", then="Whether they walk any further.")
    async def resume(
        self,
        interaction: Interaction,
        hours: Hours | None = None,
        then: Literal["press on", "camp here"] = "press on",
    ) -> None:
        halt = then == "camp here"
        await self.answer(interaction, lambda by: self.service.gm.resume(by, hours, halt=halt))

    @gm.command(description="Take play back. Playing again throws the same dice.")
    @describe(to="One step, or back to dawn.", steps="How many steps.")
    async def undo(
        self,
        interaction: Interaction,
        to: Literal["last step", "dawn"] = "last step",
        steps: Range[int, 1, limits.UNDO_STEPS] = 1,
    ) -> None:
        await self.answer(
            interaction, lambda by: self.service.undo.undo(by, steps, to_dawn=to == "dawn")
        )

    @gm.command(description="Show the party where it really was. You see it first.")
    @describe(since="The first day or month to show. Leave out for this journey.")
    async def reveal(
        self, interaction: Interaction, since: Range[int, 1, None] | None = None
    ) -> None:
        await self.answer(interaction, lambda by: self.service.reveal.preview(by, since))

    @gm.command(description="Roll a survival table, a hazard or a skill, in the open.")
    @describe(what="A table, a hazard or a skill, with any modifier.", character=_WHOM)
    @autocomplete(what=suggesting("checks"), character=suggesting("everyone"))
    async def check(
        self, interaction: Interaction, what: Name, character: Phrase | None = None
    ) -> None:
        await self.answer(interaction, lambda by: self.service.gm.check(by, what, character))

    @gm.command(description="See the encounter table, or replace it with your own.")
    @describe(
        file="Your table, from a spreadsheet or as text.",
        biome="Where it applies. Leave out for everywhere.",
        kind="Which table.",
        reset="Go back to the built-in table.",
    )
    async def table(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        biome: Biome | None = None,
        kind: Purpose = "encounters",
        reset: bool = False,
    ) -> None:
        async def work(by: Caller) -> Answer:
            tables = self.service.tables
            if file and reset:
                raise Refusal("Give either a file or reset, not both.")
            if file or reset:
                return await tables.replace(by, kind, biome, await download(file) if file else None)
            return await tables.show(by, kind, biome)

        await self.answer(interaction, work)
