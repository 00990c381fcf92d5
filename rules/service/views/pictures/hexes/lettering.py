"""Words and numbers as small images."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path
from threading import Lock

from PIL import Image, ImageDraw, ImageFont

from rules import limits
from rules.text import clean

# A font must not be used by two threads at once.
_FONT_IN_USE = Lock()
_MARGIN = 3
_NO_FONT_HAS = "\U0010ffff"


# Each size maps the font's file anew, and what is written with it is kept anyway.
@lru_cache(maxsize=3)
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return ImageFont.truetype(Path(__file__).parent.parent / "fonts" / name, size)


@lru_cache(maxsize=1024)
def _shape(letter: str) -> bytes:
    image = Image.new("L", (24, 24))
    with _FONT_IN_USE:
        ImageDraw.Draw(image).text((6, 4), letter, 255, _font(12, True))
    return image.tobytes()


def legible(text: str) -> str:
    """Drop symbols that the font lacks, and put "…" for letters. It is empty if none is left."""
    kept = []
    for letter in clean(text[: 2 * limits.NAME_LENGTH]):
        for form in (letter, unicodedata.normalize("NFKC", letter)):
            if all(_shape(part) != _shape(_NO_FONT_HAS) for part in form):
                kept.append(form)
                break
        else:
            kept.append("…" if letter.isalnum() else "")
    line = re.sub("…[… ]*…", "…", clean("".join(kept)))
    return line if any(unicodedata.category(letter)[0] in "LNS" for letter in line) else ""


@lru_cache(maxsize=128)
def words(
    text: str, size: int, room: int, colour: str, halo: str | None = None, bold: bool = True
) -> Image.Image:
    """Write one line, cut short to fit in `room` pixels."""
    rim = round(size / 7) if halo else 0
    with _FONT_IN_USE:
        font = _font(size, bold)
        while (length := font.getlength(text) + 2 * rim + 2 * _MARGIN) > room and len(text) > 1:
            text = text[: min(len(text) - 2, int(len(text) * room / length))].rstrip() + "…"
        image = Image.new("RGBA", (round(length), round(size * 1.1) + 2 * rim), halo or colour)
        image.putalpha(0)
        draw = ImageDraw.Draw(image)
        if halo and length > size:
            # Nothing should show through between the words.
            band = (_MARGIN + rim, size * 0.3, length - _MARGIN - rim, size * 0.86 + 2 * rim - 1)
            draw.rounded_rectangle(band, rim, halo)
        draw.text(
            (rim + _MARGIN, rim + round(size * 0.86)),
            text,
            colour,
            font,
            anchor="ls",
            stroke_width=rim,
            stroke_fill=halo,
        )
    return image


@lru_cache(maxsize=128)
def _digit(digit: str, size: int, rim: int) -> Image.Image:
    with _FONT_IN_USE:
        font = _font(size, False)
        mask = Image.new("L", (int(font.getlength(digit)) + 6, round(size * 0.75) + 6))
        ImageDraw.Draw(mask).text(
            (3, mask.height - 3), digit, 255, font, anchor="ls", stroke_width=rim or size / 70
        )
    return mask


@lru_cache(maxsize=1024)
def number(label: str, size: int, rim: int = 0) -> Image.Image:
    """Make a mask of a hex's number. Setting each as text would take most of a picture's time."""
    digits = [_digit(digit, size, rim) for digit in label]
    mask = Image.new("L", (sum(digit.width - 6 for digit in digits) + 6, digits[0].height))
    left = 0
    for digit in digits:
        mask.paste(255, (left, 0), digit)
        left += digit.width - 6
    return mask
