"""Putting an answer before the person who asked, as the response to their interaction."""

import asyncio
import logging
from dataclasses import replace
from typing import Any

import discord

from bot.cards.controls import modal_of
from bot.cards.message import as_edit, drawn, render
from bot.channels import SEND_ERRORS, is_hidden
from bot.delivery import Replied
from rules.errors import Refusal
from rules.service.answers import Answer, Batch, Card, Form, line
from rules.service.commands import outbox
from rules.service.service import Service

log = logging.getLogger(__name__)


class Speaker:
    def __init__(self, interaction: discord.Interaction, service: Service) -> None:
        self._interaction = interaction
        self._service = service
        self._may_attach = not interaction.guild_id or interaction.app_permissions.attach_files
        self._thinking = False
        # The response is the pressed message, where a player may be reading.
        self._exposed = False
        self._reply: Card | None = None

    async def think(self) -> None:
        await self._interaction.response.defer(ephemeral=True, thinking=True)
        self._thinking = True

    async def prepare(self, answer: Answer) -> None:
        """Do what may take time, while the response can still be deferred."""
        post = answer.reply_post
        self._reply = post.card if post else answer.private
        # Once the response is deferred, a post goes as a message of its own, and is drawn then.
        if self._reply and self._may_attach and not (post and self._thinking):
            self._reply = await drawn(self._reply, self._service.workers)
        for batch in answer.batches[:1]:
            await outbox.note_reply(self._service, batch, post, self._interaction.token)

    async def speak(self, answer: Answer) -> Replied | None:
        """Respond. Return the post that served as the reply, if one did."""
        post, card = answer.reply_post, self._reply or answer.private
        if answer.form:
            await self._open(answer.form)
        elif answer.private and card:
            if not (answer.turns_page and await self._turn_page(answer, card)):
                await self.say(card)
        elif self._thinking:
            # The deferral was private, so the public part must go as a message of its own.
            if post:
                post.reply_token = ""
            await self.say(line("Done."))
        elif post:
            message_id = await self.say(card or post.card, private=False)
            return Replied(post, self._interaction.channel_id or 0, message_id)
        elif not answer.in_passing:
            await self._acknowledge()
        if answer.in_passing:
            await self.say(answer.in_passing, private=False)
        return None

    async def say(self, card: Card, *, private: bool = True) -> int | None:
        """Send a card, and return its message's id if it is the first response."""
        interaction, message = self._interaction, await self._render(card)
        if self._thinking:
            await interaction.edit_original_response(**as_edit(message))
            self._thinking = False
        elif interaction.response.is_done():
            await interaction.followup.send(**message, ephemeral=private)
        else:
            sent = await interaction.response.send_message(**message, ephemeral=private)
            return sent.message_id
        return None

    async def amend(self, card: Card) -> None:
        await self._interaction.edit_original_response(**as_edit(await self._render(card)))

    async def illustrate(self, answer: Answer) -> None:
        """Edit a chart into the private reply. Whatever goes wrong, the text stays as it is."""
        if not (answer.private and answer.picture and self._may_attach) or self._exposed:
            return
        try:
            if picture := await answer.picture():
                message = render(replace(answer.private, files=[picture]))
                await self._interaction.edit_original_response(
                    embed=message["embed"], attachments=message["files"]
                )
        except (Refusal, *SEND_ERRORS) as error:
            log.warning("No picture for interaction %d: %s", self._interaction.id, error)
        except Exception:
            log.exception("No picture for interaction %d", self._interaction.id)

    async def _acknowledge(self) -> None:
        if self._interaction.message:
            await self._interaction.response.defer()
        else:
            await self.say(line("Done."))

    async def _open(self, form: Form) -> None:
        if self._thinking or self._interaction.type is discord.InteractionType.modal_submit:
            # Discord takes a form only as the first response, and never in answer to another.
            await self.say(line("Press this to open the form.", form.button))
        else:
            await self._interaction.response.send_modal(modal_of(form))

    async def _turn_page(self, answer: Answer, card: Card) -> bool:
        """Put a card in place of the pressed message, unless a player might read it there."""
        interaction, source = self._interaction, self._interaction.message
        if source is None or self._thinking:
            return False
        batch = next(iter(answer.batches), None)
        if source.flags.ephemeral or interaction.guild_id is None:
            await interaction.response.edit_message(**as_edit(await self._render(card)))
        elif batch and await self._is_behind_the_screen(batch):
            await self.amend(card)
        else:
            return False
        if batch and answer.private and not source.flags.ephemeral:
            await outbox.note_content(self._service, batch.party_id, source.id, answer.private)
        return True

    async def _is_behind_the_screen(self, batch: Batch) -> bool:
        interaction, screen = self._interaction, batch.gm_channel_id
        if screen is None or interaction.channel_id != screen:
            return False
        # Asking Discord about each player may take longer than a response can wait.
        await interaction.response.defer()
        self._exposed = not await is_hidden(interaction.client, screen, batch.outsiders)
        return not self._exposed

    async def _render(self, card: Card) -> dict[str, Any]:
        if not self._may_attach:
            card = replace(card, files=[file for file in card.files if not file.alt_text])
        return await asyncio.to_thread(render, card) if card.chapters else render(card)
