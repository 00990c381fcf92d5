"""As much of Discord's objects as the bot touches. They answer at once."""

from itertools import count
from time import perf_counter, time_ns
from types import SimpleNamespace
from zlib import crc32

import discord

OTHER_SERVERS = 1_000
# As with Discord's, a later run never repeats the ids in a save.
_ids = count(time_ns())


def snowflake(name):
    """An id as wide as Discord's. A number stands for itself."""
    return int(name) if name.isdigit() else 2**59 + crc32(name.encode())


def attachment(name, data):
    async def read():
        return data

    return SimpleNamespace(filename=name, size=len(data), read=read)


class Guild:
    id, me = snowflake("server"), "bot"

    def __init__(self, client):
        self.get_channel = client.get_channel


class Member(discord.Member):
    id = None

    def __init__(self, user_id):
        self.id = user_id


class Channel(discord.abc.GuildChannel):
    """It is also any message in it."""

    def __init__(self, stage, channel_id):
        self.id, self.guild, self._stage = channel_id, stage.guild, stage

    def permissions_for(self, _reader):
        return self._stage.allowed

    def get_partial_message(self, _message_id):
        return self

    async def send(self, **message):
        self._stage.receive(**message)
        return discord.Object(next(_ids))

    edit = send


class Interaction:
    """It is also its own `response` and `followup`. Its times are on the perf_counter clock."""

    guild_id, token, type = Guild.id, "token", None
    permissions = discord.Permissions(manage_messages=True)
    message = error = acknowledged_at = shown_at = None

    def __init__(self, stage, act):
        self.client, self.guild, self.app_permissions = stage, stage.guild, stage.allowed
        self.id, self.user = next(_ids), Member(snowflake(act.person))
        self.channel_id = snowflake(act.channel)
        self.channel = Channel(stage, self.channel_id)
        # No two are alike, so none is taken for a retry.
        self.data = {"name": self.id}
        self.response = self.followup = self
        self.began = self.ended = perf_counter()

    @property
    def seconds(self):
        """Until the last post was sent and recorded."""
        return self.ended - self.began

    def is_done(self):
        return self.acknowledged_at is not None

    async def defer(self, **_):
        self.acknowledged_at = self.acknowledged_at or perf_counter()

    async def send(self, **message):
        await self.defer()
        self.shown_at = self.shown_at or perf_counter()
        self.client.receive(**message)
        return SimpleNamespace(message_id=self.id)

    send_message = edit_message = edit_original_response = send
