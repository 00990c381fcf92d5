"""Who is asking, and where, in the service's terms."""

import hashlib
import json

import discord
from discord import app_commands

from bot.channels import ChannelOption, is_shut_out, may_post
from rules.errors import Refusal
from rules.service.answers import Caller, File, Venue
from rules.uploads.decoding import require_small


def caller_of(interaction: discord.Interaction) -> Caller:
    channel, permissions = interaction.channel, interaction.permissions
    thread = channel if isinstance(channel, discord.Thread) else None
    owns_thread = thread is not None and thread.owner_id == interaction.user.id
    return Caller(
        user_id=interaction.user.id,
        interaction_id=interaction.id,
        now=discord.utils.utcnow(),
        guild_id=interaction.guild_id,
        channel_id=interaction.channel_id or 0,
        parent_id=thread.parent_id if thread else None,
        in_private_thread=thread is not None and thread.is_private(),
        may_host=permissions.manage_messages or owns_thread,
        bot_may_post=may_post(interaction.app_permissions, in_thread=thread is not None)
        and not is_shut_out(thread, interaction.guild),
        manages_server=permissions.manage_guild,
        own_thread_only=owns_thread and not permissions.manage_messages,
        token=interaction.token,
        request=_digest(interaction),
    )


def _digest(interaction: discord.Interaction) -> str:
    data = dict(interaction.data or {})
    parts = ("name", "options", "custom_id", "values", "components")
    asked = [interaction.channel_id, *map(data.get, parts)]
    return hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:16]


def venue_of(
    channel: ChannelOption | discord.abc.GuildChannel | discord.Thread,
    interaction: discord.Interaction,
) -> Venue:
    """Describe a channel that was given as an option, or picked from a menu."""
    if isinstance(channel, app_commands.AppCommandChannel | app_commands.AppCommandThread):
        manages = channel.permissions.manage_messages
    else:
        user = interaction.user
        manages = isinstance(user, discord.Member) and channel.permissions_for(user).manage_messages
    thread = (
        channel if isinstance(channel, app_commands.AppCommandThread | discord.Thread) else None
    )
    owns_thread = thread is not None and thread.owner_id == interaction.user.id
    guild = interaction.guild
    ruling = guild.get_channel(thread.parent_id if thread else channel.id) if guild else None
    return Venue(
        channel.id,
        may_host=manages or owns_thread,
        bot_may_post=ruling is not None
        and may_post(ruling.permissions_for(ruling.guild.me), in_thread=thread is not None)
        and not is_shut_out(thread, guild),
        own_thread_only=owns_thread and not manages,
    )


def person(user: discord.abc.User | None) -> int | None:
    if user is not None and user.bot:
        raise Refusal("That is a bot. Pick a person.")
    return user.id if user else None


async def download(attachment: discord.Attachment) -> File:
    require_small(attachment.size)
    try:
        return File(attachment.filename, await attachment.read())
    except discord.HTTPException:
        raise Refusal("I could not fetch that file from Discord. Send it again.") from None
