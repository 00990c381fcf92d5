"""Answering an interaction: run the service, then speak. Also the one handler for errors."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

import discord

from bot.callers import caller_of
from bot.channels import SEND_ERRORS
from bot.delivery import Delivery, Replied
from bot.speaking import Speaker
from rules.errors import Refusal
from rules.service import presses
from rules.service.answers import Answer, Caller, Card, Work, line
from rules.service.commands import notices
from rules.service.forms import FormWanted
from rules.service.service import Service
from rules.store.errors import StoreUnavailable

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
        speaker = Speaker(interaction, self._service)
        task = asyncio.create_task(self._attempt(work, caller_of(interaction), speaker))
        if slow or not await finishes_in_time(task):
            with suppress(*SEND_ERRORS):
                await speaker.think()
        answer = await task
        replied = await _speak(speaker, answer)
        for batch in answer.batches:
            await self._delivery.deliver(batch, replied)
            replied = None
        if answer.farewell:
            await self._delivery.say(*answer.farewell)
        if answer.private and answer.refine:
            await _refine(speaker, answer.private, answer.refine)
        await speaker.illustrate(answer)

    async def fail(self, interaction: discord.Interaction, error: Exception) -> None:
        await _speak(Speaker(interaction, self._service), Answer(_explain(error)))

    async def _attempt(self, work: Work, caller: Caller, speaker: Speaker) -> Answer:
        try:
            answer = await presses.run_or_ask(self._service, caller, work)
        except FormWanted as wanted:
            answer = Answer(form=wanted.form)
        except Exception as error:
            answer = Answer(_explain(error))
        with suppress(StoreUnavailable):
            await self._add_notices(answer, caller)
        await speaker.prepare(answer)
        return answer

    async def _add_notices(self, answer: Answer, caller: Caller) -> None:
        """Tell a GM what did not get through, and a new party's GM whether DMs do."""
        if (card := answer.private) is None:
            return
        before, after = await notices.undelivered(self._service, caller), []
        if answer.batches and answer.batches[0].founds_party:
            went = await self._delivery.tell(caller.user_id, notices.trial_dm(caller.channel_id))
            after = [notices.DMS_OPEN if went else notices.DMS_CLOSED]
        if before and answer.turns_page:
            # The next edit of that page would wipe them.
            aside = answer.aside or Card()
            answer.aside = replace(aside, lines=before + aside.lines)
        else:
            answer.private = replace(card, lines=[*before, *card.lines, *after])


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


async def _refine(speaker: Speaker, card: Card, refine: Callable[[Card], Awaitable[Card]]) -> None:
    try:
        card = await refine(card)
    except Exception as error:
        card = replace(card, lines=[*card.lines, "", *_explain(error).lines])
    with suppress(*SEND_ERRORS):
        await speaker.amend(card)


async def _speak(speaker: Speaker, answer: Answer) -> Replied | None:
    """Whatever goes wrong, the command is committed by now, and its posts must still go out."""
    replied = None
    try:
        replied = await speaker.speak(answer)
        if answer.aside:
            await speaker.say(answer.aside)
    except SEND_ERRORS as error:
        log.warning("Could not answer an interaction: %s", error)
    except Exception as error:
        outcome = "and the form did not open" if answer.form else "but the command went through"
        with suppress(*SEND_ERRORS):
            await speaker.say(_explain(error, outcome))
    return replied
