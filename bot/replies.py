"""Answering an interaction: run the service, then speak. Also the one handler for errors."""

import asyncio
import logging
import secrets
from contextlib import suppress
from dataclasses import replace

import discord

from bot.callers import caller_of
from bot.cards.message import render
from bot.delivery import SEND_ERRORS, Delivery
from rules.errors import Refusal
from rules.service import presses
from rules.service.answers import Answer, Caller, Card, Work, line
from rules.service.service import Service

log = logging.getLogger(__name__)

# Discord allows 3 seconds, and the deferral needs some of them to get there.
_PATIENCE_SECONDS = 1.5


class Replies:
    def __init__(self, service: Service, delivery: Delivery) -> None:
        self._service = service
        self._delivery = delivery

    async def answer(
        self, interaction: discord.Interaction, work: Work, *, slow: bool = False
    ) -> None:
        task = asyncio.create_task(self._attempt(work, caller_of(interaction)))
        if slow or not await finishes_in_time(task):
            with suppress(*SEND_ERRORS):
                await interaction.response.defer(ephemeral=True, thinking=True)
        answer = await task
        replied_with = await _speak(interaction, answer)
        for batch in answer.batches:
            await self._delivery.deliver(batch, already_sent=replied_with)
            replied_with = None
        if answer.farewell:
            await self._delivery.say(*answer.farewell)
        await _illustrate(interaction, answer)

    async def fail(self, interaction: discord.Interaction, error: Exception) -> None:
        await _speak(interaction, Answer(_explain(error)))

    async def _attempt(self, work: Work, caller: Caller) -> Answer:
        try:
            return await presses.run_or_ask(self._service, caller, work)
        except Exception as error:
            return Answer(_explain(error))


async def finishes_in_time(task: asyncio.Task[Answer]) -> bool:
    done, _ = await asyncio.wait([task], timeout=_PATIENCE_SECONDS)
    return bool(done)


def _explain(error: Exception, outcome: str = "and nothing was changed") -> Card:
    if isinstance(error, Refusal):
        return line(str(error))
    reference = secrets.token_hex(3)
    log.error("Unexpected error, reference %s", reference, exc_info=error)
    return line(
        f"Something went wrong on my side, {outcome}. "
        f"If it happens again, give the bot's host this reference: {reference}."
    )


async def _speak(interaction: discord.Interaction, answer: Answer) -> int | None:
    """Reply. Return the number of the post that served as the reply, if one did."""
    try:
        if answer.private:
            await _send(interaction, answer.private, private=True, replacing=answer.turns_page)
        elif interaction.response.is_done():
            # The deferral was private, so the public part must go as a message of its own.
            await _send(interaction, line("Done."), private=True)
        elif answer.batches:
            post = answer.batches[0].posts[0]
            await _send(interaction, post.card, private=post.card.secret)
            return post.number
        if answer.in_passing:
            await _send(interaction, answer.in_passing, private=False)
    except SEND_ERRORS as error:
        log.warning("Could not answer interaction %d: %s", interaction.id, error)
    except Exception as error:
        # By now the command is committed, and its posts must still go out.
        with suppress(*SEND_ERRORS):
            await _send(interaction, _explain(error, "but the command went through"), private=True)
    return None


async def _illustrate(interaction: discord.Interaction, answer: Answer) -> None:
    """Edit a picture into the private reply. Whatever goes wrong, the text stays as it is."""
    if not (answer.private and answer.picture and _may_attach(interaction)):
        return
    try:
        if picture := await answer.picture():
            message = render(replace(answer.private, files=[picture]))
            await interaction.edit_original_response(
                embed=message["embed"], attachments=message["files"]
            )
    except (Refusal, *SEND_ERRORS) as error:
        log.warning("No picture for interaction %d: %s", interaction.id, error)
    except Exception:
        log.exception("No picture for interaction %d", interaction.id)


def _may_attach(interaction: discord.Interaction) -> bool:
    return not interaction.guild_id or interaction.app_permissions.attach_files


async def _send(
    interaction: discord.Interaction, card: Card, *, private: bool, replacing: bool = False
) -> None:
    if not _may_attach(interaction):
        card = replace(card, files=[file for file in card.files if not file.alt_text])
    message = await asyncio.to_thread(render, card) if card.chapters else render(card)
    source = interaction.message
    if interaction.response.is_done():
        await interaction.followup.send(**message, ephemeral=private)
    elif replacing and source and source.flags.ephemeral:
        message = {"embed": None, "view": None, "attachments": message.pop("files", []), **message}
        await interaction.response.edit_message(**message)
    else:
        await interaction.response.send_message(**message, ephemeral=private)
