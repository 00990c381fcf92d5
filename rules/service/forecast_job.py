"""A forecast as a worker runs it. It imports only the rules, so a worker is quick and small."""

import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rules import limits
from rules.core.state import Party
from rules.core.tables import Tables
from rules.forecast import runs
from rules.games.registry import GAMES

Progress = runs.Forecast | Literal["paused", "unknown"]

_SPELL_SECONDS = 0.1
# The forecasts that this worker has begun, and when each was paused, by ticket.
_paused: dict[str, tuple[Iterator[runs.Forecast | None], float]] = {}


class ForecastJob(NamedTuple):
    game: str
    party: Party
    turns: int | None
    tables: Tables

    def begin(self, effort: runs.Effort, ticket: str) -> Progress:
        """Work for a short spell. Beginning again comes to the same figures."""
        given_up = time.monotonic() - limits.JOB_SECONDS
        for abandoned in [each for each, (_, since) in _paused.items() if since < given_up]:
            del _paused[abandoned]
        steps = runs.forecast(GAMES[self.game], self.party, self.turns, self.tables, effort)
        return _spell(steps, ticket)


def carry_on(ticket: str) -> Progress:
    """Work for another spell. The job is not sent again, since its tables may be large."""
    return _spell(_paused.pop(ticket)[0], ticket) if ticket in _paused else "unknown"


def _spell(steps: Iterator[runs.Forecast | None], ticket: str) -> Progress:
    end = time.monotonic() + _SPELL_SECONDS
    while (result := next(steps)) is None:
        if (now := time.monotonic()) > end:
            _paused[ticket] = steps, now
            return "paused"
    return result
