"""What came with a press: the choices from a menu, or the answers to a form."""

from dataclasses import replace
from typing import Any

import discord

from bot.callers import venue_of
from bot.channels import is_open_to_all, may_post
from rules.errors import Refusal
from rules.service.answers import TICKED, Caller, File, PickedChannel, Submission
from rules.text import counted
from rules.uploads.decoding import require_small


async def with_input(interaction: discord.Interaction, caller: Caller) -> Caller:
    data: Any = interaction.data
    resolved = data.get("resolved", {})
    if interaction.type is discord.InteractionType.modal_submit:
        fields = [row["component"] for row in data["components"] if "component" in row]
        submission = await _submission(interaction.client, fields, resolved.get("attachments", {}))
        return replace(caller, submission=submission)
    if any(user.get("bot") for user in resolved.get("users", {}).values()):
        raise Refusal("That is a bot. Pick a person.")
    caller = replace(caller, chosen=tuple(data.get("values", ())))
    if not resolved.get("channels"):
        return caller
    guild = interaction.guild
    if guild is None or not (channel := guild.get_channel_or_thread(int(caller.chosen[0]))):
        raise Refusal("Pick a channel of the party's server. A thread must not be archived.")
    picked = picked_channel(channel) if isinstance(channel, discord.TextChannel) else None
    return replace(caller, picked=picked, venue=venue_of(channel, interaction))


async def _submission(
    client: discord.Client, fields: list[dict[str, Any]], uploads: dict[str, Any]
) -> Submission:
    submission = Submission()
    for field in fields:
        key, value = field["custom_id"], field.get("value")
        if field["type"] != discord.ComponentType.file_upload.value:
            single = [TICKED if value is True else value] if value else []
            submission.values[key] = field.get("values") or single
        elif field.get("values"):
            try:
                submission.files[key] = await _download(client, uploads[field["values"][0]])
            except Refusal as refusal:
                submission.faults[key] = str(refusal)
    return submission


async def _download(client: discord.Client, upload: dict[str, Any]) -> File:
    require_small(upload["size"])
    try:
        return File(upload["filename"], await client.http.get_from_cdn(upload["url"]))
    except discord.HTTPException:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from None


def picked_channel(channel: discord.TextChannel) -> PickedChannel:
    guild = channel.guild
    roles = [
        f"the role {role.name}{' (Administrator)' * role.permissions.administrator}"
        for role in guild.roles
        if channel.permissions_for(role).view_channel and role != guild.self_role
    ]
    added = sum(
        not isinstance(target, discord.Role)
        for target, overwrite in channel.overwrites.items()
        if overwrite.view_channel and target.id != guild.me.id
    )
    by_name = [f"{counted(added, 'person', 'people')} added by name"] if added else []
    readers = ("the server's owner", "every Administrator", *roles, *by_name)
    bot_may_post = may_post(channel.permissions_for(guild.me))
    return PickedChannel(channel.id, bot_may_post, is_open_to_all(channel), readers)
