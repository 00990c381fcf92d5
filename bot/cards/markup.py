"""Plain text to Markdown, in one linear pass, so that users' text stays text."""

import re

from rules.text import MENTION, STRONG

_SPECIAL = re.compile(
    r"[\\*_~`|\[\]<]"
    r"|^[#>+-]"  # headings, quotes and lists
    r"|(?:(?<=^\d)|(?<=^\d\d)|(?<=^\d\d\d))[.)](?= )"
    r"|:(?=//|[a-z_]{2,32}:)"  # links and emoji
    r"|(?<=discord)\.",  # invites
    re.IGNORECASE | re.MULTILINE,
)
# An email address keeps its @, so that it can be copied.
_PING = re.compile(r"(?<![a-zA-Z0-9])@|@(?![a-zA-Z0-9])|@(?=everyone|here)")
_MARKED = re.compile(f"{STRONG}([^{STRONG}]+){STRONG}|{MENTION}(#?)(\\d+){MENTION}")
_UNMARK = str.maketrans("", "", STRONG + MENTION)


def markdown(text: str) -> str:
    # A zero-width space defuses a mention, which a backslash does not.
    escaped = _PING.sub("@\u200b", _SPECIAL.sub(r"\\\g<0>", text))
    return plain(_MARKED.sub(_render, escaped))


def _render(match: re.Match[str]) -> str:
    return f"**{match[1]}**" if match[1] else f"<{match[2] or '@'}{match[3]}>"


def plain(text: str) -> str:
    return text.translate(_UNMARK)
