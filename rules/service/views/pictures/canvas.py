"""A chart as a PNG that can be read at 300 pixels wide, on its own opaque ground."""

import io
import math
from collections.abc import Iterator, Sequence
from itertools import count, cycle, pairwise
from textwrap import wrap

from PIL import Image, ImageDraw

from rules.service.views.pictures import Bars, Chart, Lines, chance
from rules.service.views.pictures.hexes import lettering
from rules.service.views.pictures.hexes.pen import Point, between

_GROUND, _INK, _FAINT, _RULE, _SHADE = "#1e1f22", "#f2f3f5", "#b5bac1", "#3f4147", "#503f1a"
# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes differ as well.
_COLOURS = ("#56b4e9", "#e69f00", "#2fc79b", "#cc79a7", "#f0e442")
# The lengths that are drawn and left out, by turns.
_DASHES = ((1e9, 0), (18, 9), (6, 7), (28, 7, 6, 7), (12, 18))
_WIDTH, _MARGIN, _TEXT, _ROW = 800, 24, 28, 46
_PLOT_LEFT, _PLOT_RIGHT = 170, _WIDTH - 44
_DOT, _DOTS_UP_TO = 7, 15
_LARGE = 2


class _Page:
    """Filled from the top down. `y` is where the next part goes."""

    def __init__(self, height: int) -> None:
        self._image = Image.new("RGB", (_WIDTH, height), _GROUND)
        self._draw = ImageDraw.Draw(self._image)
        self.y = _MARGIN

    def write(
        self, text: str, at: Point, colour: str = _INK, align: float = 0, size: int = _TEXT
    ) -> None:
        """`align` is the share of the text that lies left of `at`."""
        image = lettering.words(text, size, _WIDTH - 2 * _MARGIN, colour, bold=size > _TEXT)
        corner = round(at[0] - align * image.width), round(at[1] - image.height / 2)
        self._image.paste(image, corner, image)

    def line(self, points: Sequence[Point], colour: str, width: int = 2) -> None:
        self._draw.line(points, colour, width)

    def shape(self, points: Sequence[Point], colour: str) -> None:
        self._draw.polygon(points, colour)

    def curve(self, points: Sequence[Point], style: int, dots: bool) -> None:
        """Pillow's lines are jagged, so a curve is drawn large first, on a mask of its own."""
        if not points:
            return
        xs, ys = zip(*points, strict=True)
        left, top = int(min(xs)) - _DOT - 1, int(min(ys)) - _DOT - 1
        wide, high = int(max(xs)) + _DOT + 2 - left, int(max(ys)) + _DOT + 2 - top
        mask = Image.new("L", (wide * _LARGE, high * _LARGE))
        pen = ImageDraw.Draw(mask)
        large = [((x - left) * _LARGE, (y - top) * _LARGE) for x, y in points]
        for dash in _dashed(large, [_LARGE * length for length in _DASHES[style % len(_DASHES)]]):
            pen.line(dash, 255, 6 * _LARGE, "curve")
        for centre in large if dots else ():
            pen.circle(centre, _DOT * _LARGE, 255)
        self._image.paste(_COLOURS[style % len(_COLOURS)], (left, top), mask.reduce(_LARGE))

    def cross(self, at: Point) -> None:
        for lean in (-11, 11):
            self.line([(at[0] - lean, at[1] - 11), (at[0] + lean, at[1] + 11)], _INK, 5)

    def finish(self) -> bytes:
        out = io.BytesIO()
        self._image.crop((0, 0, _WIDTH, self.y + _MARGIN // 2)).save(out, "PNG")
        return out.getvalue()


def png(chart: Chart) -> bytes:
    plot_height = 340 if len(chart.panels) == 1 else 150
    rows = 8 + 2 * len(chart.panels) + (3 + len(chart.bars.labels) if chart.bars else 0)
    page = _Page(plot_height * len(chart.panels) + rows * _ROW)
    title = " · ".join(filter(None, [chart.title, lettering.legible(chart.subject)]))
    page.write(title, (_MARGIN, page.y + 18), size=32)
    page.y += _ROW + 8
    for number, panel in enumerate(chart.panels):
        page.y += 12 if number else 0
        _lines(page, panel, plot_height, number)
    _turn_axis(page, chart.panels[-1], chart.turn_label)
    if len(chart.panels[0].series) > 1:
        _legend(page, chart.panels[0])
    if chart.bars:
        _bars(page, chart.bars)
    return page.finish()


def _lines(page: _Page, panel: Lines, height: int, first_style: int) -> None:
    page.write(panel.heading, (_MARGIN, page.y + 18))
    values = [0, 1, *(value for series in panel.series for value in series.values)]
    ticks = dict(panel.ticks) or {n: _short(n) for n in _round_numbers(0, max(values), 3)}
    low, high = min(values), max(*values, *ticks)
    floor = page.y + _ROW + 16 + height

    def point(turn: int, value: float) -> Point:
        return _across(panel, turn), floor - height * (value - low) / (high - low)

    lines = [list(map(point, panel.turns, series.values)) for series in panel.series]
    starts = [n for n, turn in enumerate(panel.turns) if not n or turn in panel.breaks]
    pieces = [[line[a:b] for line in lines] for a, b in pairwise([*starts, len(panel.turns)])]
    for piece in pieces if panel.gap else ():
        page.shape([*piece[0], *reversed(piece[1])], _SHADE)
    for level, label in ticks.items():
        _, y = point(0, level)
        page.line([(_PLOT_LEFT, y), (_PLOT_RIGHT, y)], _RULE)
        page.write(label, (_PLOT_LEFT - 10, y), _FAINT, align=1, size=24)
    for piece in pieces:
        for style, points in enumerate(piece, first_style):
            page.curve(points, style, len(panel.turns) <= _DOTS_UP_TO or len(points) == 1)
    for turn in panel.flags:
        page.cross(lines[-1][panel.turns.index(turn)])
    page.y = floor + 20


def _across(panel: Lines, turn: int) -> float:
    first, last = panel.turns[0] - 0.4, panel.turns[-1] + 0.4
    return _PLOT_LEFT + (_PLOT_RIGHT - _PLOT_LEFT) * (turn - first) / (last - first)


def _turn_axis(page: _Page, panel: Lines, label: str) -> None:
    for turn in _round_numbers(panel.turns[0], panel.turns[-1], 7):
        page.write(str(turn), (_across(panel, turn), page.y + 10), _FAINT, align=0.5)
    page.write(label, ((_PLOT_LEFT + _PLOT_RIGHT) / 2, page.y + _ROW + 2), _FAINT, align=0.5)
    page.y += 2 * _ROW - 16


def _legend(page: _Page, panel: Lines) -> None:
    labels = [series.label for series in panel.series] + [panel.flag_label] * bool(panel.flags)
    for number, label in enumerate(labels):
        x, y = _MARGIN + 250 * (number % 3), page.y + 22 + _ROW * (number // 3)
        if number < len(panel.series):
            page.curve([(x, y), (x + 48, y)], number, dots=False)
        else:
            page.cross((x + 36, y))
        page.write(label, (x + 54, y))
    page.y += _ROW * math.ceil(len(labels) / 3)


def _bars(page: _Page, bars: Bars) -> None:
    left, top = 216, page.y + 2 * _ROW + 24
    room = (_WIDTH - left) // len(bars.columns)
    for row, label in enumerate(bars.labels):
        page.write(label, (left - 10, top + _ROW * (row + 0.5)), _FAINT, align=1)
    for x, (heading, chances) in zip(count(left, room), bars.columns):
        for row, part in enumerate(reversed(wrap(heading, 13))):
            page.write(part, (x - 3, top - 22 - 28 * row), size=24)
        page.line([(x, top), (x, top + _ROW * len(chances))], _RULE)
        for y, share, colour in zip(count(top + _ROW // 2, _ROW), chances, cycle(_COLOURS)):
            # The room beyond 100% is for the labels.
            end = x + share * (room - 106)
            if share:
                page.shape([(x, y - 15), (end, y - 15), (end, y + 15), (x, y + 15)], colour)
            page.write(chance(share), (end + 6, y))
    page.y = top + _ROW * len(bars.labels)


def _dashed(points: Sequence[Point], lengths: Sequence[float]) -> Iterator[list[Point]]:
    pattern = cycle(enumerate(lengths))
    (index, left), dash = next(pattern), list(points[:1])
    for start, end in pairwise(points):
        while (length := math.dist(start, end)) > left:
            start = between(start, end, left / length)
            if index % 2 == 0:
                yield [*dash, start]
            (index, left), dash = next(pattern), [start]
        left -= length
        dash.append(end)
    if index % 2 == 0 and len(dash) > 1:
        yield dash


def _round_numbers(low: int, high: float, most: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * most)
    return range(math.ceil(low / step) * step, int(high) + 1, step)


def _short(number: int) -> str:
    return f"{number // 1000:,}k" if number >= 100_000 else f"{number:,}"
