"""What /gm reveal shows: where the party really was, and what it never met."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import groupby
from typing import Any, NamedTuple

from rules.core.game import AnyGame
from rules.core.journal import Mark
from rules.core.state import Public
from rules.journey.progress import SHOWN_ALIKE
from rules.maps.grid import Hex
from rules.service import pages
from rules.service.answers import Card, Picture
from rules.service.views import charts
from rules.service.views.pictures import Chart, Lines, Series, trail
from rules.service.views.pictures.attaching import describe
from rules.service.views.pictures.hexes import MapPicture, frame_holding
from rules.store.rows import JournalRow
from rules.text import span, strong


class TrueDay(NamedTuple):
    number: int
    believed: Mark
    position: float
    # The furthest that the party was from where it believed.
    astray: float
    trail: list[Hex]
    at: Hex | None

    @property
    def behind(self) -> float:
        return self.believed.position - self.position

    @property
    def ends_astray(self) -> bool:
        return abs(self.behind) >= SHOWN_ALIKE or self.at != self.believed.at

    @property
    def went_astray(self) -> bool:
        return self.ends_astray or self.astray >= SHOWN_ALIKE


@dataclass(slots=True)
class Truth:
    days: list[TrueDay]
    missed: list[tuple[int, str]]

    @property
    def digest(self) -> str:
        return blake2b(repr(self).encode(), digest_size=8).hexdigest()

    @property
    def journeys(self) -> list[list[TrueDay]]:
        return [list(days) for _, days in groupby(self.days, lambda day: day.believed.journey)]


@dataclass(slots=True)
class Draft:
    span: str
    # On a map, the card carries the picture, and there is no chart.
    card: Card
    chart: Chart | None


def read_truth(rows: Sequence[JournalRow]) -> Truth:
    """Take only positions and misses from the secret half: notes and alerts name the fudges."""
    days, missed = {}, []
    for page in (pages.whole(row) for row in rows if not row.withdrawn):
        missed += [(page.day, entry.text) for entry in page.secret if entry.kind == "missed"]
        if page.mark and page.true_position is not None:
            days[page.day] = TrueDay(
                page.day, page.mark, page.true_position, page.astray, page.true_trail, page.true_at
            )
    # Undo can reopen a day whose first pages still stand.
    return Truth(list(days.values()), [(day, text) for day, text in missed if day in days])


def draft(game: AnyGame, public: Public[Any], truth: Truth) -> Draft:
    word, journeys = game.words.turn, truth.journeys
    lines = []
    for days in journeys:
        if len(journeys) > 1:
            lines.append(strong(f"The journey of {_span(word, days)}"))
        lines += _course(game, days)
    told, when = " ".join(_course(game, truth.days)), _span(word, truth.days)
    if truth.missed:
        lines += ["", strong("What you never met")]
        lines += [f"• {word.title()} {day}: {text}" for day, text in truth.missed]
    card = Card(f"What really happened · {when}", lines)
    if truth.days[-1].at:
        card.picture = _trails(public, journeys[-1], _span(word, journeys[-1]), told)
        if card.picture and any(day.went_astray for day in journeys[-1]):
            key = (
                "The orange line is where you thought you went, and the purple dots where you did."
            )
            card.lines += ["", key]
        return Draft(when, card, None)
    return Draft(when, card, _chart(game, public.name, truth, told))


def _span(word: str, days: Sequence[TrueDay]) -> str:
    return span(word, days[0].number, days[-1].number)


def _course(game: AnyGame, days: Iterable[TrueDay]) -> list[str]:
    stretches = groupby(days, lambda day: day.went_astray)
    lines = [_stretch(game, list(stretch)) for astray, stretch in stretches if astray]
    return lines or [f"You were where you thought you were, every {game.words.turn}."]


def _stretch(game: AnyGame, days: list[TrueDay]) -> str:
    word, last = game.words.turn, days[-1]
    most = max(max(day.astray, abs(day.behind)) for day in days)
    way = "from where you thought"
    if sides := {day.behind > 0 for day in days if abs(day.behind) >= SHOWN_ALIKE}:
        way = f"further {'back' if True in sides else 'on'} than you thought"
    exact = len(days) == 1 and most - abs(last.behind) < SHOWN_ALIKE
    how_far = f"{'' if exact else 'up to '}{game.words.distance(most)} {way}"
    text = f"{_span(word.title(), days)}: you were {how_far if most else 'off course'}."
    if not last.ends_astray:
        return f"{text} You had found that out by the end of {word} {last.number}."
    if last.at:
        return f"{text} You ended {word} {last.number} in hex {last.at}, not {last.believed.at}."
    return text


def _trails(public: Public[Any], days: list[TrueDay], when: str, told: str) -> Picture | None:
    """Draw both trails on the party's own map, so that they show no land or place besides."""
    chart, last = public.reckoning.chart, days[-1]
    if not (chart and last.at and last.believed.at):
        return None
    if last.believed.journey != public.reckoning.first_day:
        return None  # those days were on another map
    believed = [at for day in days for at in day.believed.trail]
    true = [at for day in days for at in day.trail]
    # A day records only the hexes entered, and so not the one that it began in.
    first = days[0].number == public.reckoning.first_day
    start = [
        at for at in chart.trail[:1] if first and set(true[:1]) & {*chart.layout.within(at, 1)}
    ]
    frame = frame_holding(chart.layout, {*start, *believed, *true, last.at, last.believed.at})
    astray, in_frame = any(day.went_astray for day in days), set(frame)
    described = MapPicture(
        f"The truth · {when}",
        chart.miles,
        chart.layout,
        tuple(charts.known_tile(chart, at) for at in frame),
        tuple(mark for mark in charts.known_marks(chart) if mark.at in in_frame),
        trail=(*start, *believed),
        position=last.believed.at,
        true_trail=(*start, *true) if astray else (),
        true_position=last.at if last.ends_astray else None,
    )
    return describe(described, f"The party's map, with the believed and the true trail. {told}")


def _chart(game: AnyGame, name: str, truth: Truth, told: str) -> Chart:
    word = game.words.turn
    marks = {day.number: day.believed for day in truth.days}
    believed = tuple(mark.position for mark in marks.values())
    panel = Lines(
        "Distance along the way",
        tuple(marks),
        (Series("Believed", believed), Series("True", tuple(day.position for day in truth.days))),
        trail.milestones(game, max(believed)),
        breaks=trail.fresh_starts(marks),
        gap=True,
        flags=tuple(dict.fromkeys(day for day, _ in truth.missed)),
        flag_label="Never met",
    )
    alt_text = f"A line chart of the believed and the true position, by {word}. {told}"
    return Chart("reveal.png", alt_text, "The truth", name, f"End of {word}", (panel,))
