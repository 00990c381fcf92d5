"""What the bot may do in a channel, and who else can read it."""

from collections.abc import Iterable

import aiohttp
import discord

SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)


def may_post_in(channel: discord.TextChannel) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.view_channel and allowed.send_messages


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
