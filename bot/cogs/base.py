"""What the cogs share: their wiring, the bounds on options, and autocomplete."""

import logging
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.callers import caller_of
from bot.replies import Replies
from rules import limits
from rules.service.api import RulesService
from rules.service.commands.guidance import Topic

if TYPE_CHECKING:
    from bot.client import Trailwarden

log = logging.getLogger(__name__)

Name = app_commands.Range[str, 1, limits.NAME_LENGTH]
Phrase = app_commands.Range[str, 1, limits.PHRASE_LENGTH]
Hours = app_commands.Range[float, 0, 24]
Suggestions = list[app_commands.Choice[str]]


class Cog(commands.Cog):
    def __init__(self, service: RulesService, replies: Replies) -> None:
        self.service = service
        self.answer = replies.answer


def suggesting(
    topic: Topic,
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Suggestions]]:
    async def suggest(interaction: discord.Interaction, typed: str) -> Suggestions:
        guidance = cast("Trailwarden", interaction.client).service.guidance
        try:
            found = await guidance.suggest(caller_of(interaction), topic, typed)
        except Exception:
            # Suggestions cannot show an error, and unanswered they leave the picker hanging.
            log.exception("No suggestions for %s", topic)
            found = []
        return [app_commands.Choice(name=text, value=text) for text in found]

    return suggest
