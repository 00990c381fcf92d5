"""What surrounds the hexes: the heading, and a large map's rulers and legend."""

from collections import defaultdict
from collections.abc import Collection

from PIL import Image

from rules.service.views.pictures.hexes import MapPicture, lettering, sprites
from rules.service.views.pictures.hexes.pen import stamp
from rules.service.views.pictures.hexes.sheet import Sheet
from rules.service.views.pictures.hexes.sprites import Symbol

_BRIGHT, _FAINT = "#f2f3f5", "#b5bac1"
_LEGEND: tuple[Symbol, ...] = ("town", "landmark", "site", "secret", "rumour", "party")
_RULER_STEPS = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000)


def draw_heading(page: Image.Image, picture: MapPicture, sheet: Sheet) -> None:
    margin, y = round(16 * sheet.zoom), sheet.heading // 2
    scale = _faint(f"N ↑ · {picture.miles:,.4g} mi a hex", 19, sheet)
    stamp(page, scale, (sheet.width - margin - scale.width // 2, y + 2))
    if text := lettering.legible(picture.title):
        room = sheet.width - 3 * margin - scale.width
        title = lettering.words(text, round(25 * sheet.zoom), room, _BRIGHT)
        stamp(page, title, (margin + title.width // 2, y))


def draw_rulers(page: Image.Image, sheet: Sheet) -> None:
    """Number as many columns and rows as can be read on a phone."""
    columns: defaultdict[int, set[int]] = defaultdict(set)
    rows: defaultdict[int, set[int]] = defaultdict(set)
    for at, (x, y) in sheet.centres.items():
        columns[at.column].add(x)
        rows[at.row].add(y)
    for numbers, across in ((columns, True), (rows, False)):
        digits = max(2, *(len(str(number)) for number in numbers))
        room = (14 * digits + 12 if across else 30) * sheet.zoom
        step = next((n for n in _RULER_STEPS if n * sheet.size.pitch >= room), _RULER_STEPS[-1])
        for number, staggered in numbers.items():
            if number % step == 0:
                along = sum(staggered) // len(staggered)
                text = _faint(f"{number:02}", 16, sheet)
                beside = max(text.width // 2, sheet.field.left // 2 + 4)
                above = (sheet.heading + sheet.field.top) // 2
                stamp(page, text, (along, above) if across else (beside, along))


def draw_legend(page: Image.Image, sheet: Sheet, shown: Collection[Symbol]) -> None:
    x, y = sheet.field.left, (sheet.field.bottom + sheet.height) // 2 - 4
    for kind in _LEGEND:
        if kind in shown:
            for image in (sprites.symbol(kind, 0.6 * sheet.zoom), _faint(f"{kind}   ", 16, sheet)):
                stamp(page, image, (x + image.width // 2, y))
                x += image.width + 4


def _faint(text: str, size: int, sheet: Sheet) -> Image.Image:
    return lettering.words(text, round(size * sheet.zoom), sheet.width, _FAINT, bold=False)
