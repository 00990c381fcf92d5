"""What /gm reveal shows: where the party really was, and what it never met."""

from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import groupby

from rules.core.game import AnyGame
from rules.journey.progress import SHOWN_ALIKE
from rules.service import pages
from rules.service.answers import Card
from rules.service.views.pictures import Chart, Lines, Series, trail
from rules.store.rows import JournalRow
from rules.text import span, strong


@dataclass(slots=True)
class Truth:
    # By day: the mile that the party believed, and the true one.
    positions: dict[int, tuple[float, float]]
    missed: list[tuple[int, str]]


@dataclass(slots=True)
class Draft:
    span: str
    card: Card
    chart: Chart
    ends_astray: bool

    @property
    def digest(self) -> str:
        return blake2b(repr((self.card, self.chart)).encode(), digest_size=8).hexdigest()


def draft(game: AnyGame, name: str, truth: Truth) -> Draft:
    when = span(game.words.turn, min(truth.positions), max(truth.positions))
    lines = _course(game, truth)
    chart = _chart(game, name, truth, " ".join(lines))
    if truth.missed:
        word = game.words.turn.title()
        lines += ["", strong("What you never met")]
        lines += [f"• {word} {day}: {text}" for day, text in truth.missed]
    card = Card(f"What really happened · {when}", lines)
    believed, true = truth.positions[max(truth.positions)]
    return Draft(when, card, chart, believed - true >= SHOWN_ALIKE)


def read_truth(rows: Sequence[JournalRow]) -> Truth:
    """Take only positions and misses from the secret half: notes and alerts name the fudges."""
    truth = Truth({}, [])
    for page in (pages.whole(row) for row in rows if not row.withdrawn):
        truth.missed += [(page.day, e.text) for e in page.secret if e.kind == "missed"]
        if page.mark and page.true_position is not None:
            truth.positions[page.day] = (page.mark.position, page.true_position)
    # Undo can reopen a day whose first pages still stand.
    truth.missed = [(day, text) for day, text in truth.missed if day in truth.positions]
    return truth


def _course(game: AnyGame, truth: Truth) -> list[str]:
    gaps = {day: believed - true for day, (believed, true) in truth.positions.items()}
    lines = []
    for astray, stretch in groupby(gaps, key=lambda day: gaps[day] >= SHOWN_ALIKE):
        if astray:
            days = list(stretch)
            most = "up to " * (len(days) > 1) + game.words.distance(max(gaps[day] for day in days))
            when = span(game.words.turn.title(), days[0], days[-1])
            lines.append(f"{when}: you were {most} further back than you thought.")
    return lines or [f"You ended every {game.words.turn} where you thought you were."]


def _chart(game: AnyGame, name: str, truth: Truth, course: str) -> Chart:
    word = game.words.turn
    believed, true = zip(*truth.positions.values(), strict=True)
    panel = Lines(
        "Distance along the way",
        tuple(truth.positions),
        (Series("Believed", believed), Series("True", true)),
        trail.milestones(game, max(believed)),
        gap=True,
        flags=tuple(dict.fromkeys(day for day, _ in truth.missed)),
        flag_label="Never met",
    )
    alt_text = f"A line chart of the believed and the true position, by {word}. {course}"
    return Chart("reveal.png", alt_text, "The truth", name, f"End of {word}", (panel,))
