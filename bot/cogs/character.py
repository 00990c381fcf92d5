"""/character."""

from discord import Attachment, Interaction, User
from discord.app_commands import Group, Range, autocomplete, describe

from bot.callers import download, person
from bot.cogs.base import Cog, Name, Phrase, suggesting
from rules import limits
from rules.service.answers import Answer, Caller
from rules.service.commands import characters, joins, membership

_WHOSE = "Which character, if you have several."
_characters = suggesting("characters")


class CharacterCog(Cog):
    character = Group(name="character", description="The party's members.")

    @character.command(description="Join the party.")
    @describe(
        name="The character's name.",
        template="A ready-made set of stats to start from.",
        stats="Stats with commas between, or a pasted stat block.",
        npc="GM: make it an NPC, which no player owns.",
        count="How many of this character to add.",
    )
    @autocomplete(template=suggesting("templates"), stats=suggesting("stats"))
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        template: Name | None = None,
        stats: Phrase | None = None,
        npc: bool = False,
        count: Range[int, 1, limits.MEMBERS] = 1,
    ) -> None:
        await self.run(interaction, characters.add, name, template, stats, npc=npc, count=count)

    @character.command(name="import", description="Add or update a character from a sheet file.")
    @describe(
        sheet="A GURPS Character Sheet file, or Pathbuilder's JSON.",
        character="The name to add or update, if not the one on the sheet.",
        npc="GM: make it an NPC, which no player owns.",
    )
    @autocomplete(character=_characters)
    async def import_(
        self,
        interaction: Interaction,
        sheet: Attachment,
        character: Name | None = None,
        npc: bool = False,
    ) -> None:
        async def work(by: Caller) -> Answer:
            return await joins.import_sheet(
                self.service, by, await download(sheet), character, npc=npc
            )

        await self.answer(interaction, work)

    @character.command(name="set", description="Change a character's stats or name.")
    @describe(
        stats="What to change. Leave out to get forms.",
        character=_WHOSE,
        name="A new name.",
    )
    @autocomplete(stats=suggesting("stats"), character=_characters)
    async def set_(
        self,
        interaction: Interaction,
        stats: Phrase | None = None,
        character: Phrase | None = None,
        name: Name | None = None,
    ) -> None:
        await self.run(interaction, characters.set_stats, stats, character, name)

    @character.command(description="See a character's stats, condition and orders.")
    @describe(character=_WHOSE)
    @autocomplete(character=_characters)
    async def show(self, interaction: Interaction, character: Name | None = None) -> None:
        await self.run(interaction, characters.show, character)

    @character.command(description="Offer a character to another player, or make it an NPC.")
    @describe(to="Its new player. Leave out to make it an NPC.", character=_WHOSE)
    @autocomplete(character=_characters)
    async def give(
        self, interaction: Interaction, to: User | None = None, character: Name | None = None
    ) -> None:
        await self.answer(
            interaction, lambda by: membership.give(self.service, by, character, person(to))
        )

    @character.command(description="Take a character out of the party.")
    @describe(character=_WHOSE)
    @autocomplete(character=_characters)
    async def remove(self, interaction: Interaction, character: Phrase | None = None) -> None:
        await self.run(interaction, membership.remove, character)
