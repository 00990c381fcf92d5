"""A forecast as a worker runs it. It imports only the rules, so a worker is quick and small."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from rules.core.state import Party
from rules.core.tables import Tables
from rules.forecast import runs
from rules.games.registry import GAMES

_SPELL_SECONDS = 0.1
# The forecasts that this worker has begun, by ticket.
_paused: dict[str, Iterator[runs.Forecast | None]] = {}


class ForecastJob(NamedTuple):
    game: str
    party: Party
    turns: int | None
    tables: Tables

    def advance(self, effort: runs.Effort, ticket: str) -> runs.Forecast | None:
        """Work for a short spell. None means to ask again, with the same unique ticket.

        A worker that does not know the ticket starts afresh, and comes to the same figures.
        """
        steps = _paused.pop(ticket, None) or runs.forecast(
            GAMES[self.game], self.party, self.turns, self.tables, effort
        )
        end = time.monotonic() + _SPELL_SECONDS
        while (result := next(steps)) is None:
            if time.monotonic() > end:
                _paused[ticket] = steps
                break
        return result
