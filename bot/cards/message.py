"""A card as the arguments of one Discord message."""

import gzip
import io
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord

from bot.cards.controls import view_of
from bot.cards.markup import markdown, plain
from rules import limits
from rules.service.answers import Card, File
from rules.service.views.pictures import attaching, in_turn
from rules.service.workers import Workers

log = logging.getLogger(__name__)

_CONTENT = 2_000
_DESCRIPTION = 4_000
_TITLE = 256
# A zero-width space keeps a blank line from being folded away.
_BLANK = "\u200b"
_OVERFLOW = "… The rest is in the attached file."
_CUT = "… The rest is in /journal."
_PUBLIC, _SECRET = discord.Colour(0x4C9A5F), discord.Colour(0x8E6BBF)


def render(card: Card, *, embeds: bool = True, files: bool = True) -> dict[str, Any]:
    """Fit a card into one message. Whatever does not fit is attached, if files are allowed."""
    pings = " ".join(f"<@{user}>" for user in card.pings)
    attached = list(card.files) if files else []
    if card.chapters and files:
        attached.append(_manuscript(card))
    in_embed = embeds and (bool(card.title) or sum(map(len, card.lines)) > _CONTENT // 2)
    heading = "" if in_embed or not card.title else f"**{markdown(plain(card.title))}**"
    room = _DESCRIPTION if in_embed else _CONTENT - len(pings) - len(heading) - 2
    link = f"\n<{card.link}>" if card.link else ""
    body, whole = _fit(card.lines, room - len(link), _OVERFLOW if files else _CUT)
    body += link
    if not whole and files:
        attached.append(File("in-full.txt", plain("\n".join([card.title, *card.lines])).encode()))

    users = [discord.Object(user) for user in card.pings]
    message: dict[str, Any] = {
        "allowed_mentions": discord.AllowedMentions(everyone=False, roles=False, users=users),
        "content": "\n".join(filter(None, [pings] if in_embed else [heading, body, pings])) or None,
    }
    if in_embed:
        title = markdown(plain(card.title))[:_TITLE]
        embed = discord.Embed(
            title=title, description=body, colour=_SECRET if card.secret else _PUBLIC
        )
        if picture := next((file for file in attached if file.alt_text), None):
            embed.set_image(url=f"attachment://{picture.name}")
        message["embed"] = embed
    if attached:
        message["files"] = [
            discord.File(io.BytesIO(file.data), file.name, description=file.alt_text[:1024] or None)
            for file in attached
        ]
    if view := view_of(card.buttons, card.menus):
        message["view"] = view
    return message


def as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """Turn a message into an edit that leaves nothing of the old one, and pings nobody."""
    kept = {name: message.get(name) for name in ("content", "embed", "view")}
    quiet = discord.AllowedMentions.none()
    return kept | {"attachments": message.get("files", []), "allowed_mentions": quiet}


async def drawn(card: Card, workers: Workers) -> Card:
    """Return a card with its picture as a file, or as it is if that cannot be drawn."""
    if card.picture is None:
        return card
    # The days' pictures must not queue behind a whole large map.
    run = workers.run if attaching.is_large(card.picture) else in_turn
    try:
        picture = await run(attaching.draw, card.picture)
    except Exception:
        log.exception("A picture could not be drawn")
        return card
    return replace(card, files=[picture, *card.files], picture=None)


def _fit(lines: Sequence[str], room: int, apology: str) -> tuple[str, bool]:
    """Return as many lines as fit, escaped, and whether that is all of them."""
    kept: list[str] = []
    used = 0
    for text in lines:
        escaped = markdown(text[: room + 1]) or _BLANK
        if used + len(escaped) > room:
            while kept and used > room - len(apology):
                used -= len(kept.pop()) + 1
            # Escaping at most doubles a text, so this much of one long line always fits.
            start = kept or [markdown(plain(lines[0])[: (room - len(apology)) // 2 - 1])]
            return "\n".join([*start, apology]), False
        kept.append(escaped)
        used += len(escaped) + 1
    return "\n".join(kept), True


def _manuscript(card: Card) -> File:
    parts = [f"# {markdown(card.title)}\n"]
    for chapter in card.chapters:
        # Two spaces end a line in Markdown.
        text = markdown("\n".join(chapter.lines)).replace("\n", "  \n")
        parts.append(f"## {markdown(chapter.title)}\n\n{text}\n")
    data = "\n".join(parts).encode()
    if len(data) > limits.UPLOAD_BYTES:
        return File("journal.md.gz", gzip.compress(data))
    return File("journal.md", data)
