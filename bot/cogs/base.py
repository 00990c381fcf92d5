"""What the cogs share: their wiring, the bounds on options, and autocomplete."""

import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.callers import caller_of
from bot.replies import Replies
from rules import limits
from rules.service.answers import Answer, Caller
from rules.service.commands import guidance
from rules.service.commands.guidance import Topic
from rules.service.service import Service

log = logging.getLogger(__name__)

Name = app_commands.Range[str, 1, limits.NAME_LENGTH]
Phrase = app_commands.Range[str, 1, limits.PHRASE_LENGTH]
Hours = app_commands.Range[float, 0, 24]
Days = app_commands.Range[int, 1, limits.TRAVEL_DAYS]
Suggestions = list[app_commands.Choice[str]]
P = ParamSpec("P")


class Cog(commands.Cog):
    def __init__(self, service: Service, replies: Replies) -> None:
        self.service = service
        self.answer = replies.answer

    async def run(
        self,
        interaction: discord.Interaction,
        use_case: Callable[Concatenate[Service, Caller, P], Awaitable[Answer]],
        *values: P.args,
        **named: P.kwargs,
    ) -> None:
        """Answer with a use case. Options that may be refused as they are read need `answer`."""
        await self.answer(interaction, lambda by: use_case(self.service, by, *values, **named))


def suggesting(
    topic: Topic,
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Suggestions]]:
    async def suggest(interaction: discord.Interaction, typed: str) -> Suggestions:
        cog: Cog = cast(Any, interaction.command).binding
        try:
            found = await guidance.suggest(cog.service, caller_of(interaction), topic, typed)
        except Exception:
            # Suggestions cannot show an error, and unanswered they leave the picker hanging.
            log.exception("No suggestions for %s", topic)
            found = []
        return [app_commands.Choice(name=text, value=text) for text in found]

    return suggest
