"""What the bot may do in a channel, and who else can read it."""

from collections.abc import Iterable

import aiohttp
import discord
from discord import ChannelType, app_commands

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


_Option = app_commands.AppCommandChannel | app_commands.AppCommandThread
_THREADS = (ChannelType.public_thread, ChannelType.private_thread, ChannelType.news_thread)
PLAYABLE = (ChannelType.text, ChannelType.news, *_THREADS)


class _Playable(app_commands.Transformer):
    """Makes Discord's picker offer only the kinds of channel that a party can play in."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[ChannelType]:
        return list(PLAYABLE)

    async def transform(self, _interaction: discord.Interaction, value: _Option, /) -> _Option:
        return value


ChannelOption = app_commands.Transform[_Option, _Playable]


def is_shut_out(
    thread: discord.Thread | app_commands.AppCommandThread | None, guild: discord.Guild | None
) -> bool:
    """Tell whether a thread is closed to the bot, whatever its permission to send may say."""
    if thread is None or guild is None:
        return False
    parent = guild.get_channel(thread.parent_id)
    if parent and parent.permissions_for(guild.me).manage_threads:
        return False
    # Only the cached thread is sure to describe the bot's own membership.
    joined = (cached := guild.get_thread(thread.id)) is not None and cached.me is not None
    return thread.locked or (thread.type is ChannelType.private_thread and not joined)


def may_post(allowed: discord.Permissions, *, in_thread: bool = False) -> bool:
    sending = allowed.send_messages_in_threads if in_thread else allowed.send_messages
    return allowed.view_channel and sending


def is_open_to_all(channel: discord.TextChannel) -> bool:
    return channel.permissions_for(channel.guild.default_role).view_channel


def permissions_in(client: discord.Client, channel_id: int) -> discord.Permissions:
    """A DM or an archived thread is not in the cache, and is taken to allow embeds and files."""
    channel = client.get_channel(channel_id)
    if isinstance(channel, discord.abc.GuildChannel) or (
        isinstance(channel, discord.Thread) and channel.parent
    ):
        return channel.permissions_for(channel.guild.me)
    return discord.Permissions(embed_links=True, attach_files=True)


async def is_hidden(client: discord.Client, channel_id: int, users: Iterable[int]) -> bool:
    """Tell whether a GM channel is surely hidden from everyone at large, and from these users."""
    channel = client.get_channel(channel_id)
    if not isinstance(channel, discord.TextChannel) or is_open_to_all(channel):
        return False
    for user_id in users:
        try:
            member = await channel.guild.fetch_member(user_id)
        except discord.NotFound:
            continue
        except SEND_ERRORS:
            return False
        if channel.permissions_for(member).view_channel:
            return False
    return True
