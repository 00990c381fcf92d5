"""Where marks and their labels go, so that none covers another or leaves the picture."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import NamedTuple

from PIL import Image

from rules.maps.grid import Hex
from rules.maps.model import PLACE_KINDS
from rules.service.views.pictures.hexes import MapPicture, lettering, sprites
from rules.service.views.pictures.hexes.sheet import Box, Pixel, Sheet
from rules.service.views.pictures.hexes.sprites import Symbol

# Where there is no room for everything, the later kinds give way.
_PRECEDENCE: tuple[Symbol, ...] = (
    "position",
    "true position",
    "town",
    "party",
    "destination",
    "rumour",
    "landmark",
    "secret",
    "site",
    "note",
)
_COLOURS: dict[Symbol, str] = {
    "true position": "#571a8f",
    "party": "#00505a",
    "secret": "#8f1420",
    "destination": "#8f3c00",
}
# By how many share a hex: their offsets from its centre, in half-widths of a symbol.
_SLOTS = (((0, 0),), ((-1, 0), (1, 0)), ((-1, 0), (1, 0), (0, 2)))
_MOST_LABELS = 80
_SQUARE = 64


class Placed(NamedTuple):
    kind: Symbol
    image: Image.Image
    box: Box


class _Boxes:
    """Boxes filed by the squares that they touch, since a map can have thousands."""

    def __init__(self, boxes: Iterable[Box] = ()) -> None:
        self._filed: defaultdict[Pixel, list[Box]] = defaultdict(list)
        for box in boxes:
            self.add(box)

    def add(self, box: Box) -> None:
        for square in self._squares(box):
            self._filed[square].append(box)

    def overlap(self, box: Box) -> int:
        near = {other for square in self._squares(box) for other in self._filed[square]}
        return sum(map(box.overlap, near))

    @staticmethod
    def _squares(box: Box) -> Iterator[Pixel]:
        return product(
            range(box.left // _SQUARE, box.right // _SQUARE + 1),
            range(box.top // _SQUARE, box.bottom // _SQUARE + 1),
        )


def place_marks(picture: MapPicture, sheet: Sheet, spare: Iterable[Box] = ()) -> list[Placed]:
    """Lay out the symbols, then their labels, which keep off the `spare` boxes if they can."""
    taken = _Boxes()
    symbols: list[tuple[Placed, str]] = []
    for kind, label, centre, image in _symbols(picture, sheet):
        box = Box.about(centre, (image.width - 4, image.height - 4))
        if Box(0, 0, sheet.width, sheet.height).holds(box) and not taken.overlap(box):
            taken.add(box)
            symbols.append((Placed(kind, image, box), label))
    placed = [symbol for symbol, _ in symbols]
    spared = _Boxes(spare)
    page = Box(sheet.field.left + 2, sheet.field.top, sheet.width - 2, sheet.field.bottom)
    for (kind, _, beside), label in islice((s for s in symbols if s[1]), _MOST_LABELS):
        for image in _labels(kind, label, sheet):
            free = [
                box
                for box in _spots(beside, image.size, page)
                if page.holds(box) and not taken.overlap(box)
            ]
            if free:
                # A later spot must be clearly better, as the first is the easiest to read.
                box = min(free, key=lambda spot: spared.overlap(spot) + 110 * free.index(spot))
                taken.add(box)
                placed.append(Placed(kind, image, box))
                break
    return placed


def _symbols(picture: MapPicture, sheet: Sheet) -> list[tuple[Symbol, str, Pixel, Image.Image]]:
    marks: list[tuple[Hex | None, Symbol, str]] = [*picture.marks]
    if picture.true_position != picture.position:
        marks.append((picture.true_position, "true position", "really here"))
    marks.sort(key=lambda mark: _PRECEDENCE.index(mark[1]))
    # A party that is at a place is drawn under it, which leaves both in the middle of the hex.
    host = next((m for m in marks if m[0] == picture.position and m[1] in PLACE_KINDS), None)
    if host:
        marks.remove(host)
    marks.insert(0, host or (picture.position, "position", ""))
    sharing: defaultdict[Hex, list[tuple[Symbol, str, Image.Image]]] = defaultdict(list)
    for order, (at, kind, label) in enumerate(marks):
        if at in sheet.centres and len(sharing[at]) < len(_SLOTS):
            occupied = bool(host) and not order
            scale = _scale("position" if occupied else kind, sheet)
            sharing[at].append((kind, label, sprites.symbol(kind, scale, occupied)))
    symbols = []
    for at, here in sharing.items():
        x, y = sheet.centres[at]
        half = max(image.width for _, _, image in here) // 2 - 2
        for (kind, label, image), (dx, dy) in zip(here, _SLOTS[len(here) - 1], strict=True):
            symbols.append((kind, label, (x + dx * half, y + dy * half), image))
    symbols[1:] = sorted(symbols[1:], key=lambda symbol: _PRECEDENCE.index(symbol[0]))
    return symbols


def _scale(kind: Symbol, sheet: Sheet) -> float:
    if not sheet.ruled:
        return 1
    least, most = (0.4, 0.8) if kind in ("site", "secret", "note") else (0.7, 1.1)
    return max(least, min(most, round(1.7 * most * sheet.size.scale, 1)))


def _labels(kind: Symbol, label: str, sheet: Sheet) -> Iterator[Image.Image]:
    """Offer a label at full length, then smaller, and then shorter."""
    if text := lettering.legible(label):
        major = kind in ("town", "party", "true position")
        size = round((20 if major else 18) * (1 + (sheet.zoom - 1) * (0.6 if major else 0.35)))
        colour, small = _COLOURS.get(kind, sprites.INK), round(size * 0.8)
        for height, room in ((size, 14 * size), (small, 14 * small), (small, 7 * small)):
            yield lettering.words(text, height, room, colour, sprites.PAPER)


def _spots(mark: Box, size: tuple[int, int], page: Box) -> Iterator[Box]:
    """Offer the places for a label that touch its mark, the best first."""
    (x, y), (wide, high) = mark.centre, size
    below, above = mark.bottom + high // 2, mark.top - (high + 1) // 2
    right, left = mark.right + wide // 2 + 1, mark.left - (wide + 1) // 2 - 1
    inward = min(max(x, page.left + wide // 2), page.right - (wide + 1) // 2)
    aside = max(0, wide - (mark.right - mark.left)) // 2
    for centre in (
        (inward, below),
        (right, y),
        (left, y),
        (inward, above),
        *product((x + aside, x - aside), (below, above)),
        *product((right, left), (y + high // 2, y - high // 2)),
    ):
        yield Box.about(centre, size)
