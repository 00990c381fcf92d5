"""A chart as a PNG that can be read at 300 pixels wide, on its own opaque ground."""

import io
from functools import lru_cache
from itertools import cycle

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure
from matplotlib.font_manager import findfont, get_font
from matplotlib.ticker import EngFormatter, MaxNLocator

from rules.service.views.pictures import Bars, Chart, Lines, chance

_FONT = "DejaVu Sans"
_GROUND, _INK, _FAINT, _RULE = "#1e1f22", "#f2f3f5", "#b5bac1", "#3f4147"
# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes differ as well.
_COLOURS = ("#56b4e9", "#e69f00", "#2fc79b", "#cc79a7", "#f0e442")
_DASHES = ("-", (0, (3, 1.4)), (0, (1, 1.2)), (0, (5, 1, 1, 1)), (0, (2, 3)))
_WIDTH, _DPI = 3.8, 210
_TITLE_ROOM = 0.94
_DOTS_UP_TO = 15

# A host's own matplotlibrc must not change a picture, or turn a name into TeX.
matplotlib.rcdefaults()
matplotlib.rcParams.update(
    {
        "text.parse_math": False,
        "font.family": _FONT,
        "font.size": 10,
        "text.color": _INK,
        "figure.facecolor": _GROUND,
        "figure.constrained_layout.w_pad": 0.1,
        "figure.constrained_layout.h_pad": 0.06,
        "axes.facecolor": _GROUND,
        "axes.edgecolor": _RULE,
        "axes.labelcolor": _FAINT,
        "axes.titlesize": 10,
        "axes.titlelocation": "left",
        "axes.titlepad": 4,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.spines.left": False,
        "grid.color": _RULE,
        "xtick.color": _FAINT,
        "ytick.color": _FAINT,
        "ytick.major.size": 0,
        "lines.linewidth": 2,
        "lines.markersize": 4,
        "legend.frameon": False,
        "legend.columnspacing": 1,
        "legend.handletextpad": 0.4,
        "legend.borderpad": 0,
    }
)


@lru_cache(maxsize=16)
def png(chart: Chart) -> bytes:
    upper = 1.9 + 0.65 * len(chart.panels)
    lower = 0.6 + 0.22 * len(chart.bars.labels) if chart.bars else 0
    figure = Figure(figsize=(_WIDTH, upper + lower), dpi=_DPI, layout="constrained")
    _title(figure, chart)
    top: Figure | SubFigure = figure
    if chart.bars:
        grid = figure.add_gridspec(2, height_ratios=[upper, lower])
        top = figure.add_subfigure(grid[0])
        _bars(figure.add_subfigure(grid[1]), chart.bars)
    column = top.subplots(len(chart.panels), sharex=True, squeeze=False)[:, 0]
    for number, (axes, panel) in enumerate(zip(column, chart.panels, strict=True)):
        _lines(axes, panel, number)
    column[-1].set_xlabel(chart.turn_label, labelpad=1)
    if len(chart.panels[0].series) > 1:
        top.legend(loc="outside lower center", ncols=3, handlelength=1.6)
    out = io.BytesIO()
    figure.savefig(out, format="png", metadata={"Software": None})
    return out.getvalue()


def _title(figure: Figure, chart: Chart) -> None:
    letters = get_font(findfont(_FONT)).get_charmap()
    name = chart.subject if all(ord(letter) in letters for letter in chart.subject) else ""
    text = f"{chart.title} · {name}" if name else chart.title
    title = figure.suptitle(text, x=0.03, ha="left", size=11, weight="bold")
    while title.get_window_extent().width > _TITLE_ROOM * _WIDTH * _DPI:
        text = text[:-1].rstrip()
        title.set_text(f"{text}…")


def _lines(axes: Axes, panel: Lines, first_colour: int) -> None:
    turns = panel.turns
    styles = zip(cycle(_COLOURS[first_colour:]), cycle(_DASHES))
    for (label, values), (colour, dashes) in zip(panel.series, styles, strict=False):
        dot = "o" if len(turns) <= _DOTS_UP_TO else ""
        axes.plot(
            turns[: len(values)],
            values,
            label=label,
            color=colour,
            linestyle=dashes,
            marker=dot,
            clip_on=False,
        )
    if panel.gap:
        one, other = (series.values for series in panel.series[:2])
        axes.fill_between(turns, one, other, color=_COLOURS[1], alpha=0.25, linewidth=0)
    if panel.flags:
        heights = [panel.series[-1].values[turns.index(turn)] for turn in panel.flags]
        axes.plot(
            panel.flags, heights, "x", color=_INK, ms=8, mew=2, label=panel.flag_label, zorder=3
        )

    ticks = dict(panel.ticks)
    levels = [0, 1, *ticks, *(value for s in panel.series for value in s.values)]
    axes.set_ylim(min(levels), max(levels) * 1.08)
    axes.set_xlim(turns[0] - 0.4, turns[-1] + 0.4)
    axes.set_title(panel.heading)
    axes.grid(axis="y")
    axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))
    if ticks:
        axes.set_yticks(list(ticks), list(ticks.values()))
    else:
        axes.yaxis.set_major_locator(MaxNLocator(3, integer=True))
        axes.yaxis.set_major_formatter(EngFormatter(sep=""))


def _bars(part: SubFigure, bars: Bars) -> None:
    row = part.subplots(1, len(bars.columns), sharey=True, squeeze=False)[0]
    for axes, (heading, chances) in zip(row, bars.columns, strict=True):
        drawn = axes.barh(bars.labels, chances, color=_COLOURS[: len(chances)], height=0.65)
        axes.bar_label(drawn, [chance(value) for value in chances], padding=3)
        # The room beyond 100% is for the labels.
        axes.set_xlim(0, 1.9)
        *subject, verb, rest = heading.split()
        axes.set_title(f"{' '.join(subject)}\n{verb} {rest}", size=9)
        axes.set_xticks([])
        axes.spines["bottom"].set_visible(False)
        axes.spines["left"].set_visible(True)
    row[0].invert_yaxis()
