"""/gm. The service checks who is a GM, and answers every one of these in private."""

from typing import Literal

from discord import Attachment, Interaction
from discord.app_commands import Group, Range, autocomplete, describe, rename

from bot.callers import download
from bot.cogs.base import Cog, Days, Hours, Name, Phrase, suggesting
from rules import limits
from rules.errors import Refusal
from rules.maps.settings import MapSettings
from rules.overland.encounters import Purpose
from rules.service.answers import Answer, Caller
from rules.service.commands import (
    gm,
    hexes,
    map_previews,
    maps,
    own_tables,
    reveal,
    routes,
    scenes,
    undo,
)
from rules.terrain import Biome
from rules.text import unquoted

_WHOM = "A name, several with commas between, or all."


class GmCog(Cog):
    group = Group(name="gm", description="The GM's screen.")

    @group.command(description="Set the terrain and weather, here and now.")
    @rename(phrase="set")
    @describe(phrase="What has changed. Leave out to see the land and its terms.")
    @autocomplete(phrase=suggesting("land"))
    async def land(self, interaction: Interaction, phrase: Phrase | None = None) -> None:
        await self.run(interaction, gm.set_land, phrase)

    @group.command(description="See, change or start a route. Players learn only its length.")
    @describe(
        to="The destination of a new route. Leave out to see this one.",
        legs="Such as: 12 mi plains; 18 mi forest, danger 2",
    )
    @autocomplete(legs=suggesting("legs"))
    async def route(
        self, interaction: Interaction, to: Name | None = None, legs: Phrase | None = None
    ) -> None:
        await self.run(interaction, routes.set_route, to, legs)

    @group.command(description="See the true map, send your own, or have one drawn.")
    @describe(
        file="A hex key, or a Text Mapper or Worldographer file.",
        start="The hex or place that the party is in.",
        scale="The width of a hex, such as 6 mi or 10 km.",
        terrain="What your own terrain words mean, such as: fin = swamp",
        use="“new” for a new region, another party's name for its map, or “none”.",
    )
    @autocomplete(use=suggesting("maps"))
    async def map(
        self,
        interaction: Interaction,
        file: Attachment | None = None,
        start: Name | None = None,
        scale: Name | None = None,
        terrain: Phrase | None = None,
        use: Name | None = None,
    ) -> None:
        async def work(by: Caller) -> Answer:
            settings, wanted = MapSettings.read(start, scale, terrain), unquoted(use or "")
            if file and wanted:
                raise Refusal("Give either a file or use, not both.")
            if file:
                return await map_previews.from_file(
                    self.service, by, await download(file), settings
                )
            if word := {"new": map_previews.new_region, "none": maps.leave}.get(wanted.casefold()):
                return await word(self.service, by, settings)
            if wanted:
                return await maps.join(self.service, by, wanted, settings)
            if settings == MapSettings():
                return await maps.show(self.service, by)
            return await maps.adjust(self.service, by, settings)

        await self.answer(interaction, work)

    @group.command(description="See or change one hex of the map.")
    @rename(phrase="set")
    @describe(
        at="Its number, a place's name, or “here”.",
        phrase="Such as: forest, danger 2, town, rumoured.",
        name="The name of a place there.",
        note="Your note on that place. Players never see it.",
    )
    @autocomplete(phrase=suggesting("hexes"))
    async def hex(
        self,
        interaction: Interaction,
        at: Name,
        phrase: Phrase | None = None,
        name: Name | None = None,
        note: Range[str, 1, limits.NOTE_LENGTH] | None = None,
    ) -> None:
        await self.run(interaction, hexes.change, at, phrase, name, note)

    @group.command(description="Change supplies, or a character's condition.")
    @describe(
        change="Such as: meals +6, or HP -3. A number with no sign sets the value.", character=_WHOM
    )
    @autocomplete(change=suggesting("adjustments"), character=suggesting("everyone"))
    async def adjust(
        self,
        interaction: Interaction,
        change: Phrase | None = None,
        character: Phrase | None = None,
    ) -> None:
        await self.run(interaction, gm.adjust, change, character)

    @group.command(description="Change today's secrets. Players see nothing.")
    @rename(phrase="set")
    @describe(phrase="Such as: noon skip, navigation lost, or reroll.")
    @autocomplete(phrase=suggesting("fudges"))
    async def fudge(self, interaction: Interaction, phrase: Phrase | None = None) -> None:
        await self.run(interaction, gm.fudge, phrase)

    @group.command(description="Stop play for a scene of your own.")
    async def pause(self, interaction: Interaction) -> None:
        await self.run(interaction, scenes.pause)

    @group.command(description="End the scene, and carry on where play stopped.")
    @describe(
        hours="Walking hours that the scene took.",
        then="Whether they walk any further.",
        days="Days that the scene took, counting today. They are spent in place.",
    )
    async def resume(
        self,
        interaction: Interaction,
        hours: Hours | None = None,
        then: Literal["press on", "camp here"] = "press on",
        days: Days | None = None,
    ) -> None:
        await self.run(interaction, scenes.resume, hours, halt=then == "camp here", days=days)

    @group.command(description="Take play back. Playing again throws the same dice.")
    @describe(to="One step, or back to dawn.", steps="How many steps.")
    async def undo(
        self,
        interaction: Interaction,
        to: Literal["last step", "dawn"] = "last step",
        steps: Range[int, 1, limits.UNDO_STEPS] = 1,
    ) -> None:
        await self.run(interaction, undo.undo, steps, to_dawn=to == "dawn")

    @group.command(description="Show the party where it really was. You see it first.")
    @describe(since="The first day or month to show. Leave out for this journey.")
    async def reveal(
        self, interaction: Interaction, since: Range[int, 1, None] | None = None
    ) -> None:
        await self.run(interaction, reveal.preview, since)

    @group.command(description="Roll a skill, a save or a hazard for the party, in the open.")
    @describe(what="A table, a hazard or a skill, with any modifier.", character=_WHOM)
    @autocomplete(what=suggesting("checks"), character=suggesting("everyone"))
    async def check(
        self, interaction: Interaction, what: Name, character: Phrase | None = None
    ) -> None:
        await self.run(interaction, gm.check, what, character)

    @group.command(description="See the encounter table, or replace it with your own.")
    @describe(
        file="Your table, or several, from a spreadsheet or as text.",
        biome="Where it applies. Leave out for everywhere.",
        kind="Which table.",
        reset="Remove your table. It comes back to you as a file.",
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
            if file and reset:
                raise Refusal("Give either a file or reset, not both.")
            if file:
                return await own_tables.upload(self.service, by, kind, biome, await download(file))
            if reset:
                return await own_tables.reset(self.service, by, kind, biome)
            return await own_tables.show(self.service, by, kind, biome)

        await self.answer(interaction, work)
