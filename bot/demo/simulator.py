"""simcord, held to more of Discord's rules. All use of its private API is in this module."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine, Iterator
from contextlib import asynccontextmanager, contextmanager
from contextvars import Context
from datetime import timedelta
from functools import partial
from typing import Any
from unittest import mock

import discord
import simcord
from simcord.backend.models import Message
from simcord.http import router

from bot import replies

_ANSWER_SECONDS = 3
# Discord says "a few minutes"; this is the low end.
_NONCE_SECONDS = 120
_THINKING = 1 << 7


def _in_real_time(wait: Callable[..., Coroutine[Any, Any, bool]]) -> Callable[..., Awaitable[bool]]:
    """simcord holds the bot's timers while it works, so a slow command would never be deferred."""
    return lambda *arguments: Context().run(asyncio.create_task, wait(*arguments))


class Simulator:
    def __init__(self, bot: discord.Client) -> None:
        self.env = simcord.Env(bot, settle_timeout=600, check_errors=False)
        self.crashes: list[BaseException] = []
        self._touched: dict[int, Message] = {}
        self._asked_at: dict[int, float] = {}
        self._nonces: dict[str | None, tuple[float, Any]] = {}
        self._seen = 0

    @asynccontextmanager
    async def running(self) -> AsyncIterator[simcord.Env]:
        env, backend = self.env, self.env.backend
        # By default simcord polls every 50 ms to see whether the bot has finished.
        settle = partial(env._settle_internal, idle=0.001)
        env._register_dispatch_observer(self._note_interaction)
        with (
            mock.patch.object(env, "_settle_internal", settle),
            mock.patch.object(router, "dispatch", partial(self._dispatch, router.dispatch)),
            mock.patch.object(backend, "commit_message", self._noting(backend.commit_message)),
            mock.patch.object(backend, "edit_message", self._noting(backend.edit_message)),
            mock.patch.object(replies, "finishes_in_time", _in_real_time(replies.finishes_in_time)),
            self._catching_logged_errors(),
        ):
            await env.start()
            try:
                yield env
            finally:
                await env.shutdown()

    def new_messages(self) -> list[Message]:
        """Return what the bot has sent or edited since the last call."""
        touched, self._touched = self._touched, {}
        bot = self.env.backend.bot_user.id
        return [m for m in touched.values() if m.author_id == bot and not m.flags & _THINKING]

    def faults(self) -> list[str]:
        """Return, once, what went wrong inside the bot: errors, and interactions left hanging."""
        found = [repr(error) for error in (*self.crashes, *self.env.errors_since(self._seen))]
        records = (self.env.backend.interactions[key] for key in self._asked_at)
        found += [f"no answer to {r.command_name}" for r in records if not r.responded or r.loading]
        self.crashes.clear()
        self._asked_at.clear()
        self._seen = self.env.error_cursor
        return found

    def attachment(self, payload: dict[str, Any]) -> bytes:
        return self.env.backend.cdn.get(payload["url"]) or b""

    def handle(self, message: Message) -> simcord.ResponseMessage:
        return simcord.ResponseMessage(self.env, message)

    def only_reader(self, message: Message) -> int | None:
        """Return the user to whom a DM or an ephemeral message went."""
        if message.is_ephemeral and message.interaction_metadata:
            return int(message.interaction_metadata["user"]["id"])
        return next(iter(self.env.backend.get_channel(message.channel_id).recipient_ids), None)

    async def restart(self, bot: discord.Client, down_seconds: float) -> None:
        detach = self.env._detach_bot

        async def detach_and_stay_down() -> None:
            await detach()
            self.env.backend.advance_clock(down_seconds)

        with mock.patch.object(self.env, "_detach_bot", detach_and_stay_down):
            await self.env.restart_bot(bot)

    def set_clock(self, seconds: float) -> None:
        """Move the wall clock either way, and leave the bot's timers as they are."""
        self.env.backend.clock._epoch += timedelta(seconds=seconds)

    def server(self, name: str, granted: discord.Permissions) -> simcord.GuildHandle:
        """Make a server where the bot has only these permissions, and what everyone has."""
        guild, backend = self.env.create_guild(name), self.env.backend
        (own,) = backend.get_member(guild.id, backend.bot_user.id).role_ids
        backend.edit_role(guild.id, own, {"permissions": granted.value})
        return guild

    def thread(
        self, parent: simcord.ChannelHandle, owner_id: int, name: str, *, private: bool = False
    ) -> simcord.ChannelHandle:
        kind = discord.ChannelType.private_thread if private else discord.ChannelType.public_thread
        made = self.env.backend.create_thread(parent.id, name, owner_id, type=kind.value)
        return simcord.ChannelHandle(self.env, parent.guild, made)

    def set_thread(self, thread_id: int, *, archived: bool, locked: bool = False) -> None:
        metadata = {"archived": archived, "locked": locked}
        self.env.backend.edit_channel(thread_id, {}, thread_metadata=metadata)

    def delete_channel(self, channel_id: int) -> None:
        self.env.backend.delete_channel(channel_id)

    def _note_interaction(self, record: Any) -> None:
        self._asked_at[record.id] = time.perf_counter()

    def _noting(self, method: Callable[..., Message]) -> Callable[..., Message]:
        def noted(*arguments: Any, **keywords: Any) -> Message:
            message = method(*arguments, **keywords)
            self._touched[message.id] = message
            return message

        return noted

    def _dispatch(
        self, dispatch: Callable[..., Any], backend: Any, method: str, path: str, **request: Any
    ) -> Any:
        if answering := re.fullmatch(r"/interactions/(\d+)/.*/callback", path):
            asked_at = self._asked_at.get(int(answering[1]), time.perf_counter())
            if time.perf_counter() - asked_at > _ANSWER_SECONDS:
                raise simcord.BackendError(404, 10062, "Unknown interaction")
        posting = method == "POST" and re.fullmatch(r"/channels/(\d+)/messages", path)
        if editing := method == "PATCH" and re.fullmatch(r"/channels/(\d+)/messages/\d+", path):
            channel = backend.channels.get(int(editing[1]))
            if channel and channel.is_thread and channel.thread_metadata.archived:
                raise simcord.BackendError(400, 50083, "Thread is archived")
        if not posting:
            return dispatch(backend, method, path, **request)
        channel = backend.channels.get(int(posting[1]))
        if channel and channel.is_thread:
            private = channel.type == discord.ChannelType.private_thread.value
            if private and backend.bot_user.id not in channel.thread_members:
                raise simcord.BackendError(403, 50001, "Missing Access")
            if channel.thread_metadata.locked:
                raise simcord.BackendError(403, 160005, "Thread is locked")
            if channel.thread_metadata.archived:
                self.set_thread(channel.id, archived=False)
        nonce, now = (request.get("json") or {}).get("nonce"), backend.clock.elapsed
        if nonce and len(nonce) > 25:
            raise simcord.BackendError(400, 50035, "nonce: at most 25 characters")
        if nonce not in self._nonces or now - self._nonces[nonce][0] > _NONCE_SECONDS or not nonce:
            self._nonces[nonce] = (now, dispatch(backend, method, path, **request))
        return self._nonces[nonce][1]

    @contextmanager
    def _catching_logged_errors(self) -> Iterator[None]:
        """The bot and discord.py log unexpected errors rather than raise them."""
        crashes = self.crashes

        class Catcher(logging.StreamHandler):  # type: ignore[type-arg]
            def emit(self, record: logging.LogRecord) -> None:
                if record.exc_info and record.exc_info[1]:
                    crashes.append(record.exc_info[1])
                    super().emit(record)

        catcher = Catcher()
        logging.getLogger().addHandler(catcher)
        try:
            yield
        finally:
            logging.getLogger().removeHandler(catcher)
