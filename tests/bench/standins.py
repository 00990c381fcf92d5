"""As much of Discord's objects as the bot touches. They answer at once."""

from itertools import count
from time import perf_counter
from types import SimpleNamespace
from zlib import crc32

import discord

from tests.bench.stopwatch import Timing

_interaction_ids = count(2**60)


def snowflake(name):
    """An id as wide as Discord's. A number stands for itself."""
    return int(name) if name.isdigit() else 2**59 + crc32(name.encode())


def user(name):
    return SimpleNamespace(id=snowflake(name), bot=False)


def attachment(name, data):
    async def read():
        return data

    return SimpleNamespace(filename=name, size=len(data), read=read)


class Guild:
    id = snowflake("server")
    default_role, me = "everyone", "bot"

    def get_channel(self, channel_id):
        return Channel(channel_id)

    async def fetch_member(self, user_id):
        return discord.Object(user_id)


class Channel:
    """A text channel that only the bot can read. `post` takes what is sent there."""

    type = discord.ChannelType.text
    permissions = discord.Permissions.all()
    guild = Guild()

    def __init__(self, channel_id, post=None):
        self.id, self.send = channel_id, post

    def permissions_for(self, reader):
        return self.permissions if reader == Guild.me else discord.Permissions.none()


class Interaction:
    """It is also its own `response` and `followup`."""

    guild, guild_id = Guild(), Guild.id
    message = None
    token = "token"

    def __init__(self, client, act, *, pictures):
        self.client = client
        self.id = next(_interaction_ids)
        self.user = user(act.person)
        self.channel_id = snowflake(act.channel)
        self.channel = Channel(self.channel_id)
        self.permissions = discord.Permissions(
            manage_messages=True, manage_guild=act.person == "admin"
        )
        self.app_permissions = discord.Permissions(
            view_channel=True, send_messages=True, attach_files=pictures
        )
        self.response = self.followup = self
        self.timing = Timing()

    def is_done(self):
        return self.timing.acknowledged_at is not None

    async def defer(self, **_):
        self.timing.acknowledged_at, self.timing.deferred = perf_counter(), True

    async def send_message(self, **message):
        self.timing.acknowledged_at = perf_counter()
        await self.client.post(**message)
        return SimpleNamespace(message_id=self.id)

    async def send(self, **message):
        await self.client.post(**message)

    edit_message = send_message
    edit_original_response = send
