"""Pictures. A chart is described here in plain data, and drawn in a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from rules.service.answers import File

T = TypeVar("T")

# Each thread that draws keeps megabytes of buffers. And in the shared pool, a crowd of pictures
# would hold up the transactions that wait there for a map.
_EASEL = ThreadPoolExecutor(1, "pictures")


class Series(NamedTuple):
    label: str
    values: tuple[float, ...]


@dataclass(frozen=True)
class Lines:
    """Values by turn."""

    heading: str
    turns: tuple[int, ...]
    series: tuple[Series, ...]
    # Levels and their labels, where plain numbers will not do.
    ticks: tuple[tuple[float, str], ...] = ()
    # Turns at which the lines start afresh.
    breaks: tuple[int, ...] = ()
    # Shade between the first two series.
    gap: bool = False
    # Turns to flag on the last series, under this label.
    flags: tuple[int, ...] = ()
    flag_label: str = ""


@dataclass(frozen=True)
class Bars:
    """A chance for each of the chart's series, in that series' colour."""

    labels: tuple[str, ...]
    columns: tuple[Series, ...]


@dataclass(frozen=True)
class Chart:
    file_name: str
    alt_text: str
    title: str
    # A name that a user chose. It follows the title if the font has its letters.
    subject: str
    turn_label: str
    panels: tuple[Lines, ...]
    bars: Bars | None = None


def draw(chart: Chart) -> File:
    # Pillow is not loaded until a picture is wanted.
    from rules.service.views.pictures import canvas

    return File(chart.file_name, canvas.png(chart), chart.alt_text)


async def in_turn(drawing: Callable[[T], File], described: T) -> File:
    """Draw off the event loop, one picture at a time."""
    return await asyncio.get_running_loop().run_in_executor(_EASEL, drawing, described)


def chance(share: float) -> str:
    """Show a percentage that is 0 or 100 only when no run went the other way."""
    if 0 < share < 0.01:
        return "<1%"
    return ">99%" if 0.99 < share < 1 else f"{share:.0%}"
