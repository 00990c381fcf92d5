"""Plain text for people.

The rules never write Markdown. Emphasis and mentions are marked with control characters, which
`clean` removes from whatever users type, so a card can escape everything else blindly.
"""

import re
import unicodedata
from collections.abc import Iterable

from rules import limits
from rules.errors import Refusal

STRONG = "\x02"
MENTION = "\x03"
KM_A_MILE = 1.609344
# What phones and word processors make of a hyphen.
DASHES = "‐‑‒–—―−"
PLAIN_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))

# A terminal's colour code is dropped whole, or its "[1m" would join the next word.
COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
# Controls, lone surrogates, and invisible characters that hide or reorder text.
_UNPRINTABLE = re.compile(
    f"{COLOUR_CODE.pattern}|"
    "[\x00-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ud800-\udfff\ufeff]"
)
# Letters and marks that show as nothing: fillers, the blank Braille cell and variation selectors.
_BLANK = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0"
    "\U000e0000-\U000e0fff]"
)
_QUOTES = str.maketrans(dict.fromkeys('"“”„', "") | dict.fromkeys("‘’", "'"))
_IN_QUOTES = re.compile('["“„]([^"“”]*)["”“]')


def strong(text: str) -> str:
    return f"{STRONG}{text}{STRONG}"


def mention(user_id: int) -> str:
    return f"{MENTION}{user_id}{MENTION}"


def channel_link(channel_id: int) -> str:
    return f"{MENTION}#{channel_id}{MENTION}"


def clean(text: str) -> str:
    """Reduce a user's text to one printable line."""
    printable = _UNPRINTABLE.sub("", " ".join(text.split()))
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def unquoted(text: str) -> str:
    """Clean an option. Discord passes on any quotes that people type round one."""
    line = clean(text)
    return match[1].strip() if (match := _IN_QUOTES.fullmatch(line)) else line


def clean_name(text: str) -> str:
    name = unquoted(text)
    if not name:
        raise Refusal("That name is empty. Type one with at least one visible character.")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name can have {limits.NAME_LENGTH} characters. Use a shorter one.")
    return name


def name_key(name: str) -> str:
    """Reduce a name to what a reader would tell it by."""
    seen = (c for c in _BLANK.sub("", clean(name)) if unicodedata.category(c) != "Cf")
    plain = unicodedata.normalize("NFKC", "".join(seen)).translate(_QUOTES)
    return " ".join(plain.casefold().split())


def new_name(text: str) -> str:
    """Read a name that someone is giving now, which others must be able to see and type."""
    visible = any(unicodedata.category(c)[0] in "LNPS" for c in name_key(text))
    return clean_name(text if visible else "")


def quoted(text: str, most: int = 60) -> str:
    """Echo a user's text in a message, shortened."""
    line = clean(text[: most * 2])
    return f"“{line}”" if len(line) <= most else f"“{line[:most]}…”"


def cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"


def sentence(text: str) -> str:
    """Unlike `capitalize`, leave the capitals in "loses HP" alone."""
    return text[0].upper() + text[1:]


def figure(value: float) -> str:
    """Show a number to one decimal at most, with a true minus sign."""
    return f"{round(value, 1) + 0.0:,.1f}".removesuffix(".0").replace("-", "−")


def in_miles(distance: float) -> str:
    return f"{figure(distance)} mi"


def signed(value: int) -> str:
    return f"+{value}" if value >= 0 else f"−{-value}"


def counted(amount: float, noun: str, plural: str = "") -> str:
    shown = figure(amount)
    return f"{shown} {noun if shown == '1' else plural or noun + 's'}"


def span(noun: str, first: int, last: int) -> str:
    return f"{noun} {first}" if first == last else f"{noun}s {first} to {last}"


def listing(items: Iterable[str], conjunction: str = "and", most: int | None = None) -> str:
    """Join as "a, b and c"; past `most`, count the rest."""
    words = list(items)
    if most is not None and len(words) > most + 1:
        words[most:] = [f"{len(words) - most} more"]
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def file_stem(name: str, default: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", name.casefold()).strip("-") or default
